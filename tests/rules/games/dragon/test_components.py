"""D1–D4: troops, locations, life and prestige."""

from collections import Counter

import pytest

import tablebook as tb
from tests.rules.games.dragon.scenes import (
    DRAWN,
    accept,
    asked,
    attack,
    chips,
    choices,
    deploy,
    hand,
    play,
    scene,
    vote,
)

KINDS = ("infantry", "spearman", "cavalry", "mage")
PLACES = {"lair": 2, "swamp": 3, "mountains": 4, "forest": 5, "tavern": 6, "market": 7}
PLACES |= {"volcano": 8, "spring": 12}
MIXED = "infantry-1 spearman-1 cavalry-1 mage-1 red-dragon hermit"


def every_card(**options):
    view = tb.new_game("dragon", players=2, seed=1, options=options).view(tb.REFEREE)
    hands = [card for seat in view["seats"].values() for card in seat["hand"]]
    return Counter(view["deck"] + view["discard"] + hands)


def banned_at(location, options=None):
    game = vote(attack("", MIXED, B={"location": location}, options=options))
    game.play("done")
    return [card for card in MIXED.split() if f"deploy {card}" not in game.question.choices]


def test_d1_there_are_108_troops():
    expected = {f"{kind}-{value}": 2 for kind in KINDS for value in range(1, 11)}
    expected |= {"red-dragon": 8, "green-dragon": 8, "white-dragon": 8, "hermit": 4}
    assert every_card() == expected
    assert every_card().total() == 108


@pytest.mark.parametrize(
    ("options", "card", "copies", "total"),
    [
        ({"highest_value": 12}, "mage-12", 2, 124),
        ({"troop_copies": 3}, "mage-1", 3, 148),
        ({"dragon_copies": 1}, "red-dragon", 1, 87),
        ({"hermits": 0}, "hermit", 0, 104),
    ],
)
def test_d1_counts_are_options(options, card, copies, total):
    cards = every_card(**options)
    assert (cards[card], cards.total()) == (copies, total)


@pytest.mark.parametrize("number", range(2, 13))
def test_d2_arrival(number):
    expected = {2: (5, 3), 6: (5, 1), 8: (4, 2), 12: (6, 2)}.get(number, (5, 2))
    game = accept(scene(to=number, A={"prestige": 2}))
    assert chips(game, "A") == expected
    assert asked(game) == ("A", "discard" if number == 7 else "attack")


@pytest.mark.parametrize("number", range(2, 13))
def test_d2_bans(number):
    bans = {3: "infantry-1", 9: "infantry-1", 4: "spearman-1", 10: "spearman-1", 7: "hermit"}
    bans |= {5: "cavalry-1", 11: "cavalry-1"}
    assert banned_at(number) == bans.get(number, "").split()


def test_d2_a_ban_never_stops_the_pawn():
    game = scene(to=3, A={"hand": ["infantry-1"]})
    assert game.view()["seats"]["A"]["location"] == 3
    assert hand(game, "A") == ["infantry-1", DRAWN]


@pytest.mark.parametrize("place", PLACES)
def test_d2_every_effect_is_an_option(place):
    options = {"locations": {place: {"prestige": 3, "life": -2, "discard": 2, "ban": "dragon"}}}
    game = scene(to=PLACES[place], A={"hand": ["mage-1", "mage-2"]}, options=options)
    play(game, "discard mage-1, discard mage-2")
    assert (chips(game, "A"), hand(game, "A"), asked(game)) == ((3, 3), [DRAWN], ("A", "attack"))
    options = {"locations": {place: {"ban": "dragon"}}}
    assert banned_at(PLACES[place], options) == ["red-dragon"]


def test_d2_changing_one_effect_keeps_the_others():
    assert banned_at(7, {"locations": {"market": {"discard": 0}}}) == ["hermit"]
    assert banned_at(7, {"locations": {"market": {"ban": None}}}) == []


@pytest.mark.parametrize(
    ("life", "reached"),
    [(1, {9, 3, 12}), (2, {9, 3, 12, 7, 4}), (4, {2, 3, 4, 5, 7, 8, 9, 10, 12}), (5, range(2, 13))],
)
def test_d3_life_is_range_the_shorter_way_round(life, reached):
    ring = [3, 12, 4, 2, 10, 6, 11, 5, 8, 7, 9]
    for number in ring:
        game = scene(to=3, A={"life": life}, B={"location": number}, position={"ring": ring})
        assert ("attack B" in game.question.choices) == (number in reached), number


def test_d3_a_pawn_off_the_ring_is_safe():
    assert choices(scene(A={"life": 30})) == ["pass"]


def test_d3_life_has_no_upper_limit():
    assert chips(scene(A={"life": 99}), "A") == (100, 0)


def test_d4_life_is_lost_when_there_is_no_prestige():
    assert chips(scene(to=6), "A") == (4, 0)


def test_d4_life_pays_only_what_prestige_cannot():
    game = accept(scene(to=6, A={"prestige": 1}, options={"locations.tavern.prestige": -3}))
    assert chips(game, "A") == (3, 0)


def test_d4_a_beaten_attacker_without_prestige_loses_life():
    game = deploy(vote(attack("", "mage-1", A={"prestige": 0})), "", "mage-1")
    assert chips(game, "A") == (4, 0)
