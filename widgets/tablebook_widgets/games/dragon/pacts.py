"""Dragon's pacts, as lines to read and buttons to press."""

from collections.abc import Iterator
from typing import cast

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.games.dragon.rules.pacts import WAIT, choices_among
from tablebook_rules.games.dragon.rules.promises import FEWEST_LIVING
from tablebook_rules.games.dragon.rules.state import Offer, Promise
from tablebook_rules.games.dragon.rules.view_parts import PactView
from tablebook_widgets.table.dealing import Deal, Dealing, Desk, Terms

_LABELS = {"truce": N_("Truce"), "backing": N_("My backing"), "gift": N_("Gift for backing")}
_OFFERS = {
    "truce": N_("{seat} offers {to} a truce."),
    "backing": N_("{seat} offers to back {to} in a vote."),
    "gift": N_("{seat} offers {to} a gift in return for backing."),
}
_PROMISES = {
    "truce": N_("{seat} and {to} have a truce."),
    "backing": N_("{seat} has promised to back {to}."),
    "gift": N_("{seat} owes {to} the next gift."),
}
_NOT_DUE = N_("{seat} will owe {to} a gift, once backed.")
_NOTE = N_("{private|True=private, |*=}until turn {until}")


def _desk(view: View, seat: str | None) -> Desk | None:
    if "pacts" not in view:
        return None
    parts = cast(PactView, view)
    living = "".join(each for each, player in parts["seats"].items() if player["alive"])
    if len(living) < FEWEST_LIVING:
        return Desk(hint=_("There are no pacts once only two players are alive."))
    offers = [Offer(**offer) for offer in parts["pacts"]["offers"]]
    promises = [Promise(**promise) for promise in parts["pacts"]["promises"]]
    # The seat's own come first.
    deals = sorted(_deals(view, seat, offers, promises), key=lambda deal: seat not in deal.seats)
    if seat is None or view["result"]:
        return Desk(deals, hint=_("Nothing is binding."))
    terms = {
        other: [
            Terms(_(label), f"offer {kind} {other}", f"offer private {kind} {other}")
            for kind, label in _LABELS.items()
            if seat in living or kind == "backing"
        ]
        for other in living
        if other != seat
    }
    choices = choices_among(seat, living, offers, promises)[1:]
    return Desk(deals, terms, choices, _("Nothing is binding."))


def _deals(
    view: View, seat: str | None, offers: list[Offer], promises: list[Promise]
) -> Iterator[Deal]:
    def deal(phrase: str, each: Offer | Promise) -> Deal:
        text, note = (view.words.fill(_(words), vars(each)) for words in (phrase, _NOTE))
        return Deal((each.seat, each.to), text, note)

    for offer in offers:
        what = f"{offer.pact} {offer.seat}"
        answers = {_("Accept"): f"accept {what}", _("Decline"): f"decline {what}"}
        yield deal(_OFFERS[offer.pact], offer)._replace(answers=answers if offer.to == seat else {})
    for promise in promises:
        if promise.promise != "truce" or promise.seat == promise.offered_by:
            yield deal(_PROMISES[promise.promise] if promise.due else _NOT_DUE, promise)


DEALING = Dealing(N_("Pacts"), "D24", WAIT, _desk)
