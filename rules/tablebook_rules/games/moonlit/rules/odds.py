"""The exact odds of an attack, for the board and for bots. Nobody is assumed to tamper."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from .combat import attack_damage, stab
from .grid import DIRECTIONS, turned
from .ranged import VEER, Lane, lane
from .state import Player, Table
from .view_parts import Odds


@dataclass
class Plan:
    """One way to attack. `then` is the choice after the weapon's own, such as "aim north"."""

    then: str | None
    squares: list[str]
    targets: dict[str, Odds] = field(default_factory=dict)

    def threaten(self, table: Table, target: Player, hit: Fraction, damage: int) -> "Plan":
        hurt = table.adjust(target, "hurt_odds", hit) if damage else Fraction(0)
        hits, hurts = [*hit.as_integer_ratio()], [*hurt.as_integer_ratio()]
        self.targets[target.seat] = {"hit": hits, "hurt": hurts, "damage": damage}
        return self


@cache
def dice_odds(mine: int, theirs: int) -> Fraction:
    """The chance that the best of `mine` dice is at least the best of `theirs`."""
    ways = sum((n**mine - (n - 1) ** mine) * n**theirs for n in range(1, 7))
    return Fraction(ways, 6 ** (mine + theirs))


def hit_odds(table: Table, striker: Player, target: Player) -> Fraction:
    """M13."""
    return dice_odds(*(table.adjust(player, "combat_dice", 1) for player in (striker, target)))


def at_least(roll: int) -> Fraction:
    return Fraction(min(max(7 - roll, 0), 6), 6)


def melee_plan(table: Table, striker: Player, target: Player, then: str | None = None) -> Plan:
    """The first blow of a melee."""
    damage = table.steps[attack_damage](table, striker, target) * (
        stab(table, striker, target) or 1
    )
    return Plan(then, [target.square]).threaten(
        table, target, hit_odds(table, striker, target), damage
    )


def volley_plan(
    table: Table, me: Player, direction: str, lanes: Iterable[Lane], damage: int
) -> Plan:
    """Shots that each make an attack check."""
    plan = Plan(f"aim {direction}", [])
    for each in lanes:
        plan.squares += each.squares
        if each.target:
            plan.threaten(table, each.target, hit_odds(table, me, each.target), damage)
    return plan


def aimed_plans(table: Table, me: Player, damage: int) -> list[Plan]:
    """M17: a shot reaches the line aimed at, or the one on either side."""
    lanes = {d: lane(table, table.grid.line(me.square, d)) for d in DIRECTIONS}
    lands = 1 - at_least(table.options.dodge_roll)
    plans = []
    for direction in DIRECTIONS:
        plan = Plan(f"aim {direction}", lanes[direction].squares[:])
        for veer in dict.fromkeys(VEER.values()):
            if target := lanes[turned(direction, veer)].target:
                flies = Fraction(list(VEER.values()).count(veer), 6)
                plan.threaten(table, target, flies * lands, damage)
        plans.append(plan)
    return plans
