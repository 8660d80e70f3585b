"""The Playtest panel, run and cancelled by clicks."""

from playwright.sync_api import expect

from tests.browser.boards import button


def test_a_study_runs_from_the_panel_and_can_be_cancelled(lab):
    notebook = lab.new("import tablebook as tb\npanel = tb.Playtest('dragon')\npanel").run_all()
    panel = notebook.output(0)
    panel.get_by_label("Games").select_option("10,000")
    button(panel, "Run a study").click()
    notebook.wait_for("panel._worker is not None and panel._worker.is_alive()")
    button(panel, "Cancel").click()
    expect(panel).to_contain_text("Cancelled.", timeout=60_000)
    assert notebook.evaluate("len(panel.result)") < 10_000
    expect(button(panel, "Run a study")).to_be_enabled()


def test_an_open_replay_stays_through_a_change_of_language(lab):
    notebook = lab.new("import tablebook as tb\npanel = tb.Playtest('dragon')\npanel").run_all()
    panel = notebook.output(0)
    panel.get_by_label("Games").select_option("100")
    button(panel, "Run a study").click()
    panel.locator("[data-open]:visible").first.click(timeout=90_000)
    expect(button(panel, "Play from here")).to_be_visible(timeout=60_000)
    panel.get_by_label("Language").first.select_option("简体中文")
    expect(button(panel, "保存")).to_be_visible(timeout=60_000)
    expect(panel.locator(".tbr-back")).to_contain_text("报告")
