"""The bot that knows nothing."""

from random import Random

from tablebook_rules.engine.play.views import View


class RandomBot:
    """Picks any legal choice. Good for finding faults, and no guide to balance."""

    name = "random"

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        return rng.choice(question.choices)
