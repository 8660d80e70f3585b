"""Distances over the board."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache, lru_cache

from ..rules.grid import ORTHOGONAL, Grid, grid_of
from ..rules.state import OBSTACLES

# What a step through each counts as: a tree takes an action, and a pawn may move on.
TREE, PAWN = 3, 5


@cache
def _bits(size: int) -> tuple[dict[str, int], dict[int, str], int]:
    """A set of squares is the bits of one number. A spare bit after each column ends the board.

    This gives each square's bit, the squares by the length of their bits, and the whole board.
    """
    bits = {square: 1 << x * (size + 1) + y for square, (x, y) in grid_of(size).places.items()}
    return bits, {bit.bit_length(): square for square, bit in bits.items()}, sum(bits.values())


def costs_to(
    grid: Grid,
    goals: dict[str, int],
    wanted: Iterable[str],
    tokens: Mapping[str, str] = {},
    flood: Iterable[str] = (),
    pawns: Iterable[str] = (),
) -> Iterator[tuple[str, int]]:
    """Each wanted square and its cheapest way to a goal, whose own number is a handicap.

    The cheapest come first, and the search goes only as far as it is read.
    """
    (bits, names, board), column = _bits(grid.size), grid.size + 1
    walls = wood = crowd = 0
    for square, token in tokens.items():
        if token == "tree":
            wood |= bits[square]
        elif token in OBSTACLES:
            walls |= bits[square]
    for square in flood:
        walls |= bits[square]
    for square in pawns:
        crowd |= bits[square]
    # By cost: the goals that join the search then, and the trees and pawns that let it by.
    starts: defaultdict[int, int] = defaultdict(int)
    held_up: defaultdict[int, int] = defaultdict(int)
    for square, handicap in goals.items():
        starts[handicap] |= bits[square]
    left, rough, onward = board ^ walls, wood | crowd, 0
    needed = left & sum(map(bits.__getitem__, set(wanted)))
    cost = min(starts, default=0)
    while needed and (onward or starts or held_up):
        if cost in starts:
            onward |= starts.pop(cost)
        edge = onward & left
        left ^= edge
        if reached := edge & needed:
            needed ^= reached
            while reached:
                square = names[reached.bit_length()]
                yield square, cost
                reached ^= bits[square]
        if slow := edge & rough:
            edge ^= slow
            if crowded := slow & crowd:
                held_up[cost + PAWN - 1] |= crowded
            held_up[cost + TREE - 1] |= slow ^ crowded
        if cost in held_up:
            edge |= held_up.pop(cost)
        onward = edge << 1 | edge >> 1 | edge << column | edge >> column
        cost += 1


@lru_cache(maxsize=2048)
def within(size: int, centre: str, steps: int) -> dict[str, int]:
    """The squares within so many steps, ignoring obstacles, and how far each is."""
    return grid_of(size).walk(centre, steps, ())


@lru_cache(maxsize=64)
def clearance(size: int, danger: frozenset[str]) -> dict[str, int]:
    """Each square's steps from the nearest dangerous one, ignoring obstacles."""
    grid = grid_of(size)
    return dict(costs_to(grid, dict.fromkeys(danger, 0), grid.places))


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


def nearest(grid: Grid, start: str, squares: Iterable[str], otherwise: int) -> int:
    """The steps to the nearest of the squares, ignoring obstacles."""
    (x, y), places = grid.places[start], map(grid.places.__getitem__, squares)
    gaps = [abs(x - to_x) + abs(y - to_y) for to_x, to_y in places]
    return min(gaps) if gaps else otherwise
