"""The heuristic bot: it plays to win as a sensible person would, and does not negotiate."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, cast

from ..engine.questions import Ask
from . import bot_cards, bot_dice, bot_rivals

if TYPE_CHECKING:
    from ..engine.views import LiveView, View

_ANSWERS: dict[str, Callable[["LiveView", Ask, Random], str]] = {
    "reroll": bot_dice.reroll,
    "attack": bot_rivals.attack,
    "vote": bot_rivals.vote,
    "gift": bot_rivals.gift,
    "discard": bot_cards.discard,
    "deploy": bot_cards.deploy,
    "lead": bot_cards.lead,
    "answer": bot_cards.answer,
}


class HeuristicBot:
    """Saves prestige, attacks when it expects the votes, and counters well. It keeps no memory."""

    name = "heuristic"

    def choose(self, view: "View", rng: Random) -> str:
        question = view.question
        assert question is not None
        if len(question.choices) == 1:
            return question.choices[0]
        if question.kind in _ANSWERS:
            return _ANSWERS[question.kind](cast("LiveView", view), question, rng)
        # The order of a hunt is blind luck, like a die rolled on a real table.
        return rng.choice(question.choices)
