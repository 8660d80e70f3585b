"""How the bots of a first game of Dragon go easy on the learner."""

from random import Random

from tablebook_rules.engine.play.views import View
from tablebook_widgets.learn.lessons.gentle_bot import GentleBot


class GentleHooligan(GentleBot):
    def choose(self, view: View, rng: Random) -> str:
        """It votes for the learner's side of a battle, unless it is the other side."""
        battle = view["battle"] or {}
        sides = {battle.get(side): side for side in ("attacker", "defender")}
        is_onlooker = self.learner in sides and view.viewer not in sides
        if is_onlooker and view["question"]["kind"] == "vote":
            return f"vote {sides[self.learner]}"
        return super().choose(view, rng)

    def is_unkind(self, choice: str, view: View) -> bool:
        return choice == "reroll" and view["turn"] == self.learner

    def is_blow(self, choice: str, view: View) -> bool:
        return choice == f"attack {self.learner}"
