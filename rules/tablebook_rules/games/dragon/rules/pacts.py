"""Offers and answers (D24), with the option `pacts`.

Every seat gets one sealed question a turn, whether or not anyone deals, and an offer waits for its
answer. So neither the number of steps nor who is asked can tell of a private offer.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from tablebook_rules.engine.core.questions import Choices, Flow
from tablebook_rules.engine.core.sealed import ask_sealed
from tablebook_rules.engine.core.seats import EYES, REFEREE_ONLY

from .promises import FEWEST_LIVING, run_out, tell
from .state import DragonTable, Offer, Promise
from .view_parts import OfferPart, PactKind, PactsPart, PromisePart

WAIT = "wait"
KINDS: tuple[PactKind, ...] = ("truce", "backing", "gift")
# How long an offer and a pact stand, in turns for each seat at the table.
OFFER_TURNS, PACT_TURNS = 2, 3


def talk(table: DragonTable) -> Flow[None]:
    """D24: everyone may make one offer, or answer one."""
    run_out(table)
    if len(table.living()) < FEWEST_LIVING:
        return
    said = yield from ask_sealed(
        table, table.seats, "pact", lambda seat, _given: choices(table, seat), "D24"
    )
    # Answers go first, so that no offer is made of a pact that has just been agreed.
    for seat, (choice,) in sorted(said.items(), key=lambda each: each[1][0].startswith("offer")):
        if choice != WAIT and choice in choices(table, seat):
            _say(table, seat, choice)


def choices(table: DragonTable, seat: str) -> Choices:
    """They rest only on what this seat knows."""
    living = "".join([player.seat for player in table.players.values() if player.life])
    return choices_among(seat, living, table.offers, table.promises)


def choices_among(
    seat: str, living: str, offers: Sequence[Offer], promises: Sequence[Promise]
) -> Choices:
    if len(living) < FEWEST_LIVING:
        return (WAIT,)
    if not (offers or promises):
        return _offers(seat, living, frozenset())
    standing: tuple[Offer | Promise, ...] = (*offers, *promises)
    taken = frozenset(
        (each.pact, each.to if each.seat == seat else each.seat)
        for each in standing
        if seat in (each.seat, each.to) and (each.pact == "truce" or each.offered_by == seat)
    )
    answers = [
        f"{verb} {offer.pact} {offer.seat}"
        for offer in offers
        if offer.to == seat
        for verb in ("accept", "decline")
    ]
    return (WAIT, *answers, *_offers(seat, living, taken)[1:])


@lru_cache(maxsize=4096)
def _offers(seat: str, living: str, taken: frozenset[tuple[str, str]]) -> Choices:
    offers = [
        f"{verb} {kind} {other}"
        for other in living
        for kind in (KINDS if seat in living else ("backing",))
        for verb in ("offer", "offer private")
        if other != seat and (kind, other) not in taken
    ]
    return (WAIT, *offers)


def _say(table: DragonTable, seat: str, choice: str) -> None:
    verb, *manner, kind, other = choice.split()
    if verb == "offer":
        until = table.turn_number + OFFER_TURNS * len(table.seats)
        offer = Offer(seat, other, cast(PactKind, kind), bool(manner), until)
        table.offers += (offer,)
        tell(table, "pact_offered", offer)
        return
    offer = next(o for o in table.offers if (o.seat, o.to, o.pact) == (other, seat, kind))
    table.offers = tuple([each for each in table.offers if each is not offer])
    tell(table, "pact_accepted" if verb == "accept" else "pact_declined", offer)
    if verb == "accept":
        table.promises += _promises_of(offer, table.turn_number + PACT_TURNS * len(table.seats) - 1)


def _promises_of(offer: Offer, until: int) -> tuple[Promise, ...]:
    def promise(seat: str, to: str, what: PactKind) -> Promise:
        return Promise(seat, to, offer.pact, offer.private, until, what, offer.seat, what != "gift")

    first = promise(offer.seat, offer.to, offer.pact)
    if offer.pact == "backing":
        return (first,)
    return first, promise(offer.to, offer.seat, "truce" if offer.pact == "truce" else "backing")


def declining(offered: Sequence[str]) -> str:
    """The choice of a seat that makes no offers, and turns down all."""
    # Answers come straight after "wait", each acceptance before its refusal.
    return offered[2] if offered[2:] and offered[2].startswith("decline") else WAIT


def _is_known(each: Offer | Promise, eyes: int) -> bool:
    return not each.private or bool(eyes & (EYES[each.seat] | EYES[each.to] | REFEREE_ONLY))


def seen(table: DragonTable, eyes: int) -> PactsPart:
    return {
        "offers": [cast(OfferPart, dict(vars(o))) for o in table.offers if _is_known(o, eyes)],
        "promises": [
            cast(PromisePart, dict(vars(p))) for p in table.promises if _is_known(p, eyes)
        ],
    }


def forget_unseen(table: DragonTable, eyes: int) -> None:
    """In a sample, other players have no private pacts, whatever the truth."""
    table.offers = tuple([offer for offer in table.offers if _is_known(offer, eyes)])
    table.promises = tuple([promise for promise in table.promises if _is_known(promise, eyes)])
