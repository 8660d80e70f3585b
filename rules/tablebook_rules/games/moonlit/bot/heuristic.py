"""The heuristic bot: it plays to win as a sensible person would, and does not negotiate."""

from collections.abc import Callable
from random import Random

from tablebook_rules.engine.play.views import View

from . import answers, attacks, draft, turn, walks
from .situation import Situation

_ANSWERS: dict[str, Callable[[Situation], str]] = {
    "character": draft.character,
    "identity": draft.identity,
    "start": draft.start,
    "keep": draft.keep,
    "turn": turn.choose,
    "destination": walks.destination,
    "heading": walks.heading,
    "aim": attacks.aim,
    "target": attacks.target,
    "fight": attacks.fight,
    **answers.BY_KIND,
}


class HeuristicBot:
    """Explores, arms itself, and picks the fights that it expects to win. It keeps no memory."""

    name = "heuristic"
    # So a study need not ask it a question with one choice.
    _takes_forced = True

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        if len(question.choices) == 1:
            return question.choices[0]
        now = Situation(view, question, rng)  # type: ignore[arg-type]
        # A designer's card may put a familiar kind of question with choices of its own.
        if question.kind in _ANSWERS and now.is_familiar():
            choice = _ANSWERS[question.kind](now)
            if choice in question.choices:
                return choice
        return answers.unfamiliar(now)
