"""Rolls that anyone may pay to have rolled again (D11, D17)."""

from collections.abc import Sequence

from tablebook_rules.engine.core.questions import Ask, Flow

from .chips import change_life
from .state import DragonTable, Player
from .view_parts import Roll

_ACCEPT_OR_REROLL = ("accept", "reroll")


def contested_roll(
    table: DragonTable,
    roller: Player,
    dice: int,
    askable: Sequence[Player],
    card: str | None = None,
) -> Flow[int]:
    """D11: roll until all accept. It is for a move, or else for the recovery of `card`."""
    seat = roller.seat
    rule, purpose = ("D11", "move") if card is None else ("D17", "recovery")
    while True:
        rolled = yield from table.roll_dice(dice, seat, rule)
        roll = Roll(seat=seat, purpose=purpose, dice=rolled, card=card, settled=False)
        table.last_roll, total = roll, sum(rolled)
        if card is None:
            table.announce("D10", "rolled", seat=seat, dice=rolled, total=total)
        else:
            table.announce("D17", "rolled_recovery", seat=seat, total=total, card=card)
        about = {"roller": seat, "purpose": purpose, "total": total, "card": card}
        for player in askable:
            if can_pay(table, player):
                choice = yield Ask(player.seat, "reroll", _ACCEPT_OR_REROLL, rule, None, about)
                if choice == "reroll":
                    _pay(table, player, rule)
                    break
        else:
            roll["settled"] = True
            return total


def can_pay(table: DragonTable, player: Player) -> bool:
    """D11: a reroll costs prestige. Where life may pay the rest, it is never the last life."""
    owed = table.options.reroll_cost - player.prestige
    return owed <= 0 or (table.options.reroll_with_life and player.life > owed)


def _pay(table: DragonTable, player: Player, rule: str) -> None:
    cost = table.options.reroll_cost
    prestige = min(cost, player.prestige)
    player.prestige -= prestige
    table.announce(rule, "rerolled", seat=player.seat, paid=prestige)
    change_life(table, player, prestige - cost, rule)
