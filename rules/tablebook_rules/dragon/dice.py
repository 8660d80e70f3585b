"""Rolls that anyone may pay to have rolled again (D11, D17)."""

from ..engine.questions import Ask, Flow
from .chips import change_life
from .state import Player, Roll, Table

_ACCEPT_OR_REROLL = ("accept", "reroll")


def contested_roll(
    table: Table, roller: Player, dice: int, askable: list[Player], card: str | None = None
) -> Flow[int]:
    """D11: roll until all accept. It is for a move, or else for the recovery of `card`."""
    options, seat = table.options, roller.seat
    rule, purpose = ("D11", "move") if card is None else ("D17", "recovery")
    while True:
        rolled = []
        for _ in range(dice):
            rolled.append((yield from table.roll(seat, rule)))
        roll = table.last_roll = Roll(seat, purpose, rolled, card)
        total = sum(rolled)
        about = {"roller": seat, "purpose": purpose, "total": total, "card": card}
        if card is None:
            table.announce("D10", "rolled", seat=seat, dice=rolled, total=total)
        else:
            table.announce("D17", "rolled_recovery", seat=seat, total=total, card=card)
        for player in askable:
            can_pay = player.prestige >= options.reroll_cost or (
                options.reroll_with_life and _life_can_pay(table, player)
            )
            if can_pay and (
                (yield Ask(player.seat, "reroll", _ACCEPT_OR_REROLL, rule, None, about)) == "reroll"
            ):
                _pay(table, player, rule)
                break
        else:
            roll.settled = True
            return total


def _life_can_pay(table: Table, player: Player) -> bool:
    return player.life > table.options.reroll_cost - player.prestige


def _pay(table: Table, player: Player, rule: str) -> None:
    cost = table.options.reroll_cost
    prestige = min(cost, player.prestige)
    player.prestige -= prestige
    table.announce(rule, "rerolled", seat=player.seat, paid=prestige)
    change_life(table, player, prestige - cost, rule)
