"""The servers start kernels on their own Python, whatever else has been installed."""

import json
from contextlib import closing

import pytest

from tests.browser.demo import DemoServer
from tests.browser.lab import Server


@pytest.fixture(autouse=True)
def _stale_kernels(tmp_path, monkeypatch):
    for name in ("python3", "theirs"):
        folder = tmp_path / "old/kernels" / name
        folder.mkdir(parents=True)
        spec = {
            "argv": [str(tmp_path / "gone/python")],
            "display_name": "Old",
            "language": "python",
        }
        (folder / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "old"))


def test_the_demo(tmp_path):
    with closing(DemoServer(tmp_path)) as server, server.request("/") as page:
        assert b"application/vnd.jupyter.widget-view+json" in page.read()


def test_the_lab_which_still_offers_other_kernels(tmp_path):
    with closing(Server(tmp_path, command=("tablebook", "lab"))) as server:
        assert server.api("kernels", "POST")["name"] == "python3"
        assert server.api("kernelspecs")["kernelspecs"]["theirs"]["spec"]["display_name"] == "Old"
