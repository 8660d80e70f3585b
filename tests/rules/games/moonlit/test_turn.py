"""The turn: M7 to M12."""

import pytest

from tests.rules.games.moonlit.scenes import (
    STURDY,
    asked,
    choices,
    down,
    hps,
    log,
    offered,
    play,
    seat,
    stage,
    table,
    up,
)

# One unopened token far away, so that the map is not yet explored.
FAR = {"j1": "chest"}


def test_m7_one_move_and_one_action_in_either_order():
    walk = "move, to d3, heading east"
    for first, second, left in (walk, "chop d4", "chop d4"), ("chop c4", walk, "move"):
        game = play(stage(tokens={"c4": "tree", "d4": "tree"}, round=1), first)
        assert set(choices(game)) == {left, "end"}
        assert choices(play(game, second)) == ["end"]


def test_m7_both_are_optional():
    assert asked(play(stage(), "end")) == ("B", "turn")


def test_m7_dropping_picking_up_and_using_are_free():
    game = stage(A={"items": down("dagger", "landmine")}, B=STURDY, ground={"c3": up("pistol")})
    play(game, "use dagger, drop landmine down, pickup 1")
    assert {"move", "attack B", "use pistol"} <= set(choices(game))


@pytest.mark.parametrize("weapon", ["pistol", "shotgun", "sniper-rifle", "fishing-rod"])
def test_m7_a_shot_costs_the_action(weapon):
    game = play(stage([3], A={"items": down(weapon, weapon)}, B=STURDY), f"use {weapon}, aim south")
    assert not offered(game, "attack") | offered(game, "use")
    assert "move" in choices(game)


@pytest.mark.parametrize(
    ("items", "speed", "die", "steps"),
    [
        ([], 6, 1, 6),
        (up("talisman", "sniper-rifle"), 6, 1, 2),
        (up("talisman", "sniper-rifle"), 6, 4, 5),
        (up("talisman", "sniper-rifle"), 6, 6, 6),
        (down("talisman", "sniper-rifle"), 6, 1, 6),
        (up("talisman", "talisman"), 2, 1, 0),
    ],
)
def test_m8_steps_are_speed_less_the_face_up_weight_above_the_die(items, speed, die, steps):
    game = play(stage([die], A={"square": "a1", "items": items, "speed": speed}), "move")
    within = {f"{'abcdefg'[x]}{y + 1}" for x in range(7) for y in range(7) if x + y <= steps}
    assert offered(game, "to") == within


def test_m8_obstacles_and_the_living_block_but_corpses_and_tokens_do_not():
    tokens = {"b3": "tree", "d3": "stone", "c1": "chest"}
    game = stage(A={"speed": 2}, B={"square": "c4"}, C={"square": "c2", "hp": 0}, tokens=tokens)
    assert offered(play(game, "move"), "to") == {"c3", "c2", "c1", "b2", "d2"}


@pytest.mark.parametrize(
    ("speed", "square", "headings"),
    [
        (2, "d4", {"north", "east"}),
        (2, "c5", {"north"}),
        (4, "c5", {"north", "east", "west", "south"}),
    ],
)
def test_m8_the_heading_is_any_possible_last_step(speed, square, headings):
    game = play(stage(A={"speed": speed}), f"move, to {square}")
    assert offered(game, "heading") == headings
    moved = seat(play(game, "heading north, end"), "A")
    assert (moved["square"], moved["heading"]) == (square, "north")


@pytest.mark.parametrize("turn", ["end", "move, to c3"])
def test_m8_not_moving_clears_the_heading(turn):
    game = stage(A={"heading": "east"})
    assert seat(game, "A")["heading"] == "east"
    assert seat(play(game, turn), "A")["heading"] is None


def test_m8_a_teleport_clears_the_heading():
    game = stage([1, 3], tokens={"c4": "encounter"}, encounter_deck=["spring-trap"])
    play(game, "move, to c4, heading north, trigger, yes, to c7")
    assert seat(game, "A")["heading"] is None


def test_m9_only_an_adjacent_tree_is_felled_and_with_no_roll():
    tokens = {"c4": "tree", "d4": "tree", "c2": "stone", "c5": "tree"}
    game = stage([1], A={"items": up("talisman", "talisman")}, tokens=tokens)
    assert offered(game, "chop") == {"c4"}
    assert set(table(play(game, "chop c4"), "tokens")) == {"d4", "c2", "c5"}
    assert play(game, "move").question.about["steps"] == 1


def test_m10_a_chest_gives_one_item_face_down_before_or_after_the_move():
    tokens = FAR | dict.fromkeys(["c3", "c4", "c5"], "chest")
    game = stage(tokens=tokens, item_deck=["pistol", "dagger"])
    play(game, "trigger, move, to c5, heading north, trigger")
    assert seat(game, "A")["items"] == down("pistol", "dagger")
    assert table(game, "tokens") == FAR | {"c4": "chest"}
    assert "use pistol" in choices(game)


@pytest.mark.parametrize(("answer", "max_hp"), [("yes", 11), ("no", 8)])
def test_m10_an_encounter_may_be_declined(answer, max_hp):
    game = stage([1], tokens=FAR | {"c3": "encounter"}, encounter_deck=["witchs-feast"])
    assert choices(play(game, "trigger")) == ["no", "yes"]
    assert seat(play(game, answer), "A")["max_hp"] == max_hp
    assert table(game, "tokens") == FAR


def test_m10_a_compulsory_encounter_is_not_asked_about():
    game = stage([1], tokens=FAR | {"c3": "encounter"}, encounter_deck=["pit-trap"])
    assert choices(play(game, "trigger")) == ["end", "reveal"]


def test_m11_a_used_item_stays_face_up_and_each_copy_works_once_a_turn():
    game = stage(A={"items": down("rage-potion", "rage-potion")})
    play(game, "use rage-potion, boost speed")
    assert seat(game, "A", "B")["items"] == up("rage-potion") + down(None)
    assert not offered(play(game, "use rage-potion, boost speed"), "use")
    assert offered(play(game, "end, end, end"), "use") == {"rage-potion"}


def test_m11_a_one_use_item_goes_under_the_deck():
    game = play(stage(A={"items": down("life-potion"), "hp": 1}), "use life-potion")
    assert (seat(game, "A")["items"], table(game, "item_deck")[-1]) == ([], "life-potion")


@pytest.mark.parametrize(("face", "seen"), [("up", up("pistol")), ("down", down(None))])
def test_m11_a_dropped_card_keeps_its_facing_and_waits_a_turn(face, seen):
    game = play(stage(A={"items": down("pistol")}), f"drop pistol {face}")
    assert table(game, "ground", "B") == {"c3": seen}
    assert not offered(game, "pickup")
    assert not offered(play(game, "end"), "pickup")
    assert seat(play(game, "end, end, pickup 1"), "A", "B")["items"] == seen
    assert table(game, "ground") == {}


def test_m11_an_id_means_an_unused_face_up_copy_first():
    game = play(stage(A={"items": down("pistol") + up("pistol")}), "drop pistol down")
    assert seat(game, "A")["items"] == down("pistol")


def traders():
    return stage(A={"items": down("dagger")}, B=STURDY | {"items": up("pistol")})


@pytest.mark.parametrize(
    ("deal", "mine", "theirs"),
    [
        ("offer dagger, request B#1, yes", up("pistol"), down("dagger")),
        ("offer dagger, request nothing, yes", [], up("pistol") + down("dagger")),
        ("offer nothing, request B#1, yes", down("dagger") + up("pistol"), []),
        ("offer dagger, request B#1, no", down("dagger"), up("pistol")),
    ],
)
def test_m12_one_free_offer_to_each_neighbour_a_turn(deal, mine, theirs):
    game = play(traders(), f"trade B, {deal}")
    assert (seat(game, "A")["items"], seat(game, "B")["items"]) == (mine, theirs)
    assert {"move", "attack B"} <= set(choices(game))
    assert not offered(game, "trade")
    assert offered(play(game, "end"), "trade") == {"A"}
    assert hps(game) == [8, 30, 4]


def test_m12_only_orthogonal_neighbours_trade():
    game = stage(A={"items": up("dagger")}, B={"square": "d4"}, C={"square": "b3"})
    assert offered(game, "trade") == {"C"}


def test_m12_a_face_down_card_is_unseen_until_received():
    game = play(traders(), "trade B, offer dagger, request B#1")
    assert asked(game) == ("B", "trade")
    assert log(game, "B")[-1] == "A offers B A's card 1 for Pistol."
    assert seat(game, "A", "B")["items"] == down(None)
    assert "dagger" not in str([table(game, "question", "B"), game.events("B")])
    play(game, "yes")
    assert [seat(game, "B", viewer)["items"][0]["card"] for viewer in "ABC"] == ["dagger"] * 2 + [
        None
    ]
