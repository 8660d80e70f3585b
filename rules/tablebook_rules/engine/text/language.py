"""The language that words are made in, and the catalogue that translates them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language: ContextVar[str | None] = ContextVar("language", default=None)
_usual = "en"


def current_language() -> str:
    return _language.get() or _usual


def set_language(language: str) -> None:
    """Make "en" or "zh" the language of logs, errors, pictures and new widgets."""
    global _usual
    with speaking(language):
        _usual = current_language()


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Make words in this language for the length of the block. None changes nothing."""
    if language is not None and language not in LANGUAGES:
        from .errors import TablebookError, unknown  # which itself needs this module

        raise TablebookError(unknown(N_("language"), language, LANGUAGES))
    token = _language.set(language or _language.get())
    try:
        yield
    finally:
        _language.reset(token)


def _(message: str) -> str:
    """The message in the current language."""
    language = _language.get() or _usual
    return message if language == "en" else _catalogue(language).get(message, message)


def N_(message: str) -> str:  # noqa: N802 - gettext's name for it
    """Mark a message for translation now, and leave `_` to translate it on display."""
    return message


@cache
def _catalogue(language: str) -> dict[str, str]:
    # Read from the .po itself, so that there is no compiled copy to fall out of date.
    from babel.messages.pofile import read_po

    with (files("tablebook_rules") / "locale" / f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.string}
