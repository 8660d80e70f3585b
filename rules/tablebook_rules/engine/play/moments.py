"""A moment in words. Step numbers differ from one viewer's copy to the next; these do not."""

from ..text.language import _
from .base_view import View


def moment_of(view: View) -> str:
    """The turn and phase, as in "Turn 4: B · Voting". The phase is the rule that is asking."""
    number, question = view["turn_number"], view["question"]
    turn = view.words.fill(_("Turn {number}: {seat}"), {"number": number, "seat": view["turn"]})
    if question is None:
        phase = _("Game over")
    else:
        rule = view.words.rules.get(question["rule"])
        phase = rule.title if rule else ""
    return " · ".join(dict.fromkeys(filter(None, (turn if number else _("Set-up"), phase))))
