"""Seats' pages in Chromium, each in a browser context of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def phone(browser, link, **options):
    """The page, with what its line has received in `page.traffic`."""
    context = browser.new_context(**PHONE | options)
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.traffic, page.errors = [], []
    page.on("websocket", lambda line: line.on("framereceived", page.traffic.append))
    page.on("pageerror", page.errors.append)
    page.goto(link)
    expect(page.locator("#board svg")).to_be_visible(timeout=60_000)
    return page


def choice(page, notation):
    return page.locator(f'button[data-choice="{notation}"]')


@contextmanager
def command(*arguments, seats):
    """`tablebook host`, and its links. It is killed at the end, as by a power cut."""
    words = [sys.executable, "-m", "tablebook", "host", *arguments]
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\S+", line) for line in process.stdout)
            links = (link[0] for link in found if link)
            yield dict(zip([*seats, "spectator"], links, strict=False))
        finally:
            process.kill()
