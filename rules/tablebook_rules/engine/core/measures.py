"""A designer's own measures: a number for each game of a study, or one for each seat."""

import traceback
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from inspect import cleandoc, isfunction, isgeneratorfunction, signature
from math import isinf, isnan
from types import MethodType
from typing import Any

from ..text.errors import TablebookError
from ..text.language import _
from .events import Event
from .tabletop import Tabletop

# The key of a value that is for the whole game, and not for a seat.
WHOLE_GAME = ""
# The columns of studies and journals, and the rows of comparisons.
_TAKEN = {
    *("game", "seed", "turns", "steps", "ending", "winners", "lead_changes", "comeback", "error"),
    *("digest", "seat", "bot", "won", "points", "questions", "real_choices", "deaths", "dry"),
    *("unfinished", "crashed", "comebacks", "in_play", "pacts_made", "pacts_broken", "file"),
    *("date", "title", "version", "rules", "played_by", "over", "name", "human", "seconds"),
    *("players", "stars", "note"),
}


class Measure:
    """It is no function, so that it is not taken for a step of the rules."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.title = cleandoc(function.__doc__ or "").split("\n\n")[0].rstrip(".。")

    def __get__(self, rules: object, kind: type | None = None) -> Any:
        return self if rules is None else MethodType(self.function, rules)

    def take(self, rules: object, table: Tabletop, events: Sequence[Event]) -> dict[str, float]:
        """Its values for a game that is over, by seat or for the WHOLE_GAME, without the blanks."""
        try:
            given = self.function(rules, table, list(events))
        except Exception as error:
            raise TablebookError(traceback.format_exception_only(error)[-1].strip()) from error
        if not isinstance(given, Mapping):
            given = {WHOLE_GAME: given}
        elif strangers := [key for key in given if key not in table.seats]:
            text = _("it returned a dict with the key {key!r:.40}, but the seats are {seats}.")
            raise TablebookError(text.format(key=strangers[0], seats=", ".join(table.seats)))
        elif isinstance(given, Counter):
            given = {seat: given[seat] for seat in table.seats}
        values = {key: _number(value) for key, value in given.items() if value is not None}
        return {key: value for key, value in values.items() if not isnan(value)}


def _number(value: Any) -> float:
    if not hasattr(value, "__float__") or isinf(value):
        text = _("it returned {value!r:.40}, and not a number or a dict of numbers by seat.")
        raise TablebookError(text.format(value=value))
    return float(value)


def measure(method: Callable[..., Any]) -> Any:
    """Mark `def name(self, table, events)` as a figure that studies take of each finished game.

    It returns a number, a dict of numbers by seat, or None. Its docstring is its title.
    """
    if not isfunction(method):
        raise TablebookError(_("Write just @measure above a method. Its docstring is its title."))
    name, facts = method.__name__, list(signature(method).parameters)
    if len(facts) != 3 or facts[1:] == ["events", "table"]:
        text = _("The measure {name} has the wrong arguments. Write `{right}`")
        right = f"def {name}(self, table, events):"
        raise TablebookError(text.format(name=name, right=right))
    if isgeneratorfunction(method):
        text = _("The measure {name} must `return` its number, and cannot `yield`.")
        raise TablebookError(text.format(name=name))
    if name in _TAKEN or name.startswith("wins_by_"):
        raise _taken(name)
    return Measure(method)


def measures_of(kind: type) -> dict[str, Measure]:
    """By name, a game's first and then its variant's."""
    found = {name: part for base in kind.__mro__[::-1] for name, part in vars(base).items()}
    return {name: part for name, part in found.items() if isinstance(part, Measure)}


def check_names(kind: type) -> None:
    """A measure must not hide a rule or a number that the class inherits."""
    for name, part in vars(kind).items():
        hidden = (vars(base).get(name, part) for base in kind.__mro__)
        if isinstance(part, Measure) and not all(isinstance(each, Measure) for each in hidden):
            raise _taken(name)


def _taken(name: str) -> TablebookError:
    text = _("The name {name} is taken. Give the measure another, such as my_{name}.")
    return TablebookError(text.format(name=name))
