"""Teams, neutral pieces and a variant's additions, on the board."""

import pytest

import tablebook as tb
from tablebook.moonlit import Moonlit
from tablebook_widgets.drawing import Group, Text
from tablebook_widgets.games.moonlit.board import MoonlitBoard
from tests.rules.games.moonlit.blanks import Hunt, War, begun
from tests.rules.games.moonlit.scenes import who
from tests.tablebook.playtest.test_editor import click
from tests.widgets.screen import press

LONG = "Put one gold in the pot and hope for the best"
ASKED = "There is a rich seam under the old oak. How much will you stake on the next roll?"


class Mining(Moonlit):
    player_numbers = {"gold_bars": 7}
    table_numbers = {"pot": 41}
    asks = {"bet": ASKED}
    buttons = {"dig": "Dig for gold in place of attacking", "bet": LONG}

    def choices(self, table, player):
        return ["dig", *super().choices(table, player)]

    def perform(self, table, player, choice):
        yield table.ask(player, "bet", [f"bet {n}" for n in range(5)], "M7")


def texts(shapes):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from texts(shape.shapes)
        elif isinstance(shape, Text):
            yield shape.text


def drawn(view, focus=None):
    scene = MoonlitBoard().draw(view, focus)
    return " ".join(texts(scene.shapes)), scene


def test_a_neutral_piece_shows_its_hp_and_odds_and_a_click_attacks_it():
    game = begun(Hunt, A=who(up="pistol"), options={"neutrals.wolf.hp": 37})
    words, scene = drawn(game.view("A"))
    assert "37" in words.split()
    assert "attack wolf" in [spot.choice for spot in scene.spots]
    assert "Wolf · Hits 7/12" in drawn(game.view("A"), "card=pistol")[0]
    assert "Hostile" in drawn(game.view("A"), "seat=wolf")[0]


def test_teams_are_listed_with_their_seats():
    assert "Sun A C Moon B" in drawn(begun(War).view("B"))[0]


def test_a_real_table_asks_for_a_neutral_pieces_die():
    seats = {"A": {"character": "mulan", "square": "e5"}, "B": {"character": "alice"}}
    seats["B"]["square"] = "a1"
    position = {"round": 2, "scenario": "hunt", "seats": seats}
    game = tb.new_game("moonlit", position=position, cards=[Hunt], dice="typed")
    game.play("attack wolf")
    game.play("die 6")
    assert "What did Wolf's die show?" in drawn(game.view(tb.REFEREE))[1].caption


def test_the_editor_moves_a_neutral_piece_by_clicks():
    editor = tb.Editor(begun(Hunt), autosave=False)
    press(editor, "Pawn")
    click(editor, "seat wolf", "place b2")
    assert editor.game.view("A")["neutrals"]["wolf"]["square"] == "b2"


def test_neutral_pieces_team_shields_and_new_numbers_are_printed(tmp_path):
    files = tb.export_game(Mining(), tmp_path, cards=[Hunt], players=2)
    pieces = next(file for file in files if "pieces" in file.name).read_text(encoding="utf-8")
    assert ">Wolf<" in pieces
    assert ">Team<" in pieces
    assert "Gold bars, starting at 7" in pieces


@pytest.fixture
def mining():
    game = tb.new_game(Mining(), players=3, seed=1)
    while game.question.kind != "turn":
        game.play(game.question.choices[0])
    return game


def test_a_variants_numbers_and_new_choice_are_in_plain_sight(mining):
    words, scene = drawn(mining.view(mining.question.seat))
    assert "Pot 41 A Gold bars 7 B Gold bars 7" in words
    assert Mining.buttons["dig"] in words
    assert "dig" in [spot.choice for spot in scene.spots]


def test_a_long_question_and_its_buttons_are_whole(mining):
    mining.play("dig")
    view, offered = mining.view(mining.question.seat), set()
    for page in range(5):
        words, scene = drawn(view, f"buttons={page}")
        assert ASKED in words
        assert LONG in words
        offered |= {spot.choice for spot in scene.spots}
    assert offered >= set(mining.question.choices)
