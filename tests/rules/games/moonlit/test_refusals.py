"""Positions, and the options and positions that are impossible."""

import pytest

import tablebook as tb
from tests.rules.games.moonlit.scenes import asked, down, play, refused, seat, stage, table, up


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"board_sise": 10}, "'board_size'"),
        ({"board_size": 15}, "board_size"),
        ({"board_size": 6}, "60 tokens and 4 pawns do not fit"),
        ({"tokens.stone": 4}, "48 stones"),
        ({"draft": "auction"}, "random"),
        ({"identity_picks": 3}, "identity_picks"),
        ({"max_exchanges": 0}, "max_exchanges"),
        ({"max_rounds": 0}, "max_rounds"),
        ({"characters.mulan.hp": 0}, "characters.mulan.hp"),
        ({"characters.mulam.hp": 3}, "characters.mulan"),
        ({"items.pistol.weight": -1}, "items.pistol.weight"),
    ],
)
def test_an_impossible_option_is_refused_with_the_cause(options, cause):
    refused(lambda: tb.new_game("moonlit", players=4, options=options), cause, tb.BadOption)


@pytest.mark.parametrize("players", [1, 9])
def test_the_game_is_for_2_to_8(players):
    with pytest.raises(tb.TablebookError, match=r"2.*8"):
        tb.new_game("moonlit", players=players)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"A": {"square": "k1"}}, "a1 to j10"),
        ({"A": {"square": "h8"}}, "both stand on h8"),
        ({"A": {"character": "alice"}}, "unique"),
        ({"A": {"character": "cinderella"}}, "blank"),
        ({"A": {"character": "mulam"}}, "'mulan'"),
        ({"A": {"identity": "wolf"}}, "no identity 'wolf'"),
        ({"A": {"hp": 9}}, "max HP of 8"),
        ({"A": {"hp": -1}}, "hp"),
        ({"A": {"max_hp": 0}}, "cannot be alive"),
        ({"A": {"heading": "northeast"}}, "heading"),
        ({"A": {"hp": 0, "items": up("dagger")}}, "the dead have no items"),
        ({"A": {"items": up("pandoras-book")}, "item_deck": ["pandoras-book"]}, "only 1"),
        ({"A": {"items": up("pit-trap")}}, "no item 'pit-trap'"),
        ({"A": {"conditions": {"trapped": "pit-trap"}}}, "only in play"),
        ({"A": {"hp": 0}, "B": {"hp": 0}}, "two players alive"),
        ({"A": {"hp": 0}, "turn": "A"}, "living seat"),
        ({"tokens": {"c3": "stone"}}, "there is a stone"),
        ({"tokens": {"d4": "bush"}}, "tokens.d4"),
        ({"tokens": {"d4": "tree"}, "ground": {"d4": up("dagger")}}, "there is a tree"),
        ({"scenario": "virus"}, "blank"),
        ({"round": 101}, "limit of 100"),
        ({"size": 3}, "size"),
        ({"weather": "fog"}, "weather"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(given, cause):
    refused(lambda: stage(**given), cause, tb.BadPosition)


def test_a_position_has_its_defaults_and_named_cards_on_top():
    seats = {"A": {"character": "mulan", "square": "c4"}, "B": {"items": down("pistol")}}
    game = tb.new_game("moonlit", position={"seats": seats, "item_deck": ["pistol", "dagger"]})
    deck = table(game, "item_deck")
    assert (deck[:2], len(deck), deck.count("pistol")) == (["pistol", "dagger"], 22, 1)
    assert (table(game, "round"), table(game, "tokens"), asked(game)) == (1, {}, ("A", "turn"))
    assert (seat(game, "A")["hp"], seat(game, "A")["revealed"]) == (8, False)


def test_a_view_serves_as_a_position():
    game = stage(A={"items": up("dagger"), "hp": 3}, C={"hp": 0}, tokens={"c3": "chest"})
    view = play(game, "trigger, drop dagger down, end").view(tb.REFEREE).to_dict()
    again = tb.new_game("moonlit", position=view).view(tb.REFEREE).to_dict()
    for part in "seats", "ground", "item_deck", "encounter_deck", "turn", "round", "explored":
        assert again[part] == view[part], part


def test_an_explored_position_has_no_unopened_token_or_hidden_survivor():
    with pytest.raises(tb.BadPosition, match="M21"):
        stage(explored=True)
