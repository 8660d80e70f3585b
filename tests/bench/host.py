"""A game on eight phones: how soon the others see a tap, a page's weight, and the host's memory."""

import gc
from contextlib import chdir, closing
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

import tablebook as tb
from tests.browser.lab import find_chromium
from tests.browser.phones import choice, phone
from tests.tablebook.host.seats import Seat, fetch

TAPS, GAMES = 40, 10
# On the computer's one clock: the tap, and the first frame after each change to the board.
STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  addEventListener("click", () => { window.tapped = now() }, true);
  window.painted = [];
  const note = () => requestAnimationFrame(() => painted.push(now()));
  const board = document.getElementById("board");
  new MutationObserver(note).observe(board, {childList: true, subtree: true});
}"""


def taps(browser, name):
    """For each tap that changes every other board, the wait for the last of them."""
    game, rng, laps = tb.new_game(name, 8, seed=3), Random(0), []
    with closing(tb.Host(game)) as host:
        room = host._room
        with room.lock:
            room.match.set_up()
        pages = {seat: phone(browser, host.links[seat]) for seat in game.seats}
        weight = len(fetch(host.links["A"])[1].encode()) + len(pages["A"].traffic[0].encode())
        for page in pages.values():
            page.evaluate(STOPWATCH)
        while len(laps) < TAPS and game.question:
            with room.lock:
                seat, events = room.awaited[0], len(game.events())
                wanted = rng.choice(room.match.question(seat).choices)
            choice(pages[seat], wanted).first.tap()
            pages[seat].wait_for_timeout(500)
            if len(game.events()) > events:
                tapped = pages[seat].evaluate("tapped")
                last = [page.evaluate("painted.at(-1) ?? 0") for page in pages.values()]
                laps += [max(last) - tapped] * (min(last) > tapped)
        for page in pages.values():
            page.context.close()
    return laps, weight


def memory():
    """After each of ten whole games, in which two seats play at random through their lines."""
    sizes, rng = [], Random(0)
    for seed in range(GAMES):
        game = tb.new_game("dragon", 4, seed=seed)
        with closing(tb.Host(game, dict.fromkeys("CD", "heuristic"), pace=0)) as host:
            seats = [Seat(host.links[seat]) for seat in "AB"]
            while game.question:
                for seat in seats:
                    # This plays faster than a person may.
                    host._server.allowances.clear()
                    seat.traffic.clear()
                    if seat.catch_up().choices:
                        seat.send(
                            "choose", text=rng.choice(seat.choices), ticket=seat.parts["ticket"]
                        )
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    return sizes


def measure():
    with TemporaryDirectory() as folder, chdir(folder):
        sizes = memory()
        # The drawing caches fill during the first few.
        result = f"{sizes[0]:.0f} MB after one, {sizes[5]:.0f} after six, {sizes[-1]:.0f} after ten"
        level = sizes[-1] < 1.05 * sizes[5]
        yield "The host's memory over ten games", result, "the last four add under 5%", level
        with (
            sync_playwright() as playwright,
            closing(playwright.chromium.launch(executable_path=find_chromium())) as browser,
        ):
            for name in "dragon", "moonlit":
                laps, weight = taps(browser, name)
                title, middle = name.title(), median(laps)
                result = f"{middle:.0f} ms median, {max(laps):.0f} ms at worst, {len(laps)} taps"
                yield f"Tap to the last of 8 phones, {title}", result, "under 150 ms", middle < 150
                size = f"{weight / 1000:.0f} kB before compression"
                yield f"A seat's first load, {title}", size, "under 300 kB", weight < 300_000
