"""The twelve items. The Talisman's thralls are with the pairs."""

import pytest

from tests.rules.games.moonlit.scenes import (
    HIT,
    MISS,
    WIN,
    asked,
    can,
    deck,
    ground,
    hand,
    hp,
    next_turn,
    play,
    scene,
    seat,
    stats,
    subjects,
    who,
)

WEIGHTS = {
    "dagger": 0,
    "landmine": 0,
    "talisman": 3,
    "life-potion": 0,
    "rage-potion": 0,
    "pistol": 1,
    "shotgun": 1,
    "sniper-rifle": 2,
    "fishing-rod": 1,
    "pogo-stick": 1,
    "pandoras-book": 0,
    "magic-mirror": 0,
}


@pytest.mark.parametrize(("item", "weight"), WEIGHTS.items())
def test_weights_and_copies_are_as_printed_and_are_options(item, weight):
    game = scene(A=who(up=item))
    assert game.view()["sheets"]["A"]["weight"] == weight
    assert deck(game).count(item) == (0 if item == "pandoras-book" else 1)
    game = scene(1, A=who(up=item), options={"items": {item: {"weight": 7, "copies": 4}}})
    assert (subjects(play(game, "move")), deck(game).count(item)) == ({"e5"}, 3)


@pytest.mark.parametrize(
    ("a", "first", "options", "damage"),
    [
        (who(down="dagger"), "", {}, 8),
        (who(down="dagger"), "use dagger, ", {}, 24),
        (who(up="dagger dagger"), "", {}, 24),
        (who(up="dagger"), "", {"items.dagger.factor": 5}, 40),
    ],
)
def test_dagger_multiplies_a_backstab_while_face_up(a, first, options, damage):
    game = scene(*HIT, *MISS, *WIN, A=a, B={"max_hp": 50, "heading": "north"}, options=options)
    assert hp(play(game, f"{first}attack B"), "B") == [50 - damage]


@pytest.mark.parametrize("face", ["up", "down"])
@pytest.mark.parametrize(
    ("before", "options", "after"),
    [(8, {}, 4), (5, {}, 3), (1, {}, 1), (7, {"items.landmine.divisor": 3}, 3)],
)
def test_landmine_halves_even_its_owner_and_goes_under_the_deck(face, before, options, after):
    game = scene(A=who(down="landmine", hp=before), options=options)
    assert not can(game, "use landmine")
    game.play(f"drop landmine {face}")
    assert ground(game, "e5", "B") == ["landmine" if face == "up" else None]
    play(next_turn(game), "pickup 1")
    assert (hp(game, "A"), hand(game, "A"), deck(game)[-1]) == ([after], [], "landmine")


def test_landmine_is_safe_when_drawn_or_traded():
    game = scene(tokens={"e5": "chest"}, item_deck=["landmine"])
    play(game, "trigger, trade B, offer landmine, request nothing, yes")
    assert (hp(game, "AB"), hand(game, "B")) == ([8, 4], ["landmine"])


def test_life_potion_restores_all_once_and_is_free():
    game = play(scene(A=who(down="life-potion", hp=1)), "use life-potion")
    assert (hp(game, "A"), hand(game, "A"), deck(game)[-1]) == ([8], [], "life-potion")
    assert can(game, "attack B")


@pytest.mark.parametrize(
    ("stat", "options", "raised", "left"),
    [
        ("attack", {}, (9, 6, 8), 7),
        ("speed", {}, (8, 7, 8), 7),
        ("speed", {"items.rage-potion.price": 3, "items.rage-potion.gain": 4}, (8, 10, 8), 5),
    ],
)
def test_rage_potion_lasts_the_turn_and_is_reusable(stat, options, raised, left):
    game = play(scene(A=who(down="rage-potion"), options=options), f"use rage-potion, boost {stat}")
    assert (stats(game, "A"), hp(game, "A"), can(game, "use rage-potion")) == (
        raised,
        [left],
        False,
    )
    assert stats(play(game, "end"), "A") == (8, 6, 8)
    assert can(next_turn(game), "use rage-potion")


def test_rage_potion_needs_hp_above_1():
    assert not can(scene(A=who(up="rage-potion", hp=1)), "use rage-potion")


@pytest.mark.parametrize(
    ("square", "dice", "given", "left"),
    [
        ("a7", (3, 3), {}, 2),
        ("a2", (2, 3), {}, 4),
        ("a8", HIT, {}, 4),
        ("a7", HIT, {"tokens": {"a4": "tree"}}, 4),
        ("a7", HIT, {"C": {"square": "a4"}}, 4),
        ("a8", HIT, {"options": {"items.pistol.reach": 6, "items.pistol.damage": 3}}, 1),
    ],
)
def test_pistol_attacks_the_first_pawn_within_6(square, dice, given, left):
    game = scene(*dice, *HIT, A=who(down="pistol", square="a1"), B={"square": square}, **given)
    assert subjects(play(game, "use pistol")) == {"north", "east", "south", "west"}
    assert hp(play(game, "aim north"), "AB") == [8, left]
    assert (asked(game), can(game, "attack B")) == (("A", "turn"), False)


@pytest.mark.parametrize(
    ("options", "covered", "damage"),
    [
        ({}, "d6 d7 e6 e7 f6 f7", 2),
        (
            {"items.shotgun.width": 1, "items.shotgun.reach": 0, "items.shotgun.damage": 3},
            "e6 f6",
            3,
        ),
    ],
)
def test_shotgun_covers_three_lanes_two_deep(options, covered, damage):
    for square in {f"{file}{rank}" for file in "cdefg" for rank in (5, 6, 7, 8)} - {"e5"}:
        game = scene(*HIT, A=who(up="shotgun"), B={"square": square}, options=options)
        assert hp(play(game, "use shotgun, aim north"), "B") == [4 - damage * (square in covered)]


def test_shotgun_attacks_the_first_pawn_of_each_lane_from_the_left():
    given = {"C": {"square": "e7"}, "D": who("stepmother", square="d7"), "tokens": {"f6": "tree"}}
    game = scene(*MISS, *HIT * 3, A=who(up="shotgun"), E=who("pinocchio", square="f7"), **given)
    assert hp(play(game, "use shotgun, aim north"), "BCDE") == [2, 4, 5, 4]


@pytest.mark.parametrize(
    ("dice", "aim", "given", "left"),
    [
        ((3, 4), "northeast", {}, 4),
        ((4, 5), "northeast", {}, 9),
        ((2, 1), "east", {}, 4),
        ((5, 1), "north", {}, 4),
        ((5, 1), "northeast", {}, 9),
        ((3, 1), "northeast", {"tokens": {"g7": "stone"}}, 9),
        ((3, 1), "northeast", {"options": {"items.sniper-rifle.damage": 7}}, 2),
    ],
)
def test_sniper_rifle_hits_by_aim_alone(dice, aim, given, left):
    game = scene(*dice, A=who(up="sniper-rifle"), C={"max_hp": 9}, **given)
    assert hp(play(game, f"use sniper-rifle, aim {aim}"), "C") == [left]
    assert not can(game, "attack B")


def test_fishing_rod_pulls_clears_the_heading_and_strikes_first():
    b = {"square": "e10", "heading": "north", "max_hp": 30}
    game = scene(3, 1, *HIT, *HIT, *WIN, A=who(up="fishing-rod dagger"), B=b)
    play(game, "use fishing-rod, aim north")
    assert (seat(game, "B")["square"], hp(game, "AB")) == ("e6", [6, 22])
    assert asked(game) == ("A", "fight")


@pytest.mark.parametrize(
    ("dodge", "stones", "square"),
    [(1, "", "e6"), (1, "e6", "f5"), (1, "e6 f5", "i9"), (5, "", "i9")],
)
def test_fishing_rod_on_a_diagonal_needs_a_free_neighbour(dodge, stones, square):
    tokens = dict.fromkeys(stones.split(), "stone")
    game = scene(3, dodge, *HIT, A=who(up="fishing-rod"), B={"square": "a1"}, tokens=tokens)
    play(game, "use fishing-rod, aim northeast")
    assert (seat(game, "C")["square"], hp(game, "C")) == (square, [4 * (square == "i9")])


@pytest.mark.parametrize(
    ("first", "blocks", "options", "reached"),
    [
        ("", "a2", {}, ""),
        ("use pogo-stick, ", "a2", {}, "a3 a4 a5 a6 a7"),
        ("use pogo-stick, ", "a2 a3", {}, ""),
        ("use pogo-stick, ", "a2 a5", {}, "a3 a4"),
        ("use pogo-stick, ", "a2", {"items.pogo-stick.jump": 5}, "a3 a4"),
    ],
)
def test_pogo_stick_jumps_one_obstacle_once_for_two_steps(first, blocks, options, reached):
    wall = [f"{file}{rank}" for file in "bc" for rank in range(1, 11)]
    tokens = dict.fromkeys([*wall, *blocks.split()], "stone")
    game = scene(6, A=who(down="pogo-stick", square="a1"), tokens=tokens, options=options)
    assert subjects(play(game, f"{first}move")) == {"a1", *reached.split()}


def test_pogo_stick_jumps_a_pawn():
    assert can(play(scene(6, A=who(up="pogo-stick", speed=2)), "move"), "to e7")


WRITTEN = {
    (1, 1): "eruption",
    (1, 2): "tsunami",
    (1, 3): "earthquake",
    (1, 4): "deep-freeze",
    (1, 5): "heat",
    (5, 1): "zombie-tide",
    (5, 3): "rabies",
}


@pytest.mark.parametrize(("blank", "instead"), [("reroll", "heat"), ("nothing", None)])
def test_pandoras_book_starts_the_7_written_timelines_and_none_of_the_29_blanks(blank, instead):
    for slot in [(category, number) for category in range(1, 7) for number in range(1, 7)]:
        game = scene(
            1, 1, 1, *slot, 1, 5, A=who(up="pandoras-book"), options={"blank_timeline": blank}
        )
        play(game, "use pandoras-book, yes, yes, yes")
        assert game.view()["scenario"] == WRITTEN.get(slot, instead)
        assert any("blank" in str(event) for event in game.events()) == (slot not in WRITTEN)


def test_pandoras_book_is_retried_next_turn_and_starts_one_scenario_a_game():
    game = scene(3, 2, 2, 4, 2, 2, 1, 5, A=who(up="pandoras-book"))
    play(game, "use pandoras-book, yes, no, no")
    assert (game.view()["scenario"], can(game, "use pandoras-book")) == (None, False)
    play(next_turn(game), "use pandoras-book, yes, no, no")
    assert (game.view()["scenario"], can(next_turn(game), "use pandoras-book")) == ("heat", False)


def mirror():
    b = who(up="dagger", down="talisman") | {"identity": "werewolf"}
    seats = {"A": who(identity="police", down="magic-mirror"), "B": b, "C": who(identity="noble")}
    return play(scene(ground={"a1": [{"card": "landmine"}]}, **seats), "use magic-mirror")


def test_magic_mirror_looks_at_any_face_down_card_for_the_action():
    game = mirror()
    assert set(game.question.choices) == {"look B#2", "look a1#1", "look identity B"}
    assert not can(play(game, "look B#2, no"), "attack B")


def test_magic_mirror_turns_a_card_up():
    game = play(mirror(), "look B#2, yes")
    assert (hand(game, "B", "C"), game.view()["sheets"]["B"]["weight"]) == (
        ["dagger", "talisman"],
        3,
    )
    assert ground(play(mirror(), "look a1#1, yes"), "a1", "C") == ["landmine"]


def test_magic_mirror_reveals_an_identity_that_it_turns_up():
    game = play(mirror(), "look identity B, no")
    assert [seat(game, "B", viewer)["identity"] for viewer in "AC"] == ["werewolf", None]
    game = play(mirror(), "look identity B, yes")
    assert (seat(game, "B")["revealed"], stats(game, "B")) == (True, (3, 6, 7))
