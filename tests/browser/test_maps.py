"""A move on a map by two taps on a phone."""

from contextlib import closing

from playwright.sync_api import expect

import tablebook as tb
from tablebook_widgets.plain import PlainBoard
from tests.browser.lab import wait_until
from tests.browser.phones import choice, phone
from tests.map_games import Ghosts


def test_a_move_is_two_taps(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = tb.new_game(Ghosts(), seed=1)
    before = PlainBoard().draw(game.view("A"), tall=True)
    start = next(spot for spot in before.spots if "b1" in spot.focus)
    held = PlainBoard().draw(game.view("A"), start.focus, tall=True)
    end = next(spot for spot in held.spots if spot.choice)
    with closing(tb.Host(game, pace=0)) as host:
        page = phone(lab.browser, host.links["A"])
        board = page.locator("#board svg")
        expect(choice(page, "move b1 b2")).to_be_hidden()
        for spot in start, end:
            page.wait_for_timeout(600)  # or it would be half of a double tap
            box = board.bounding_box()
            scale = min(box["width"] / before.width, box["height"] / before.height)
            left = box["x"] + (box["width"] - before.width * scale) / 2
            top = box["y"] + (box["height"] - before.height * scale) / 2
            page.touchscreen.tap(left + spot.centre[0] * scale, top + spot.centre[1] * scale)
        wait_until(lambda: host.game.steps, "the move")
        assert host.game.record().choices == ["move b1 b2"]
        assert not page.errors
        page.context.close()
