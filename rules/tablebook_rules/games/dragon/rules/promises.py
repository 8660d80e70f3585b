"""What becomes of a promise (D24): kept, broken or lapsed. None of it binds anyone."""

from collections.abc import Callable
from dataclasses import replace

from .state import Battle, DragonTable, Offer, Promise
from .view_parts import ATTACKER, DEFENDER

# With fewer alive there is nobody left to deal against.
FEWEST_LIVING = 3


def tell(table: DragonTable, kind: str, about: Offer | Promise) -> None:
    """Of a private pact, the others do not even learn that something was said."""
    if table.listener is None:
        return
    facts = {"seat": about.seat, "to": about.to, "pact": about.pact, "private": about.private}
    if isinstance(about, Promise):
        facts["promise"] = about.promise
    if about.private:
        table.whisper(about.seat + about.to, "D24", kind, **facts)
    else:
        table.announce("D24", kind, **facts)


def _end(table: DragonTable, promise: Promise, fate: str) -> None:
    table.promises = tuple([each for each in table.promises if each is not promise])
    tell(table, f"promise_{fate}", promise)


def _in_return(table: DragonTable, promise: Promise) -> Promise | None:
    """The other player's half of the same pact."""
    half = promise.to, promise.seat, promise.pact, promise.offered_by
    return next((p for p in table.promises if (p.seat, p.to, p.pact, p.offered_by) == half), None)


def _break(table: DragonTable, promise: Promise) -> None:
    _end(table, promise, "broken")
    if other := _in_return(table, promise):
        _end(table, other, "lapsed")


def judge_attack(table: DragonTable, battle: Battle) -> None:
    for promise in table.promises:
        if (promise.promise, promise.seat, promise.to) == (
            "truce",
            battle.attacker,
            battle.defender,
        ):
            _break(table, promise)


def judge_votes(table: DragonTable, battle: Battle) -> None:
    """Nobody is expected to vote against themselves."""
    sides, votes = {battle.attacker: ATTACKER, battle.defender: DEFENDER}, battle.votes or {}
    for promise in table.promises:
        is_tested = promise.to in sides and promise.seat in votes and promise.seat not in sides
        if promise.promise != "backing" or not is_tested:
            continue
        if votes[promise.seat][0] != sides[promise.to]:
            _break(table, promise)
            continue
        _end(table, promise, "kept")
        if gift := _in_return(table, promise):
            table.promises = tuple(
                [replace(p, due=True) if p is gift else p for p in table.promises]
            )


def judge_gift(table: DragonTable, giver: str, receiver: str) -> None:
    """The `receiver` is no seat if the wounded were discarded."""
    for promise in table.promises:
        if promise.promise == "gift" and promise.seat == giver and promise.due:
            _end(table, promise, "kept" if promise.to == receiver else "broken")


def drop_offers(table: DragonTable, is_over: Callable[[Offer], bool]) -> None:
    for offer in filter(is_over, table.offers):
        table.offers = tuple([each for each in table.offers if each is not offer])
        tell(table, "pact_lapsed", offer)


def run_out(table: DragonTable) -> None:
    """A truce that has lasted its time was kept. Any other promise was never put to the test."""
    for promise in table.promises:
        if promise.until < table.turn_number:
            _end(table, promise, "kept" if promise.promise == "truce" else "lapsed")
    if table.offers:
        drop_offers(table, lambda offer: offer.until < table.turn_number)


def lapse_at_death(table: DragonTable) -> None:
    """The dead can still back the living, and can do or get nothing else."""
    living = {player.seat for player in table.living()}

    def is_void(each: Offer | Promise) -> bool:
        needed = {each.to} if each.pact == "backing" else {each.to, each.seat}
        return len(living) < FEWEST_LIVING or not needed <= living

    for promise in filter(is_void, table.promises):
        _end(table, promise, "lapsed")
    drop_offers(table, is_void)
