"""Maps and pieces. The expected spaces are worked out by hand."""

from collections import Counter

import pytest

import tablebook as tb
from tablebook.engine import EYES, Grid, Hexes, Places, Ring, Track
from tablebook_rules.engine.play.game import table_of
from tests.map_games import Ghosts, Race

TOWN = {"inn": ["well", "old mill"], "old mill": ["ford"], "isle": []}


def test_squares():
    grid = Grid(3, 3)
    assert grid.neighbours("a1") == ["a2", "b1"]
    assert len(Grid(3, 3, diagonal=True).neighbours("b2")) == 8
    assert grid.route("a1", "c1", avoid=["b1", "b2"]) == ["a2", "a3", "b3", "c3", "c2", "c1"]
    assert grid.distance("a1", "c1", avoid=["a2", "b1"]) is None
    assert Grid(3, 3, without=["b1"]).lines("a1") == [["a2", "a3"]]


def test_hexes():
    hexes = Hexes(radius=2)
    assert len(hexes.spaces) == 19
    assert hexes.neighbours("c3") == ["c4", "d3", "d2", "c2", "b2", "b3"]
    assert Counter(hexes.distance("c3", space) for space in hexes.spaces) == {0: 1, 1: 6, 2: 12}
    assert Hexes(3, 2).neighbours("b1") == ["b2", "c2", "c1", "a1", "a2"]


def test_tracks_rings_and_places():
    assert (Track(9).ahead("7", 5), Track(9).ahead("2", -5)) == ("9", "1")
    assert (Ring(9).ahead("7", 5), Ring(9).distance("1", "8")) == ("3", 2)
    assert Places(TOWN).route("well", "ford") == ["inn", "old mill", "ford"]
    assert Places(TOWN).route("well", "isle") is None


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (lambda: Grid(99, 2), "columns must be a whole number from 1 to 26"),
        (lambda: Grid(2, 2, labels={"c9": "x"}), "c9"),
        (lambda: Grid(2, 2, colours={"a1": "sea"}), "'sea' is not a colour"),
        (lambda: Grid(2, 2, picture="gone.png"), "'gone.png' is not a file"),
        (lambda: Track(9).ahead(3, 1), "such as '3'"),
        (lambda: Ring(["inn", "Inn"]), "Two spaces are named"),
        (lambda: Places({"inn": "well"}), "a list of its links"),
        (lambda: Places(TOWN, at={"inn": (1, 2)}), "Say where 'old mill' lies"),
        (lambda: setattr(table_of(tb.new_game(Race(), 2)).pieces()[0], "at", "z9"), "z9"),
        (lambda: table_of(tb.new_game(Race(), 2)).piece("pawn", "a1"), "owner must be None or"),
        (lambda: setattr(table_of(tb.new_game(Race(), 2)).pieces()[0], "space", "a1"), "piece.at"),
        (lambda: table_of(tb.new_game(Race(), 2)).piece("spy", seen_by="A"), "takes EVERYONE"),
    ],
)
def test_a_mistake_is_named(slip, told):
    with pytest.raises(tb.TablebookError, match=told):
        slip()


def kinds(game, viewer, owner):
    pieces = game.view(viewer)["pieces"].values()
    return tuple(piece["kind"] for piece in pieces if piece["owner"] == owner)


def test_face_down_pieces_are_hidden_and_dealt_again():
    game = tb.new_game(Ghosts(), seed=1)
    assert kinds(game, "A", "B") == (None,) * 4
    assert "king" not in repr(game.view().to_dict())
    samples = [game.sample("A", seed) for seed in range(80)]
    assert {kinds(sample, "A", "A") for sample in samples} == {kinds(game, "A", "A")}
    # A king, a spy and two guards can stand in 4!/2 orders.
    assert len({kinds(sample, "B", "B") for sample in samples}) == 12


def test_copies_undoing_and_saved_games_are_exact():
    assert tb.check_game(Ghosts(), games=1).saved_steps


def test_check_game_finds_a_kind_that_is_given_away():
    class Telltale(Ghosts):
        public_parts = {"kings": lambda table: sorted(p.name for p in table.pieces(kind="king"))}

    with pytest.raises(tb.TablebookError, match=r"tell apart|A sample changes"):
        tb.check_game(Telltale(), games=1)


def test_a_kind_drawn_from_nowhere_is_an_undeclared_secret():
    class Conjured(Ghosts):
        def set_up(self, table):
            super().set_up(table)
            table.piece((yield from table.pick(["spy", "guard"])), "B", "a3", seen_by=EYES["B"])

    with pytest.raises(tb.TablebookError, match=r"table.pieces\(owner='B'\)"):
        tb.new_game(Conjured(), seed=1).sample("A")


@pytest.mark.parametrize("value", ["a1", {"A": "a1"}, [1, 2], {"gold": 1}, True])
def test_a_number_that_is_not_one_is_named(value):
    class Slip(Race):
        numbers = ("where",)

        def set_up(self, table):
            super().set_up(table)
            table.where = value

    with pytest.warns(UserWarning, match="Slip.set_up leaves table.where as") as caught:
        tb.new_game(Slip(), 2).play("rest")
    assert [warning.filename for warning in caught] == [__file__]
