"""Drive a stock Firefox, headless, by WebDriver BiDi. Playwright needs a build of its own."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.browser.lab import PATIENCE, wait_until

NO_FIREFOX = "Firefox is not on the PATH. Install it (Debian: apt install firefox-esr)."
# Firefox calls no other host, and could not look one up.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "app.update.disabledForTesting": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "browser.region.network.url": "",
    "toolkit.telemetry.server": "",
} | dict.fromkeys(
    [
        "app.normandy.enabled",
        "app.update.auto",
        "browser.newtabpage.enabled",
        "browser.safebrowsing.blockedURIs.enabled",
        "browser.safebrowsing.downloads.enabled",
        "browser.safebrowsing.malware.enabled",
        "browser.safebrowsing.phishing.enabled",
        "browser.safebrowsing.update.enabled",
        "browser.search.update",
        "datareporting.healthreport.uploadEnabled",
        "datareporting.policy.dataSubmissionEnabled",
        "datareporting.usage.uploadEnabled",
        "dom.push.connection.enabled",
        "extensions.systemAddon.update.enabled",
        "extensions.update.enabled",
        "media.gmp-manager.updateEnabled",
        "network.captive-portal-service.enabled",
        "network.connectivity-service.enabled",
        "toolkit.telemetry.unified",
    ],
    False,
)


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    """Firefox's one tab. Elements are named by JavaScript expressions."""

    def __init__(self, socket):
        self._socket, self._numbers = socket, count()
        self.send("session.new", capabilities={})
        self._context = self.send("browsingContext.create", type="tab")["context"]
        self.page("setViewport", viewport={"width": 1366, "height": 900})

    def send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE))
        assert (reply["id"], reply["type"]) == (number, "success"), reply
        return reply["result"]

    def page(self, command, **params):
        return self.send(f"browsingContext.{command}", context=self._context, **params)

    def go(self, url):
        self.page("navigate", url=url, wait="complete")

    def reload(self):
        self.page("reload", wait="complete")

    def evaluate(self, expression):
        """Its value, awaited, by way of JSON."""
        code = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self._context}
        reply = self.send("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def wait_for(self, expression):
        return wait_until(lambda: self.evaluate(expression), expression)

    def click(self, element, x=0.5, y=0.5):
        """With the mouse, at a point given as fractions of the element's width and height."""
        self.wait_for(f"Boolean({element})")
        self.evaluate(f"{element}.scrollIntoView({{block: 'center'}})")
        time.sleep(0.35)  # Any sooner is a double click.
        box = self.evaluate(f"{element}.getBoundingClientRect()")
        at = {"x": int(box["x"] + x * box["width"]), "y": int(box["y"] + y * box["height"])}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", **at}, *press])

    def press(self, key):
        self._act("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self._context, actions=[source])


@contextmanager
def running_firefox(profile):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [find_firefox(), "--headless", "--remote-debugging-port=0", "--profile", profile]
    # Without the second, a released Firefox ignores the address given for remote settings.
    env = os.environ | {"HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    log = profile / "firefox.log"
    with log.open("w") as out, subprocess.Popen(command, env=env, stdout=out, stderr=out) as run:
        try:
            address = wait_until(lambda: re.search(r"ws://\S+\n", log.read_text()), "Firefox")[0]
            with connect(f"{address.strip()}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            run.terminate()
