"""Which choices the heuristic bot has a rule of thumb for, when the rules have been changed."""

import re
from collections.abc import Mapping, Sequence

from tablebook_rules.bots.imagining import Taught, replaced_steps
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.views import LiveView

from . import new_cards
from .heuristic import HeuristicBot

_YES_OR_NO, _SQUARE = "yes|no", r"[a-z]+\d+"
# By kind: what the rules themselves ask.
_KNOWN = {
    "turn": (
        rf"end|move|trigger|skill|reveal|attack (corpse )?\S+|chop {_SQUARE}|pickup \d+"
        r"|(use|trade|show) \S+|drop \S+ (up|down)"
    ),
    "destination": f"to {_SQUARE}",
    "fight": "continue|stop",
    **dict.fromkeys(("encounter", "trade", "vote"), _YES_OR_NO),
    **{
        kind: rf"{kind} \S+"
        for kind in ("character", "identity", "start", "keep", "heading", "offer", "request")
    },
}
_COMMON = ("aim", "target", "keep")
_FITS = {kind: re.compile(pattern).fullmatch for kind, pattern in _KNOWN.items()}


class VariedBot(HeuristicBot, Taught):
    lulls = ("turn",)
    chores = ("reveal", "trigger", "pickup", "drop", "trade", "show")
    unseen = ("move",)
    idle = "end"
    usual_rounds = 10
    aims = ("aim", "keep")
    marks = staticmethod(new_cards.marks)
    judge = staticmethod(new_cards.judge)

    def familiar(self, view: LiveView, question: Ask) -> Sequence[str]:
        """What cards ask is left to its ways with cards, but for a new scenario's questions."""
        offers = self.offers(view, question)
        known = self._of_the_rules(view, question)
        return [choice for choice in known if choice not in offers] if offers else known

    def _of_the_rules(self, view: LiveView, question: Ask) -> Sequence[str]:
        if card := view["cards"].get(question.rule):
            is_new_rule = "author" in card and question.rule == view["scenario"]
            return () if is_new_rule and question.kind not in _COMMON else question.choices
        if question.kind not in _FITS or not re.fullmatch(r"M\d+", question.rule):
            return ()
        if question.kind == "turn" and "choices" not in replaced_steps(view):
            return question.choices
        return [*filter(_FITS[question.kind], question.choices)]

    def offers(self, view: LiveView, question: Ask) -> Mapping[str, str]:
        if question.kind == "encounter" and new_cards.is_new(view, question.rule):
            return {"yes": question.rule} if {*question.choices} == {"yes", "no"} else {}
        if question.kind != "turn" or question.rule != "M7":
            return {}
        usual = [*filter(_FITS["turn"], question.choices)]
        found = {c: card for c in usual if (card := new_cards.card_used_by(view, question, c))}
        if len(usual) < len(question.choices):
            found |= new_cards.card_added_by(view, question, usual)
        return found

    def asker(self, view: LiveView, question: Ask) -> str:
        """A new scenario's own questions are met as a variant's are."""
        card = question.rule
        is_known = question.kind in (*self.aims, "encounter")
        if is_known or not new_cards.is_new(view, card):
            return ""
        return card if card != view["scenario"] or question.kind in _COMMON else ""

    def meets(self, view: LiveView, choice: str) -> str:
        asked = view.question
        return new_cards.card_met_by(view, asked, choice) if asked and asked.rule == "M7" else ""

    def is_bold(self, choice: str) -> bool:
        return choice.startswith("attack ")
