"""The seven written scenarios."""

import pytest

from tests.rules.games.moonlit.scenes import (
    DEAD,
    HIT,
    MISS,
    asked,
    can,
    ground,
    hand,
    hp,
    life,
    meet,
    next_turn,
    outcome,
    play,
    scene,
    seat,
    stats,
    subjects,
    who,
)


def flooded(game):
    return set(game.view()["flood"])


def block(files, ranks):
    return {f"{file}{rank}" for file in files for rank in ranks}


BOARD = block("abcdefghij", range(1, 11))
WEST = {"scenario": "eruption", "C": {"square": "a5"}}


def mutant(scenario, name, *dice, **given):
    """The first seed that makes this seat the mutant."""
    games = (scene(*dice, scenario=scenario, seed=seed, **given) for seed in range(50))
    return next(game for game in games if "mutant" in seat(game, name)["conditions"])


@pytest.mark.parametrize(
    ("scenario", "first", "second"),
    [
        ("eruption", block("a", range(1, 11)), block("ab", range(1, 11))),
        ("tsunami", BOARD - block("bcdefghi", range(2, 10)), BOARD - block("cdefgh", range(3, 9))),
        ("earthquake", block("ef", (5, 6)), block("defg", range(4, 8))),
    ],
)
def test_eruption_tsunami_and_earthquake_spread_after_each_round(scenario, first, second):
    seats = {"A": {"square": "c5"}, "B": {"square": "c6"}, "C": None, "scenario": scenario}
    game = scene(**seats)
    assert flooded(play(game, "end")) == set()
    assert flooded(play(game, "end")) == first
    assert flooded(next_turn(game)) == second
    assert flooded(next_turn(scene(options={f"scenarios.{scenario}.rows": 2}, **seats))) == second


def test_eruption_picks_among_tied_edges_at_random():
    games = [scene(scenario="eruption", seed=seed) for seed in range(12)]
    assert {"a10" in flooded(next_turn(game)) for game in games} == {True, False}
    assert all("j10" in flooded(game) for game in games)


def test_eruption_destroys_everything_and_cannot_be_entered_or_undone():
    given = {"tokens": {"a1": "tree", "a2": "chest"}, "ground": {"a3": [{"card": "dagger"}]}}
    a, d = who(up="talisman"), who("mermaid", hp=0, square="a9")
    game = next_turn(scene(6, A=a, D=d, **WEST, **given))
    view = game.view()
    assert (view["tokens"], view["ground"], hp(game, "C")) == ({"j1": "chest"}, {}, [0])
    assert not can(game, "use talisman")
    assert (can(play(game, "move"), "to b5"), can(game, "to a5")) == (True, False)
    assert not can(play(game, "to e5, end"), "skill")


@pytest.mark.parametrize("character", ["pinocchio", "ugly-duckling"])
def test_eruption_is_escaped_by_no_skill(character):
    game = scene(6, scenario="eruption", C=who(character, down="dagger", square="a5"))
    assert (asked(play(game, "end, end, end")), hp(game, "C")) == (("A", "turn"), [0])


def test_eruption_is_won_by_the_last_survivor_and_not_by_allies():
    ally = who(identity="police")
    game = next_turn(scene(*HIT, A=ally, B=ally, **WEST))
    assert game.result is None
    game = next_turn(scene(B=DEAD, **WEST))
    assert outcome(game) == (["A"], "scenario")


def test_earthquake_that_takes_the_last_two_is_a_draw():
    assert outcome(next_turn(scene(scenario="earthquake", C=None))) == ([], "draw")


@pytest.mark.parametrize("up", ["", "pogo-stick"])
def test_deep_freeze_slides_to_an_obstacle_edge_or_pawn(up):
    given = {"B": {"square": "e9"}, "tokens": {"b5": "tree", "e4": "stone"}}
    game = scene(1, scenario="deep-freeze", A=who(up=up, speed=0), **given)
    assert subjects(play(game, "move")) == {"e5", "e8", "c5", "j5"}
    assert subjects(play(game, "to j5")) == {"east"}


@pytest.mark.parametrize(
    ("a", "options", "furthest"),
    [
        ({}, {}, "h"),
        (who(up="talisman"), {}, "h"),
        (who(up="talisman", speed=4), {}, "g"),
        ({}, {"scenarios.heat.limit": 1}, "f"),
    ],
)
def test_heat_limits_a_move_after_weight(a, options, furthest):
    game = play(scene(1, scenario="heat", A=a, options=options), "move")
    assert max(subjects(game))[0] == furthest


def test_heat_exempts_teleports_and_leaves_the_usual_victory():
    assert can(play(meet("spring-trap", 5, scenario="heat"), "yes"), "to j5")
    assert outcome(play(scene(*HIT, scenario="heat", C=None), "attack B")) == (
        ["A"],
        "last_standing",
    )


@pytest.mark.parametrize(
    ("options", "a", "b"),
    [
        ({}, [7, 17, 16, 16], 6),
        ({"zombie_spreads": False}, [7, 17, 16, 26], 7),
        ({"scenarios.zombie-tide.loss": 2, "scenarios.zombie-tide.gain": 5}, [6, 11, 9, 9], 5),
    ],
)
def test_zombie_tide_starves_feeds_and_spreads(options, a, b):
    given = {"A": who(up="pistol"), "B": {"max_hp": 11}, "options": options}
    game = mutant("zombie-tide", "A", *HIT, *HIT, **given)
    seen = hp(game, "A")
    seen += hp(play(game, "use pistol, aim north"), "A")
    seen += hp(next_turn(game), "A")
    seen += hp(play(game, "use pistol, aim north"), "A")
    assert (seen, hp(game, "B")) == (a, [b])


def test_zombie_tide_feeds_on_no_miss_and_a_potion_lowers_nothing():
    game = mutant("zombie-tide", "A", *MISS, *HIT, A=who(up="pistol life-potion"))
    assert hp(play(game, "use pistol, aim north"), "A") == [7]
    assert hp(play(next_turn(game), "use pistol, aim north, use life-potion"), "A") == [16]


def test_zombie_tide_starves_pinocchio_again_and_again_to_the_end():
    game, turns = mutant("zombie-tide", "A", A=who("pinocchio"), C=None), 1
    while game.question:
        turns += asked(game) == ("B", "turn")
        game.play("end" if can(game, "end") else "no")
    # He falls at the start of his 4th turn, and then lasts 3, 2 and 1 more.
    assert (turns, outcome(game)) == (10, (["B"], "scenario"))


@pytest.mark.parametrize(("options", "factor"), [({}, 2), ({"scenarios.rabies.factor": 3}, 3)])
def test_rabies_drops_all_and_multiplies_after_identity_bonuses(options, factor):
    game = mutant("rabies", "A", A=who(identity="werewolf", down="dagger", hp=5), options=options)
    assert (stats(game, "A"), hp(game, "A")) == (
        (9 * factor, 8 * factor, 11 * factor),
        [5 * factor],
    )
    assert (hand(game, "A"), ground(game, "e5"), stats(game, "B")) == ([], ["dagger"], (2, 4, 4))


def test_rabies_doubles_a_later_reveal():
    game = play(mutant("rabies", "A", A={"identity": "werewolf"}), "reveal")
    assert (stats(game, "A"), hp(game, "A")) == ((18, 16, 22), [22])


def test_rabies_mutant_must_kill_all_the_others():
    ally = who(identity="noble")
    assert play(mutant("rabies", "A", *HIT, A=ally, C=ally), "attack B").result is None
    assert outcome(play(mutant("rabies", "A", *HIT, C=DEAD), "attack B")) == (["A"], "scenario")


def test_rabies_mutants_death_is_a_win_for_all_the_rest():
    assert outcome(play(mutant("rabies", "B", *HIT, C=DEAD), "attack B")) == (
        ["A", "C"],
        "scenario",
    )


def test_rabies_goes_on_while_pinocchio_stands_up():
    game = play(mutant("rabies", "B", *HIT, B=who("pinocchio", down="dagger")), "attack B, no")
    assert (game.result, life(game, "B"), stats(game, "B")) == (None, (7, 7), (4, 8, 7))
