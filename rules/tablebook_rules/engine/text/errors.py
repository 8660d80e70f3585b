"""The errors that a user can cause."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from linecache import getline
from traceback import walk_tb

from .catalogue import _
from .prose import sentences

_INSIDES = ("tablebook", "tablebook_rules", "tablebook_widgets", "IPython", "contextlib", "joblib")


class TablebookError(Exception):
    """Something was asked for that cannot be done. The message names the cause."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the reader's own lines and the message, and none of our code."""
        lines = _own_lines(self) + (_own_lines(self.__cause__) if self.__cause__ else [])
        return [*lines, f"\x1b[31m{type(self).__name__}\x1b[0m: {self}"]


def _own_lines(error: BaseException) -> list[str]:
    return [
        _("Line {number}: {code}").format(number=number, code=code)
        for frame, number in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _INSIDES
        and (code := getline(frame.f_code.co_filename, number).strip())
    ]


class BadOption(TablebookError):
    """An option is unknown, or its value is impossible."""


class BadPosition(TablebookError):
    """A position could not occur in the game."""


@dataclass(frozen=True)
class Reason:
    """Why a choice is not allowed, and the rule that says so."""

    rule: str
    text: str

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})"


class SureReason(Reason):
    """A reason that the game knows to hold under its variant, whatever else its rule now says."""


class IllegalChoice(TablebookError):
    """A choice that the rules do not allow now."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = reason.rule


class BadFile(TablebookError):
    """A file cannot be opened. `line` counts from 1, and is None if no line is at fault."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause
        # Worded now, so that it is all in one language.
        text = _("{file}: {cause}") if line is None else _("{file}, line {line}: {cause}")
        self._text = text.format(file=file, line=line, cause=cause)

    def __str__(self) -> str:
        return self._text


class CutOffWarning(UserWarning):
    """A saved game ends in mid-line, and was opened up to its last whole step."""


class VariantWarning(UserWarning):
    """A variant is not the one that a game was saved with, or has a method that nothing calls."""


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that there is no such thing, and suggest the nearest name."""
    names = list(known)
    missing = _("There is no {what} {name}.").format(what=_(what), name=repr(name)[:80])
    if nearest := get_close_matches(str(name)[:80].lower(), names, n=1):
        return sentences(missing, _("Did you mean {name}?").format(name=repr(nearest[0])))
    listed = ", ".join(names[:12]) + (", …" if len(names) > 12 else "")
    return sentences(missing, _("Choose from: {names}.").format(names=listed) if names else "")
