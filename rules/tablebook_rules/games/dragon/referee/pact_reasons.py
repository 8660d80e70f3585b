"""Why an offer or an answer is illegal (D24)."""

from typing import cast

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import _

from ..rules.pacts import KINDS
from ..rules.promises import FEWEST_LIVING
from ..rules.view_parts import PactView


def about_pact(view: View, choice: str) -> str | None:
    """None if the choice is not about a pact."""
    verb, *words = choice.split() or [""]
    is_answer = verb in ("accept", "decline") and len(words) == 2 and words[0] in KINDS
    is_asked = view["question"]["kind"] == "pact"
    if not (is_answer or (verb == "offer" and (is_asked or any(w in KINDS for w in words)))):
        return None
    if "pacts" not in view:
        return _("Pacts are off at this table. The option `pacts` turns them on.")
    seats = cast(PactView, view)["seats"]
    if sum(seat["alive"] for seat in seats.values()) < FEWEST_LIVING:
        return _("There are no pacts once only two players are alive.")
    if not is_asked:
        return _("Offers are made and answered as a turn begins.")
    words = words[1:] if words[:1] == ["private"] else words
    if len(words) != 2 or words[0] not in KINDS:
        return _("Offer a truce, backing or a gift to one seat, as in “offer truce B”.")
    kind, other = words[0], words[1].upper()
    if other not in seats:
        return _("There is no seat {seat} at this table.").format(seat=other)
    if other == view.viewer:
        return _("Choose another player, not yourself.")
    if is_answer:
        return _("You have no such offer from {seat}.").format(seat=other)
    if not seats[other]["alive"]:
        return _("{seat} is dead, and has left the ring.").format(seat=other)
    if kind != "backing" and not seats[view.viewer]["alive"]:
        return _("The dead can offer only backing.")
    return _("That pact with {seat} is already on offer, or in force.").format(seat=other)
