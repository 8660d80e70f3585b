"""Which choices the heuristic bot has a rule of thumb for, when the rules have been changed."""

import re
from collections.abc import Sequence

from tablebook_rules.bots.imagining import Taught, replaced_steps
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.views import LiveView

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

    def familiar(self, view: LiveView, question: Ask) -> Sequence[str]:
        """What cards ask and offer is left to its ways with cards, but for a new scenario's."""
        if card := view["cards"].get(question.rule):
            is_new_rule = "author" in card and question.rule == view["scenario"]
            return () if is_new_rule and question.kind not in _COMMON else question.choices
        if question.kind not in _FITS or not re.fullmatch(r"M\d+", question.rule):
            return ()
        if question.kind == "turn" and "choices" not in replaced_steps(view):
            return question.choices
        return [*filter(_FITS[question.kind], question.choices)]
