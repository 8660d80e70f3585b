"""D24: pacts, and the secrecy of private ones."""

import pytest

import tablebook as tb
from tablebook.dragon import Dragon, change_life
from tablebook_rules.games.dragon.rules.view_parts import PactView
from tests.rules.games.dragon.scenes import accept, play

from .test_view_parts import fits

ON = {"pacts": True}


def table(**changes):
    """Four seats. Everyone rolls the Spring, turn after turn, and so all are in range."""
    seats = {seat: {"prestige": 1, "location": 12, "hand": ["red-dragon"]} for seat in "ABCD"}
    seats = {seat: given | changes.get(seat, {}) for seat, given in seats.items()}
    return tb.new_game("dragon", seed=1, position={"seats": seats}, dice=[6] * 60, options=ON)


def say(game, **said):
    """A round of talk, and then the roll."""
    while game.question.kind == "pact":
        game.play(said.get(game.question.seat, "wait"))
    return accept(game)


def agreed(pact, by, to, manner="offer", **changes):
    """B is about to attack or pass, in turn 2."""
    game = play(say(table(**changes), **{by: f"{manner} {pact} {to}"}), "pass")
    return say(game, **{to: f"accept {pact} {by}"})


def vote(game, backers):
    while game.question.kind == "vote":
        game.play("vote attacker" if game.question.seat in backers else "vote defender")
    return game


def fates(game, viewer="referee"):
    told = [e for e in game.events(viewer) if e.kind.startswith("promise_")]
    return [(e.data["seat"], e.data["promise"], e.data["to"], e.kind[8:]) for e in told]


def test_d24_is_off_and_unmentioned_in_the_standard_game(tmp_path):
    game = tb.new_game("dragon", seed=1)
    assert game.question.kind != "pact"
    assert game.why_not("offer truce B").rule == "D24"
    assert "pacts" not in game.view("A")
    assert "pacts" not in game.save(tmp_path / "game.jsonl").read_text("utf-8")


def test_d24_an_attack_breaks_a_truce_and_frees_the_other():
    game = play(agreed("truce", "A", "B"), "attack A")
    assert fates(game) == [("B", "truce", "A", "broken"), ("A", "truce", "B", "lapsed")]


def test_d24_a_truce_is_kept_after_twelve_turns():
    game = agreed("truce", "A", "B")
    for _turn in range(11):
        say(play(game, "pass"))
    assert fates(game) == []
    play(game, "pass")
    assert fates(game) == [("A", "truce", "B", "kept"), ("B", "truce", "A", "kept")]


def test_d24_an_offer_lapses_after_eight_turns():
    game = say(table(), A="offer truce B")
    for _turn in range(8):
        say(play(game, "pass"))
    assert len(game.view()["pacts"]["offers"]) == 1
    assert play(game, "pass").events()[-1].kind == "pact_lapsed"


@pytest.mark.parametrize(("backers", "fate"), [("BD", "kept"), ("B", "broken")])
def test_d24_the_dead_promise_backing(backers, fate):
    game = agreed("backing", "D", "B", D={"life": 0, "location": None, "hand": []})
    assert fates(vote(play(game, "attack C"), backers)) == [("D", "backing", "B", fate)]


def test_d24_nobody_need_vote_against_themselves():
    assert fates(vote(play(agreed("backing", "A", "B"), "attack A"), "B")) == []


@pytest.mark.parametrize(
    ("choice", "fate"), [("gift A", "kept"), ("gift D", "broken"), ("discard wounded", "broken")]
)
def test_d24_a_gift_is_owed_for_backing(choice, fate):
    army = {"B": {"hand": ["red-dragon", "hermit"]}, "C": {"hand": ["infantry-9"]}}
    game = vote(play(agreed("gift", "B", "A", **army), "attack C"), "AB")
    play(game, "deploy red-dragon, deploy hermit, done, deploy infantry-9, done")
    play(game, f"lead red-dragon, answer infantry-9, {choice}")
    assert fates(game) == [("A", "backing", "B", "kept"), ("B", "gift", "A", fate)]


def test_d24_pacts_lapse_when_two_are_left():
    game = agreed("truce", "A", "B")
    game.edit("life C 0")
    assert fates(game) == []
    game.edit("life D 0")
    assert [fate for *_promise, fate in fates(game)] == ["lapsed", "lapsed"]
    assert play(game, "pass").question.kind == "reroll"


def test_d24_of_two_crossing_truces_the_first_stands():
    game = play(say(table(), A="offer truce B", B="offer truce A"), "pass")
    say(game, B="accept truce A")
    pacts = game.view()["pacts"]
    assert (len(pacts["promises"]), pacts["offers"]) == (2, [])
    assert fits(game.view("A").to_dict(), PactView)


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ("offer truce A", "not yourself"),
        ("offer truce D", "is dead"),
        ("offer private truce F", "no seat F"),
        ("accept truce B", "no such offer"),
        ("offer cake B", "as in"),
    ],
)
def test_d24_refusals_name_the_cause(choice, reason):
    assert reason in table(D={"life": 0, "location": None, "hand": []}).why_not(choice).text


@pytest.mark.parametrize("viewer", ["C", "spectator"])
def test_d24_a_private_pact_leaves_no_trace_for_others(viewer, tmp_path):
    def seen(game, name):
        play(game, "attack A")
        sample = game.sample(viewer, 5)
        dealt = sample.view("referee").to_dict(), sample.events("referee"), sample.steps
        copy = game.record().seen_by(viewer).save(tmp_path / name).read_bytes()
        view = game.view(viewer)
        return view.to_dict(), view.events(), game.events(viewer), dealt, copy

    dealing, quiet = agreed("truce", "A", "B", "offer private"), say(play(say(table()), "pass"))
    assert dealing.sample(viewer, 5).view("A")["pacts"] == {"offers": [], "promises": []}
    assert len(dealing.sample("B", 5).view("A")["pacts"]["promises"]) == 2
    assert seen(dealing, "dealing.jsonl") == seen(quiet, "quiet.jsonl")
    saved = tb.load(dealing.save(tmp_path / "whole.jsonl"))
    assert saved.check() is None
    assert fates(dealing, "A")[0] == ("B", "truce", "A", "broken")
    assert saved.stops(viewer) == quiet.record().stops(viewer)


def test_d24_the_game_conforms():
    options = ON | {"life": 2, "max_turns": 25}
    tb.check_game("dragon", players=[3, 4], games=2, options=options, saved=1)


@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_d24_other_bots_make_no_offers_and_decline_all(bot):
    game = play(say(table(), A="offer truce B"), "pass, wait")
    game.run(dict.fromkeys("BCD", bot))
    assert [e.kind for e in game.events() if e.rule == "D24"] == ["pact_offered", "pact_declined"]


def test_d24_heuristic_bots_play_the_same_game_with_pacts_on():
    games = [tb.new_game("dragon", seed=3, options=options) for options in ({}, ON)]
    for game in games:
        game.run("heuristic")
    assert games[0].events("referee") == games[1].events("referee")


def test_d24_notes_leave_out_the_chances_that_nobody_took():
    notes = "ring 2 3 4 5 6 7 8 9 10 11 12\nC: offer truce A\nroll 6 6\nA: accept truce C\nroll 6 6"
    game = tb.enter("dragon", notes, players=3, options=ON).game
    assert len(game.view()["pacts"]["promises"]) == 2


def test_d24_a_variant_takes_pacts():
    class Bloody(Dragon):
        def penalty(self, table, loser):
            """A beaten player loses 1 life."""
            change_life(table, loser.player, -1, "D19")

    game = tb.new_game(Bloody(), 3, seed=1, options=ON | {"max_turns": 3})
    say(game, B="offer private truce A")
    assert game.sample("C", 1).view("A")["pacts"]["offers"] == []
    game.run("heuristic")
    told = [event.kind for event in game.events("A") if event.rule == "D24"]
    assert told == ["pact_offered", "pact_declined"]
