"""A board follows the width of its page."""

from playwright.sync_api import expect

from tests.browser.boards import Canvas, button, look

TABLE = """import tablebook as tb
seats = {"A": {"prestige": 0, "location": 2}, "B": {"prestige": 0, "location": 4}}
position = {"ring": list(range(2, 13)), "seats": seats}
game = tb.new_game("dragon", position=position, dice=[1, 2], seed=1)
table = tb.Table(game, viewer="A", autosave=False, skip_forced=False)
table"""
WIDTH = "table._stage.board.scene.width"


def test_a_narrow_page_gets_the_tall_board_which_keys_can_play(lab):
    notebook = lab.new(TABLE)
    notebook.run_all()
    page, output = notebook.page, notebook.output(0)
    Canvas(notebook, output, "table._stage.board").wait_for_paint()
    wide = page.viewport_size
    expect(button(output, "Attack B")).to_be_visible()

    page.set_viewport_size({"width": 700, "height": 844})
    notebook.wait_for(f"{WIDTH} == 360")
    expect(button(output, "Attack B")).to_have_count(0)
    button(output, "Pass").focus()
    page.keyboard.press("Tab")
    expect(output.locator(".tb-by-keys")).to_have_css("clip-path", "none")
    page.keyboard.press("Tab")
    look(page)
    page.keyboard.press("Enter")
    notebook.wait_for("game.question.kind != 'attack'")

    # A page that is loaded afresh speaks up, though its own width has never changed.
    page.set_viewport_size(wide)
    notebook.wait_for(f"{WIDTH} == 780")
    notebook.execute("table._ui.tall = True; table.refresh()")
    notebook.reload()
    notebook.wait_for(f"{WIDTH} == 780")
