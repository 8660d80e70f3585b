"""One gesture gives one answer, to the question that was on screen when it began."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import Canvas, button, look

# A has rolled the Swamp, beside B.
TABLE = """
import time, tablebook as tb
seats = {{
    "A": {{"prestige": 2, "hand": ["red-dragon", "mage-4", "cavalry-5"]}},
    "B": {{"prestige": 2, "location": 4, "hand": ["cavalry-2", "mage-7"]}},
}}
position = {{"ring": list(range(2, 13)), "deck": ["infantry-1"], "seats": seats}}
game = tb.new_game("dragon", seed=1, position=position, dice=[1, 2])
for choice in {before}:
    game.play(choice)
start = game.steps
table = tb.Table(game, viewer={viewer}, autosave=False, skip_forced=False)
table
"""
TO_DEPLOY = ["accept", "accept", "attack B", "vote attacker", "vote defender"]


def sit(lab, before=(), viewer="tb.REFEREE", **browser):
    notebook = lab.new(TABLE.format(before=before, viewer=viewer), **browser).run_all()
    board = Canvas(notebook, notebook.output(0), "table._stage.board")
    board.wait_for_paint()
    board.node.scroll_into_view_if_needed()
    return notebook, notebook.output(0), board


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_click(page, point, gap=150):
    look(page)
    page.mouse.move(*point)
    # Chromium stamps each press as it is told, so a busy computer cannot stretch the gap.
    session, now = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000
    for count in (1, 2):
        for kind, after in (("mousePressed", 0), ("mouseReleased", 0.04)):
            event = {"type": kind, "x": point[0], "y": point[1], "button": "left"}
            when = now + (count - 1) * gap / 1000 + after
            session.send(
                "Input.dispatchMouseEvent", event | {"clickCount": count, "timestamp": when}
            )
        page.wait_for_timeout(gap)


def settles_on(notebook, value, expression="game.record().choices[start:]"):
    """It comes to this value, and still has it once any click that should not count could have."""
    notebook.wait_for(f"{expression} == {value!r}", 20)
    notebook.page.wait_for_timeout(700)
    assert notebook.evaluate(expression) == value


@pytest.mark.parametrize("gap", [120, 250])
def test_a_double_click_answers_once_and_a_later_click_answers_again(lab, gap):
    notebook, table, board = sit(lab)
    page, accept = notebook.page, middle(button(table, "Accept"))
    double_click(page, accept, gap)
    settles_on(notebook, ["accept"])
    page.mouse.click(*accept)
    settles_on(notebook, ["accept", "accept"])
    double_click(page, middle(button(table, "Undo")), gap)
    settles_on(notebook, [])
    double_click(page, board.point_at(*board.find("accept")), gap)
    settles_on(notebook, ["accept"])
    expect(table.get_by_role("alert")).to_have_count(0)


def test_a_double_click_leaves_a_refusal_to_be_read(lab):
    notebook, table, board = sit(lab, TO_DEPLOY)
    double_click(notebook.page, board.point_at(*board.find("deploy infantry-1")))
    settles_on(notebook, [])
    expect(table.get_by_role("alert")).to_contain_text("Swamp")


def test_a_slow_press_does_not_answer_a_question_that_came_meanwhile(lab):
    notebook, table, _board = sit(lab)
    notebook.page.mouse.move(*middle(button(table, "Accept")))
    notebook.page.mouse.down()
    notebook.execute("game.play('accept'); table.refresh()")
    expect(table.locator(".tb-prompt")).to_contain_text("B to choose")
    notebook.page.mouse.up()
    expect(table).to_contain_text("The game had moved on")
    settles_on(notebook, ["accept"])


def keep_busy(notebook, then):
    """Hold the table for a second and a half, as a bot that is thinking does."""
    notebook.execute(
        "import threading\n"
        "def think():\n"
        f"    with table._ui.changing(): time.sleep(1.5); {then}\n"
        "threading.Thread(target=think).start()"
    )


def test_a_click_in_flight_does_not_answer_the_question_after_a_bots_move(lab):
    notebook, table, board = sit(lab)
    accept = board.point_at(*board.find("accept"))
    keep_busy(notebook, "game.play('accept')")
    notebook.page.mouse.click(*accept)
    expect(table).to_contain_text("The game had moved on")
    settles_on(notebook, ["accept"])


def test_quick_hands_deploy_two_cards_ahead_of_the_screen(lab):
    notebook, _table, board = sit(lab, TO_DEPLOY)
    cards = ["deploy red-dragon", "deploy mage-4"]
    points = [board.point_at(*board.find(card)) for card in cards]
    keep_busy(notebook, "pass")
    for point in points:
        notebook.page.mouse.click(*point)
    notebook.wait_for(f"game.record().choices[start:] == {cards}", 15)


def test_no_second_or_held_key_lifts_the_curtain(lab):
    notebook, table, _board = sit(lab, TO_DEPLOY[:3], viewer=None)
    vote = table.locator(".tb-choice").first
    keys, curtain = notebook.page.keyboard, table.locator(".tb-curtain")
    button(table, "I am A: show my cards").click()
    expect(vote).to_be_focused()
    keys.press("Enter")
    expect(curtain).to_be_focused()
    for key in ("Enter", "Space"):
        look(notebook.page)
        keys.press(key)
    settles_on(notebook, "B", "table._screen.curtain")
    expect(curtain.get_by_text("Tab, then Enter")).to_be_visible()

    keys.press("Tab")
    keys.down("Enter")
    expect(vote).to_be_focused()
    for _repeat in range(3):
        look(notebook.page)
        keys.down("Enter")
    keys.up("Enter")
    settles_on(notebook, ["vote attacker"])
    keys.press("Space")
    settles_on(notebook, ["vote attacker", "vote attacker"])


def test_a_double_click_notes_one_die_and_solves_one_lesson(lab):
    scribe = 'scribe = tb.Scribe("dragon", 2, "ring 2 3 4 5 6 7 8 9 10 11 12", autosave=False)'
    cells = f"import tablebook as tb\n{scribe}\nscribe", 'course = tb.Lessons("dragon")\ncourse'
    notebook = lab.new(*cells).run_all()
    double_click(notebook.page, middle(button(notebook.output(0), "3")))
    settles_on(notebook, ["roll 3"], "scribe.transcript.text.splitlines()[1:]")
    double_click(notebook.page, middle(button(notebook.output(1), "Attack C")), 250)
    settles_on(notebook, 0, "course._place")
    expect(notebook.output(1)).to_contain_text("Well done!")


def test_the_verbs_of_a_turn_stay_where_they_are(lab):
    cell = """import tablebook as tb
seats = {
    "A": {"character": "mulan", "identity": "noble", "square": "a1"},
    "B": {"character": "alice", "identity": "police", "square": "j10"},
}
game = tb.new_game("moonlit", 2, position={"size": 10, "round": 1, "seats": seats})
table = tb.Table(game, viewer="A", autosave=False)
table"""
    notebook = lab.new(cell).run_all()
    table = notebook.output(0)
    verbs = [button(table, name) for name in ("Move", "Reveal", "End turn")]
    expect(verbs[1]).to_be_disabled()
    before = [middle(verb) for verb in verbs]
    notebook.execute("game.edit('round 2'); table.refresh()")
    expect(verbs[1]).to_be_enabled()
    assert [middle(verb) for verb in verbs] == before


def test_a_double_tap_on_the_board_answers_once(lab):
    notebook, _table, board = sit(lab, has_touch=True)
    page, (x, y) = notebook.page, board.point_at(*board.find("accept"))
    session, now = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000
    for start in (now, now + 0.2):
        touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}], "timestamp": start}
        session.send("Input.dispatchTouchEvent", touch)
        lift = {"type": "touchEnd", "touchPoints": [], "timestamp": start + 0.04}
        session.send("Input.dispatchTouchEvent", lift)
        page.wait_for_timeout(200)
    settles_on(notebook, ["accept"])
    page.touchscreen.tap(x, y)
    settles_on(notebook, ["accept", "accept"])


def test_a_slow_double_click_does_not_answer_for_the_next_person(lab):
    notebook, table, _board = sit(lab, viewer=None)
    double_click(notebook.page, middle(button(table, "Accept")), gap=420)
    settles_on(notebook, ["accept"])
    expect(table.get_by_text("B to choose")).to_be_visible()
    look(notebook.page)
    button(table, "Accept").click()
    settles_on(notebook, ["accept", "accept"])
