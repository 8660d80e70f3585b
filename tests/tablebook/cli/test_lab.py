from contextlib import closing
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from typer.testing import CliRunner

from tablebook.cli import app
from tablebook.cli import lab as _lab


def notebook(text):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)]))


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    source = tmp_path / "shipped"
    (source / "samples").mkdir(parents=True)
    (source / "start.ipynb").write_text(notebook("1"))
    (source / "samples/game.jsonl").write_text("first")
    monkeypatch.setattr(_lab, "shipped_notebooks", lambda: source)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    return source


@pytest.fixture
def served(shipped, monkeypatch):
    calls = []
    monkeypatch.setattr(
        _lab, "serve", lambda folder, flags, _language: calls.append((folder, flags))
    )
    return calls


def lab(words=""):
    return CliRunner().invoke(app, ["lab", *words.split()])


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        ("", "tablebook-notebooks", ""),
        ("mine", "mine", ""),
        ("--no-browser --port 8899", "tablebook-notebooks", "--no-browser --port 8899"),
        ("mine --port=8899 -y", "mine", "--port=8899 -y"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port 8899 桌游 --ServerApp.ip ::1", "桌游", "--port 8899 --ServerApp.ip ::1"),
    ],
)
def test_the_folder_is_served_and_flags_pass_through(served, words, folder, flags):
    assert lab(words).exit_code == 0
    assert served == [(Path.cwd() / folder, flags.split())]
    assert Path(folder, "samples/game.jsonl").read_text() == "first"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("my games", "Name one folder"),
        ("a-file", "is a file"),
        ("a-file/inside", "a file stands where a folder is needed"),
        ("shipped/inside", "inside Tablebook's own"),
        ("--notebook-dir=mine", "tablebook lab DIR"),
    ],
)
def test_a_mistake_is_named_and_nothing_starts(served, words, cause):
    Path("a-file").write_text("mine")
    result = lab(words)
    assert (result.exit_code, served) == (1, [])
    assert cause in result.stderr
    assert Path("a-file").read_text() == "mine"


def test_an_upgrade_renews_untouched_copies_and_keeps_edited_ones(shipped, served):
    lab("mine")
    Path("mine/start.ipynb").write_text("my notes")
    assert "Kept" not in lab("mine").output
    (shipped / "start.ipynb").write_text(notebook("2"))
    (shipped / "samples/game.jsonl").write_text("second")
    for _ in range(2):
        assert "Kept your start.ipynb" in lab("mine").output
        assert Path("mine/start.ipynb").read_text() == "my notes"
        assert Path("mine/samples/game.jsonl").read_text() == "second"


@pytest.mark.parametrize("receipt", ["", "[]", "{}"])
def test_without_a_receipt_a_file_that_differs_is_the_users(served, receipt):
    lab("mine")
    Path("mine/start.ipynb").write_text("my notes")
    Path("mine", _lab.RECEIPT).write_text(receipt)
    assert lab("mine").exit_code == 0
    assert Path("mine/start.ipynb").read_text() == "my notes"


def test_a_removed_notebook_comes_back(shipped, served):
    lab("mine")
    Path("mine/start.ipynb").unlink()
    lab("mine")
    assert Path("mine/start.ipynb").read_text() == (shipped / "start.ipynb").read_text()


def test_chinese_readers_start_on_the_chinese_page(shipped, monkeypatch):
    launched = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.extend)
    assert "你的笔记本和存档在" in lab("mine --language zh").output
    assert "--LabApp.default_url=/lab/tree/zh/start.ipynb" in launched
    assert "no language 'fr'" in lab("mine --language fr").stderr


def test_a_linked_receipt_is_not_written_through(served):
    Path("mine").mkdir()
    Path("diary").write_text("mine")
    Path("mine", _lab.RECEIPT).symlink_to("../diary")
    assert lab("mine").exit_code == 0
    assert Path("diary").read_text() == "mine"


def test_a_link_is_left_alone(served):
    Path("mine").mkdir()
    Path("mine/start.ipynb").symlink_to("elsewhere.ipynb")
    assert lab("mine").exit_code == 0
    assert Path("mine/start.ipynb").readlink() == Path("elsewhere.ipynb")


def test_leftovers_of_a_checkout_are_not_copied(shipped, served):
    for stray in ("saved-games", ".ipynb_checkpoints"):
        (shipped / stray).mkdir()
        (shipped / stray / "old").write_text("")
    lab("mine")
    assert not list(Path("mine").rglob("old"))


def test_only_shipped_notebooks_are_trusted(served):
    Path("theirs").mkdir()
    Path("theirs/start.ipynb").write_text(notebook("'from a stranger'"))
    lab("theirs")
    lab("mine")
    notary = NotebookNotary()
    with closing(notary.store):
        assert notary.check_signature(nbformat.read("mine/start.ipynb", 4))
        assert not notary.check_signature(nbformat.read("theirs/start.ipynb", 4))
