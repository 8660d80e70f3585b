"""Drive a private JupyterLab in headless Chromium, from a test or a script.

with running_lab() as lab:
    notebook = lab.new("x = 6 * 7", "x").run_all()
    assert notebook.evaluate("x") == 42
    notebook.screenshot("page.png")
"""

import ast
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import sync_playwright

from tablebook.cli import lab

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"
NO_BROWSER = "Chromium is not on the PATH. Install it (Debian: apt install chromium)."
PATIENCE = 60  # seconds
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Otherwise cells that are off screen are not in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}
# Parts of JupyterLab that never meet a cell's output, and that every page would start.
UNUSED = [
    f"{name}-extension"
    for name in (
        *("audio", "celltags", "console", "csvviewer", "debugger", "extensionmanager", "help"),
        *("hub", "inspector", "lsp", "metadataform", "pdf", "pluginmanager", "running"),
        *("settingeditor", "terminal", "vega5", "video"),
    )
] + ["apputils-extension:announcements", "apputils-extension:splash", "notebook-extension:export"]
CONFIG = {
    "labconfig/page_config.json": {
        "buildCheck": False,  # It runs Node for every page.
        "disabledExtensions": {f"@jupyterlab/{name}": True for name in UNUSED},
    },
    "jupyter_server_config.json": {"ServerApp": {"jpserver_extensions": {"jupyter_lsp": False}}},
} | {
    f"lab/user-settings/@jupyterlab/{name}.jupyterlab-settings": values
    for name, values in SETTINGS.items()
}
# No other host can be reached. Playwright's routes would do that too, but turn off the cache.
SEALED = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"


def find_chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def wait_until(condition, what, timeout=PATIENCE, sleep=time.sleep):
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {timeout} s for {what}"
        sleep(0.05)
    return value


class Server:
    """A JupyterLab on 127.0.0.1 that reads and writes nothing outside `home`."""

    flags = (
        "--no-browser --allow-root --ip 127.0.0.1 --port {port} --ServerApp.port_retries=0 "
        "--expose-app-in-browser --LabApp.extension_manager=readonly"
    )

    def __init__(self, home, command=("jupyterlab",)):
        self.root = home / "root"
        self.root.mkdir(parents=True, exist_ok=True)
        for name, values in CONFIG.items():
            path = home / "config" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url, self.token = f"http://127.0.0.1:{port}", secrets.token_hex()
        private = {
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "IPYTHONDIR": str(home / "ipython"),
            "JUPYTER_TOKEN": self.token,
        }
        flags = self.flags.format(port=port)
        self.log = home / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", *command, *flags.split()],
                cwd=self.root,
                env=os.environ | private,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._is_up, "JupyterLab to start")
        except BaseException:
            self.close()
            raise

    def _is_up(self):
        assert self.process.poll() is None, f"JupyterLab stopped:\n{self.log.read_text()}"
        with suppress(OSError):
            return self.api("status")

    def request(self, path, method="GET", token=True):
        headers = {"Authorization": f"token {self.token}"} if token else {}
        request = Request(self.url + path, method=method, headers=headers)
        return build_opener(ProxyHandler({})).open(request, timeout=PATIENCE)

    def api(self, path, method="GET"):
        with self.request(f"/api/{path}", method) as response:
            return json.loads(response.read() or "null")

    def close(self):
        self.process.terminate()
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


class Notebook:
    """An open notebook: `page` is Playwright's, and `folder` is where its kernel runs."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self._wait_for_kernel()

    def _wait_for_kernel(self):
        self.page.wait_for_function(
            f"{KERNEL}?.connectionStatus === 'connected' && {KERNEL}.status === 'idle'"
            f" && {PANEL}.context.isReady"
        )
        self.page.evaluate("async () => { await jupyterapp.restored }")

    def command(self, name, **args):
        """Run a JupyterLab command, such as "application:toggle-left-area"."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, args],
        )

    def run_all(self):
        """Run every cell to its end. A cell that raises fails the test."""
        self.command("notebook:run-all-cells")
        self._wait_for_kernel()
        for cell in self.page.evaluate(f"{PANEL}.model.toJSON().cells"):
            for output in cell.get("outputs", []):
                assert output["output_type"] != "error", _traceback(output)
        return self

    def output(self, index):
        """A locator for the output of a code cell, counting from 0."""
        return self.page.locator(".jp-CodeCell").nth(index).locator(".jp-Cell-outputArea")

    def execute(self, code):
        """Run statements in the kernel, adding no cell."""
        self._ask(code, {})

    def evaluate(self, expression):
        """The value of an expression in the kernel, by way of JSON."""
        value = self._ask("", {"value": f"__import__('json').dumps(({expression}))"})["value"]
        assert value["status"] == "ok", _traceback(value)
        return json.loads(ast.literal_eval(value["data"]["text/plain"]))

    def wait_for(self, expression, timeout=PATIENCE):
        """Wait until it is true. Use this after a click: `evaluate` can overtake a callback."""
        return wait_until(
            lambda: self.evaluate(expression),
            expression,
            timeout,
            sleep=lambda seconds: self.page.wait_for_timeout(seconds * 1000),
        )

    def _ask(self, code, expressions):
        reply = self.page.evaluate(
            f"async request => (await {KERNEL}.requestExecute(request).done).content",
            {"code": code, "user_expressions": expressions, "silent": True, "stop_on_error": False},
        )
        assert reply["status"] == "ok", _traceback(reply)
        return reply["user_expressions"]

    def reload(self):
        """Save, and load the page again. The kernel lives on."""
        self.page.evaluate(f"{PANEL}.context.save()")
        self.page.reload()
        self._wait_for_kernel()

    def theme(self, name):
        """Switch to "dark" or "light"."""
        theme = f"JupyterLab {name.title()}"
        self.command("apputils:change-theme", theme=theme)
        self.page.locator(f"body[data-jp-theme-name='{theme}']").wait_for(state="attached")
        self._wait_for_kernel()

    def screenshot(self, path, output=None):
        """Picture the window, or the whole output of one code cell, however tall."""
        if output is None:
            self.page.screenshot(path=path)
            return
        area, size = self.output(output), self.page.viewport_size
        tall = max(size["height"], int(area.bounding_box()["height"]) + 300)
        self.page.set_viewport_size({"width": size["width"], "height": tall})
        self.page.wait_for_function(f"{PANEL}.node.clientHeight > {tall - 200}")
        area.screenshot(path=path)
        self.page.set_viewport_size(size)


def _traceback(error):
    return re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error.get("traceback", [str(error)])))


class Lab:
    """Opens notebooks, each in its own page, beside its own copy of the shipped files."""

    def __init__(self, server, browser):
        self.server, self.browser = server, browser
        self._numbers = count()

    def new(self, *cells, **browser_options):
        """A notebook of these code cells, not yet run. Options are Playwright's: has_touch…"""
        folder = self._new_folder()
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell) for cell in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, folder / "scratch.ipynb")
        return self._show(folder / "scratch.ipynb", browser_options)

    def open(self, name, **browser_options):
        """A copy of a shipped notebook, such as "zh/start.ipynb", not yet run nor trusted."""
        path = self._new_folder() / name
        assert path.is_file(), f"There is no notebook {name}"
        return self._show(path, browser_options)

    def _new_folder(self):
        folder = self.server.root / f"n{next(self._numbers)}"
        folder.mkdir()
        for name in lab.shipped_files(NOTEBOOKS):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(NOTEBOOKS / name, folder / name)
        return folder

    def _show(self, path, options):
        context = self.browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        context.set_default_timeout(PATIENCE * 1000)
        page, name = context.new_page(), path.relative_to(self.server.root)
        # A workspace each, or JupyterLab would reopen the last test's notebook.
        place = f"workspaces/{name.parts[0]}/tree/{name.as_posix()}"
        page.goto(f"{self.server.url}/lab/{place}?token={self.server.token}")
        return Notebook(page, path.parent)

    def close_notebooks(self):
        for context in self.browser.contexts:
            context.close()
        for session in self.server.api("sessions"):
            self.server.api(f"sessions/{session['id']}", "DELETE")
        # A theme is stored on the server, and would outlast its test.
        for path in self.server.root.parent.glob("config/**/themes.jupyterlab-settings"):
            path.unlink()


@contextmanager
def running_lab():
    chromium = find_chromium()
    assert chromium, NO_BROWSER
    with (
        TemporaryDirectory(prefix="tablebook-lab-") as home,
        closing(Server(Path(home))) as server,
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium, args=SEALED)) as browser,
    ):
        yield Lab(server, browser)
