"""The slips that are easy to make in writing a game, each caught with what to do about it."""

import warnings
from collections.abc import Callable, Generator, Mapping
from functools import partial
from typing import Any
from weakref import WeakSet

from ..core.maps import Map
from ..core.questions import Ask, Flow, was_one_string
from ..core.seats import REFEREE, SEATS
from ..core.tabletop import Tabletop
from ..play.rules import Rules
from ..text.errors import TablebookError
from ..text.language import N_, _
from .source_slips import forgotten_yields, misspelt_fields

_FINISH = N_(
    "Every game must reach table.finish(…). If it is really this long, raise its `longest`."
)
# The entries of `numbers` that have been warned of, by game.
_warned: set[tuple[type, str]] = set()
_proofread: WeakSet[type] = WeakSet()


class BadQuestion(TablebookError):
    """The rules yielded something that nobody can answer."""


def check_definition(rules: Rules[Any]) -> None:
    name, players = type(rules).__name__, getattr(rules, "players", None)
    if not isinstance(getattr(rules, "id", None), str) or not rules.id:
        text = _('{name} needs an id, such as: id = "{id}"')
        raise TablebookError(text.format(name=name, id=name.lower()))
    if not isinstance(players, range) or not players:
        text = _(
            "{name} must say how many can play: players = 2, or players = range(2, 5) for 2 to 4."
        )
        raise TablebookError(text.format(name=name))
    if min(players) < 1 or max(players) > len(SEATS):
        text = _("{name}.players must lie between 1 and {most}.")
        raise TablebookError(text.format(name=name, most=len(SEATS)))
    if isinstance(board := getattr(rules, "map", None), type) and issubclass(board, Map):
        text = _("{name}.map must be made with its size or spaces, as in: map = Grid(5, 5)")
        raise TablebookError(text.format(name=name))
    if isinstance(rules.numbers, str):
        text = _("{name}.numbers must be a tuple: numbers = ({numbers!r},)")
        raise TablebookError(text.format(name=name, numbers=rules.numbers))
    if not rules.built_in and type(rules) not in _proofread:
        _proofread.add(type(rules))
        # Only warnings, since the line may never run, and the game then plays as it always has.
        for slip in *forgotten_yields(rules), *misspelt_fields(rules):
            warnings.warn_explicit(slip.text, UserWarning, slip.file, slip.line)


def watched(rules: Rules[Any]) -> tuple[Callable[[Any], Any], Callable[[Any], Flow[None]]]:
    """`set_up` and `take_turn`, with each question checked."""
    return partial(_run, rules, "set_up"), partial(_take_turn, rules)


def _take_turn(rules: Rules[Any], table: Tabletop) -> Flow[None]:
    # Counted on the table, so that copies and undoing keep the count.
    taken = vars(table)["_turns_taken"] = getattr(table, "_turns_taken", 0) + 1
    if taken > rules.longest:
        text = _("The game {id!r} does not end after {longest:,} turns. {finish}")
        raise TablebookError(text.format(id=rules.id, longest=rules.longest, finish=_(_FINISH)))
    yield from _run(rules, "take_turn", table)


def _run(rules: Rules[Any], method: str, table: Tabletop) -> Flow[None]:
    try:
        yield from _questions(rules, method, table)
    except TypeError as error:
        if "generator" in str(error) and (slip := next(forgotten_yields(rules), None)):
            raise TablebookError(slip.text) from error
        raise


def _questions(rules: Rules[Any], method: str, table: Tabletop) -> Flow[None]:
    flow, rule = getattr(rules, method)(table), f"{type(rules).__name__}.{method}"
    if not isinstance(flow, Generator):
        if method == "set_up":
            _check_numbers(rules, method, table)
            return
        text = _(
            "{rule} must be a generator. "
            "Ask for a choice with: choice = yield Ask(seat, kind, choices, rule)"
        )
        raise TablebookError(text.format(rule=rule))
    answer: Any = None
    for _choice in range(rules.longest):
        try:
            question = flow.send(answer)
        except StopIteration:
            _check_numbers(rules, method, table)
            return
        _check_numbers(rules, method, table)
        if fault := _fault_in(question, table):
            asked = {key: getattr(question, key, None) for key in ("kind", "seat")}
            seats = ", ".join(table.seats)
            raise BadQuestion(fault.format(rule=rule, given=question, seats=seats, **asked))
        answer = yield question
    text = _("{rule} does not end after {longest:,} choices. {finish}")
    raise TablebookError(text.format(rule=rule, longest=rules.longest, finish=_(_FINISH)))


def _check_numbers(rules: Rules[Any], method: str, table: Tabletop) -> None:
    """Only a warning, since a released game may list other things there for its bots to read."""
    for name in rules.numbers:
        value = getattr(table, name, None)
        if type(value) is int or (type(rules), name) in _warned or callable(value):
            continue
        is_by_seat = isinstance(value, Mapping) and all(key in table.seats for key in value)
        for each in value.values() if is_by_seat and value is not None else (value,):
            if each is not None and type(each) not in (int, float):
                _warned.add((type(rules), name))
                text = _(
                    "`numbers` names {name!r}, but {rule} leaves table.{name} as {value!r:.60}, "
                    "which the board cannot show. Make it an int or a float, or a dict of them by "
                    "seat. For a place on a map use table.piece, or else use public_parts."
                )
                rule = f"{type(rules).__name__}.{method}"
                code = getattr(getattr(rules, method), "__code__", _check_numbers.__code__)
                told = text.format(name=name, rule=rule, value=value)
                warnings.warn_explicit(told, UserWarning, code.co_filename, code.co_firstlineno)
                break


def _fault_in(question: object, table: Tabletop) -> str | None:
    """What is wrong with it, as a message with its fields still to fill in."""
    if isinstance(question, Generator):
        return _("{rule} yields another rule. Write `yield from` in place of `yield`.")
    if not isinstance(question, Ask):
        return _("{rule} yields {given!r:.60}, but may yield only an Ask.")
    if question.seat not in table.seats and question.seat != REFEREE:
        return _("{rule} asks {kind!r} of {seat!r:.40}, but the seats are {seats}.")
    if not question.choices:
        return _(
            "{rule} asks {kind!r} with no choices. Skip the question, or offer one such as 'pass'."
        )
    if was_one_string(question) or not all(isinstance(c, str) for c in question.choices):
        return _(
            "{rule} asks {kind!r}, whose choices must be a list of strings, "
            "such as ['bid 1', 'pass']."
        )
    return None
