"""A flag in the journal opens its moment: in the notebook, and from the saved report."""

from playwright.sync_api import expect

from tests.browser.boards import button

CELL = """
import tablebook as tb
game = tb.new_game("dragon", 2, seed=1, names={"A": "Mei"})
while game.steps < 9:
    game.play(game.question.choices[0])
    if game.steps == 6:
        game.flag("A", "confusing")
game.save("saved-games/night.jsonl")
report = tb.Journal("saved-games").report()
saved = report.save("journal.html")
report
"""


def test_a_flag_opens_the_replay_at_its_step(lab):
    notebook = lab.new(CELL).run_all()
    report = notebook.output(0)
    report.locator("[data-key=Confusing] button").click()
    expect(button(report, "Play from here")).to_be_visible(timeout=60_000)
    assert notebook.evaluate("report._replay.step") == 6
    page = notebook.page.context.new_page()
    page.goto(notebook.evaluate("saved.resolve().as_uri()"))
    page.locator("[data-key=Confusing] a").click()
    expect(page.locator("#slider")).to_have_value("6")
