"""Steps: the pieces of a game's rules that a variant may replace.

A built-in game marks a function with `@step`, and its rules call it as
`table.steps[penalty](table, loser)`, which is the function itself unless a variant has replaced it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import getmembers, isgeneratorfunction
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, TypeVar

from ..text.language import N_
from .questions import Flow

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
R = TypeVar("R")


class Gives(NamedTuple):
    """What a step must return: in words, and as a test of (table, value)."""

    wanted: str
    fits: Callable[[Any, Any], bool]


ANYTHING = Gives("", lambda _table, _value: True)
NOTHING = Gives(N_("nothing"), lambda _table, value: value is None)
YES_OR_NO = Gives(N_("True or False"), lambda _table, value: value in (True, False))
WHOLE = Gives(N_("a whole number"), lambda _table, value: type(value) is int)
FROM_0 = Gives(N_("a whole number, 0 or more"), lambda _table, v: type(v) is int and v >= 0)
FROM_1 = Gives(N_("a whole number, 1 or more"), lambda _table, v: type(v) is int and v >= 1)
CHOICES = Gives(
    N_("a list of texts"),
    lambda _table, v: isinstance(v, list | tuple) and all(isinstance(each, str) for each in v),
)


@dataclass(frozen=True)
class Step:
    """The first of its `rules` takes a variant's docstring."""

    function: Callable[..., Any]
    rules: tuple[str, ...]
    gives: Gives

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def asks(self) -> bool:
        return isgeneratorfunction(self.function)


def step(*rules: str, gives: Gives = NOTHING) -> Callable[[F], F]:
    """Mark a function as a step of these rules. Its part of their text begins `[[its_name]]`."""

    def mark(function: F) -> F:
        vars(function)["step"] = Step(function, rules, gives)
        return function

    return mark


def may_ask(function: Callable[P, R]) -> Callable[P, Flow[R]]:
    """For a step that asks nothing as it stands, though a variant's might."""

    @wraps(function)
    def flow(*facts: P.args, **more: P.kwargs) -> Flow[R]:
        return function(*facts, **more)
        yield

    return flow


def steps_in(*modules: ModuleType) -> dict[str, Step]:
    """By name, in the order of their rules, and then of the source."""
    marks = (getattr(part, "step", None) for module in modules for _n, part in getmembers(module))
    found = {mark.name: mark for mark in marks if isinstance(mark, Step)}
    return dict(sorted(found.items(), key=lambda pair: _place(pair[1])))


def _place(step: Step) -> tuple[int, int]:
    written = getattr(step.function, "__wrapped__", step.function)
    return int(step.rules[0][1:]), written.__code__.co_firstlineno


class Steps(dict[Any, Any]):
    """What to call for each step in one game, by the usual function."""

    # The names of the steps that are not the usual ones.
    replaced: frozenset[str] = frozenset()
    # Those among them that are switched off.
    off: frozenset[str] = frozenset()
    # A variant's rules, with this game's numbers as attributes.
    rules: Any = None

    if TYPE_CHECKING:

        def __getitem__(self, usual: F) -> F: ...
