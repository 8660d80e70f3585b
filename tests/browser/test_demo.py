from contextlib import closing
from urllib.error import HTTPError

import psutil
import pytest
from playwright.sync_api import expect

import tablebook as tb
from tablebook_widgets.games.moonlit.board import MoonlitBoard
from tablebook_widgets.learn.lessons.attempts import Attempt
from tablebook_widgets.learn.lessons.course import lessons_of
from tests.browser.demo import DESKTOP, PHONE, DemoServer
from tests.browser.lab import wait_until

STICKING_OUT = """() => [...document.querySelectorAll(".tb-demo, .tb-demo button, .tb-demo select")]
  .filter(part => part.getBoundingClientRect().right > 390.5).map(part => part.className)"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def download(page, path):
    button(page, "Download the game").tap()
    with page.expect_download() as started:
        page.locator(".tb-download a").tap()
    started.value.save_as(path)
    return tb.load(path)


def test_two_visitors_on_phones_play_apart_and_one_resumes_a_download(lab, tmp_path):
    with closing(DemoServer(tmp_path)) as server:
        first, second = (server.visit(lab.browser, PHONE) for _ in range(2))
        assert "import" not in first.locator("body").inner_text()
        assert first.evaluate(STICKING_OUT) == []
        for page in (first, second):
            button(page, "Play against bots").tap()
        button(first, "Start the game").tap()
        button(first, "Accept").wait_for()
        assert button(first, "Accept").bounding_box()["height"] >= 44

        board = first.locator("canvas.tb-board")
        expect(board).to_have_attribute("width", "1080")
        assert 360 <= board.bounding_box()["width"] <= 390
        expect(button(first, "Accept")).to_be_in_viewport(ratio=1)
        assert first.evaluate(STICKING_OUT) == []
        button(first, "Accept").tap()
        expect(button(first, "Undo")).to_be_enabled(timeout=30_000)
        button(first, "Pause").tap()
        button(first, "Autoplay").wait_for()

        kept = download(first, tmp_path / "first.jsonl")
        assert len(kept) >= 1

        expect(button(second, "Start the game")).to_be_visible()
        with second.expect_file_chooser() as chooser:
            second.get_by_role("button", name="Upload").tap()
        chooser.value.set_files(tmp_path / "first.jsonl")
        resumed = download(second, tmp_path / "second.jsonl")
        for step in (0, len(kept)):
            assert resumed.view(step, "A").to_dict() == kept.view(step, "A").to_dict()

        # One who does leave gives their kernel back.
        kernels = psutil.Process(server.process.pid).children
        assert len(kernels()) == 2
        # Playwright drops a routed request from a page that is going away.
        second.context.unroute_all()
        second.goto("about:blank")
        wait_until(lambda: len(kernels()) == 1, "the kernel to end", 20)

        for path in (
            "/voila/files/demo.ipynb",
            "/voila/tree",
            "/voila/api/contents",
            "/api/kernels",
        ):
            with pytest.raises(HTTPError, match=r"40[34]"):
                server.request(path)
        assert list(server.root.iterdir()) == []


def test_a_game_in_chinese_outlasts_a_reload_and_a_killed_kernel(lab, tmp_path):
    with closing(DemoServer(tmp_path)) as server:
        page = server.visit(lab.browser, DESKTOP | {"locale": "zh-CN"})
        page.locator(".tb-doors button").nth(1).click()
        button(page, "开始游戏").click()
        page.locator(".tb-choice:visible").first.click()
        expect(button(page, "撤销")).to_be_enabled(timeout=30_000)
        button(page, "暂停").click()
        button(page, "自动进行").wait_for()
        log = page.locator(".tb-pane").inner_text()

        page.reload()
        button(page, "自动进行").wait_for()
        expect(page.locator(".tb-pane")).to_have_text(log, use_inner_text=True)

        for kernel in psutil.Process(server.process.pid).children():
            kernel.kill()
        expect(page.get_by_role("alert")).to_contain_text("连接已断开")
        with page.expect_navigation():
            button(page, "重新连接").click()
        button(page, "自动进行").wait_for()
        expect(page.locator(".tb-pane")).to_have_text(log, use_inner_text=True)

        page.goto(f"{server.url}/#moonlit/rules/M16")
        expect(page.locator(".tb-found h3")).to_contain_text("M16")
        page.go_back()
        button(page, "自动进行").wait_for()
        assert page.url.endswith("#dragon/play")


def test_a_card_tapped_just_above_the_buttons_opens_in_sight(lab, tmp_path):
    view = Attempt(lessons_of("moonlit")[1]).game.view("A")
    shut = MoonlitBoard().draw(view, tall=True)
    card = next(spot for spot in shut.spots if "talisman" in (spot.focus or ""))
    opened = MoonlitBoard().draw(view, card.focus, tall=True)
    drop = next(spot for spot in opened.spots if spot.choice == "drop talisman up")
    with closing(DemoServer(tmp_path)) as server:
        page = server.visit(lab.browser, PHONE)
        page.evaluate("location.hash = 'moonlit/learn/2'")
        button(page, "End turn").wait_for(timeout=15_000)
        board, dock = page.locator("canvas.tb-board:visible"), page.locator(".tb-dock:visible")
        wait_until(lambda: board.bounding_box()["height"] > 600, "the tall board")

        def place(spot):
            box = board.bounding_box()
            x, y = (part * box["width"] / shut.width for part in spot.centre)
            return box["x"] + x, box["y"] + y

        def is_clear(spot):
            return 0 < place(spot)[1] < dock.bounding_box()["y"] - 10

        page.mouse.move(200, 300)
        page.mouse.wheel(0, place(card)[1] - dock.bounding_box()["y"] + 40)
        wait_until(lambda: is_clear(card), "the card to scroll into sight")
        assert not is_clear(drop)
        page.touchscreen.tap(*place(card))
        wait_until(lambda: is_clear(drop), "Drop to scroll into sight")
        page.screenshot(path=tmp_path / "opened.png")
