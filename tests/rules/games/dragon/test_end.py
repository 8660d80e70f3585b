"""D22–D23: death and the end."""

import pytest

from tests.rules.games.dragon.scenes import (
    DRAWN,
    accept,
    asked,
    askers,
    attack,
    battle,
    chips,
    choices,
    dice_for,
    discards,
    hand,
    play,
    scene,
    seat,
    side,
    vote,
)

DEAD = {"life": 0, "prestige": 2}


def test_d22_the_dead_lose_hand_and_pawn_but_keep_prestige():
    game = accept(scene(to=8, A={"life": 1, "prestige": 3, "hand": ["hermit"]}))
    assert (chips(game, "A"), seat(game, "A")["location"]) == ((0, 3), None)
    assert (hand(game, "A"), discards(game)) == ([], ["hermit", DRAWN])


@pytest.mark.parametrize("place", [6, 8])
def test_d22_dying_on_your_own_turn_ends_it(place):
    assert asked(scene(to=place, A={"life": 1}, B={"location": place})) == ("B", "attack")


def test_d22_life_stops_at_zero():
    assert chips(battle("mage-1", "", options={"defender_penalty": 9}), "B") == (0, 5)


def test_d22_the_dead_take_no_turns_and_cannot_be_attacked():
    game = scene(B={"life": 0})
    assert choices(game) == ["pass"]
    assert asked(play(game, "pass")) == ("C", "attack")


def test_d22_the_dead_vote_and_pay_for_rerolls():
    assert side(vote(attack(C=DEAD)), "defender")["limit"] == 7
    game = play(scene(dice=dice_for(3), C=DEAD), "reroll")
    assert askers(game, "reroll", "accept") == "C"
    assert (chips(game, "C"), seat(game, "A")["location"]) == ((0, 1), 3)


@pytest.mark.parametrize(
    ("points", "scores"),
    [({}, [2, 2, 0, 5]), ({"winner": 9, "runner_up": -1, "others": 3}, [3, 3, -1, 9])],
)
def test_d23_points_follow_the_order_of_deaths(points, scores):
    frail = {"life": 1}
    game = scene(8, dice_for(8, 6), A=frail, B=frail, C=frail, D={}, options={"points": points})
    assert (game.question, game.result.ending, game.result.winners) == (
        None,
        "last_survivor",
        ["D"],
    )
    assert game.result.points == dict(zip("ABCD", scores, strict=True))


def test_d23_an_attacker_can_die_of_the_penalty():
    game = battle("", "mage-1", to=3, A={"life": 1, "prestige": 0}, C={"life": 0})
    assert game.result.points == {"A": 0, "B": 5, "C": 2}


def test_d23_a_stalled_game_stops_unfinished():
    game = play(scene(dice=dice_for(3, 3), options={"max_turns": 3}), "pass, pass")
    assert game.result is None
    game.play("pass")
    assert (game.result.ending, game.result.winners, game.result.points) == ("unfinished", [], {})


def test_d23_the_limit_is_1000_turns():
    assert scene().options["max_turns"] == 1000
