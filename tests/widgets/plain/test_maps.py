"""Maps, pieces and sheet cards on the plain board."""

from itertools import combinations
from math import dist

import pytest

import tablebook as tb
from tablebook.engine import EVERYONE, EYES, Ask, Grid, Hexes, Places, Ring, Rules, Sheet, Track
from tablebook_widgets.drawing import Group, Text
from tablebook_widgets.plain import PlainBoard
from tablebook_widgets.plain.clicks import clicks_for
from tablebook_widgets.plain.map import map_scene
from tablebook_widgets.plain.untangle import untangled
from tests.map_games import Ghosts, Race, race_on
from tests.widgets.screen import choice_buttons, click

MAPS = [
    Grid(8, 8, labels={"a1": "A very long start"}),
    Grid(26, 26),
    Hexes(radius=3),
    Track(40),
    Ring(13),
    Ring(3),
    Places({"inn": ["well", "old mill"], "old mill": ["ford"], "isle": []}),
]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts(shapes, scale=1):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from texts(shape.shapes, scale * shape.scale)
        elif isinstance(shape, Text):
            yield shape.text, shape.size * scale


def reached(view, tall, focus=None, clicks=2):
    """The choices that so many clicks can make."""
    scene, found = PlainBoard().draw(view, focus, tall), set()
    for spot in {scene.spot_at(*spot.centre) for spot in scene.spots}:
        if spot.choice:
            found.add(spot.choice)
        elif spot.focus and clicks > 1:
            found |= reached(view, tall, spot.focus, clicks - 1)
    return found


@pytest.mark.parametrize("board", MAPS, ids=repr)
def test_each_space_on_offer_is_one_click(board):
    view = tb.new_game(race_on(board), 6).view("A")
    assert reached(view, False, clicks=1) == {*view.question.choices}
    assert reached(view, True, clicks=1) == {*view.question.choices} - {"rest"}
    scene = PlainBoard().draw(view, tall=True)
    assert scene.width == 360
    assert min(size for _text, size in texts(scene.shapes)) > 11.99
    assert f"{board.spaces[0]}: " in scene.caption
    assert "F's pawn" in scene.caption


def test_a_move_is_two_clicks_and_no_button():
    game = tb.new_game(Ghosts(), seed=1)
    assert reached(game.view("A"), True, clicks=1) == set()
    assert reached(game.view("A"), True) == {f"move {c}1 {c}2" for c in "abcd"}
    table = tb.Table(game, {"B": "random"}, pace=0)
    assert not choice_buttons(table)
    board = table._stage.board
    (start,) = {spot.centre for spot in board.scene.spots if "b1" in spot.focus}
    board.click(*start)
    click(table, "move b1 b2")
    assert table.game.record().choices[0] == "move b1 b2"


def test_pieces_in_a_crowd_and_two_verbs_on_one_space_can_be_clicked():
    class Crowd(Race):
        map = Grid(12, 12)

        def take_turn(self, table):
            moves = [f"push {piece} b2" for piece in table.pieces()]
            yield Ask("A", "act", [*moves, "dig c3", "build c3"], "R1")

    view = tb.new_game(Crowd(), 6).view("A")
    assert reached(view, True) == {*view.question.choices}


def test_a_bid_is_not_a_space():
    named = [clicks_for(choice, Track(9).spaces, {}) for choice in ("bid 3", "go 3", "move 3 5")]
    assert named == [(), ("3",), ("3", "5")]


def test_places_keep_apart():
    ladder = (*((n, n + 2) for n in range(8)), *((n, n + 1) for n in range(0, 10, 2)))
    assert min(dist(*pair) for pair in combinations(untangled(10, ladder), 2)) > 0.7


def test_a_saved_game_draws_without_its_rules_and_keeps_its_secrets():
    game = tb.new_game(Ghosts(), seed=1)
    saved = tb.load(game.save("ghosts.jsonl"))
    assert map_scene(saved.view(0, "A")) == map_scene(game.view("A"))
    assert "King" in repr(map_scene(game.view("A")))
    assert "king" not in repr(map_scene(game.view())).lower()


def test_a_card_that_is_no_choice_opens_to_be_read(tmp_path):
    rows = "".join(f"card {letter},1,Text of {letter}.\n" for letter in "abcdefghijklm")
    (tmp_path / "shop.csv").write_text("name,cost,text\n" + rows)

    class Shop(Rules):
        id, players, cards = "shop", 2, Sheet(tmp_path / "shop.csv")

        def set_up(self, table):
            deck = table.pile("deck")
            table.zone("market", seen_by=EVERYONE).put(deck.pop())
            table.zone("hand", "A", EYES["A"]).take_all(deck)

        def take_turn(self, table):
            faces = table.faces(table.zones["hand A"])
            yield Ask("A", "play", [f"play {face}" for face in faces], "R1")

    view = tb.new_game(Shop(), seed=1).view("A")
    assert len(reached(view, True, clicks=1)) == 12
    market = PlainBoard().draw(view, tall=True).spots[0]
    opened = PlainBoard().draw(view, market.focus, tall=True)
    assert f"Text of {view['zones']['market'][0][-1]}." in opened.caption
    assert not any(opened.spot_at(*spot.centre).choice for spot in opened.spots)
