"""Distances over the board."""

from collections.abc import Container, Iterable
from functools import lru_cache

from ..rules.grid import ORTHOGONAL, Grid, grid_of

# What a step through each counts as: a tree takes an action, and a pawn may move on.
TREE, PAWN = 3, 5


def costs_to(
    grid: Grid,
    goals: dict[str, int],
    tolls: dict[str, int],
    walls: Iterable[str],
    wanted: Iterable[str] | None = None,
) -> dict[str, int]:
    """From each square, the cheapest way to a goal. A goal's own number is added as a handicap.

    The search ends once it has reached all the `wanted` squares.
    """
    found: dict[str, int] = {}
    waiting: dict[int, list[str]] = {}
    for square, handicap in goals.items():
        waiting.setdefault(handicap, []).append(square)
    neighbours, left = grid.neighbours, set(grid.squares)
    left.difference_update(walls)
    needed = left if wanted is None else left.intersection(wanted)
    while waiting and not needed.isdisjoint(left):
        cost = min(waiting)
        onward: list[str] = []
        for square in left.intersection(waiting.pop(cost)):
            left.remove(square)
            found[square] = cost
            if square in tolls:
                waiting.setdefault(cost + tolls[square], []).extend(neighbours[square])
            else:
                onward += neighbours[square]
        if onward:
            waiting.setdefault(cost + 1, []).extend(onward)
    return found


@lru_cache(maxsize=64)
def clearance(size: int, danger: frozenset[str]) -> dict[str, int]:
    """Each square's steps from the nearest dangerous one, ignoring obstacles."""
    return costs_to(grid_of(size), dict.fromkeys(danger, 0), {}, ())


def slides_to(
    grid: Grid, start: str, goals: Container[str], blocked: Container[str], most: int
) -> int:
    """On ice: the fewest slides that end on a goal, or `most` if that is not enough."""
    seen, edge = {start}, [start]
    for slides in range(most):
        if any(square in goals for square in edge):
            return slides
        ends = [_slide(grid, square, heading, blocked) for square in edge for heading in ORTHOGONAL]
        edge = [square for square in dict.fromkeys(ends) if square not in seen]
        seen.update(edge)
    return most


def _slide(grid: Grid, square: str, heading: str, blocked: Container[str]) -> str:
    while (ahead := grid.towards[square].get(heading)) and ahead not in blocked:
        square = ahead
    return square
