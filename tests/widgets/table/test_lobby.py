from random import Random

import pytest

import tablebook as tb
from tests.games import GAMES
from tests.widgets.screen import enter, live_widgets, make_a_move, notice, pick, press, upload

pytestmark = pytest.mark.parametrize("name", GAMES)
SEED = "Seed, to repeat a game (optional)"


def test_it_starts_the_game_that_was_chosen(name):
    lobby = tb.Lobby(name)
    pick(lobby, "Players", 3)
    pick(lobby, "B", "human")
    pick(lobby, "C", "random")
    enter(lobby, SEED, " 12 ")
    record = lobby.table.game.record()
    assert (record.seats, record.seed, record.bots) == (("A", "B", "C"), 12, {"C": "random"})


@pytest.mark.parametrize("seed", ["seven", "-1", "1.5"])
def test_a_bad_seed_is_refused(name, seed):
    lobby = tb.Lobby(name)
    enter(lobby, SEED, seed)
    assert "whole number" in notice(lobby)
    assert lobby.table is None


def test_a_game_that_was_left_is_listed_and_resumes(name):
    lobby = tb.Lobby(name)
    enter(lobby, SEED, "3")
    make_a_move(lobby.table, Random(1))
    path, choices = lobby.table.autosave_path, lobby.table.game.record().choices
    press(lobby, "‹ New game")
    pick(lobby, "Saved games", str(path))
    press(lobby, "Resume")
    assert lobby.table.game.record().choices == choices
    make_a_move(lobby.table, Random(1))
    assert list(path.parent.iterdir()) == [path]


def test_an_upload_resumes_unless_it_is_bad(name):
    lobby = tb.Lobby(name)
    upload(lobby, "notes.txt", b"eggs\n")
    assert "notes.txt" in notice(lobby)
    assert lobby.table is None
    upload(lobby, "a.jsonl", tb.new_game(name, 3, seed=8).save("a.jsonl").read_bytes())
    assert lobby.table.game.seed == 8


def test_no_widget_leaks(name):
    before = live_widgets()
    lobby = tb.Lobby(name)
    press(lobby, "Start the game", "‹ New game", "Start the game")
    lobby.close()
    assert live_widgets() <= before


def test_its_picture_is_of_a_game_that_has_begun(name):
    assert tb.Lobby(name)._preview.view()["turn_number"] == 1


def test_a_click_on_its_picture_says_how_to_start(name):
    lobby = tb.Lobby(name)
    lobby._picture.click(200, 200)
    assert "Start the game" in notice(lobby)


def test_the_table_s_language_menu_serves_the_lobby_too(name):
    lobby = tb.Lobby(name)
    press(lobby, "Start the game")
    pick(lobby.table, "Language", "zh")
    press(lobby, "‹ 新游戏")
    assert lobby._ui._languages.value == "zh"
