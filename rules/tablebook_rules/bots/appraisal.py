"""Judging a card that the bot has never seen, by trying it in samples."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple, cast

from tablebook_rules.engine.play.game import Game, table_of
from tablebook_rules.engine.play.views import LiveView, View

from .imagining import OUT_OF_PLACE, Judge, Taught, imagine
from .rollouts import roll_out, short_list

# Some choices, played one after another.
Line = tuple[str, ...]

# The most answers tried to one question.
_WIDTH = 8
# Samples: before luck is given up on, for a fight, and before a gamble is trusted. So many seldom
# miss a disaster that comes one time in six.
_FEW, _SOME, _MANY = 6, 12, 36
# The rounds for which all stand still, to see what a lasting effect comes to.
_WAIT = 3
# How often it tries a card that leaves a mark, and seems to do neither good nor harm.
_CURIOSITY = 0.25
_NOTHING = 1e-9


class _Outcome(NamedTuple):
    """A line's gain in win chance over the plain one: at once, and in the end."""

    at_once: float
    gain: float
    leaves_a_mark: bool


class Appraisal:
    """Trials for one question. All lines meet the same samples, so luck mostly cancels."""

    def __init__(self, view: View, ways: Taught, rng: Random) -> None:
        assert view.question is not None
        self.view, self.question, self.ways, self.rng = view, view.question, ways, rng
        self._is_lull = self.question.kind in ways.lulls
        self._turn, self._is_luck = view["turn_number"], False
        # Every card meets the same samples, so each plain line is played only once.
        self._seeds: list[int] = []
        self._glances: dict[tuple[int, Line], tuple[Game, float]] = {}

    def is_worth_using(self, choice: str, card: str, usual: str) -> bool:
        """Whether to use the card now, ahead of what the bot would `usual`ly do."""
        plain = () if self._is_lull else (usual,)
        line, found = self._best(plain, self._lines(choice, card), card)
        if not found:
            return True  # It raises an error, which its designer should get to see.
        gains, at_once = [each.gain for each in found], fmean(each.at_once for each in found)
        helps, is_idle = _is_clear(gains), not any(gains)
        if (helps or (is_idle and at_once > 0)) and self._is_lull and self.ways.is_bold(usual):
            # It may take the attack's place, or last only as long as the attack.
            _line, fights = self._best((usual,), [(*line, usual)], card, _SOME)
            return sum(each.gain for each in fights) >= 0
        is_unknown = is_idle and not at_once and found[0].leaves_a_mark
        return helps or (is_unknown and self.rng.random() < _CURIOSITY)

    def does_harm(self, choice: str, card: str) -> bool:
        return sum(each.gain for each in self._best((), [(choice,)], card)[1]) < 0

    def answer(self, usual: str, card: str) -> str:
        """The best answer to a card's own question. The `usual` one is only a guess."""
        others = short_list([c for c in self.question.choices if c != usual], _WIDTH, self.rng)
        line, found = self._best((usual,), [(choice,) for choice in others], card, _SOME)
        return line[0] if sum(each.gain for each in found) > 0 else usual

    def _lines(self, choice: str, card: str) -> list[Line]:
        """The choice, with each answer to what the card then asks, such as its target."""
        sample = self._sample(seed := self._seed(0))
        with suppress(*OUT_OF_PLACE):
            sample.play(choice)
            asked = sample.question
            if asked and asked.seat == self.view.viewer and asked.rule == card:
                answers = () if asked.kind in self.ways.aims else asked.choices
                lines: list[Line] = [(choice, a) for a in short_list([*answers], _WIDTH, self.rng)]
                return lines or [(choice,)]
            if table_of(sample).turn_number == self._turn:
                self._glances[seed, (choice,)] = self._play(sample, seed, (), 0)
        return [(choice,)]

    def _seed(self, number: int) -> int:
        if number == len(self._seeds):
            self._seeds.append(self.rng.getrandbits(48))
        return self._seeds[number]

    def _sample(self, seed: int) -> Game:
        """Its log of chance shows whether luck had a part, and so whether one sample will do."""
        sample = imagine(self.view, seed)
        table_of(sample).chance.log = []
        return sample

    def _best(
        self, plain: Line, lines: list[Line], card: str, least: int = 1
    ) -> tuple[Line, list[_Outcome]]:
        """The line that gains most on `plain`, and how it fared in each sample."""
        found: dict[Line, list[_Outcome]] = {line: [] for line in lines}
        self._is_luck = False
        for count in range(1, _MANY + 1):
            for line, outcome in self._try(plain, lines, card, self._seed(count - 1)).items():
                found[line].append(outcome)
            lines.sort(key=lambda line: (not found[line], -sum(o.gain for o in found[line])))
            gains = [each.gain for each in found[lines[0]]]
            if not gains or not (self._is_luck or len(set(gains)) > 1):
                break
            if count >= max(_FEW, least) and sum(gains) <= 0:
                break
            if least > 1 and count >= least and _is_clear(gains):
                break
            lines = lines if count < _FEW else lines[: 1 + (count < _SOME)]
        return lines[0], found[lines[0]]

    def _try(
        self, plain: Line, lines: Sequence[Line], card: str, seed: int
    ) -> dict[Line, _Outcome]:
        """In one sample. A line that raises an error is left out."""
        found, marks, later_par = {}, self.ways.marks, None
        for line in lines:
            with suppress(*OUT_OF_PLACE):
                before, sample = self._glance(seed, plain), self._glance(seed, line)
                gain = at_once = self._judge(*sample, card) - self._judge(*before, card)
                is_marked = marks(table_of(sample[0])) != marks(table_of(before[0]))
                if is_marked and sample[0].question and before[0].question:
                    if later_par is None:
                        later_par = self._wait(seed, plain, card)
                    gain = self._wait(seed, line, card) - later_par
                found[line] = _Outcome(_rounded(at_once), _rounded(gain), is_marked)
        return found

    def _glance(self, seed: int, line: Line) -> tuple[Game, float]:
        """A sample at the first lull after this line, and the outlook there."""
        if (seed, line) not in self._glances:
            self._glances[seed, line] = self._play(self._sample(seed), seed, line, 0)
        sample, _chance = found = self._glances[seed, line]
        self._is_luck |= bool(table_of(sample).chance.log)
        return found

    def _wait(self, seed: int, line: Line, card: str) -> float:
        """The chance of winning after this line, and some rounds in which nobody does anything."""
        sample, chance = self._play(self._sample(seed), seed, line, _WAIT)
        self._is_luck |= bool(table_of(sample).chance.log)
        return self._judge(sample, chance, card)

    def _play(self, sample: Game, seed: int, line: Line, rounds: int) -> tuple[Game, float]:
        seat = self.view.viewer
        for choice in line[:-1]:
            if _offers(sample, seat, choice):
                sample.play(choice)
        last = line[-1] if line and _offers(sample, seat, line[-1]) else None
        horizon = self._turn + 1 + rounds * len(sample.seats)
        end = roll_out(sample, seed, horizon, last, self.ways.lulls, not rounds)
        return sample, end.chances[seat]

    @cached_property
    def _own_judge(self) -> Judge | None:
        return self.ways.judge(cast(LiveView, self.view))

    def _judge(self, sample: Game, outlook: float, card: str) -> float:
        judge = self._own_judge
        return judge(table_of(sample), card) if judge and sample.question else outlook


def _offers(sample: Game, seat: str, choice: str) -> bool:
    asked = sample.question
    return asked is not None and asked.seat == seat and choice in asked.choices


def _rounded(gain: float) -> float:
    return gain if abs(gain) > _NOTHING else 0


def _is_clear(gains: Sequence[float]) -> bool:
    """Whether they show a gain: with never a loss, or by two standard errors."""
    mean = fmean(gains)
    return mean > 0 and (min(gains) >= 0 or mean > 2 * pstdev(gains) / sqrt(len(gains)))
