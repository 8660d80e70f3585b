"""How long a visitor to `tablebook demo` waits for a board, and how much memory they take."""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.demo import PHONE, DemoServer
from tests.browser.lab import find_chromium

VISITORS = 3
GAMES = ("Dragon-Slaying Hooligans", "Strange Tales of the Moonlit Night")
# What to press, and then what to wait for.
TOUR = (
    ("Play against bots", "Start the game"),
    ("Start the game", "Download the game"),
    ("Watch", "Play from here"),
    ("Rules", "See it in play"),
    ("Learn", "Reset"),
    ("‹ Tablebook", "Learn to play"),
)


def open_every_page(page):
    for game in GAMES:
        page.get_by_role("button", name=game).tap()
        for press, shown in TOUR:
            page.get_by_role("button", name=press, exact=True).tap()
            page.get_by_role("button", name=shown, exact=True).wait_for()


def measure():
    with (
        TemporaryDirectory(prefix="tablebook-demo-") as home,
        closing(DemoServer(Path(home))) as server,
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=find_chromium())) as browser,
    ):
        waits = []
        for _ in range(VISITORS):
            start = time.perf_counter()
            page = server.visit(browser, PHONE)
            waits.append(time.perf_counter() - start)
        result = f"{min(waits):.1f} to {max(waits):.1f} s, {VISITORS} new visitors"
        yield "Demo, request to a painted board", result, "under 10 s", max(waits) < 10
        open_every_page(page)
        voila = psutil.Process(server.process.pid)
        kernel = max(child.memory_info().rss for child in voila.children()) / 1e6
        result = f"{kernel:.0f} MB, and {voila.memory_info().rss / 1e6:.0f} MB for the server"
        yield "Demo, a visitor with every page open", result, "under 500 MB", kernel < 500
