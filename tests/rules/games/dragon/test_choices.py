"""The notation, and the reasons given for illegal choices."""

import pytest

import tablebook as tb
from tests.rules.games.dragon.scenes import DRAWN, attack, battle, choices, duel, play, scene, vote

SPREAD = {"A": {"life": 1}, "B": {"location": 5}, "D": {"life": 0}, "E": {"location": 2}}
SCENES = {
    "reroll": lambda: scene(A={"prestige": 1}),
    "discard": lambda: scene(to=7, A={"hand": ["hermit", "hermit"]}),
    "attack": lambda: scene(to=3, **SPREAD),
    "vote": attack,
    "deploy": lambda: vote(attack("infantry-1 mage-1 mage-2", to=3, A={"prestige": 2})),
    "lead": lambda: duel(battle("mage-9 mage-8", "mage-1 mage-2"), "mage-9", "mage-1"),
    "answer": lambda: play(battle("mage-9", "mage-1"), "lead mage-9"),
    "gift": lambda: duel(battle("mage-9 mage-8", "mage-1", C={"life": 0}), "mage-9", "mage-1"),
    "hunt": lambda: battle("mage-1 mage-1 hermit", ""),
}
VERBS = [*SCENES, "accept", "pass", "done", "", "{0}"]
SUBJECTS = ["", "A", "C", "D", "Z", "A B", "wounded", "attacker", "hermit", "mage-1", "infantry-1"]
SUBJECTS += ["mage-99", "mage-x", "mage-٣", "dragon", "-", "{card}", "龙", "None", "\0", "x" * 999]


@pytest.mark.parametrize(
    ("kind", "seat", "offered"),
    [
        ("reroll", "A", ["accept", "reroll"]),
        ("discard", "A", ["discard hermit", f"discard {DRAWN}"]),
        ("attack", "A", ["attack E", "pass"]),
        ("vote", "A", ["vote attacker", "vote defender"]),
        ("deploy", "A", ["deploy mage-1", "deploy mage-2", f"deploy {DRAWN}", "done"]),
        ("lead", "A", ["lead mage-8"]),
        ("answer", "B", ["answer mage-1"]),
        ("gift", "A", ["discard wounded", "gift B"]),
        ("hunt", "A", ["hunt hermit", "hunt mage-1"]),
    ],
)
def test_notation(kind, seat, offered):
    game = SCENES[kind]()
    assert (game.question.kind, game.question.seat, choices(game)) == (kind, seat, offered)
    assert [game.why_not(choice) for choice in offered] == [None] * len(offered)


@pytest.mark.parametrize(
    ("kind", "tried", "rule", "cause"),
    [
        ("reroll", "attack B", "D12", "after you have moved"),
        ("discard", "discard mage-1", "D10", "no Mage 1"),
        ("discard", "pass", "D10", "discard hermit"),
        ("attack", "attack B", "D3", "2 steps"),
        ("attack", "attack C", "D3", "not on the ring"),
        ("attack", "attack D", "D22", "dead"),
        ("attack", "attack A", "D12", "yourself"),
        ("attack", "attack F", "D12", "no seat F"),
        ("attack", "reroll", "D11", "after a roll"),
        ("attack", "vote attacker", "D13", "after an attack"),
        ("attack", "deploy mage-1", "D14", "after the vote"),
        ("attack", "gift B", "D20", "victor"),
        ("attack", "hunt mage-1", "D21", "victor"),
        ("vote", "vote nobody", "D13", "abstains"),
        ("deploy", "deploy infantry-1", "D14", "Swamp"),
        ("deploy", "deploy hermit", "D14", "no Hermit"),
        ("deploy", "deploy mage-1, deploy mage-1", "D14", "already"),
        ("deploy", f"deploy mage-1, deploy mage-2, deploy {DRAWN}", "D14", "2 in votes"),
        ("lead", "lead mage-9", "D15", "wounded"),
        ("lead", f"lead {DRAWN}", "D15", "fresh"),
        ("lead", "answer mage-8", "D15", "defender"),
        ("answer", "answer mage-2", "D15", "fresh"),
        ("answer", "lead mage-1", "D15", "attacker"),
        ("answer", "pass", "D15", "answer mage-1"),
        ("gift", "gift A", "D20", "yourself"),
        ("gift", "gift C", "D20", "dead"),
        ("hunt", "hunt hermit, hunt hermit", "D21", "fresh"),
    ],
)
def test_an_illegal_choice_names_its_rule_and_changes_nothing(kind, tried, rule, cause):
    game = SCENES[kind]()
    *legal, illegal = tried.split(", ")
    for choice in legal:
        game.play(choice)
    before = game.view(tb.REFEREE).to_dict()
    with pytest.raises(tb.IllegalChoice, match=cause) as refusal:
        game.play(illegal)
    assert refusal.value.rule == game.why_not(illegal).rule == rule
    assert game.view(tb.REFEREE).to_dict() == before


def test_nothing_can_be_played_after_the_end():
    game = battle("mage-1", "", B={"life": 1}, C={"life": 0})
    assert game.why_not("hunt mage-1").rule == "D23"


@pytest.mark.parametrize("kind", SCENES)
def test_any_nonsense_gets_a_reason(kind):
    game, rules = SCENES[kind](), tb.rulebook("dragon")
    typed = [f"{verb} {subject}".strip() for verb in VERBS for subject in SUBJECTS]
    for choice in [*typed, None, 7, ["pass"], b"pass"]:
        if choice not in game.question.choices:
            assert game.why_not(choice).rule in rules, choice


def test_an_attacker_whose_pawn_the_referee_lifted_is_told_so():
    game = SCENES["attack"]()
    game.edit("pawn A off")
    reason = game.why_not("attack E")
    assert reason.rule == "D3"
    assert "A's pawn is not on the ring" in str(reason)
