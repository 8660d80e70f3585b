"""Rolls that anyone may pay to have rolled again (D11, D17)."""

from collections.abc import Iterator, Sequence

from tablebook_rules.engine.core.questions import Ask, Flow

from .chips import change_life
from .state import DragonTable, Player
from .view_parts import Roll

_ACCEPT_OR_REROLL = ("accept", "reroll")


def contested_roll(
    table: DragonTable,
    roller: Player,
    count: int,
    askable: Sequence[Player],
    card: str | None = None,
) -> Flow[int]:
    """D11: roll until all accept. It is for a move, or else for the recovery of `card`."""
    seat = roller.seat
    rule, aim = ("D11", "move") if card is None else ("D17", "recovery")
    while True:
        dice = yield from table.roll_dice(count, seat, rule)
        roll: Roll = {"seat": seat, "purpose": aim, "dice": dice, "card": card, "settled": False}
        table.last_roll, total = roll, sum(dice)
        if card is None:
            table.announce("D10", "rolled", seat=seat, dice=dice, total=total)
        else:
            table.announce("D17", "rolled_recovery", seat=seat, total=total, card=card)
        for player in able_to_pay(table, askable):
            about = {"roller": seat, "purpose": aim, "total": total, "card": card}
            choice = yield Ask(player.seat, "reroll", _ACCEPT_OR_REROLL, rule, None, about)
            if choice == "reroll":
                _pay(table, player, rule)
                break
        else:
            roll["settled"] = True
            return total


def able_to_pay(table: DragonTable, players: Sequence[Player]) -> Iterator[Player]:
    """D11: a reroll costs prestige. Where life may pay the rest, it is never the last life."""
    cost, life_pays = table.options.reroll_cost, table.options.reroll_with_life
    for player in players:
        if player.prestige >= cost or (life_pays and player.life > cost - player.prestige):
            yield player


def _pay(table: DragonTable, player: Player, rule: str) -> None:
    cost = table.options.reroll_cost
    prestige = min(cost, player.prestige)
    player.prestige -= prestige
    table.announce(rule, "rerolled", seat=player.seat, paid=prestige)
    change_life(table, player, prestige - cost, rule)
