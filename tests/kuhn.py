"""Kuhn poker as a notebook's cell would define it, in `__main__`."""

from pathlib import Path

SOURCE = Path(__file__).with_name("kuhn_poker.py").read_text(encoding="utf-8")


def run():
    """The names that the cell defines, afresh."""
    names = {"__name__": "__main__"}
    exec(SOURCE, names)
    return names


Kuhn = run()["Kuhn"]
