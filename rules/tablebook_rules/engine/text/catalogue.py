"""Which language is spoken, and a message in it. Other folders get these from `language`."""

from contextvars import ContextVar
from functools import cache
from importlib.resources import files


class Spoken:
    """The language of the block under way, if it has its own, and the usual one."""

    now: ContextVar[str | None] = ContextVar("language", default=None)
    usual = "en"


def _(message: str) -> str:
    """The message in the current language."""
    language = Spoken.now.get() or Spoken.usual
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
