"""The exact odds of an attack, for the board and for bots. Nobody is assumed to tamper."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product

from .combat import attack_damage, hits, stab
from .grid import DIRECTIONS, turned
from .health import Blow, damage_taken
from .ranged import VEER, Lane, lane
from .state import Player, Table
from .view_parts import Odds

# The steps that roll or ask. No odds can be worked out for an attack that has one replaced.
_MELEE = frozenset(("attack_check", "fight", "exchange"))
_VOLLEY = frozenset(("attack_check", "shoot"))
_AIMED = frozenset(("veer", "dodges"))
_NEVER = Fraction(0)


@dataclass
class Plan:
    """One way to attack. `then` is the choice after the weapon's own, such as "aim north"."""

    then: str | None
    squares: list[str]
    targets: dict[str, Odds] = field(default_factory=dict)
    _rests_on = _MELEE | _VOLLEY | _AIMED

    def threaten(self, table: Table, target: Player, hit: Fraction, damage: int) -> "Plan":
        hurt = table.adjust(target, "hurt_odds", hit) if damage else _NEVER
        lands, hurts = [*hit.as_integer_ratio()], [*hurt.as_integer_ratio()]
        self.targets[target.seat] = {"hit": lands, "hurt": hurts, "damage": damage}
        return self

    def resting_on(self, steps: frozenset[str]) -> "Plan":
        self._rests_on = steps
        return self

    def follow_steps(self, table: Table, striker: Player, rule: str) -> None:
        """Make the odds those of a game with replaced steps, or else unknown."""
        for seat, odds in self.targets.items():
            if odds["damage"]:
                blow = Blow(odds["damage"], striker.seat, rule)
                odds["damage"] = table.steps[damage_taken](table, table.pawn(seat), blow)
            if not table.steps.replaced.isdisjoint(self._rests_on):
                odds["hit"] = odds["hurt"] = None
            elif not odds["damage"]:
                odds["hurt"] = [0, 1]


@cache
def dice_odds(mine: int, theirs: int) -> Fraction:
    """The chance that the best of `mine` dice is at least the best of `theirs`."""
    ways = sum((n**mine - (n - 1) ** mine) * n**theirs for n in range(1, 7))
    return Fraction(ways, 6 ** (mine + theirs))


def hit_odds(table: Table, striker: Player, target: Player) -> Fraction:
    """M13: the chance that an attack check hits."""
    mine, theirs = (table.adjust(player, "combat_dice", 1) for player in (striker, target))
    if "hits" not in table.steps.replaced:
        return dice_odds(mine, theirs)
    ways = sum(
        (a**mine - (a - 1) ** mine) * (b**theirs - (b - 1) ** theirs)
        for a, b in product(range(1, 7), repeat=2)
        if table.steps[hits](table, striker, target, a - b)
    )
    return Fraction(ways, 6 ** (mine + theirs))


def at_least(roll: int) -> Fraction:
    """The chance that a die shows this much or more."""
    return Fraction(min(max(7 - roll, 0), 6), 6)


def melee_plan(table: Table, striker: Player, target: Player, then: str | None = None) -> Plan:
    """The first blow of a melee."""
    damage = table.steps[attack_damage](table, striker, target) * (
        stab(table, striker, target) or 1
    )
    return (
        Plan(then, [target.square])
        .resting_on(_MELEE)
        .threaten(table, target, hit_odds(table, striker, target), damage)
    )


def volley_plan(
    table: Table, me: Player, direction: str, lanes: Iterable[Lane], damage: int
) -> Plan:
    """Shots that each make an attack check."""
    plan = Plan(f"aim {direction}", []).resting_on(_VOLLEY)
    for each in lanes:
        plan.squares += each.squares
        if each.target:
            plan.threaten(table, each.target, hit_odds(table, me, each.target), damage)
    return plan


@cache
def _landings(dodge_roll: int) -> dict[str, list[tuple[str, Fraction]]]:
    """M17: by aim, each way that a shot may fly, and the chance that it does and is not dodged."""
    veers, lands = list(VEER.values()), 1 - at_least(dodge_roll)
    odds = {veer: Fraction(veers.count(veer), 6) * lands for veer in veers}
    return {aim: [(turned(aim, veer), odds[veer]) for veer in odds] for aim in DIRECTIONS}


def aimed_plans(table: Table, me: Player, damage: int) -> list[Plan]:
    """M17: a shot reaches the line aimed at, or the one on either side."""
    lanes = {d: lane(table, table.grid.line(me.square, d)) for d in DIRECTIONS}
    plans = []
    for direction, landings in _landings(table.options.dodge_roll).items():
        plan = Plan(f"aim {direction}", lanes[direction].squares).resting_on(_AIMED)
        for flight, odds in landings:
            if target := lanes[flight].target:
                plan.threaten(table, target, odds, damage)
        plans.append(plan)
    return plans
