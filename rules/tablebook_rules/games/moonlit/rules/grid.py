"""The squares of the board (M1): "a1" is bottom left, and north is up."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache

from tablebook_rules.engine.text.language import _

# Clockwise.
COMPASS = {
    "north": (0, 1),
    "northeast": (1, 1),
    "east": (1, 0),
    "southeast": (1, -1),
    "south": (0, -1),
    "southwest": (-1, -1),
    "west": (-1, 0),
    "northwest": (-1, 1),
}
DIRECTIONS = tuple(COMPASS)
ORTHOGONAL = DIRECTIONS[::2]


def turned(direction: str, eighths: int) -> str:
    """The direction after turning clockwise by so many eighths of a circle."""
    return DIRECTIONS[(DIRECTIONS.index(direction) + eighths) % 8]


BEHIND = {direction: turned(direction, 4) for direction in ORTHOGONAL}


@dataclass(frozen=True)
class Grid:
    size: int
    places: dict[str, tuple[int, int]]
    # From each square, the next one in each direction that stays on the board.
    towards: dict[str, dict[str, str]]
    neighbours: dict[str, tuple[str, ...]]
    # From each square, all the squares in each direction.
    lines: dict[str, dict[str, tuple[str, ...]]]

    def no_square(self, square: object) -> str:
        text = _("There is no square “{square!s:.40}”: the board runs from a1 to {last}.")
        return text.format(square=square, last=list(self.places)[-1])

    def distance(self, one: str, other: str) -> int:
        """Orthogonal steps, ignoring obstacles."""
        (x, y), (other_x, other_y) = self.places[one], self.places[other]
        return abs(x - other_x) + abs(y - other_y)

    def in_line(self, one: str, other: str) -> bool:
        """Whether they share a row, a column or a diagonal."""
        (x, y), (other_x, other_y) = self.places[one], self.places[other]
        return x == other_x or y == other_y or abs(x - other_x) == abs(y - other_y)

    def radius(self, centre: str, steps: int) -> list[str]:
        """M18: all squares within so many steps, ignoring obstacles."""
        return [square for square in self.places if self.distance(centre, square) <= steps]

    def line(self, start: str, direction: str) -> list[str]:
        """The squares from beside `start` to the edge."""
        return list(self.lines[start].get(direction, ()))

    def walk(self, start: str, steps: int, blocked: Container[str]) -> dict[str, int]:
        """M18: each square with a path of up to so many steps, and the length of its shortest."""
        found, edge, neighbours = {start: 0}, [start], self.neighbours
        for step in range(1, steps + 1):
            reached = []
            for square in edge:
                for beside in neighbours[square]:
                    if beside not in found and beside not in blocked:
                        found[beside] = step
                        reached.append(beside)
            if not reached:
                break
            edge = reached
        return found

    def from_edges(self, square: str) -> dict[str, int]:
        """How many rows lie between the square and each edge."""
        (x, y), last = self.places[square], self.size - 1
        return {"north": last - y, "east": last - x, "south": y, "west": x}


@cache
def grid_of(size: int) -> Grid:
    names = {(x, y): f"{chr(ord('a') + x)}{y + 1}" for x in range(size) for y in range(size)}
    towards = {
        name: {
            d: names[x + dx, y + dy] for d, (dx, dy) in COMPASS.items() if (x + dx, y + dy) in names
        }
        for (x, y), name in names.items()
    }
    neighbours = {
        name: tuple(beside[d] for d in ORTHOGONAL if d in beside)
        for name, beside in towards.items()
    }
    lines = {name: {d: _line(towards, name, d) for d in DIRECTIONS} for name in towards}
    places = {name: place for place, name in names.items()}
    return Grid(size, places, towards, neighbours, lines)


def _line(towards: dict[str, dict[str, str]], square: str, direction: str) -> tuple[str, ...]:
    squares = []
    while square := towards[square].get(direction, ""):
        squares.append(square)
    return tuple(squares)
