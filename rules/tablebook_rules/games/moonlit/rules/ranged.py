"""Attacks from afar (M15, M17)."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablebook_rules.engine.core.questions import Flow, subject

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


def lane(table: Table, squares: Sequence[str]) -> Lane:
    """M15: obstacles and living pawns block."""
    crossed = Lane([])
    for square in squares:
        if table.tokens.get(square) in OBSTACLES:
            break
        crossed.squares.append(square)
        crossed.target = table.pawn_at(square)
        if crossed.target:
            break
    return crossed


def aim(table: Table, player: Player, rule: str, among: Sequence[str] = DIRECTIONS) -> Flow[str]:
    choice = yield table.ask(player, "aim", [f"aim {d}" for d in among], rule, weapon=rule)
    table.report(rule, "aimed", seat=player.seat, weapon=rule, direction=subject(choice))
    return subject(choice)


def aimed_shot(table: Table, player: Player, rule: str) -> Flow[tuple[Player | None, str, bool]]:
    """M17: whom the shot meets, the way that it flew, and whether they dodged."""
    wanted = yield from aim(table, player, rule)
    veer = VEER[(yield from check(table, player, "M17", why="aim"))]
    direction = turned(wanted, veer)
    target = lane(table, table.grid.line(player.square, direction)).target
    table.report(
        "M17", "flew", veer=veer, direction=direction, target=target.seat if target else None
    )
    if target is None:
        return None, direction, False
    dodge = yield from check(table, target, "M17", why="dodge")
    return target, direction, dodge >= table.options.dodge_roll
