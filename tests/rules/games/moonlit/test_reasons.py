"""Why a choice is illegal."""

from random import Random

import pytest

import tablebook as tb
from tests.rules.games.moonlit.scenes import STURDY, down, play, stage, up

WALK = "move, to c2, heading south"
FOREST = {"tokens": {"b3": "tree", "d3": "stone", "a1": "tree"}, "B": STURDY, "C": {"hp": 0}}
PIT = {"tokens": {"c3": "encounter", "j1": "chest"}, "encounter_deck": ["pit-trap"], "B": STURDY}
NOBLE = {"identity": "noble", "revealed": True}


def holding(*cards, **more):
    return {"A": {"items": up(*cards)} | more}


@pytest.mark.parametrize(
    ("scene", "before", "choice", "rule", "words"),
    [
        ({}, WALK, "move", "M7", "already moved"),
        (FOREST, "chop b3", "attack B", "M7", "already spent"),
        (FOREST | holding("pistol"), "chop b3", "use pistol", "M7", "already spent"),
        (PIT, "trigger", "move", "pit-trap", "held by the Pit Trap"),
        (PIT, "trigger", "attack B", "pit-trap", "held by"),
        (PIT | holding("shotgun"), "trigger", "use shotgun", "pit-trap", "held by"),
        ({}, "", "attack B", "M14", "B is not next to you"),
        ({}, "", "attack A", "M14", "not yourself"),
        ({}, "", "attack Z", "M14", "no seat Z"),
        (FOREST, "", "attack C", "M19", "C is dead"),
        (FOREST, "", "attack corpse B", "M19", "still alive"),
        (FOREST, "", "attack corpse C", "mermaid", "curse"),
        (FOREST, "", "chop d3", "M9", "Stones"),
        (FOREST, "", "chop a1", "M9", "next to you"),
        (FOREST, "", "chop c2", "M9", "no tree"),
        (FOREST, "move", "to d3", "M9", "blocked: Stone"),
        (FOREST, "move", "to c4", "M8", "B is standing"),
        (FOREST, "move", "to c10", "M8", "7 away, and you may go only 6"),
        (FOREST, "move", "to c9", "M8", "too few steps to go round"),
        (FOREST, "move", "to z9", "M1", "a1 to j10"),
        ({"scenario": "tsunami"}, "end, end, end, move", "to a3", "tsunami", "Water"),
        ({"scenario": "deep-freeze"}, "move", "to c4", "deep-freeze", "slide"),
        ({}, "move, to c9", "heading south", "M8", "a step south"),
        ({}, "", "to c4", "M8", "roll the die"),
        ({}, "", "trigger", "M10", "no chest"),
        ({}, "", "use pistol", "M11", "no Pistol"),
        ({}, "", "drop pistol up", "M11", "no Pistol"),
        (holding("pistol"), "", "drop pistol", "M11", "which way up"),
        (holding("pistol"), "use pistol", "aim northeast", "pistol", "fires only"),
        (holding("rage-potion"), "use rage-potion, boost speed", "use rage-potion", "M11", "used"),
        (holding("rage-potion", hp=1), "", "use rage-potion", "rage-potion", "too little HP"),
        (holding("dagger"), "", "use dagger", "dagger", "already face up"),
        (holding("landmine"), "", "use landmine", "landmine", "dropping"),
        (holding("talisman"), "", "use talisman", "talisman", "corpse"),
        (FOREST | holding("talisman"), "use talisman", "target B", "talisman", "no corpse"),
        ({}, "", "pickup 1", "M11", "nothing"),
        ({"ground": {"c3": down("dagger")}}, "", "pickup 0", "M11", "from 1 to 1"),
        (holding("dagger"), "drop dagger up", "pickup 1", "M11", "dropped this turn"),
        (holding("dagger", **NOBLE), "drop dagger up, end, end, end", "pickup 1", "noble", "Noble"),
        ({}, "", "skill", "mulan", "no skill"),
        ({}, "end", "skill", "alice", "corpse"),
        (FOREST, "end, skill, target C", "skill", "alice", "already used"),
        ({}, "", "trade B", "M12", "not next to you"),
        (FOREST, "", "trade B", "M12", "Neither"),
        (FOREST | holding("dagger"), "trade B", "offer nothing", "M12", "at least one card"),
        (FOREST | holding("dagger"), "trade B, offer dagger", "request B#1", "M12", "its place"),
        (
            FOREST | holding("dagger"),
            "trade B, offer dagger, request nothing, no",
            "trade B",
            "M12",
            "already made B an offer",
        ),
        ({}, "", "show B", "villager", "revealed Villager"),
        ({"round": 1}, "", "reveal", "M5", "round 1"),
        ({}, "reveal", "reveal", "M5", "already revealed"),
    ],
)
def test_a_refusal_names_its_cause_and_rule(scene, before, choice, rule, words):
    game = stage([1, 1], **scene)
    reason = (play(game, before) if before else game).why_not(choice)
    assert reason.rule == rule
    assert words in reason.text


def test_refusals_in_set_up():
    game = play(tb.new_game("moonlit", 2, seed=1, options={"draft": "free"}), "character mulan")
    assert "already taken" in game.why_not("character mulan").text
    assert "blank" in game.why_not("character cinderella").text
    chest = next(
        s for s, t in play(game, "character alice").view()["tokens"].items() if t == "chest"
    )
    assert str(game.why_not(f"start {chest}")) == "Start on a square that has no token. (M3)"


@pytest.mark.parametrize("seed", range(4))
def test_any_nonsense_gets_a_reason_with_a_rule(seed):
    game, rng = tb.new_game("moonlit", 4, seed=seed, options={"board_size": 9}), Random(seed)
    verbs = ["move", "attack", "attack corpse", "chop", "trigger", "pickup", "drop", "use", "skill"]
    verbs += ["trade", "show", "reveal", "to", "aim", "offer", ""]
    nouns = ["", "A", "B", "z", "c3", "1", "²", "-1", "{0}", "pistol", "dagger up", "B#9", "north"]
    rules = tb.rulebook("moonlit")
    while game.question and game.steps < 250:
        own = game.question.choices[0].split()[0]
        for verb in own, own, *rng.sample(verbs, 4):
            reason = game.why_not(f"{verb} {rng.choice(nouns)}")
            assert reason is None or (reason.text and reason.rule in rules)
        game.play(rng.choice(game.question.choices))
