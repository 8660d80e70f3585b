"""Which language is spoken, and a message in it. Other folders get these from `language`."""

import re
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

_LABEL = re.compile(r"^[ \t]*(en|zh)[:：][ \t]*", re.MULTILINE)


class Spoken:
    """The language of the block under way, if it has its own, and the usual one."""

    now: ContextVar[str | None] = ContextVar("language", default=None)
    usual = "en"


def _(message: str) -> str:
    """The message in the current language. A designer's text may have a line that begins "zh:"."""
    language = Spoken.now.get() or Spoken.usual
    if "\n" in message and _LABEL.search(message):
        first, *rest = _LABEL.split(message)
        texts = dict(zip(rest[::2], rest[1::2], strict=True))
        return (texts.get(language) or first.strip() or rest[1]).strip()
    return message if language == "en" else _catalogue(language).get(message, message)


def N_(message: str) -> str:  # noqa: N802 - gettext's name for it
    """Mark a message for translation now, and leave `_` to translate it on display."""
    return message


@cache
def _catalogue(language: str) -> dict[str, str]:
    # Read from the .po itself, so that there is no compiled copy to fall out of date.
    from babel.messages.pofile import read_po

    with (files("tablebook_rules") / "locale" / f"{language}.po").open("rb") as file:
        # The entry with no id is the file's header, and no translation of an empty text.
        return {str(each.id): str(each.string) for each in read_po(file) if each.id and each.string}
