"""Joining and measuring words, as each language does it."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from .catalogue import _


def listed(names: Iterable[str]) -> str:
    return _(", ").join(names)


def sentences(*parts: str) -> str:
    """Chinese puts no space after a full stop."""
    return " ".join(filter(None, parts)).replace("。 ", "。").replace("？ ", "？")


def columns_of(text: str) -> int:
    """In a terminal or a spreadsheet, a Chinese character takes two columns."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
