"""From a figure in the report to the game behind it, and back, with a real mouse."""

from playwright.sync_api import expect

from tests.browser.boards import button

REPORT = """
import tablebook as tb
study = tb.simulate("dragon", 4, games=4, jobs=1, progress=False)
report = study.report()
report
"""


def test_one_click_opens_the_game_and_one_comes_back(lab):
    notebook = lab.new(REPORT).run_all()
    area = notebook.output(0)
    back = button(area, "‹ Back to the report")

    def watch(target):
        target.click()
        expect(area.get_by_text("Play from here")).to_be_visible(timeout=60_000)
        expect(back).to_be_in_viewport()
        events = "report._replay.record.events('referee', report._replay.step)"
        return notebook.evaluate(f"[(event.rule, event.kind) for event in {events}]")

    def return_to(target):
        back.click()
        expect(target).to_be_in_viewport(timeout=15_000)
        expect(target).to_be_focused()

    area.get_by_text("Show all 23 rules").click()
    death = area.locator("[data-section=rule] [data-key=D22] button")
    assert ["D22", "died"] in watch(death)
    notebook.execute("first = report._replay")
    return_to(death)
    assert ["D22", "died"] in watch(death)
    assert notebook.evaluate("first.comm is None")
    return_to(death)

    notebook.reload()
    battle = area.locator("[data-section=armies] button").last
    assert ["D18", "battle_won"] in watch(battle)


def test_the_stored_report_keeps_its_paper_in_an_untrusted_notebook(lab):
    report = lab.open("playtest-first-seat.ipynb").page.locator(".tbr")
    expect(report.locator("style")).to_have_count(0)
    expect(report).to_have_css("background-color", "rgb(255, 250, 240)")


def test_a_comparisons_row_opens_its_pair_and_the_page_outlasts_the_panel(lab):
    ask = 'tb.compare("dragon", {}, {"hand": 3}, 2, games=2, jobs=1, progress=False)'
    notebook = lab.new(f"import tablebook as tb\n{ask}").run_all()
    page = notebook.page
    watch = page.locator("[data-open]").first
    watch.click()
    expect(page.get_by_text("The two games part at step 0.")).to_be_visible(timeout=60_000)
    button(page, "Before (a)").click()
    before, after = page.locator(".tb-side").all()
    expect(after).to_be_hidden()
    expect(before).to_be_visible()
    expect(before).to_contain_text("A is dealt 5 cards")
    button(page, "‹ Back to the comparison").click()
    expect(watch).to_be_focused()
    notebook.execute("import ipywidgets; ipywidgets.Widget.close_all()")
    expect(watch).to_be_hidden()
    expect(page.get_by_text("What differs in the rules")).to_be_visible()
