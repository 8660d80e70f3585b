"""Attacks from afar (M15, M17)."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablebook_rules.engine.core.questions import Flow, subject
from tablebook_rules.engine.core.steps import WHOLE, YES_OR_NO, step

from .checks import check
from .grid import DIRECTIONS, turned
from .state import OBSTACLES, Player, Table

# M17: how far each number on the die turns a shot, in eighths of a circle.
VEER = {1: -1, 2: -1, 3: 0, 4: 0, 5: 1, 6: 1}


@dataclass
class Lane:
    """The squares that a shot crosses, and the pawn on the last of them, if it meets one."""

    squares: list[str]
    target: Player | None = None


@step("M15", "M9", gives=YES_OR_NO)
def blocks_shot(table: Table, square: str) -> bool:
    """M15: whether a shot stops short of this square. It always stops at a pawn."""
    return table.tokens.get(square) in OBSTACLES


def lane(table: Table, squares: Sequence[str]) -> Lane:
    """M15: obstacles and living pawns block."""
    crossed, blocks = Lane([]), table.steps[blocks_shot]
    for square in squares:
        if blocks(table, square):
            break
        crossed.squares.append(square)
        crossed.target = table.pawn_at(square)
        if crossed.target:
            break
    return crossed


def aim(table: Table, player: Player, rule: str, among: Sequence[str] = DIRECTIONS) -> Flow[str]:
    """The direction in which a player chooses to shoot."""
    choice = yield table.ask(player, "aim", [f"aim {d}" for d in among], rule, weapon=rule)
    table.report(rule, "aimed", seat=player.seat, weapon=rule, direction=subject(choice))
    return subject(choice)


def aimed_shot(table: Table, player: Player, rule: str) -> Flow[tuple[Player | None, str, bool]]:
    """M17: whom the shot meets, the way that it flew, and whether they dodged."""
    wanted = yield from aim(table, player, rule)
    eighths = yield from table.steps[veer](table, player)
    direction = turned(wanted, eighths)
    target = lane(table, table.grid.line(player.square, direction)).target
    table.report(
        "M17", "flew", veer=eighths, direction=direction, target=target.seat if target else None
    )
    if target is None:
        return None, direction, False
    return target, direction, (yield from table.steps[dodges](table, target, player))


@step("M17", gives=WHOLE)
def veer(table: Table, player: Player) -> Flow[int]:
    """M17: how a shot turns: -1 is 45° to the left, 0 is true, and 1 is to the right."""
    return VEER[(yield from check(table, player, "M17", why="aim"))]


@step("M17", gives=YES_OR_NO)
def dodges(table: Table, target: Player, striker: Player) -> Flow[bool]:
    """M17: whether the target dodges an aimed shot."""
    return (yield from check(table, target, "M17", why="dodge")) >= table.options.dodge_roll
