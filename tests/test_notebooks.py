"""What the stored notebooks must hold. `make test` also runs them, with nbval."""

import re

import nbformat
import pytest

import tablebook
from tools.refresh_notebooks import NOTEBOOKS, WIDGET_VIEW, all_notebooks, rule_cells

MACHINE_PATH = re.compile(
    r"(?<![\w/.+])/(home|Users|root|tmp|work|opt|usr|var|private)/|[A-Z]:\\\\Users|site-packages"
)


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(NOTEBOOKS).as_posix())


def read(path):
    return nbformat.read(path, as_version=4)


def test_there_is_a_start_page_and_a_rulebook():
    assert {NOTEBOOKS / "start.ipynb", NOTEBOOKS / "dragon-rules.ipynb"} <= set(all_notebooks())


@each(all_notebooks())
def test_rule_cells_hold_todays_text(path):
    for cell, text in rule_cells(read(path)):
        assert cell.source == text, "Run `make notebooks`."


@each([path for path in all_notebooks() if re.fullmatch(r"\w+-rules", path.stem)])
def test_a_rulebook_holds_every_rule_of_its_game(path):
    game = path.stem.removesuffix("-rules")
    tags = [cell.metadata.tablebook for cell, _text in rule_cells(read(path))]
    held = {rule for tag in tags if tag["game"] == game for rule in tag["rules"]}
    assert held == set(tablebook.rulebook(game))


@each(all_notebooks())
def test_every_cell_was_run_and_its_output_stored(path):
    # nbval compares nothing in a cell that was never run.
    code = [cell for cell in read(path).cells if cell.cell_type == "code" and cell.source.strip()]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not code or any(cell.outputs for cell in code)


@each(all_notebooks())
def test_no_dead_widget_hides_a_picture(path):
    assert "widgets" not in read(path).metadata
    assert WIDGET_VIEW not in path.read_text(encoding="utf-8")


@each(all_notebooks())
def test_no_path_of_the_machine_that_ran_it(path):
    assert not MACHINE_PATH.search(path.read_text(encoding="utf-8"))
