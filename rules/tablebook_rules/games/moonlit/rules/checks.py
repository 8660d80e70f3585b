"""Rolls: checks, which cards may tamper with, and duels and votes (M18), which they may not."""

from dataclasses import dataclass
from typing import Any

from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.steps import WHOLE, YES_OR_NO, step

from .results import LIVING_PLAYERS
from .state import Player, Table


@dataclass(eq=False)
class Die:
    """The value that counts, and the dice that it is the highest of."""

    player: Player
    value: int
    rolled: list[int]

    def shown(self, **more: int) -> dict[str, Any]:
        return {"seat": self.player.seat, "value": self.value, "dice": self.rolled[:], **more}


@dataclass
class Check:
    rule: str
    dice: list[Die]


def throw(table: Table, player: Player, rule: str, in_combat: bool = False) -> Flow[Die]:
    rolled = []
    for _ in range(table.adjust(player, "combat_dice", 1) if in_combat else 1):
        rolled.append((yield from table.roll(player.seat, rule)))
    return Die(player, max(rolled), rolled)


def roll(table: Table, player: Player, rule: str) -> Flow[int]:
    """One die that is not a check."""
    die = yield from throw(table, player, rule)
    table.report(
        rule, "rolled", seat=player.seat, values=[die.value], why=rule, rolls=[die.shown()]
    )
    return die.value


def check(table: Table, player: Player, rule: str, dice: int = 1, why: str = "") -> Flow[int]:
    """A check by one player. With several dice, the highest counts."""
    thrown = []
    for _ in range(dice):
        thrown.append((yield from throw(table, player, rule)))
    values, rolls = [die.value for die in thrown], [die.shown() for die in thrown]
    table.report(rule, "rolled", seat=player.seat, values=values, why=why or rule, rolls=rolls)
    yield from table.fire_all("any_check", Check(rule, thrown))
    return max(die.value for die in thrown)


@step("M13", gives=WHOLE)
def attack_check(table: Table, striker: Player, target: Player) -> Flow[int]:
    """M13: roll, and give the margin: the striker's die less the target's."""
    rule = "M13"
    mine = yield from throw(table, striker, rule, in_combat=True)
    theirs = yield from throw(table, target, rule, in_combat=True)
    report_contest(table, rule, "struck", mine, theirs)
    yield from table.fire_all("any_check", Check(rule, [mine, theirs]))
    return mine.value - theirs.value


def report_contest(
    table: Table, rule: str, kind: str, one: Die, other: Die, bonuses: tuple[int, int] = (0, 0)
) -> None:
    table.report(
        rule,
        kind,
        seat=one.player.seat,
        target=other.player.seat,
        first=one.value + bonuses[0],
        second=other.value + bonuses[1],
        rolls=[one.shown(bonus=bonuses[0]), other.shown(bonus=bonuses[1])],
    )


def duel(table: Table, player: Player, rival: Player) -> Flow[bool]:
    """M18: whether the player wins."""
    return (yield from table.steps[hold_duel](table, player, rival))


def vote(table: Table, proposer: Player) -> Flow[bool]:
    """M18: whether the proposal is carried."""
    return (yield from table.steps[hold_vote](table, proposer))


@step("M18", gives=YES_OR_NO)
def hold_duel(table: Table, player: Player, rival: Player) -> Flow[bool]:
    """M18: whether the player wins. Against yourself, your second die must be the higher."""
    while True:
        first = yield from throw(table, player, "M18")
        second = yield from throw(table, rival, "M18")
        report_contest(table, "M18", "duelled", first, second)
        if rival is player or first.value != second.value:
            won = second.value > first.value if rival is player else first.value > second.value
            table.report("M18", "duel_decided", seat=player.seat, won=won)
            return won


@step("M18", gives=LIVING_PLAYERS)
def voters(table: Table, proposer: Player) -> list[Player]:
    """M18: who takes a side in a vote, in order."""
    return table.living_from(proposer.seat)


@step("M18", gives=YES_OR_NO)
def hold_vote(table: Table, proposer: Player) -> Flow[bool]:
    """M18: the voters take sides, then roll. The proposer's side carries a tie."""
    sides: dict[str, bool] = {}
    for player in table.steps[voters](table, proposer):
        sides[player.seat] = yield from table.confirm(player, "vote", "M18", proposer=proposer.seat)
        table.announce("M18", "sided", seat=player.seat, aye=sides[player.seat])
    sums, rolls = {True: 0, False: 0}, []
    for seat, side in sides.items():
        die = yield from throw(table, table.players[seat], "M18")
        sums[side] += die.value
        rolls.append(die.shown())
    is_tie = sums[True] == sums[False]
    carried = sides.get(proposer.seat, True) if is_tie else sums[True] > sums[False]
    table.report("M18", "voted", ayes=sums[True], noes=sums[False], carried=carried, rolls=rolls)
    return carried
