"""The heuristic bot: it plays to win as a sensible person would, and does not negotiate."""

from collections.abc import Callable
from random import Random
from typing import Any

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.views import View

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
    # So a study need not ask it a question with one choice.
    _takes_forced = True

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        if len(question.choices) == 1:
            return question.choices[0]
        if answer := _ANSWERS.get(question.kind):
            live: Any = view
            return answer(live, live.options, question, rng)
        # The order of a hunt is blind luck, like a die rolled on a real table.
        return rng.choice(question.choices)
