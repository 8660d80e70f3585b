"""Bots for a first game: sensible with each other, and soft on the learner."""

from random import Random

from tablebook_rules.engine.play.rules import Bot
from tablebook_rules.engine.play.views import View
from tablebook_rules.packs import part_of

from .attempts import passing

# Not always, or the learner would never get to defend.
_MERCY = 0.7


class GentleBot:
    """A game's pack gives a subclass, which knows what would hurt the learner there."""

    name = "gentle"

    def __init__(self, sensible: Bot, learner: str) -> None:
        self._sensible, self.learner = sensible, learner

    def choose(self, view: View, rng: Random) -> str:
        choice = self._sensible.choose(view, rng)
        if self.is_unkind(choice, view) or (self.is_blow(choice, view) and rng.random() < _MERCY):
            assert view.question is not None
            return passing(view.question.choices) or choice
        return choice

    def is_unkind(self, choice: str, view: View) -> bool:
        """Whether a choice is never made."""
        return False

    def is_blow(self, choice: str, view: View) -> bool:
        """Whether a choice is seldom made."""
        return False


def gentle_bot(game: str, sensible: Bot, learner: str) -> GentleBot:
    kind: type[GentleBot] = part_of(game, "gentle_bot") or GentleBot
    return kind(sensible, learner)
