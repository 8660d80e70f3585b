"""The six encounters."""

import pytest

from tests.rules.games.moonlit.scenes import (
    HIT,
    WIN,
    asked,
    can,
    copies,
    deck,
    hand,
    hp,
    life,
    meet,
    next_turn,
    play,
    seat,
    subjects,
    who,
)

OPTIONAL = ["spring-trap", "witchs-feast", "greedy-vault", "treasure-collector"]


@pytest.mark.parametrize("card", OPTIONAL)
def test_an_optional_encounter_may_be_declined(card):
    game = play(meet(card, options={f"encounters.{card}.copies": 3}), "no")
    cards = deck(game, "encounter_deck")
    assert (life(game, "A"), cards[-1], cards.count(card)) == ((8, 8), card, 3)


@pytest.mark.parametrize(
    ("trap", "die", "options", "free", "left"),
    [
        ("pit-trap", 4, {}, True, 8),
        ("pit-trap", 3, {}, False, 8),
        ("pit-trap", 5, {"encounters.pit-trap.roll": 6}, False, 8),
        ("spike-trap", 3, {}, True, 8),
        ("spike-trap", 2, {}, False, 7),
        (
            "spike-trap",
            4,
            {"encounters.spike-trap.roll": 5, "encounters.spike-trap.loss": 3},
            False,
            5,
        ),
    ],
)
def test_pit_trap_and_spike_trap_are_compulsory_and_rolled_at_once(trap, die, options, free, left):
    game = meet(trap, die, options=options)
    assert (can(game, "move"), can(game, "attack B"), hp(game, "A")) == (free, free, [left])


@pytest.mark.parametrize(("trap", "left"), [("pit-trap", 8), ("spike-trap", 6)])
def test_a_trap_is_rolled_again_each_turn(trap, left):
    game = meet(trap, 1, 1, 4)
    assert not can(next_turn(game), "move")
    assert (can(next_turn(game), "move"), hp(game, "A")) == (True, [left])


def test_pit_trap_stops_weapons_and_counters_but_not_other_items():
    a = who(up="pistol shotgun sniper-rifle fishing-rod life-potion magic-mirror")
    game = meet("pit-trap", 1, *HIT, *WIN, A=a, tokens={"d5": "tree"})
    usable = {choice for choice in game.question.choices if choice.startswith(("use", "chop"))}
    assert usable == {"use life-potion", "use magic-mirror", "chop d5"}
    assert (hp(play(game, "end, attack A"), "AB"), asked(game)) == ([6, 4], ("B", "fight"))
    assert not can(meet("pit-trap", 1, A=who("snow-white"), C=None), "skill")


def test_spike_trap_can_kill_and_holds_a_revived_pinocchio():
    assert not seat(meet("spike-trap", 1, A={"hp": 1}), "A")["alive"]
    game = play(meet("spike-trap", 1, A=who("pinocchio", hp=1)), "no")
    assert (life(game, "A"), can(game, "move")) == ((3, 3), False)


def test_spring_trap_teleports_to_a_free_square_in_the_radius():
    game = meet("spring-trap", 2, A={"heading": "north"}, tokens={"e4": "stone"})
    assert subjects(play(game, "yes")) == {
        "e5",
        "d5",
        "c5",
        "f5",
        "g5",
        "e7",
        "e3",
        "d4",
        "d6",
        "f4",
        "f6",
    }
    play(game, "to e3, yes")
    assert (hp(game, "A"), seat(game, "A")["square"], seat(game, "A")["heading"]) == (
        [6],
        "e3",
        None,
    )
    assert (deck(game, "encounter_deck")[-1], can(game, "move")) == ("spring-trap", True)


def test_spring_trap_is_paid_for_first():
    game = play(meet("spring-trap", options={"encounters.spring-trap.price": 8}), "yes")
    assert (hp(game, "A"), asked(game), game.view()["laid"]) == ([0], ("B", "turn"), {})


def test_spring_trap_kept_serves_anyone_once_a_turn():
    game = play(meet("spring-trap", 1, 6, 6, 1), "yes, to e5, no")
    assert (game.view()["laid"], can(game, "trigger")) == ({"e5": ["spring-trap"]}, False)
    play(game, "move, to e4, heading south, end, move, to e5, heading south, trigger")
    assert (hp(game, "B"), asked(game)) == ([2], ("B", "destination"))


@pytest.mark.parametrize(
    ("before", "die", "options", "after"),
    [
        (8, 1, {}, (11, 11)),
        (3, 6, {}, (1, 6)),
        (2, 6, {}, (0, 6)),
        (8, 3, {"feast_heals": False}, (5, 9)),
        (8, 3, {"encounters.witchs-feast.gain": 1}, (6, 6)),
    ],
)
def test_witchs_feast_adds_4_and_takes_a_die(before, die, options, after):
    game = play(meet("witchs-feast", die, A={"hp": before}, options=options), "yes")
    assert (life(game, "A"), seat(game, "A")["alive"]) == (after, after[0] > 0)


def test_witchs_feast_at_max_hp_0_is_past_all_reviving():
    game = play(meet("witchs-feast", 6, A=who("pinocchio", max_hp=2)), "yes")
    assert (asked(game), can(game, "skill")) == (("B", "turn"), False)


@pytest.mark.parametrize(
    ("numbers", "left", "drawn", "kept"),
    [({}, 1, 12, 2), ({"left": 3, "divisor": 5, "keeps": 1}, 3, 5, 1)],
)
def test_greedy_vault_draws_half_of_23_rounded_up(numbers, left, drawn, kept):
    options = {"encounters": {"greedy-vault": numbers}}
    game = play(meet("greedy-vault", item_deck=["pistol", "dagger"], options=options), "yes")
    assert (hp(game, "A"), len(game.view("A")["drawn"])) == ([left], drawn)
    for card in ["dagger", "pistol"][:kept]:
        game.play(f"keep {card}")
    assert (asked(game), hand(game, "A")) == (("A", "turn"), ["dagger", "pistol"][:kept])
    assert game.view("A")["item_deck"] == [None] * (23 - kept)


@pytest.mark.parametrize(
    ("options", "drawn"), [({}, 4), ({"encounters.treasure-collector.factor": 3}, 6)]
)
def test_treasure_collector_gives_as_many_as_it_takes(options, drawn):
    a, top = who(up="dagger", down="talisman landmine"), ["pistol", "shotgun"]
    game = meet("treasure-collector", A=a, item_deck=top, options=options)
    play(game, "yes, give dagger, give talisman, done")
    assert len(game.view("A")["drawn"]) == drawn
    play(game, "keep shotgun, keep pistol")
    assert hand(game, "A") == ["landmine", "shotgun", "pistol"]
    assert (len(deck(game)), deck(game).count("dagger")) == (20, 2)


@pytest.mark.parametrize(
    ("card", "held", "answers"),
    [
        ("greedy-vault", "", "yes"),
        ("treasure-collector", "", "yes, done"),
        ("treasure-collector", "dagger", "yes, give dagger, done"),
    ],
)
def test_an_empty_item_deck_gives_nothing(card, held, answers):
    game = meet(card, A=who(down=held), options=copies("items", dagger=int(bool(held))))
    assert (asked(play(game, answers)), hand(game, "A")) == (("A", "turn"), [])
