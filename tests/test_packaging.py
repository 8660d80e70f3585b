import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError
from zipfile import ZipFile

import nbformat
import pytest

from tests.browser.lab import Server

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("tablebook", "rules/tablebook_rules", "widgets/tablebook_widgets")
STRAYS = ("saved-games/old.jsonl", "zh/saved-games/old.jsonl", ".ipynb_checkpoints/old.ipynb")
MARK = "# Only in the wheel"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The unpacked wheel of a checkout that has been played in."""
    project = tmp_path_factory.mktemp("project")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    for name in (*PACKAGES, "notebooks"):
        shutil.copytree(ROOT / name, project / name)
    for name in STRAYS:
        (project / "notebooks" / name).parent.mkdir(parents=True, exist_ok=True)
        (project / "notebooks" / name).write_text("")
    start = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(MARK)])
    nbformat.write(start, project / "notebooks/start.ipynb")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build, cwd=project, check=True)
    site = tmp_path_factory.mktemp("site")
    with ZipFile(next(project.glob("dist/*.whl"))) as wheel:
        wheel.extractall(site)
    return site


def files(folder):
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    unwanted = {"__pycache__", "saved-games", ".ipynb_checkpoints"}
    return {name for name in names if not unwanted & set(name.parts)}


def test_the_wheel_holds_every_package_with_its_data(installed):
    assert {path.name for path in installed.iterdir() if path.suffix != ".dist-info"} == {
        "tablebook",
        "tablebook_rules",
        "tablebook_widgets",
    }
    for package in PACKAGES:
        assert files(ROOT / package) <= files(installed / Path(package).name)


def test_the_wheel_holds_the_notebooks_and_no_leftovers(installed):
    assert files(ROOT / "notebooks") <= files(installed / "tablebook/notebooks")
    assert not list(installed.rglob("old.*"))


def test_the_wheel_serves_its_start_notebook_behind_a_token(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed))
    with closing(Server(tmp_path, command=("tablebook", "lab", "my games"))) as server:
        assert server.api("contents/start.ipynb")["content"]["cells"][0]["source"] == MARK
        assert (server.root / "my games/start.ipynb").is_file()
        with server.request("/", token=False) as page:
            assert "login" in page.url
            assert "start.ipynb" in page.url
        with pytest.raises(HTTPError, match="403"):
            server.request("/api/contents", token=False)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("make"), reason="needs make and sh")
def test_make_without_uv_names_a_python_that_is_too_old(tmp_path):
    python = tmp_path / "python"
    python.write_text('#!/bin/sh\n[ "$1" = -V ] && echo Python 3.9.2\n')
    python.chmod(0o755)
    make = ["make", "lab", f"PYTHON={python}", f"VENV={tmp_path}", f"OWN_UV={tmp_path}/bin/uv"]
    result = subprocess.run(make, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode != 0
    assert f"needs Python 3.11 or newer, but {python} is Python 3.9.2" in result.stderr
