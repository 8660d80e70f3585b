"""The heuristic bot: it plays to win as a sensible person would, and does not negotiate."""

from collections.abc import Callable
from random import Random
from typing import cast

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.views import LiveView, View

from ..options import DragonOptions
from ..rules.pacts import declining
from ..rules.view_parts import DragonView
from . import cards, dice, rivals

_ANSWERS: dict[str, Callable[[DragonView, DragonOptions, Ask, Random], str]] = {
    "reroll": dice.reroll,
    "attack": rivals.attack,
    "vote": rivals.vote,
    "gift": rivals.gift,
    "discard": cards.discard,
    "deploy": cards.deploy,
    "lead": cards.lead,
    "answer": cards.answer,
    "pact": lambda _view, _options, question, _rng: declining(question.choices),
}


class HeuristicBot:
    """Saves prestige, attacks when it expects the votes, and counters well. It keeps no memory."""

    name = "heuristic"

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        if len(question.choices) == 1:
            return question.choices[0]
        if question.kind in _ANSWERS:
            options = cast(LiveView, view).options
            return _ANSWERS[question.kind](cast(DragonView, view), options, question, rng)
        # The order of a hunt is blind luck, like a die rolled on a real table.
        return rng.choice(question.choices)
