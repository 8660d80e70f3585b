"""Positions, and the options and positions that are impossible."""

import re

import pytest

import tablebook as tb
from tablebook_rules.engine.text.language import speaking
from tests.rules.games.dragon.scenes import RING, chips, hand

CHINESE = re.compile("[\u4e00-\u9fff]")


def seats(**a):
    return {"seats": {"A": a, "B": {}}}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"lives": 3}, "'life'"),
        ({"life": 0}, "life"),
        ({"life": 2.5}, "life"),
        ({"life": True}, "life"),
        ({"prestige": -1}, "prestige"),
        ({"reroll_cost": 0}, "reroll_cost"),
        ({"max_turns": 0}, "max_turns"),
        ({"hand": 28}, "only 108"),
        ({"troop_copies": 0, "dragon_copies": 0}, "only 4"),
        ({"deployment": "defender_first"}, "attacker_first"),
        ({"locations": {"swamp": {"ban": "goblin"}}}, "ban"),
        ({"locations": {"volcanoe": {"life": -2}}}, "locations.volcano.life"),
        ({"points": 5}, "points"),
    ],
)
def test_an_impossible_option_is_refused_with_the_cause(options, cause):
    with pytest.raises(tb.BadOption, match=cause):
        tb.new_game("dragon", players=4, options=options)
    with speaking("zh"), pytest.raises(tb.BadOption, match=CHINESE):
        tb.new_game("dragon", players=4, options=options)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (seats(hand=["hermit"] * 5), "5 of 'hermit'"),
        (seats(hand=["mage-1"]) | {"deck": ["mage-1"], "discard": ["mage-1"]}, "3 of 'mage-1'"),
        (seats(hand=["mage-11"]), "mage-11"),
        (seats(hand=["hermitt"]), "Did you mean 'hermit'"),
        (seats(hand="hermit"), "hand"),
        (seats(hand=[None] * 109), "more cards"),
        (seats(hand=[None] * 106), "B.+5 cards.+only 2"),
        (seats(life=-1), "life"),
        (seats(life=True), "life"),
        (seats(prestige=-1), "prestige"),
        (seats(location=13), "location"),
        (seats(lief=3), "'life'"),
        (seats(life=0), "two players alive"),
        (seats(life=0, location=2), "the dead"),
        (seats(life=0, hand=["hermit"]), "the dead"),
        (seats() | {"turn": "C"}, "turn"),
        ({"seats": {"A": {"life": 0}, "B": {}, "C": {}}, "turn": "A"}, "living"),
        (seats() | {"ring": RING[1:]}, "ring"),
        (seats() | {"ring": [2, *RING[:-1]]}, "ring"),
        (seats() | {"battle": {"attacker": "A"}}, "start of a turn"),
        (seats() | {"dekc": []}, "'deck'"),
        ({"seats": {"A": {}, "C": {}}}, "A, B"),
        ({"seats": {"A": {}, "B": None}}, "seats.B"),
        (["A", "B"], "dict"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(position, cause):
    with pytest.raises(tb.BadPosition, match=cause):
        tb.new_game("dragon", position=position)
    with speaking("zh"), pytest.raises(tb.BadPosition, match=CHINESE):
        tb.new_game("dragon", position=position)


def test_missing_keys_take_their_set_up_values():
    game = tb.new_game("dragon", position=seats(life=2) | {"deck": ["mage-4", "hermit"]}, seed=1)
    view = game.view(tb.REFEREE)
    assert (view["turn"], sorted(view["ring"]), view["discard"]) == ("A", RING, [])
    assert (chips(game, "A"), chips(game, "B")) == ((2, 1), (5, 1))
    assert (len(hand(game, "A")), len(hand(game, "B")), len(view["deck"])) == (6, 5, 97)
    assert "mage-4" in hand(game, "A")
    assert view["deck"][0] == "hermit"


def test_a_view_can_serve_as_a_position():
    view = tb.new_game("dragon", players=3, seed=1).view(tb.REFEREE).to_dict()
    again = tb.new_game("dragon", position=view).view(tb.REFEREE)
    assert (again["ring"], again["deck"]) == (view["ring"], view["deck"][1:])
    assert again["seats"]["B"] == view["seats"]["B"]
