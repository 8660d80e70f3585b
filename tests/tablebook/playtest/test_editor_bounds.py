"""The Editor changes only what it is asked to, and says what its bars mean."""

import tablebook as tb
from tests.tablebook.playtest.test_editor import click, last_turn
from tests.widgets.screen import button, enter, pick, press, text


def test_off_the_tools_tab_a_click_reads_a_sheet_and_edits_nothing():
    editor = tb.Editor("moonlit", players=2, seed=1, autosave=False)
    start = editor.game.steps
    press(editor, "HP")
    plaque = next(s for s in editor._stage.board.scene.spots if s.focus == "edit seat B")
    press(editor, "Who wins?")
    editor._stage.board.click(*plaque.centre)
    assert (editor.game.steps, "seat=B" in editor._screen.focus) == (start, True)
    press(editor, "Tools")
    click(editor, "seat B")
    assert editor.game.record().choices[start:] == ["hp B 3"]


def test_undo_stops_at_the_first_turn():
    editor = tb.Editor("moonlit", players=2, seed=1, autosave=False)
    start = editor.game.steps
    assert button(editor, "Undo").disabled
    enter(editor, "Or type an edit: pawn A c4", "hp A 1")
    press(editor, "Undo")
    assert (editor.game.steps, button(editor, "Undo").disabled) == (start, True)
    press(editor, "Play on")
    assert button(editor, "Undo").disabled


def test_nor_does_undo_reach_the_set_up_past_a_bots_first_turn():
    game = tb.Editor("moonlit", players=2, seed=1, autosave=False).game
    start = game.steps
    editor = tb.Editor(game, bots={game.question.seat: "heuristic"}, autosave=False)
    press(editor, "Play on")
    assert game.steps > start
    press(editor, "Pause", "Undo")
    assert game.steps == start


def asked_who_wins(game):
    editor = tb.Editor(game, autosave=False)
    press(editor, "Who wins?")
    pick(editor, "Games", 50)
    press(editor, "Who wins from here?")
    return text(editor)


def test_shared_wins_are_said_to_be_shared():
    seats = {
        "A": {"character": "mulan", "identity": "villager", "square": "a1", "revealed": True},
        "B": {"character": "alice", "identity": "villager", "square": "b2", "revealed": True},
        "C": {"character": "snow-white", "identity": "werewolf", "square": "a2", "hp": 1},
    }
    game = tb.new_game("moonlit", 3, seed=1, position={"size": 6, "round": 2, "seats": seats})
    assert "Each counts for every winner" in asked_who_wins(game)
    assert "Shared wins" not in asked_who_wins(last_turn())
