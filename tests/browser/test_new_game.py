"""A game written in a notebook's cell, played with a real mouse."""

from playwright.sync_api import expect

from tests.browser.boards import Canvas, button
from tests.kuhn import SOURCE

TABLE = 'table = tb.Table(tb.new_game(Kuhn(), seed=1), {"B": "search"}, pace=0)\ntable'


def test_kuhn_poker_is_played_on_the_plain_board(lab):
    notebook = lab.new(f"import tablebook as tb\n{SOURCE}\n{TABLE}").run_all()
    area = notebook.output(0)
    board = Canvas(notebook, area, "table._stage.board")
    board.wait_for_paint()
    button(area, "Hint").click()
    expect(area.get_by_text("wins about")).to_be_visible(timeout=30_000)
    before = board.pixels()
    board.click("bet")
    expect(area.get_by_text("Game over")).to_be_visible(timeout=30_000)
    board.wait_for_paint(unlike=before)
    assert notebook.evaluate("table.game.record().choices[0]") == "bet"
