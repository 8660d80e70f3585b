"""A game's rules of thumb, made safe under rules that they were not written for."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

from tablebook_rules.engine.authoring.lineage import game_class
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.rules import Bot, Rules, variant_of
from tablebook_rules.engine.play.views import LiveView, View

from .imagining import OUT_OF_PLACE, Narrowed, Taught
from .survey import surveyed

# With no outlook a rollout goes to the end, which it may take a new choice to reach.
_CURIOSITY = 0.1


class Habit:
    """The heuristic bot as rollouts play it under a variant: it guesses, and never looks ahead."""

    def __init__(self, bot: Bot, rules: Rules[Any]) -> None:
        self.bot, self.has_outlook = bot, has_outlook(rules)
        self.ways = bot if isinstance(bot, Taught) else Taught
        self._familiar = bot.familiar if isinstance(bot, Taught) else surveyed

    def familiar(self, view: View, question: Ask) -> Sequence[str]:
        return self._familiar(cast(LiveView, view), question)

    def usual(self, view: View, known: Sequence[str], rng: Random, is_imagined: bool) -> str | None:
        """The bot's choice among those that it knows, if its rule of thumb works here."""
        if len(known) < 2:
            return known[0] if known else None
        try:
            choice = self.bot.choose(Narrowed(cast(LiveView, view), known, rng, is_imagined), rng)
        except OUT_OF_PLACE:
            return None
        return choice if choice in known else None

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        known = self.familiar(view, question)
        if len(known) < len(question.choices) and not self.has_outlook:
            known = known if rng.random() > _CURIOSITY else ()
        return self.usual(view, known, rng, is_imagined=True) or rng.choice(question.choices)


def has_outlook(rules: Rules[Any]) -> bool:
    return type(rules).outlook is not Rules.outlook


def habit_of(rules: Rules[Any]) -> Bot | None:
    """The heuristic bot, as a `Habit` if the rules may ask what it does not know."""
    bot = rules.heuristic_bot()
    if isinstance(bot, Taught):
        return Habit(bot, rules)
    if bot is None or not variant_of(rules):
        return bot
    # A variant that brings its own bot has taught it.
    game: Any = game_class(type(rules))
    return Habit(bot, rules) if type(rules).heuristic_bot is game.heuristic_bot else bot
