"""Choosing the language that words are made in."""

from collections.abc import Iterator
from contextlib import contextmanager

from .catalogue import N_ as N_
from .catalogue import Spoken
from .catalogue import _ as _
from .errors import TablebookError, unknown

LANGUAGES = {"en": "English", "zh": "简体中文"}


def current_language() -> str:
    return Spoken.now.get() or Spoken.usual


def set_language(language: str) -> None:
    """Make "en" or "zh" the language of logs, errors, pictures and new widgets."""
    with speaking(language):
        Spoken.usual = current_language()


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Make words in this language for the length of the block. None changes nothing."""
    if language is not None and language not in LANGUAGES:
        raise TablebookError(unknown(N_("language"), language, LANGUAGES))
    token = Spoken.now.set(language or Spoken.now.get())
    try:
        yield
    finally:
        Spoken.now.reset(token)
