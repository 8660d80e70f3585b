"""Rolls that anyone may pay to have rolled again (D11, D17)."""

from collections.abc import Sequence

from tablebook_rules.engine.core.questions import Ask, Flow
from tablebook_rules.engine.core.steps import YES_OR_NO, step

from .chips import change_life
from .state import DragonTable, Player
from .view_parts import Roll

_ACCEPT_OR_REROLL = ("accept", "reroll")


def contested_roll(
    table: DragonTable, roller: Player, count: int, askable: Sequence[Player]
) -> Flow[int]:
    """Roll dice until all the `askable` accept, and give the total."""
    return (yield from roll_for("other", table, roller, count, askable))


def roll_for(
    aim: str,
    table: DragonTable,
    roller: Player,
    count: int,
    askable: Sequence[Player],
    card: str | None = None,
) -> Flow[int]:
    """A contested roll. Its aim is "move", "other", or the "recovery" of `card`."""
    seat, may = roller.seat, table.steps[may_reroll]
    rule = "D11" if card is None else "D17"
    while True:
        dice = yield from table.roll_dice(count, seat, rule)
        roll: Roll = {"seat": seat, "purpose": aim, "dice": dice, "card": card, "settled": False}
        table.last_roll, total = roll, sum(dice)
        if table.listener:
            _announce(table, roll, total)
        for player in askable:
            if not may(table, player):
                continue
            about = {"roller": seat, "purpose": aim, "total": total, "card": card}
            choice = yield Ask(player.seat, "reroll", _ACCEPT_OR_REROLL, rule, None, about)
            if choice == "reroll":
                table.steps[pay_for_reroll](table, player, rule)
                break
        else:
            roll["settled"] = True
            return total


def _announce(table: DragonTable, roll: Roll, total: int) -> None:
    seat, dice, card = roll["seat"], roll["dice"], roll["card"]
    if roll["purpose"] == "move":
        table.announce("D10", "rolled", seat=seat, dice=dice, total=total)
    elif card is None:
        table.announce("D11", "rolled_dice", seat=seat, dice=dice, total=total)
    else:
        table.announce("D17", "rolled_recovery", seat=seat, total=total, card=card)


@step("D11", gives=YES_OR_NO)
def may_reroll(table: DragonTable, player: Player) -> bool:
    """D11: whether a player is offered a reroll. Where life may pay, it is never the last life."""
    owed = table.options.reroll_cost - player.prestige
    return owed <= 0 or (table.options.reroll_with_life and player.life > owed)


@step("D11")
def pay_for_reroll(table: DragonTable, player: Player, rule: str) -> None:
    """D11: take the price of a reroll, and say so. `rule` is D11, or D17 for a recovery."""
    cost = table.options.reroll_cost
    prestige = min(cost, player.prestige)
    player.prestige -= prestige
    table.announce(rule, "rerolled", seat=player.seat, paid=prestige)
    change_life(table, player, prestige - cost, rule)
