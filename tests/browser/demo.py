"""Run `tablebook demo`, and visit it in headless Chromium."""

import re
from contextlib import suppress

from tests.browser.lab import PATIENCE, Server

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PAINTED = """() => [...document.querySelectorAll("canvas.tb-board")].some(board =>
  board.offsetWidth > 300 && board.getContext("2d").getImageData(200, 200, 1, 1).data[3] > 0)"""


class DemoServer(Server):
    """The command as a user runs it, in an empty folder."""

    flags = "--no-browser --port {port}"

    def __init__(self, home):
        super().__init__(home, ("tablebook", "demo"))

    def _is_up(self):
        assert self.process.poll() is None, f"The demo stopped:\n{self.log.read_text()}"
        # Not the page itself, which would start a kernel.
        with suppress(OSError), self.request("/voila/static/voila.js", "HEAD"):
            return True

    def visit(self, browser, device):
        """A new visitor's page, once it shows a board. No other host can be reached."""
        context = browser.new_context(**device)
        context.set_default_timeout(PATIENCE * 1000)
        context.route(re.compile(f"^(?!{re.escape(self.url)}/)"), lambda route: route.abort())
        page = context.new_page()
        page.goto(self.url, wait_until="commit")
        page.wait_for_function(PAINTED, polling=100)
        return page
