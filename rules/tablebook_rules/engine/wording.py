"""Joining words, as each language does it."""

from collections.abc import Iterable

from .language import _


def listed(names: Iterable[str]) -> str:
    return _(", ").join(names)


def sentences(*parts: str) -> str:
    """Chinese puts no space after a full stop."""
    return " ".join(filter(None, parts)).replace("。 ", "。").replace("？ ", "？")
