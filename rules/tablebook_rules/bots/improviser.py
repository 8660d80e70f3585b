"""The heuristic bot under a variant: where it has no rule of thumb, it looks ahead in samples."""

from math import exp, log
from random import Random
from statistics import median_high
from typing import Any

from tablebook_rules.engine.core.observer import Observer
from tablebook_rules.engine.play.rules import Bot, Rules
from tablebook_rules.engine.play.views import View

from .habits import Habit, habit_of
from .imagining import seats_and_faces
from .lookahead import before_and_after, look_ahead
from .rollouts import short_list
from .survey import verb_of

# The measures of a study's facts. A new choice is offered in each trial, and taken in each hit.
NEW_QUESTION, NEW_CHOICE = "new_question", "new_choice"

# The most new choices tried. Late in a game, fewer will do of those that share a verb.
_WIDTH, _LATE_WIDTH = 12, 3
# How likely new choices are beside the usual one, when they seem to make no difference.
_CURIOSITY = 0.4
# The rest is in log odds of winning. This gain makes a choice e times as likely.
_WHIM = 0.02
# In the usual length of a game, it comes to ignore gains of this much, or all might heal for ever.
# After that the same goes for losses, since some games end only by them.
_BOREDOM = 0.2
# No gain short of a win makes a choice certain, so that a turn cannot go round in circles.
_KEENEST = 0.1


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
        is_chore = usual is not None and verb_of(usual) in self.habit.ways.chores
        if usual is not None and (is_chore or len(known) == len(question.choices)):
            return usual
        new = [choice for choice in question.choices if usual is None or choice not in known]
        return self._improvise(view, [] if usual is None else [usual, known[-1]], new, rng)

    def _improvise(self, view: View, old: list[str], new: list[str], rng: Random) -> str:
        """`old` has the usual choice, and the last known one. That is most often to do nothing,
        which shows up harm that the luck of the usual one would hide.
        """
        habit = self.habit
        # Played to the end, a choice is judged by who wins, and so there is no stalling.
        turns = habit.ways.usual_rounds * len(seats_and_faces(view)[0])
        age = view["turn_number"] / turns if habit.has_outlook else 0
        verbs = len({*map(verb_of, new)})
        if age > 1 and not old and verbs == 1 and len(new) > _LATE_WIDTH:
            # In a game that drags on, any of many like choices will do, if it does no harm.
            choice = rng.choice(new)
            before, after = map(_log_odds, before_and_after(view, choice, rng, habit))
            if rng.random() < _appeal(after - before, age):
                return choice
        width = _WIDTH if age < 0.5 else max(_LATE_WIDTH, verbs)
        new = short_list(new, min(width, _WIDTH), rng)
        tried = [
            choice for choice in dict.fromkeys(old) if verb_of(choice) not in habit.ways.unseen
        ]
        chances = look_ahead(view, [*tried, *new], rng, habit, may_glance=not old)
        choices = [*old[:1], *new]
        winning = [choice for choice in choices if chances.get(choice) == 1]
        if winning and habit.has_outlook and min(chances.values()) < 1:
            return winning[0]
        odds = {choice: _log_odds(p) for choice, p in chances.items()}
        pars = [odds[choice] for choice in old if choice in odds]
        par = max(pars) if pars else median_high(odds.values() or [0])
        weights = [_appeal(odds.get(choice, par) - par, age) / len(new) for choice in new]
        return rng.choices(choices, [1 / _CURIOSITY] * len(old[:1]) + weights)[0]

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


def _log_odds(chance: float) -> float:
    return log((chance + 0.01) / (1.01 - chance))


def _appeal(gain: float, age: float) -> float:
    if gain > 0:
        heeded = min(max(0, gain - _BOREDOM * age), _KEENEST)
    else:
        heeded = min(0, gain + _BOREDOM * max(0, age**2 - 1))
    return exp(heeded / _WHIM)


def heuristic_of(rules: Rules[Any]) -> Bot | None:
    """The bot that is called "heuristic" under these rules."""
    habit = habit_of(rules)
    return Improviser(habit) if isinstance(habit, Habit) else habit
