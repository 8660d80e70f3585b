"""Wins that are one move away. They are looked for outright, so that no budget can miss one."""

from collections import deque
from random import Random
from typing import NamedTuple

from tablebook_rules.engine.play.game import Game, table_of

from .verdicts import Verdict, ended

# A win is sure if it comes in this many samples running.
_SAMPLES = 100
# The most lines tried in a move of several choices, and the most answers that follow unasked.
_LINES, _ONWARD = 64, 16


class SureWin(NamedTuple):
    choice: str
    verdict: Verdict

    @property
    def is_for_all(self) -> bool:
        """Whether every seat wins, which in many games is a draw."""
        return all(self.verdict.chances.values())


def sure_win(world: Game, rng: Random) -> SureWin | None:
    """The asked seat's best win in this move, whatever the dice and the secrets.

    `world` is a sample of that seat's view.
    """
    question, turn = world.question, table_of(world).turn_number
    assert question is not None
    seat = question.seat
    lines: deque[tuple[str, ...]] = deque((choice,) for choice in question.choices)
    spare, best = _LINES, None
    while lines:
        line = lines.popleft()
        verdict = _won(trial := world.copy(), line, rng)
        if verdict is None:
            asked = trial.question
            if asked and asked.seat == seat and table_of(trial).turn_number == turn:
                more = asked.choices[:spare]
                lines += [(*line, choice) for choice in more]
                spare -= len(more)
        elif best is None or verdict.worth[seat] > best.verdict.worth[seat]:
            samples = (world.sample(seat, rng.getrandbits(48)) for _ in range(_SAMPLES))
            if all(_won(sample, line, rng) for sample in samples):
                best = SureWin(line[0], verdict)
    return best


def _won(sample: Game, line: tuple[str, ...], rng: Random) -> Verdict | None:
    """Play one seat's choices, with the forced answers and rivals' sealed ones that follow."""
    assert sample.question is not None
    seat = sample.question.seat
    for choice in line:
        asked = sample.question
        if asked is None or asked.seat != seat or choice not in asked.choices:
            return None
        sample.play(choice)
        for _ in range(_ONWARD):
            asked = sample.question
            if not asked or not (len(asked.choices) == 1 or (asked.sealed and asked.seat != seat)):
                break
            sample.play(rng.choice(asked.choices))
    result = sample.result
    return ended(result, sample.seats, len(line)) if result and seat in result.winners else None
