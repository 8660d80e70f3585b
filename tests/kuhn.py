"""Kuhn poker, taken from the tutorial's own cells, so that there is one copy."""

import json
from pathlib import Path

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "workshop-kuhn.ipynb"


def source(*tags):
    cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
    wanted = [cell for cell in cells if set(tags) & set(cell["metadata"].get("tags", ()))]
    return "\n".join("".join(cell["source"]) for cell in wanted)


def run(*tags):
    """The names that these cells define, in `__main__` as a notebook has them."""
    names = {"__name__": "__main__"}
    exec(source(*tags), names)
    return names


Kuhn = run("game")["Kuhn"]
