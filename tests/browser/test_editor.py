"""A referee builds a position with a real mouse, asks who wins, and plays on."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import Canvas, button

EDITOR = """
import tablebook as tb
editor = tb.Editor("dragon", players=2, seed=1, autosave=False)
editor
"""


def click(notebook, board, target):
    scene = board.scene
    spots = notebook.evaluate(
        f"[(s.centre[0] / {scene}.width, s.centre[1] / {scene}.height)"
        f" for s in {scene}.spots if s.focus == 'edit {target}']"
    )
    board.click_at(*spots[-1])


def depth(board, editor):
    """How far down the editor its board is."""
    return board.node.bounding_box()["y"] - editor.bounding_box()["y"]


def test_a_position_is_built_by_clicks_then_judged_and_played_on(lab):
    notebook = lab.new(EDITOR).run_all()
    editor = notebook.output(0)
    board = Canvas(notebook, editor, "editor._stage.board")
    board.wait_for_paint()
    click(notebook, board, "seat B")
    click(notebook, board, "place 8")
    expect(editor).to_contain_text("pawn B 8")
    button(editor, "Life").click()
    editor.get_by_label("Number").fill("1")
    click(notebook, board, "seat B")
    expect(editor).to_contain_text("life B 1")
    button(editor, "Give a card").click()
    editor.get_by_label("Which").select_option(label="Hermit")
    notebook.wait_for("editor._tools._blanks['what'].value == 'hermit'")
    click(notebook, board, "seat A")
    expect(editor).to_contain_text("give A hermit")
    button(editor, "Who wins?").click()
    editor.get_by_label("Games").select_option(label="50")
    button(editor, "Who wins from here?").click()
    expect(editor).to_contain_text("Wins in 50 bot games")
    expect(editor.locator(".tb-chance")).to_have_count(2)
    before = depth(board, editor)
    assert editor.bounding_box()["height"] < 640, "It must fit a laptop's screen"
    button(editor, "Play on").click()
    button(editor, "Accept").click()
    notebook.wait_for("editor.game.steps == 4")
    assert depth(board, editor) == pytest.approx(before, abs=1)
    choices = notebook.evaluate("editor.game.record().choices")
    assert choices == ["pawn B 8", "life B 1", "give A hermit", "accept"]
