"""Runs the hooks of a designer's own cards under watch, so that a mistake names card and hook.

Built-in cards are never wrapped, and a game without new cards has a plain `Table`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import wraps
from inspect import GEN_CREATED, getgeneratorstate, isgenerator, signature
from traceback import walk_tb
from typing import Any, NoReturn, TypeVar, cast

from tablebook_rules.engine.core.questions import Ask, Flow
from tablebook_rules.engine.core.tabletop import GameOver
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _

from ..cards.hooks import Definition
from ..rules.odds import Plan
from ..rules.state import STATS, Player, Table
from . import diagnosis
from .diagnosis import WHOLE, Mistake, Test, shown

F = TypeVar("F", bound=Callable[..., Any])
Hook = Callable[..., Any]

# Hooks set off by hooks, and things announced between two questions.
_DEEPEST, _MOST_EVENTS = 30, 5000


class CardError(TablebookError):
    """A mistake in a designer's own card."""


def _whole(low: int) -> Test:
    return lambda value: type(value) is int and value >= low


def _list_of(kind: type) -> Test:
    return lambda value: isinstance(value, list) and all(isinstance(v, kind) for v in value)


_YES_OR_NO = (N_("True or False"), lambda value: isinstance(value, bool))
_FROM_0 = (N_("a whole number, 0 or more"), _whole(0))
_FROM_1 = (N_("a whole number, 1 or more"), _whole(1))
# What each hook that gives a value must return.
RETURNS: dict[str, tuple[str, Test]] = {
    "stat": (WHOLE, lambda value: type(value) is int),
    "may": _YES_OR_NO,
    "may_take": _YES_OR_NO,
    "can_use": _YES_OR_NO,
    "steps": _FROM_0,
    "backstab": _FROM_0,
    "combat_dice": _FROM_1,
    "draw_count": _FROM_1,
    "routes": (N_("routes, such as Listed(…)"), lambda value: hasattr(value, "headings")),
    "hurt_odds": (
        N_("a Fraction from 0 to 1"),
        lambda v: isinstance(v, Fraction | int) and 0 <= v <= 1,
    ),
    "choices": (N_("a list of texts"), _list_of(str)),
    "plans": (N_("a list of Plans"), _list_of(Plan)),
    "winners": (N_("a list of players, or None"), lambda v: v is None or _list_of(Player)(v)),
}


class _Done:
    """Stands for a plain verb's None, so that a `yield from` before it can be named."""

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def __bool__(self) -> bool:
        return False

    def __iter__(self) -> NoReturn:
        text = _("{verb}(…) is a plain call. Take away the `yield from` or `yield` before it.")
        raise Mistake(text.format(verb=self.verb))


def tracked(function: F, is_verb: bool = True) -> F:
    """A flow or question does nothing until it is yielded, so the running hook is told of it.

    One of our verbs, unlike a designer's own method, has its arguments checked too.
    """
    is_plain = is_verb and signature(function).return_annotation is None

    @wraps(function)
    def call(*facts: Any, **more: Any) -> Any:
        table = next((fact for fact in facts if isinstance(fact, WatchedTable)), more.get("table"))
        watch = getattr(table, "watch", None)
        # With no hook running, a call on a table is the rules' own.
        if is_verb and (watch or not isinstance(table, Table)):
            diagnosis.check_call(function, facts, more)
        made = function(*facts, **more)
        if not watch:
            return made
        if isinstance(made, Ask) or isgenerator(made):
            watch.begun.append(made)
        return _Done(function.__name__) if is_plain else made

    return cast(F, call)


class WatchedTable(Table):
    # The hook that is running. It is None whenever the game waits.
    watch: "_Watch | None" = None

    roll, roll_dice = tracked(Table.roll), tracked(Table.roll_dice)
    pick, lay_out = tracked(Table.pick), tracked(Table.lay_out)
    fire, fire_all = tracked(Table.fire), tracked(Table.fire_all)
    ask, confirm = tracked(Table.ask), tracked(Table.confirm)

    def stat(self, player: Player, name: str) -> int:
        diagnosis.check_among(N_("stat"), name, STATS)
        return super().stat(player, name)

    @tracked
    def announce(self, rule: str, kind: str, /, **data: Any) -> None:
        if self.watch:
            self.watch.hear(kind, data)
        super().announce(rule, kind, **data)

    @tracked
    def confide(
        self, audience: str, secret: dict[str, Any], rule: str, kind: str, /, **data: Any
    ) -> None:
        if self.watch:
            self.watch.hear(kind, data | secret)
        super().confide(audience, secret, rule, kind, **data)


class _Watch:
    """One call of one hook."""

    def __init__(self, table: WatchedTable, card: Definition, name: str, hook: Hook) -> None:
        self.table, self.card, self.name, self.hook = table, card, name, hook
        self.begun: list[Any] = []
        self.depth = self.events = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        """From the hook's start or an answer, to its next question or its end."""
        outer = self.table.watch
        self.depth, self.events = outer.depth + 1 if outer else 0, 0
        try:
            self.table.watch = self
            if self.depth > _DEEPEST:
                raise RecursionError
            yield
        except (GameOver, CardError):
            raise
        except Exception as error:
            raise self._blame(error) from error
        finally:
            self.table.watch = outer

    def _blame(self, error: Exception) -> CardError:
        code = getattr(self.hook, "__code__", None)
        lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code is code]
        facts = {"card": self.card.id, "hook": self.name, "cause": self._cause(error)}
        if not lines:
            return CardError(_("The card {card!r}, in its hook {hook}: {cause}").format(**facts))
        text = _("The card {card!r}, in its hook {hook}, line {line}: {cause}")
        return CardError(text.format(line=lines[-1], **facts))

    def _cause(self, error: Exception) -> str:
        if isinstance(error, RecursionError):
            return _("it sets itself off again and again, without end.")
        # A forgotten `yield from` comes first: what fails later is often its result, misused.
        return self._forgotten() or (
            str(error) if isinstance(error, Mistake) else diagnosis.explained(error, self.card)
        )

    def _forgotten(self) -> str:
        for made in self.begun:
            if isinstance(made, Ask):
                return _("table.ask(…) asks nothing by itself. Write just `yield` before it.")
            if isgenerator(made) and getgeneratorstate(made) == GEN_CREATED:
                text = _("{verb}(…) does nothing by itself. Write `yield from` before it.")
                return text.format(verb=made.__name__)
        return ""

    def hear(self, kind: str, data: dict[str, Any]) -> None:
        self.events += 1
        if self.events > _MOST_EVENTS:
            raise Mistake(_("it goes on and on, without end."))
        diagnosis.check_event(self.card, kind, data)

    def check_flows(self) -> None:
        if cause := self._forgotten():
            raise Mistake(cause)
        self.begun.clear()

    def check_question(self, asked: object) -> None:
        self.begun = [made for made in self.begun if made is not asked or isgenerator(made)]
        self.check_flows()
        if isinstance(asked, _Done):
            iter(asked)
        diagnosis.check_question(self.table, self.card, asked)


def watched(name: str, hook: Hook) -> Hook:
    """The hook, such that any mistake in it is a CardError."""

    def value(self: Definition, table: WatchedTable, *facts: Any) -> Any:
        watch, (wanted, fits) = _Watch(table, self, name, hook), RETURNS[name]
        with watch.running():
            given = hook(self, table, *facts)
            if name == "plans" and (isgenerator(given) or isinstance(given, tuple)):
                given = list(given)
            watch.check_flows()
            if not fits(given):
                text = (
                    _("it returns nothing, but must return {wanted} in every case.")
                    if given is None or isinstance(given, _Done)
                    else _("it returns {found}, but must return {wanted}.")
                )
                raise Mistake(text.format(found=shown(given), wanted=_(wanted)))
        return given

    def body(self: Definition, table: WatchedTable, *facts: Any) -> Flow[None]:
        given = hook(self, table, *facts)
        if isgenerator(given):
            yield from given
        elif given is not None and not isinstance(given, _Done):
            text = _("it returns {found}, but this hook acts, and returns nothing.")
            raise Mistake(text.format(found=shown(given)))

    def effect(self: Definition, table: WatchedTable, *facts: Any) -> Flow[None]:
        watch, shared = _Watch(table, self, name, hook), diagnosis.shared_squares(table)
        flow = body(self, table, *facts)
        answer: Any = None
        while True:
            with watch.running():
                try:
                    asked = flow.send(answer)
                except StopIteration:
                    watch.check_flows()
                    diagnosis.check_table(table, shared)
                    return
                watch.check_question(asked)
            answer = yield asked

    return value if name in RETURNS else effect
