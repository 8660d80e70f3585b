"""The slips that are easy to make in writing a game, each caught with what to do about it."""

from collections.abc import Callable, Generator
from functools import partial
from typing import TYPE_CHECKING, Any

from .errors import TablebookError
from .questions import Ask, Flow
from .seats import REFEREE, SEATS
from .tabletop import Tabletop

if TYPE_CHECKING:
    from .rules import Rules

_FINISH = "Every game must reach table.finish(…). If it is really this long, raise its `longest`."


class BadQuestion(TablebookError):
    """The rules yielded something that nobody can answer."""


def check_definition(rules: "Rules[Any]") -> None:
    name, players = type(rules).__name__, getattr(rules, "players", None)
    if not isinstance(getattr(rules, "id", None), str) or not rules.id:
        raise TablebookError(f'{name} needs an id, such as: id = "{name.lower()}"')
    if not isinstance(players, range) or not players:
        raise TablebookError(
            f"{name} must say how many can play: players = 2, or players = range(2, 5) for 2 to 4."
        )
    if min(players) < 1 or max(players) > len(SEATS):
        raise TablebookError(f"{name}.players must lie between 1 and {len(SEATS)}.")
    if isinstance(rules.numbers, str):
        raise TablebookError(f"{name}.numbers must be a tuple: numbers = ({rules.numbers!r},)")


def watched(rules: "Rules[Any]") -> tuple[Callable[[Any], Any], Callable[[Any], Flow[None]]]:
    """`set_up` and `take_turn`. Built-in games go unwatched, since watching costs time."""
    if rules.built_in:
        return rules.set_up, rules.take_turn
    return partial(_questions, rules, "set_up"), partial(_take_turn, rules)


def _take_turn(rules: "Rules[Any]", table: Tabletop) -> Flow[None]:
    # Counted on the table, so that copies and undoing keep the count.
    taken = vars(table)["_turns_taken"] = getattr(table, "_turns_taken", 0) + 1
    if taken > rules.longest:
        raise TablebookError(
            f"The game {rules.id!r} does not end after {rules.longest:,} turns. {_FINISH}"
        )
    yield from _questions(rules, "take_turn", table)


def _questions(rules: "Rules[Any]", method: str, table: Tabletop) -> Flow[None]:
    flow = getattr(rules, method)(table)
    if not isinstance(flow, Generator):
        if method == "set_up":
            return
        raise TablebookError(
            f"{type(rules).__name__}.take_turn must be a generator. "
            "Ask for a choice with: choice = yield Ask(seat, kind, choices, rule)"
        )
    answer: Any = None
    for _ in range(rules.longest):
        try:
            question = flow.send(answer)
        except StopIteration:
            return
        if fault := _fault_in(question, table):
            raise BadQuestion(f"{type(rules).__name__}.{method} {fault}")
        answer = yield question
    raise TablebookError(
        f"{type(rules).__name__}.{method} does not end after {rules.longest:,} choices. {_FINISH}"
    )


def _fault_in(question: object, table: Tabletop) -> str | None:
    if isinstance(question, Generator):
        return "yields another rule. Write `yield from` in place of `yield`."
    if not isinstance(question, Ask):
        return f"yields {question!r:.60}, but may yield only an Ask."
    asks = f"asks {question.kind!r}"
    if question.seat not in table.seats and question.seat != REFEREE:
        return f"{asks} of {question.seat!r:.40}, but the seats are {', '.join(table.seats)}."
    if not question.choices:
        return f"{asks} with no choices. Skip the question, or offer one such as 'pass'."
    if isinstance(question._work_out, str) or not all(isinstance(c, str) for c in question.choices):
        return f"{asks}, whose choices must be a list of strings, such as ['bid 1', 'pass']."
    return None
