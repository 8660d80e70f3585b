"""Dragon-Slaying Hooligans, played and replayed with a real mouse and keyboard."""

import re

from playwright.sync_api import expect

import tablebook as tb
from tests.browser.boards import Canvas, button, look

# A rolls 3, the Swamp, which bans Infantry. B, on one life, stands next door.
TABLE = """
import tablebook as tb
seats = {
    "A": {"prestige": 2, "location": 5, "hand": ["red-dragon", "infantry-5"]},
    "B": {"location": 4, "hand": ["cavalry-2"]},
}
position = {"ring": list(range(2, 13)), "deck": ["mage-4"], "seats": seats}
game = tb.new_game("dragon", seed=1, options={"life": 1}, position=position, dice=[1, 2])
table = tb.Table(game)
table
"""
AUTOPLAY = """
bots = tb.Table(tb.new_game("dragon", 4, seed=2), "heuristic", pace=0.05)
bots
"""


def test_a_game_is_played_to_its_end_by_mouse_and_keyboard_across_a_reload(lab):
    notebook = lab.new(TABLE).run_all()
    page, table = notebook.page, notebook.output(0)
    board = Canvas(notebook, table, "table._stage.board")

    def take_screen(seat):
        button(table, f"I am {seat}: show my cards").click()
        expect(table.locator(".tb-curtain")).to_be_hidden()

    def click(choice):
        steps = notebook.evaluate("game.steps")
        board.click(choice)
        notebook.wait_for(f"game.steps > {steps}", 20)

    click("accept")

    # The focus follows the game, and stops one Tab short of showing the next seat's cards.
    expect(table.get_by_text("B to choose")).to_be_visible()
    button(table, "Accept").press("Enter")
    expect(button(table, "Attack B")).to_be_focused()
    look(page)
    button(table, "Look at my cards").press("Enter")
    expect(table.locator(".tb-curtain")).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(table, "I am A: show my cards")).to_be_focused()
    page.keyboard.press("Enter")
    expect(table.locator(".tb-curtain")).to_be_hidden()
    assert notebook.evaluate("game.record().choices") == ["accept", "accept"]

    notebook.reload()
    board.wait_for_paint()
    before = board.pixels()
    click("attack B")
    board.wait_for_paint(unlike=before)

    table.locator("button.tb-line", has_text="D12").click()
    rule = table.locator(".tb-rule:visible")
    expect(rule).to_contain_text("D12 · Attack")
    button(rule, "Close").click()
    expect(rule).to_have_count(0)

    click("vote attacker")
    take_screen("B")
    click("vote defender")
    take_screen("A")
    board.click("deploy infantry-5")
    for words in ("Swamp", "Infantry", "D14"):
        expect(table.get_by_role("alert")).to_contain_text(words)
    click("deploy red-dragon")
    click("done")
    take_screen("B")
    click("deploy cavalry-2")
    # One card a side leaves no more to choose.
    expect(table.locator(".tb-prompt")).to_contain_text("Game over")
    assert notebook.evaluate("dict(game.result.points)") == {"A": 5, "B": 0}
    (autosave,) = notebook.folder.glob("saved-games/autosave-*")
    assert tb.load(autosave).result.points == {"A": 5, "B": 0}


def test_bots_autoplay_and_pause(lab):
    notebook = lab.new("import tablebook as tb" + AUTOPLAY).run_all()
    table = notebook.output(0)
    button(table, "Autoplay").click()
    notebook.wait_for("bots.game.steps > 15", 20)
    button(table, "Pause").click()
    expect(button(table, "Autoplay")).to_be_enabled()
    steps = notebook.evaluate("bots.game.steps")
    notebook.page.wait_for_timeout(500)
    assert notebook.evaluate("bots.game.steps") == steps
    button(table, "Step").click()
    notebook.wait_for(f"bots.game.steps > {steps}", 20)


def test_an_upload_is_scrubbed_and_played_on_from(lab, tmp_path):
    game = tb.new_game("dragon", 3, seed=5, options={"life": 2})
    game.run()
    saved, bad = game.save(tmp_path / "mine.jsonl"), tmp_path / "shopping.jsonl"
    bad.write_text("eggs\n")
    notebook = lab.new("import tablebook as tb\nreplay = tb.Replay()\nreplay").run_all()
    page, replay = notebook.page, notebook.output(0)

    def upload(path):
        with page.expect_file_chooser() as chooser:
            replay.get_by_role("button", name="Upload").click()
        chooser.value.set_files(path)

    upload(bad)
    expect(replay.get_by_role("alert")).to_contain_text("shopping.jsonl")
    upload(saved)
    expect(replay).to_contain_text(re.compile(r"Turn 1: [A-D] · \w+ · step 0 of"))
    board = Canvas(notebook, replay, "replay._stage.board")
    board.wait_for_paint()
    start = board.pixels()

    button(replay, "Step ›").click()
    expect(replay).to_contain_text("step 1 of")
    button(replay, "Turn ››").click()
    expect(replay).to_contain_text(re.compile(r"Turn 2: [A-D] · \w+ · step"))

    replay.locator(".noUi-handle").hover()
    track = replay.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=8)
    page.mouse.up()
    expect(replay.locator(".tb-prompt")).to_contain_text("Game over")
    board.wait_for_paint(unlike=start)

    # The middle of the first of the chart's two panels.
    Canvas(notebook, replay, "replay._graph.surface", 1).click_at(0.25, 0.5)
    notebook.wait_for(f"{game.steps * 0.3} < replay.step < {game.steps * 0.7}", 20)

    button(replay, "Play from here").click()
    expect(replay.locator(".tb-prompt")).to_contain_text("Your move")
    Canvas(notebook, replay, "replay._table._stage.board").wait_for_paint()
    replay.locator(".tb-choice:visible").last.click()
    button(replay, "‹ Back to the replay").click()
    board.wait_for_paint()
    assert notebook.evaluate("replay.record.choices") == game.record().choices


NEW_CARDS = '''
import tablebook as tb
from tablebook.dragon import Ask, Location, Troop, discard

class Archer(Troop):
    beats = ["cavalry"]

class Shrine(Location):
    """You may discard a card."""
    number = 8
    asks = {"offer": "Make an offering?"}

    def arrive(self, table, me):
        if (yield Ask(me.seat, "offer", ["yes", "no"], self.id)) == "yes":
            yield from discard(table, me, 1)

seats = {"A": {"hand": ["archer", "mage-2"]}, "B": {}}
start = {"options": {"prestige": 0}, "position": {"seats": seats}, "dice": [4, 4]}
game = tb.new_game("dragon", cards=[Archer, Shrine], **start)
table = tb.Table(game, {"B": "heuristic"})
table
'''


def test_a_new_location_is_answered_and_a_new_troop_clicked(lab):
    notebook = lab.new(NEW_CARDS).run_all()
    board = Canvas(notebook, notebook.output(0), "table._stage.board")
    board.click("yes")
    notebook.wait_for("game.question.kind == 'discard'", 20)
    board.click("discard archer")
    notebook.wait_for("'archer' in game.view('A')['discard']", 20)
