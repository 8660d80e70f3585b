"""Which pacts a negotiator offers and accepts (D24). It gives no word that it could not keep."""

from collections.abc import Iterator, Sequence
from random import Random

from ..rules.pacts import WAIT
from .ties import Ties
from .values import best, standing

RUNAWAY = 5.0  # in standing: an ally so far ahead would only win the last duel
PARTNER_WHIM = 3.0  # in votes
DISCRETION = 0.3  # the share of offers made in private


def deal(ties: Ties, choices: Sequence[str], rng: Random) -> str:
    """Answer an offer if there is one, taking the good ones first. Otherwise perhaps make one."""
    waiting = [(o["pact"], o["seat"]) for o in ties.pacts["offers"] if o["to"] == ties.me]
    waiting.sort(key=lambda offer: offer[1] not in ties.allies)
    for pact, seat in waiting:
        if _is_welcome(ties, pact, seat):
            return f"accept {pact} {seat}"
    if waiting:
        return "decline {} {}".format(*waiting[0])
    for wish in _wishes(ties, rng):
        if wish not in ties.refused and "offer {} {}".format(*wish) in choices:
            verb = "offer private" if rng.random() < DISCRETION else "offer"
            return "{} {} {}".format(verb, *wish)
    return WAIT


def _is_welcome(ties: Ties, pact: str, seat: str) -> bool:
    if pact == "backing":  # It asks for nothing.
        return seat not in ties.foes
    if pact == "truce":
        return seat in ties.allies or (len(ties.allies) < ties.room and _would_help(ties, seat))
    is_wanted = seat in ties.allies or (not ties.allies and _would_help(ties, seat))
    return is_wanted and _may_back(ties, seat)


def _would_help(ties: Ties, seat: str) -> bool:
    lead = standing(ties.seats[seat]) - standing(ties.seats[ties.me])
    return seat not in ties.distrusted and lead < RUNAWAY


def _may_back(ties: Ties, seat: str) -> bool:
    """Two players who were both promised its vote might meet in a battle."""
    return {*ties.promised("backing"), *ties.offered("backing")} <= {seat}


def _wishes(ties: Ties, rng: Random) -> Iterator[tuple[str, str]]:
    """The offers that it would like to make, best first."""
    if ties.me not in ties.living:
        if ties.seats[ties.me]["prestige"]:
            yield from (("backing", ally) for ally in ties.allies if _may_back(ties, ally))
        return
    yield from (("truce", ally) for ally in ties.allies)
    if len(ties.allies) < ties.room and not ties.offered("truce"):
        ruled_out = {ties.me, *ties.allies, *ties.promised("truce")}
        votes = {
            seat: float(ties.seats[seat]["prestige"])
            for seat in ties.living
            if seat not in ruled_out
            and ("truce", seat) not in ties.refused
            and _would_help(ties, seat)
        }
        if votes:
            yield "truce", best(votes, rng, PARTNER_WHIM)
    # There is only one gift to give after a battle.
    if not (ties.promised("gift") or ties.offered("gift")):
        yield from (("gift", ally) for ally in ties.allies if ties.seats[ally]["prestige"])
