"""The heuristic bot under a variant: where it has no rule of thumb, it looks ahead in samples."""

from collections.abc import Mapping, Sequence
from math import exp, log
from random import Random
from statistics import median_high
from typing import Any, cast

from tablebook_rules.engine.core.observer import Observer
from tablebook_rules.engine.play.rules import Bot, Rules
from tablebook_rules.engine.play.views import LiveView, View

from .appraisal import Appraisal
from .habits import Habit, habit_of
from .imagining import Taught, seats_and_faces
from .lookahead import before_and_after, look_ahead
from .rollouts import short_list
from .survey import verb_of

# The measures of a study's facts. A new choice is offered in each trial, and taken in each hit.
NEW_QUESTION, NEW_CHOICE = "new_question", "new_choice"
# A designer's own card has a trial for each turn in which a seat could use it.
NEW_CARD = "new_card"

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
# For the same reason, it uses one card at most this often in a turn.
_ENCORES = 10


class Improviser:
    """It remembers only this turn's uses of new cards, and if its last rule of thumb failed."""

    def __init__(self, habit: Habit) -> None:
        self.habit, self.stumped = habit, False
        self.name = getattr(habit.bot, "name", type(habit.bot).__name__)
        self._taught = habit.bot if isinstance(habit.bot, Taught) else None
        # The generator tells one game from the next.
        self._turn: tuple[Random, int] | None = None
        self._uses: list[str] = []
        self._noted: dict[tuple[int, str], bool] = {}

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        if len(question.choices) == 1:
            return question.choices[0]
        known = self.habit.familiar(view, question)
        usual = self.habit.usual(view, known, rng, is_imagined=False)
        self.stumped = bool(known) and usual is None
        choices: Sequence[str] = question.choices
        if ways := self._taught:
            live, trials = cast(LiveView, view), Appraisal(view, ways, rng)
            if card := ways.asker(live, question):
                return trials.answer(usual or rng.choice(choices), card)
            while usual and (card := ways.meets(live, usual)) and trials.does_harm(usual, card):
                choices, known = ([c for c in each if c != usual] for each in (choices, known))
                usual = self.habit.usual(view, known, rng, is_imagined=False)
            offers = {c: card for c, card in ways.offers(live, question).items() if c not in known}
            if offers and usual:
                if verb_of(usual) in ways.chores:
                    return usual
                if choice := self._card_to_use(trials, offers, usual):
                    return choice
                choices = [choice for choice in choices if choice not in offers]
        is_chore = usual is not None and verb_of(usual) in self.habit.ways.chores
        if usual is not None and (is_chore or len(known) == len(choices)):
            return usual
        new = [choice for choice in choices if usual is None or choice not in known]
        return self._improvise(view, [] if usual is None else [usual, known[-1]], new, rng)

    def _card_to_use(self, trials: Appraisal, offers: Mapping[str, str], usual: str) -> str:
        if self._turn != (now := (trials.rng, trials.view["turn_number"])):
            self._turn, self._uses = now, []
        for choice in short_list([*offers], _WIDTH, trials.rng):
            card = offers[choice]
            if self._uses.count(card) < _ENCORES and trials.is_worth_using(choice, card, usual):
                self._uses.append(card)
                return choice
        return ""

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
        if ways := self._taught:
            offers = ways.offers(live := cast(LiveView, view), question)
            for card in dict.fromkeys(offers.values()):
                self._note_offer(observer, view["turn_number"], card, offers.get(choice) == card)
            if ways.asker(live, question):
                return
            known = [*{*known, *offers}] if offers else known
        if self.stumped or not known:
            observer.note(NEW_QUESTION, question.kind)
        elif len(known) < len(question.choices):
            for verb in dict.fromkeys(verb_of(c) for c in question.choices if c not in known):
                observer.note(NEW_CHOICE, verb, choice not in known and verb_of(choice) == verb)

    def _note_offer(self, observer: Observer[Any], turn: int, card: str, is_used: bool) -> None:
        """Once a turn, however often the turn comes back to the same question."""
        was_used = self._noted.get((turn, card))
        if was_used is None or (is_used and not was_used):
            self._noted[turn, card] = is_used
            observer.note(NEW_CARD, card, is_used)
            observer.facts[NEW_CARD, card][1] -= was_used is not None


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
