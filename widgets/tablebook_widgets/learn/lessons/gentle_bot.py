"""Bots for a first game: sensible with each other, and soft on the learner."""

from random import Random

from tablebook_rules.engine.play.rules import Bot
from tablebook_rules.engine.play.views import View

from .attempts import passing

# Not always, or the learner would never get to defend.
_MERCY = 0.7


class GentleBot:
    name = "gentle"

    def __init__(self, sensible: Bot, learner: str) -> None:
        self._sensible, self._learner = sensible, learner

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        if (backing := self._backing(view)) in question.choices:
            return backing
        choice = self._sensible.choose(view, rng)
        spoils_roll = choice == "reroll" and view["turn"] == self._learner
        fights_on = choice == "continue" and view["question"]["about"]["rival"] == self._learner
        if spoils_roll or fights_on or (self._is_blow(choice, view) and rng.random() < _MERCY):
            return passing(question.choices) or choice
        return choice

    def _backing(self, view: View) -> str:
        """The vote for the learner's side of a battle, unless this bot is the other side."""
        battle = view.get("battle") or {}
        sides = {battle.get(side): side for side in ("attacker", "defender")}
        is_onlooker = self._learner in sides and view.viewer not in sides
        return f"vote {sides[self._learner]}" if is_onlooker else ""

    def _is_blow(self, choice: str, view: View) -> bool:
        """An attack on the learner, or a weapon or skill that could reach them."""
        if choice == f"attack {self._learner}":
            return True
        plans = (view.get("plans") or {}).get(choice, ())
        return any(self._learner in plan["targets"] for plan in plans)
