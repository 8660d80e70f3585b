"""Secret simultaneous choices: asked one seat at a time, and opened together."""

from collections.abc import Callable, Sequence
from random import Random

from .questions import NO_FACTS, Ask, Flow
from .seats import REFEREE
from .tabletop import Tabletop


class Redraw(str):
    """Sent in place of an answer: all answers so far but one seat's must be made up afresh."""

    keep: str
    rng: Random


def ask_sealed(
    table: Tabletop,
    seats: Sequence[str],
    kind: str,
    choices: Callable[[str, list[str]], Sequence[str]],
    rule: str,
    finished: Callable[[list[str]], bool] = bool,
) -> Flow[dict[str, list[str]]]:
    """Ask each seat until its answers are `finished` (one answer, by default), and return all.

    `choices(seat, its answers so far)` must not depend on another seat's answers.
    """
    answers: dict[str, list[str]] = {}
    for seat in seats:
        answers[seat] = []
    table.sealed = answers
    for seat in seats:
        mine = answers[seat]
        while not finished(mine):
            # No keywords: they are slow, and this is the commonest question in a playout.
            answer = yield Ask(seat, kind, choices(seat, mine), rule, seat, NO_FACTS, True)
            if type(answer) is not Redraw:
                mine.append(answer)
                continue
            for other in seats[: seats.index(seat) + 1]:
                if answer.keep not in (other, REFEREE):
                    theirs = answers[other]
                    theirs.clear()
                    while other != seat and not finished(theirs):
                        theirs.append(answer.rng.choice(choices(other, theirs)))
    table.sealed = None
    return answers
