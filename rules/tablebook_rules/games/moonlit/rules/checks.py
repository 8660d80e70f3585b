"""Rolls: checks, which cards may tamper with, and duels and votes (M18), which they may not."""

from dataclasses import dataclass
from typing import Any

from tablebook_rules.engine.core.questions import Flow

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


def attack_check(table: Table, striker: Player, target: Player, rule: str) -> Flow[int]:
    """M13: the striker's die less the target's."""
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
    """M18: whether the player wins. Against yourself, your second die must be the higher."""
    while True:
        first = yield from throw(table, player, "M18")
        second = yield from throw(table, rival, "M18")
        report_contest(table, "M18", "duelled", first, second)
        if rival is player or first.value != second.value:
            won = second.value > first.value if rival is player else first.value > second.value
            table.report("M18", "duel_decided", seat=player.seat, won=won)
            return won


def vote(table: Table, proposer: Player) -> Flow[bool]:
    """M18: all the living take sides, then roll. The proposer's side carries a tie."""
    sides: dict[str, bool] = {}
    for player in table.living_from(proposer.seat):
        sides[player.seat] = yield from table.confirm(player, "vote", "M18", proposer=proposer.seat)
        table.announce("M18", "sided", seat=player.seat, aye=sides[player.seat])
    sums, rolls = {True: 0, False: 0}, []
    for seat, side in sides.items():
        die = yield from throw(table, table.players[seat], "M18")
        sums[side] += die.value
        rolls.append(die.shown())
    carried = sides[proposer.seat] if sums[True] == sums[False] else sums[True] > sums[False]
    table.report("M18", "voted", ayes=sums[True], noes=sums[False], carried=carried, rolls=rolls)
    return carried
