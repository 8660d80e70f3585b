"""Put today's rule text and outputs in the named notebooks, or in all but the playtests."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

import tablebook
from tablebook_rules.engine.text.errors import TablebookError

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def all_notebooks() -> list[Path]:
    return sorted(p for p in NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)


def rule_cells(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, str]]:
    """Each Markdown cell that is tagged with rules, and the text that it should hold."""
    for cell in notebook.cells:
        tag = cell.metadata.get("tablebook", {})
        if cell.cell_type == "markdown" and "rules" in tag:
            language = tag.get("language", "en")
            yield cell, tablebook.rule_text(tag["game"], *tag["rules"], language=language)


def run(notebook: NotebookNode, folder: Path) -> None:
    """Run it in a copy of its folder, so that the games it saves are thrown away."""
    source = NOTEBOOKS if folder.is_relative_to(NOTEBOOKS) else folder
    with TemporaryDirectory() as scratch:
        copy = Path(scratch) / "notebooks"
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns(".*", "saved-games"))
        client = NotebookClient(
            notebook, kernel_name="python3", timeout=300, record_timing=False, coalesce_streams=True
        )
        env = {**os.environ, "TABLEBOOK_RAISE": "1"}
        env.pop("TABLEBOOK_GAMES", None)  # stored figures come from full-size studies
        client.execute(cwd=str(copy / folder.relative_to(source)), env=env)


def is_progress_bar(output: NotebookNode) -> bool:
    data = output.get("data", {})
    return WIDGET_VIEW in data and "game/s]" in data.get("text/plain", "")


def tidy(notebook: NotebookNode) -> None:
    """Drop what belongs to one run: a dead widget would hide the picture stored beside it."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # the first with cell ids
    for number, cell in enumerate(notebook.cells):
        cell.setdefault("id", f"cell-{number}")
        cell.metadata.pop("execution", None)
        if "outputs" in cell:
            cell.outputs = [output for output in cell.outputs if not is_progress_bar(output)]
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    for cell, text in rule_cells(notebook):
        cell.source = text
    run(notebook, path.resolve().parent)
    tidy(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    # A playtest takes minutes, and its conclusions must be read again against the new figures.
    quick = [path for path in all_notebooks() if not path.name.startswith("playtest-")]
    for path in [Path(name) for name in sys.argv[1:]] or quick:
        try:
            refresh(path)
        except (CellExecutionError, OSError, TablebookError) as error:
            sys.exit(f"{path} was left as it was: {error}")
        print(f"Refreshed {os.path.relpath(path)}")
