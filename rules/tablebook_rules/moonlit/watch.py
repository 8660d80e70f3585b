"""Runs the hooks of a designer's own cards under watch, so that a mistake names card and hook.

Built-in cards are never wrapped, and a game without new cards has a plain `Table`.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import wraps
from inspect import GEN_CREATED, getgeneratorstate, isgenerator
from traceback import walk_tb
from typing import Any, TypeVar, cast

from ..engine.errors import TablebookError, unknown
from ..engine.questions import Ask, Flow
from ..engine.seats import REFEREE
from ..engine.tabletop import GameOver
from .odds import Plan
from .state import Player, Table

F = TypeVar("F", bound=Callable[..., Any])
Hook = Callable[..., Any]

# Hooks set off by hooks, and things announced between two questions.
_DEEPEST, _MOST_EVENTS = 30, 5000


class CardError(TablebookError):
    """A mistake in a designer's own card."""


class _Mistake(Exception):
    """What went wrong, before the card and hook are put to it."""


def _whole(low: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and value >= low


def _list_of(kind: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(isinstance(v, kind) for v in value)


_YES_OR_NO = ("True or False", lambda value: isinstance(value, bool))
# What each hook that gives a value must return.
RETURNS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "stat": ("a whole number", lambda value: type(value) is int),
    "may": _YES_OR_NO,
    "may_take": _YES_OR_NO,
    "can_use": _YES_OR_NO,
    "steps": ("a whole number, 0 or more", _whole(0)),
    "backstab": ("a whole number, 0 or more", _whole(0)),
    "combat_dice": ("a whole number, 1 or more", _whole(1)),
    "draw_count": ("a whole number, 1 or more", _whole(1)),
    "routes": ("routes, such as Listed(…)", lambda value: hasattr(value, "headings")),
    "hurt_odds": (
        "a Fraction from 0 to 1",
        lambda v: isinstance(v, Fraction | int) and 0 <= v <= 1,
    ),
    "choices": ("a list of texts", _list_of(str)),
    "plans": ("a list of Plans", _list_of(Plan)),
    "winners": ("a list of players, or None", lambda v: v is None or _list_of(Player)(v)),
}


def tracked(function: F) -> F:
    """A flow or question does nothing until it is yielded, so the running hook is told of it."""

    @wraps(function)
    def call(*facts: Any, **more: Any) -> Any:
        made = function(*facts, **more)
        table = next((fact for fact in facts if isinstance(fact, WatchedTable)), more.get("table"))
        if watch := getattr(table, "watch", None):
            watch.begun.append(made)
        return made

    return cast(F, call)


class WatchedTable(Table):
    # The hook that is running. It is None whenever the game waits.
    watch: "_Watch | None" = None

    roll, roll_dice = tracked(Table.roll), tracked(Table.roll_dice)
    pick, lay_out = tracked(Table.pick), tracked(Table.lay_out)
    fire, fire_all = tracked(Table.fire), tracked(Table.fire_all)
    ask, confirm = tracked(Table.ask), tracked(Table.confirm)

    def announce(self, rule: str, kind: str, /, **data: Any) -> None:
        if self.watch:
            self.watch.hear(rule, kind, data)
        super().announce(rule, kind, **data)

    def confide(
        self, audience: str, secret: dict[str, Any], rule: str, kind: str, /, **data: Any
    ) -> None:
        if self.watch:
            self.watch.hear(rule, kind, data | secret)
        super().confide(audience, secret, rule, kind, **data)


def _check_plain(value: object, what: str) -> None:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise _Mistake(
            f"{what} cannot be saved ({error}). Use numbers, text and lists, such as me.seat."
        ) from None


class _Watch:
    """One call of one hook."""

    def __init__(self, table: WatchedTable, place: str, hook: Hook) -> None:
        self.table, self.place, self.hook = table, place, hook
        self.begun: list[Any] = []
        self.depth = self.events = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        """From the hook's start or an answer, to its next question or its end."""
        outer, self.table.watch = self.table.watch, self
        self.depth, self.events = outer.depth + 1 if outer else 0, 0
        try:
            if self.depth > _DEEPEST:
                raise RecursionError
            yield
        except (GameOver, CardError):
            raise
        except Exception as error:
            raise CardError(f"{self.place}{self._line(error)}: {self._cause(error)}") from error
        finally:
            self.table.watch = outer

    def _line(self, error: Exception) -> str:
        code = getattr(self.hook, "__code__", None)
        lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code is code]
        return f", line {lines[-1]}" if lines else ""

    def _cause(self, error: Exception) -> str:
        if isinstance(error, RecursionError):
            return "it sets itself off again and again, without end."
        if isinstance(error, _Mistake):
            return str(error)
        return self._forgotten() or f"{type(error).__name__}: {error}"

    def _forgotten(self) -> str:
        for made in self.begun:
            if isinstance(made, Ask):
                return "table.ask(…) asks nothing by itself. Write `yield` before it."
            if isgenerator(made) and getgeneratorstate(made) == GEN_CREATED:
                return f"{made.__name__}(…) does nothing by itself. Write `yield from` before it."
        return ""

    def hear(self, rule: object, kind: object, data: dict[str, Any]) -> None:
        self.events += 1
        if self.events > _MOST_EVENTS:
            raise _Mistake("it goes on and on, without end.")
        if not isinstance(rule, str) or not isinstance(kind, str):
            raise _Mistake("an event's rule and kind must be text. Give self.id as the rule.")
        _check_plain(data, f"the data of the event {kind!r}")

    def check_flows(self) -> None:
        if cause := self._forgotten():
            raise _Mistake(cause)
        self.begun.clear()

    def check_question(self, asked: object) -> None:
        self.begun = [made for made in self.begun if made is not asked or isgenerator(made)]
        self.check_flows()
        if not isinstance(asked, Ask):
            raise _Mistake(f"it yields {asked!r:.40}, which is not a question from table.ask(…).")
        if not asked.choices:
            raise _Mistake(f"its question {asked.kind!r} has no choices.")
        if not all(isinstance(text, str) for text in (*asked.choices, asked.kind, asked.rule)):
            raise _Mistake("a question's kind, rule and choices must all be text.")
        if asked.seat not in (*self.table.seats, REFEREE):
            raise _Mistake(f"its question is for {asked.seat!r:.40}, which is not a seat.")
        _check_plain(dict(asked.about), f"the facts of the question {asked.kind!r}")

    def check_table(self) -> None:
        table = self.table
        _check_plain(table.notes, "table.notes")
        for player in table.players.values():
            if not _whole(0)(player.hp):
                raise _Mistake(f"it leaves {player.seat} with {player.hp!r:.40} HP.")
            for condition in player.conditions.keys() - table.kit.cards.keys():
                known = [card.id for card in table.kit.cards.values() if card.group == "conditions"]
                raise _Mistake(f"{unknown('condition', condition, known)} List it in `brings`.")
            _check_plain(player.conditions, "a condition's value")


def watched(card: str, name: str, hook: Hook) -> Hook:
    """The hook, such that any mistake in it is a CardError."""
    place = f"The card {card!r}, in its hook {name}"

    def value(self: object, table: WatchedTable, *facts: Any) -> Any:
        watch, (wanted, fits) = _Watch(table, place, hook), RETURNS[name]
        with watch.running():
            given = hook(self, table, *facts)
            if name == "plans" and (isgenerator(given) or isinstance(given, tuple)):
                given = list(given)
            watch.check_flows()
            if not fits(given):
                shown = "nothing" if given is None else f"{given!r:.40}"
                raise _Mistake(f"it returns {shown}, but must return {wanted}.")
        return given

    def body(self: object, table: WatchedTable, *facts: Any) -> Flow[None]:
        given = hook(self, table, *facts)
        if isgenerator(given):
            yield from given
        elif given is not None:
            raise _Mistake(f"it returns {given!r:.40}, but this hook acts, and returns nothing.")

    def effect(self: object, table: WatchedTable, *facts: Any) -> Flow[None]:
        watch = _Watch(table, place, hook)
        flow = body(self, table, *facts)
        answer: Any = None
        while True:
            with watch.running():
                try:
                    asked = flow.send(answer)
                except StopIteration:
                    watch.check_flows()
                    watch.check_table()
                    return
                watch.check_question(asked)
            answer = yield asked

    return value if name in RETURNS else effect
