"""D8–D11: set-up, the turn, moving and rerolls."""

import pytest

import tablebook as tb
from tests.rules.games.dragon.scenes import (
    DRAWN,
    RING,
    accept,
    asked,
    askers,
    chips,
    choices,
    dice_for,
    discards,
    hand,
    play,
    scene,
    seat,
)

# Four Hermits and three Dragons: few enough to run out.
SMALL = {"troop_copies": 0, "dragon_copies": 1, "hand": 0}
DRAGONS = ["green-dragon", "red-dragon", "white-dragon"]


def small_game(discard, a, b):
    seats = {"A": {"hand": a, "prestige": 0}, "B": {"hand": b, "prestige": 0}}
    position = {"discard": discard, "seats": seats}
    return tb.new_game("dragon", position=position, options=SMALL, dice=[6, 6], seed=1)


@pytest.mark.parametrize("players", range(2, 9))
def test_d8_set_up(players):
    game = tb.new_game("dragon", players=players, seed=players)
    assert "".join(game.seats) == "ABCDEFGH"[:players]
    assert asked(game) == ("A", "reroll")
    for name, player in game.view()["seats"].items():
        assert (player["life"], player["prestige"], player["location"]) == (5, 1, None)
        assert player["hand"] == [None] * (6 if name == "A" else 5)
    assert len(game.view()["deck"]) == 108 - 5 * players - 1


def test_d8_ring_and_troops_are_shuffled():
    views = [tb.new_game("dragon", players=2, seed=seed).view(tb.REFEREE) for seed in range(5)]
    assert all(sorted(view["ring"]) == RING for view in views)
    assert len({tuple(view["ring"]) for view in views}) == 5
    assert len({tuple(view["deck"]) for view in views}) == 5


@pytest.mark.parametrize("players", [1, 9])
def test_d8_two_to_eight_players(players):
    with pytest.raises(tb.TablebookError, match=r"2.+8"):
        tb.new_game("dragon", players=players)


def test_d8_starting_numbers_are_options():
    game = tb.new_game("dragon", players=2, options={"life": 3, "prestige": 4, "hand": 7})
    assert (chips(game, "B"), len(hand(game, "B"))) == ((3, 4), 7)


def test_d8_there_is_no_hand_limit():
    game = scene(A={"hand": DRAGONS * 8})
    game.play("pass")
    assert len(hand(game, "A")) == 25


def test_d9_turns_go_in_seat_order_and_begin_with_a_draw():
    game = scene(deck=["mage-1", "mage-2", "mage-3"], dice=dice_for(3, 4))
    for name in "ABC":
        assert asked(game) == (name, "attack")
        game.play("pass")
    assert [hand(game, name) for name in "ABC"] == [["mage-3", DRAWN], ["mage-1"], ["mage-2"]]


def test_d9_the_draw_is_an_option():
    assert hand(scene(deck=["mage-1"], options={"draw": 2}), "A") == ["mage-1", DRAWN]
    assert hand(scene(options={"draw": 0}), "A") == []


def test_d9_an_empty_deck_is_rebuilt_from_the_discards():
    game = small_game(DRAGONS, [], ["hermit"] * 4)
    assert discards(game) == []
    assert len(hand(game, "A")) == 1
    assert sorted(hand(game, "A") + game.view(tb.REFEREE)["deck"]) == DRAGONS


def test_d9_with_no_cards_left_nothing_is_drawn():
    game = small_game([], DRAGONS, ["hermit"] * 4)
    assert (hand(game, "A"), asked(game)) == (DRAGONS, ("A", "attack"))


def test_d10_the_pawn_goes_to_the_number_rolled():
    assert seat(scene(to=4, A={"location": 5}), "A")["location"] == 4


def test_d10_rolling_your_own_location_applies_it_again():
    assert chips(scene(to=8, A={"location": 8}), "A") == (4, 0)


def test_d10_you_choose_the_card_at_the_market():
    game = scene(to=7, A={"hand": ["hermit", "hermit"]})
    assert choices(game) == ["discard hermit", f"discard {DRAWN}"]
    game.play("discard hermit")
    assert (hand(game, "A"), discards(game)) == (["hermit", DRAWN], ["hermit"])


def test_d10_an_empty_hand_loses_nothing_at_the_market():
    game = scene(to=7, options={"draw": 0})
    assert (asked(game), chips(game, "A")) == (("A", "attack"), (5, 0))


def test_d11_those_with_prestige_are_asked_from_the_roller():
    rich = {"prestige": 1}
    game = scene(A=rich, C=rich, D=rich, position={"turn": "C"})
    assert choices(game) == ["accept", "reroll"]
    assert seat(game, "C")["location"] is None
    assert askers(game, "reroll", "accept") == "CDA"
    assert seat(game, "C")["location"] == 12


def test_d11_the_first_taker_pays_and_the_asking_starts_again():
    game = scene(to=8, dice=dice_for(3), A={"prestige": 1}, B={"prestige": 1}, C={"prestige": 1})
    play(game, "accept, reroll")
    assert askers(game, "reroll", "accept") == "AC"
    assert [chips(game, name) for name in "ABC"] == [(5, 1), (5, 0), (5, 1)]
    assert seat(game, "A")["location"] == 3


def test_d11_the_roller_may_reroll_again_and_again():
    game = play(scene(to=8, dice=dice_for(6, 4), A={"prestige": 2}), "reroll, reroll")
    assert (seat(game, "A")["location"], chips(game, "A")) == (4, (5, 0))


def test_d11_the_price_is_an_option():
    game = scene(A={"prestige": 1}, B={"prestige": 3}, options={"reroll_cost": 2})
    assert asked(game) == ("B", "reroll")
    game.play("reroll")
    assert (chips(game, "B"), asked(game)) == ((5, 1), ("A", "attack"))


def test_d11_life_pays_only_by_option():
    assert asked(scene()) == ("A", "attack")
    game = scene(dice=dice_for(3, 4), A={"prestige": 1}, options={"reroll_with_life": True})
    game.play("reroll")
    assert chips(game, "A") == (5, 0)
    game.play("reroll")
    assert chips(accept(game), "A") == (4, 0)


def test_d11_your_last_life_cannot_pay():
    game = scene(A={"life": 1}, B={"life": 0}, options={"reroll_with_life": True})
    assert askers(game, "reroll", "accept") == "C"
