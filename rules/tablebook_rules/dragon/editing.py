"""The referee's edits."""

from ..engine.errors import BadPosition
from ..engine.questions import Ask
from .state import Table


def edit(table: Table, words: list[str], question: Ask) -> bool:
    raise BadPosition(f"There is no edit {' '.join(words)!r}.")
