"""The heuristic bot under a variant: where it has no rule of thumb, it looks ahead in samples."""

from collections.abc import Sequence
from math import exp, log
from random import Random
from statistics import fmean, median
from typing import Any

from tablebook_rules.engine.core.observer import Observer
from tablebook_rules.engine.play.game import run_of
from tablebook_rules.engine.play.rules import Bot, Rules
from tablebook_rules.engine.play.views import LiveView, View, run_behind
from tablebook_rules.engine.text.errors import TablebookError

from .habits import Habit, habit_of
from .imagining import OUT_OF_PLACE, imagine
from .rollouts import roll_out, short_list
from .survey import verb_of

# The measures of a study's facts. A new choice is offered in each trial, and taken in each hit.
NEW_QUESTION, NEW_CHOICE = "new_question", "new_choice"

_WIDTH = 12
# Effort is counted in choices played, and a sample costs as much as this many.
_SAMPLE = 10
# By whether the game has an outlook: the effort after which no more samples are begun.
_EFFORT = {True: 40, False: 400}
# How likely new choices are beside the usual one, when they seem to make no difference.
_CURIOSITY = 0.4
# In log odds of winning: the gain that makes a choice e times as likely.
_WHIM = 0.025
# Gains count half by this round, and ever less, or all might heal for ever and never fight.
_RESTLESS = 6
# No gain short of a win makes a choice certain, so that a turn cannot go round in circles.
_KEENEST = 5.0


class Improviser:
    """It keeps no memory. `stumped` says only whether its last rule of thumb failed."""

    def __init__(self, habit: Habit) -> None:
        self.habit, self.stumped = habit, False
        self.name = getattr(habit.bot, "name", type(habit.bot).__name__)

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        if len(question.choices) == 1:
            return question.choices[0]
        known = self.habit.familiar(view, question)
        usual = self.habit.usual(view, known, rng, is_imagined=False)
        self.stumped = bool(known) and usual is None
        if usual is not None and len(known) == len(question.choices):
            return usual
        new = [choice for choice in question.choices if usual is None or choice not in known]
        return self._look_ahead(view, usual, short_list(new, _WIDTH, rng), rng)

    def _look_ahead(self, view: Any, usual: str | None, new: list[str], rng: Random) -> str:
        choices = new if usual is None else [usual, *new]
        chances = self._try(view, choices, rng)
        if not chances:
            return rng.choice(choices)
        if max(chances.values()) == 1 > min(chances.values()) and self.habit.has_outlook:
            return max(chances, key=chances.__getitem__)
        odds = {choice: log((p + 0.01) / (1.01 - p)) for choice, p in chances.items()}
        par = odds[usual] if usual in odds else median(odds.values())
        rounds = view["turn_number"] / len(run_behind(view).table.seats)
        zest = 1 / (1 + (rounds / _RESTLESS) ** 2)
        weights = []
        for choice in choices:
            gain = (odds.get(choice, par) - par) / _WHIM
            weight = exp(min(zest * gain, _KEENEST) if gain > 0 else gain)
            weights.append(weight if choice == usual else weight * _CURIOSITY / len(new))
        return rng.choices(choices, weights)[0]

    def _try(self, view: LiveView, choices: Sequence[str], rng: Random) -> dict[str, float]:
        """Each choice's chance of winning. All meet the same samples, so luck mostly cancels."""
        found: dict[str, list[float]] = {}
        horizon, effort = view["turn_number"] + 1, 0
        while effort < _EFFORT[self.habit.has_outlook]:
            seed = rng.getrandbits(48)
            for choice in choices:
                sample = imagine(view, seed)
                tape = run_of(sample).reel.tape
                effort += _SAMPLE - len(tape)
                try:
                    chances = roll_out(sample, seed, horizon, choice).chances
                    found.setdefault(choice, []).append(chances[view.viewer])
                except (TablebookError, *OUT_OF_PLACE):
                    # It stays as likely as any other, so a mistake in it shows in the real game.
                    pass
                effort += len(tape)
        return {choice: fmean(chances) for choice, chances in found.items()}

    def note(self, observer: Observer[Any], view: View, choice: str) -> None:
        """Tell a study what there was no rule of thumb for, before the choice is played."""
        question = view.question
        assert question is not None
        known = self.habit.familiar(view, question)
        if self.stumped or not known:
            observer.note(NEW_QUESTION, question.kind)
        elif len(known) < len(question.choices):
            for verb in dict.fromkeys(verb_of(c) for c in question.choices if c not in known):
                observer.note(NEW_CHOICE, verb, choice not in known and verb_of(choice) == verb)


def heuristic_of(rules: Rules[Any]) -> Bot | None:
    """The bot that is called "heuristic" under these rules."""
    habit = habit_of(rules)
    return Improviser(habit) if isinstance(habit, Habit) else habit
