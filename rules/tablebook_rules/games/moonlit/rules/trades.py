"""Exchanging items with a neighbour (M12)."""

from tablebook_rules.engine.core.questions import Flow, subject
from tablebook_rules.engine.core.steps import step

from .hands import gained, is_barred, own_card
from .results import LIVING_PLAYERS
from .state import Card, Player, Table


def _movable(giver: Player, taker: Player) -> list[Card]:
    return [card for card in giver.items if not is_barred(card, taker)]


@step("M12", gives=LIVING_PLAYERS)
def trade_partners(table: Table, player: Player) -> list[Player]:
    """M12: whom a player may make an offer to now."""
    near = table.beside(player)
    return near and [p for p in near if not table.has_done(player, f"trade {p.seat}")]


def can_trade(player: Player, other: Player) -> bool:
    return other is not player and bool(_movable(player, other) or _movable(other, player))


@step("M12")
def trade(table: Table, player: Player, other: Player) -> Flow[None]:
    """M12: offer one card, ask for one, or both. Cards keep their facing."""

    def offers() -> list[str]:
        mine = [f"offer {face}" for face in table.faces(_movable(player, other))]
        return [*mine, "offer nothing"] if _movable(other, player) else mine

    face = subject((yield table.ask(player, "offer", offers, "M12", partner=other.seat)))
    mine = None
    if face != "nothing":
        mine = own_card(table, player, face, lambda card: not is_barred(card, other))
    requests = {f"request {_place(other, card)}": card for card in _movable(other, player)}
    choices = [*requests, "request nothing"] if mine else list(requests)
    theirs = requests.get((yield table.ask(player, "request", choices, "M12", partner=other.seat)))
    terms = {"offered": _place(player, mine), "wanted": _place(other, theirs)}
    # For the words: a face-up card goes by its name.
    terms["gives"] = mine.face if mine and mine.up else terms["offered"]
    terms["asks"] = theirs.face if theirs and theirs.up else terms["wanted"]
    table.announce("M12", "proposed", seat=player.seat, partner=other.seat, **terms)
    agreed = yield from table.confirm(other, "trade", "M12", partner=player.seat, **terms)
    table.announce("M12", "answered_trade", seat=other.seat, agreed=agreed)
    moves = [(mine, player, other), (theirs, other, player)] if agreed else []
    for card, giver, taker in moves:
        if card:
            giver.items.remove(card)
            taker.items.put(card)
            table.refresh(giver)
            table.refresh(taker)
    for card, _giver, taker in moves:
        if card:
            yield from gained(table, taker, [card], "M12")


def _place(holder: Player, card: Card | None) -> str | None:
    return f"{holder.seat}#{holder.items.index(card) + 1}" if card else None
