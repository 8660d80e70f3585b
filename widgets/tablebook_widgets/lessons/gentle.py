"""Bots for a first game: sensible with each other, and soft on the learner."""

from random import Random

from tablebook_rules.engine.rules import Bot
from tablebook_rules.engine.views import View

from .judging import passing

# Not always, or the learner would never get to defend.
_MERCY = 0.7


class GentleBot:
    name = "gentle"

    def __init__(self, sensible: Bot, learner: str) -> None:
        self._sensible, self._learner = sensible, learner

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        choice = self._sensible.choose(view, rng)
        verb, *targets = choice.split()
        is_blow = verb == "attack" and self._learner in targets
        spoils_roll = verb == "reroll" and view["turn"] == self._learner
        if spoils_roll or (is_blow and rng.random() < _MERCY):
            return passing(question.choices) or choice
        return choice
