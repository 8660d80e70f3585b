"""Distances over the board."""

from collections.abc import Collection, Container, Set
from functools import cache, lru_cache

from ..rules.grid import ORTHOGONAL, Grid, grid_of

# What a step through each counts as: a tree takes an action, and a pawn may move on.
TREE, PAWN = 3, 5


@cache
def _bits(size: int) -> tuple[dict[str, int], dict[int, str]]:
    """A set of squares is the bits of one number. A spare bit after each column ends the board."""
    bits = {square: 1 << x * (size + 1) + y for square, (x, y) in grid_of(size).places.items()}
    return bits, {bit: square for square, bit in bits.items()}


def costs_to(
    grid: Grid,
    goals: dict[str, int],
    wanted: Collection[str],
    walls: Set[str] = frozenset(),
    trees: Set[str] = frozenset(),
    pawns: Set[str] = frozenset(),
) -> dict[str, int]:
    """From each wanted square, the cheapest way to a goal, whose own number is a handicap."""
    (bits, names), column = _bits(grid.size), grid.size + 1
    bit_of = bits.__getitem__
    waiting: dict[int, int] = {}
    for square, handicap in goals.items():
        waiting[handicap] = waiting.get(handicap, 0) | bits[square]
    left = _board(grid.size) & ~sum(map(bit_of, walls))
    needed, crowd = left & sum(map(bit_of, set(wanted))), sum(map(bit_of, pawns))
    wood = sum(map(bit_of, trees)) & ~crowd
    tolls, found = ((1, ~(wood | crowd)), (TREE, wood), (PAWN, crowd)), {}
    while waiting and needed & left:
        cost = min(waiting)
        reached = waiting.pop(cost) & left
        left ^= reached
        for toll, ground in tolls:
            if edge := reached & ground:
                onward = edge << 1 | edge >> 1 | edge << column | edge >> column
                waiting[cost + toll] = waiting.get(cost + toll, 0) | onward
        reached &= needed
        while reached:
            found[names[bit := reached & -reached]] = cost
            reached ^= bit
    return found


@cache
def _board(size: int) -> int:
    return sum(_bits(size)[1])


@lru_cache(maxsize=64)
def clearance(size: int, danger: frozenset[str]) -> dict[str, int]:
    """Each square's steps from the nearest dangerous one, ignoring obstacles."""
    grid = grid_of(size)
    return costs_to(grid, dict.fromkeys(danger, 0), grid.places)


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
