"""Runs a designer's code under watch, so that a mistake names the step or hook, and the line.

The standard games never come here.
"""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, wraps
from inspect import GEN_CREATED, getgeneratorstate, isgenerator, isgeneratorfunction, unwrap
from traceback import walk_tb
from types import FrameType
from typing import Any, TypeVar, cast

from ..core.questions import Ask, Flow
from ..core.steps import NOTHING, Gives
from ..core.tabletop import GameOver
from ..text.language import _
from .inspector import Inspector, Mistake, NamedMistake

F = TypeVar("F", bound=Callable[..., Any])

# Steps set off by steps, and verbs called between two questions.
_DEEPEST, _MOST_VERBS = 30, 5000
_running: ContextVar["_Watch | None"] = ContextVar("watch", default=None)


def _current() -> "_Watch | None":
    """A tracked verb is copied whole to a study's workers, and a ContextVar cannot go with it."""
    return _running.get()


def tracked(function: F, is_verb: bool = True) -> F:
    """A verb as designers get it: its arguments are checked, and a forgotten `yield from` seen.

    A designer's own helper is no verb, and may take what it likes.
    """

    @wraps(function)
    def call(*facts: Any, **more: Any) -> Any:
        watch = _current()
        if watch is None or _is_ours(sys._getframe(1)):
            return function(*facts, **more)
        watch.count_verb()
        if is_verb:
            watch.inspector.check_call(function, facts, more)
        made = function(*facts, **more)
        if isinstance(made, Ask) or isgenerator(made):
            watch.begun.append(made)
            watch.plain_verb = ""
        else:
            watch.plain_verb = function.__name__
        return made

    return cast(F, call)


@cache
def with_tracked_verbs(table: type, plain_verbs: tuple[str, ...]) -> type:
    """The table, for games with a designer's code in them."""
    verbs: dict[str, Callable[..., Any]] = {}
    for name in dir(table):
        verb = getattr(table, name)
        is_verb = isgeneratorfunction(verb) or name in plain_verbs
        if is_verb and getattr(verb, "__module__", "").startswith("tablebook_rules."):
            verbs[name] = tracked(verb)
    return type(table.__name__, (table,), verbs | {"watch": None})  # a released name


def _is_ours(caller: FrameType) -> bool:
    return bool(caller.f_globals.get("__name__", "").startswith("tablebook_rules."))


def do_nothing(*_facts: object) -> None:
    """A step that is switched off."""


def watched(function: F, name: str, inspector: Inspector, gives: Gives, asks: bool) -> F:
    """A method of (self, table, …). If it `asks`, the result is a generator, however written."""

    @wraps(function)
    def at_once(self: Any, table: Any, *facts: Any, **more: Any) -> Any:
        watch = _Watch(function, name, inspector)
        with watch:
            before = inspector.before(table) if gives is NOTHING else None
            return watch.ended(table, function(self, table, *facts, **more), gives, before)

    def body(*facts: Any, **more: Any) -> Flow[Any]:
        given = function(*facts, **more)
        return (yield from given) if isgenerator(given) else given

    @wraps(function)
    def asking(self: Any, table: Any, *facts: Any, **more: Any) -> Flow[Any]:
        watch, before = _Watch(function, name, inspector), inspector.before(table)
        flow = body(self, table, *facts, **more)
        answer: Any = None
        while True:
            with watch:
                try:
                    asked = flow.send(answer)
                except StopIteration as end:
                    return watch.ended(table, end.value, gives, before)
                watch.check_question(table, asked)
            answer = yield asked

    asking.__name__ = at_once.__name__ = name
    return cast(F, asking if asks else at_once)


class _Watch:
    """One call of one method, entered from its start or an answer to a question or its end."""

    def __init__(self, function: Callable[..., Any], name: str, inspector: Inspector) -> None:
        self.function, self.name, self.inspector = function, name, inspector
        self.begun: list[Any] = []
        self.plain_verb = ""
        self.depth = self.verbs = 0

    def __enter__(self) -> None:
        outer = _running.get()
        self.depth, self.verbs = outer.depth + 1 if outer else 0, 0
        if self.depth > _DEEPEST:
            raise RecursionError
        self._token = _running.set(self)

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        _running.reset(self._token)
        if isinstance(error, Exception) and not isinstance(error, GameOver | NamedMistake):
            code = unwrap(self.function).__code__
            lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code is code]
            line = lines[-1] if lines else None
            raise self.inspector.named(self.name, line, self._cause(error)) from error

    def _cause(self, error: Exception) -> str:
        if isinstance(error, RecursionError):
            return _("it sets itself off again and again, without end.")
        # A forgotten `yield from` comes first: what fails later is often its result, misused.
        if forgotten := self._forgotten():
            return forgotten
        if self.plain_verb and isinstance(error, TypeError) and "not iterable" in str(error):
            return self._needless_yield()
        return str(error) if isinstance(error, Mistake) else self.inspector.explained(error)

    def _needless_yield(self) -> str:
        text = _("{verb}(…) is a plain call. Take away the `yield from` or `yield` before it.")
        return text.format(verb=self.plain_verb)

    def _forgotten(self) -> str:
        for made in self.begun:
            if isinstance(made, Ask):
                return _("table.ask(…) asks nothing by itself. Write just `yield` before it.")
            if getgeneratorstate(made) == GEN_CREATED:
                text = _("{verb}(…) does nothing by itself. Write `yield from` before it.")
                return text.format(verb=made.__name__)
        return ""

    def count_verb(self) -> None:
        self.verbs += 1
        if self.verbs > _MOST_VERBS:
            raise Mistake(_("it goes on and on, without end."))

    def _check_flows(self) -> None:
        if cause := self._forgotten():
            raise Mistake(cause)
        self.begun.clear()

    def check_question(self, table: Any, asked: object) -> None:
        self.begun = [made for made in self.begun if made is not asked or isgenerator(made)]
        self._check_flows()
        if self.plain_verb and asked is None:
            raise Mistake(self._needless_yield())
        self.inspector.check_question(table, asked)

    def ended(self, table: Any, given: Any, gives: Gives, before: object) -> Any:
        self._check_flows()
        if not gives.fits(table, given):
            if gives is NOTHING:
                text = _("it returns {found}, but it acts, and returns nothing.")
            elif given is None:
                text = _("it returns nothing, but must return {wanted} in every case.")
            else:
                text = _("it returns {found}, but must return {wanted}.")
            raise Mistake(text.format(found=self.inspector.shown(given), wanted=_(gives.wanted)))
        if before is not None:
            self.inspector.after(table, before)
        return given
