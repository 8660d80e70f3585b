"""Last night's game, entered by clicks and mended by typing."""

import re

from playwright.sync_api import expect

from tests.browser.boards import Canvas, button

CELL = """import tablebook as tb
notes = "ring 2 3 4 5 6 7 8 9 10 11 12; roll 1 1; ok"
scribe = tb.Scribe("dragon", 2, notes, options={"life": 4})
scribe"""


def test_a_real_game_is_entered_mended_and_saved(lab, tmp_path):
    notebook = lab.new(CELL).run_all()
    panel = notebook.output(0)
    notes = panel.locator("textarea")
    button(panel, "3").click()
    expect(notes).to_have_value(re.compile("roll 3\n"))
    button(panel, "4").click()
    button(panel, "Nobody reacts").click()
    expect(notes).to_have_value(re.compile("roll 3 4\nok\n"))
    notes.fill(
        notes.input_value() + "B: attack A\nvote attacker defender\nB: deploy ?\nA: deploy ?; done"
    )
    notes.blur()
    expect(panel.get_by_role("alert")).to_contain_text("D3")
    # The first line wraps. Each number is beside its line only if the copy wraps there too.
    copy, typed = panel.locator(".tb-margin [aria-hidden]").bounding_box(), notes.bounding_box()
    assert (copy["x"], copy["y"] - 4, copy["width"]) == (typed["x"], typed["y"], typed["width"])
    expect(panel.locator(".tb-flagged")).to_have_text("B: attack A")
    notebook.screenshot(tmp_path / "flagged.png", 0)
    field = panel.get_by_placeholder("Retype line")
    field.fill("edit life B 5")
    field.press("Enter")
    expect(panel).to_contain_text("Which card came to light?")
    panel.get_by_role("combobox", name="Choice").select_option(label="Hermit")
    button(panel, "Choose").click()
    expect(notes).to_have_value(re.compile("card hermit"))
    Canvas(notebook, panel, "scribe._stage.board").wait_for_paint()
    button(panel, "Save").click()
    expect(panel).to_contain_text("Saved as")
    notebook.screenshot(tmp_path / "saved.png", 0)
    assert notebook.evaluate("tb.load('saved-games/dragon.jsonl').check()") is None
    assert notebook.evaluate("scribe.game.view()['battle']['sides']['defender']['fresh']") == [
        "hermit"
    ]


def test_the_notes_turn_to_a_flagged_line_and_can_still_be_scrolled(lab):
    notes = "ring 2 3 4 5 6 7 8 9 10 11 12\n" + "# tea\n" * 20 + "roll 1 1\n" + "# cake\n" * 30
    notebook = lab.new(f"import tablebook as tb\ntb.Scribe('dragon', 2, {notes!r})").run_all()
    panel = notebook.output(0)
    area, flagged = panel.locator("textarea"), panel.locator(".tb-flagged")
    area.fill(notes.replace("roll", "rol"))
    panel.locator(".tb-prompt").click()
    expect(flagged).to_be_in_viewport(ratio=0.9)
    panel.locator(".tb-notepad").hover()
    notebook.page.mouse.wheel(0, 300)
    expect(flagged).not_to_be_in_viewport()
    field = panel.get_by_placeholder("Retype line 22")
    field.fill("roll 1 1")
    field.press("Enter")
    expect(area).to_have_value(notes)


def test_a_double_click_strikes_out_only_the_flagged_line(lab):
    notes = "ring 2 3 4 5 6 7 8 9 10 11 12\nrol 1 1\nroll 1 2\n"
    notebook = lab.new(f"import tablebook as tb\ntb.Scribe('dragon', 2, {notes!r})").run_all()
    panel = notebook.output(0)
    button(panel, "Strike out line 2").dblclick(delay=100)
    field = panel.get_by_placeholder("Or type a move")
    field.fill("ok")
    field.press("Enter")
    expect(panel.locator("textarea")).to_have_value(notes.replace("rol 1 1\n", "") + "ok\n")
