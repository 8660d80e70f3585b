"""How the bots of a first game of Moonlit go easy on the learner."""

from tablebook_rules.engine.play.views import View
from tablebook_widgets.learn.lessons.gentle_bot import GentleBot


class GentleRival(GentleBot):
    def is_unkind(self, choice: str, view: View) -> bool:
        return choice == "continue" and view["question"]["about"]["rival"] == self.learner

    def is_blow(self, choice: str, view: View) -> bool:
        """An attack on the learner, or a weapon or skill that could reach them."""
        plans = (view["plans"] or {}).get(choice, ())
        return choice == f"attack {self.learner}" or any(
            self.learner in p["targets"] for p in plans
        )
