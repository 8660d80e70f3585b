"""A newcomer takes the Dragon course by real clicks."""

from playwright.sync_api import expect

from tests.browser.boards import Canvas, button


def test_a_learner_errs_succeeds_and_reaches_a_first_game(lab):
    notebook = lab.new('import tablebook as tb\ncourse = tb.Lessons("dragon")\ncourse').run_all()
    course = notebook.output(0)
    button(course, "Attack B").click()
    expect(course.get_by_role("alert")).to_contain_text("Your move is taken back.")
    Canvas(notebook, course, "course._stage.board").click("attack C")
    expect(course).to_contain_text("Well done!")
    button(course, "Carry on ›").click()
    expect(button(course, "‹ Previous")).to_be_focused()
    for number in range(3, 9):
        button(course, "Next lesson ›").click()
        expect(course.locator(".tb-progress")).to_contain_text(f"{number} of 8")
    button(course, "Play a first game ›").click()
    expect(course.locator(".tb-new-rule")).to_contain_text("D23")
    Canvas(notebook, course, "course._table._stage.board").wait_for_paint()
    button(course, "Stop explaining").click()
    expect(course.locator(".tb-explaining")).to_be_hidden()
    button(course, "‹ Previous").click()
    expect(course).to_contain_text("Lose a duel, win the battle")
    Canvas(notebook, course, "course._stage.board").wait_for_paint()
