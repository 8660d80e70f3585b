"""Maps: spaces, and which of them lie next to each other."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

from ..text.colours import colour_code
from ..text.errors import TablebookError, unknown
from ..text.language import N_, _
from ..text.pictures import picture_in

_MOST_SPACES, _MOST_PLACES, _LETTERS = 700, 100, "abcdefghijklmnopqrstuvwxyz"

Point: TypeAlias = tuple[float, float]
File: TypeAlias = str | os.PathLike[str] | None
BySpace: TypeAlias = Mapping[str, object] | None


class Map:
    """What every kind of map can tell. A map never changes, so all games share it."""

    spaces: tuple[str, ...]

    def _lay(self, shape: str, links: Mapping[str, Sequence[str]]) -> None:
        self.spaces = tuple(links)
        self._links = {space: tuple(near) for space, near in links.items()}
        self._printed: dict[str, Any] = {"shape": shape, "spaces": list(links), "links": []}

    def _dress(
        self, at: Mapping[str, Point] | None, picture: File, labels: BySpace, colours: BySpace
    ) -> None:
        self._printed |= {
            "at": {space: _point(space, point) for space, point in self._each("at", at)},
            "picture": _picture(picture) if picture else None,
            "labels": {space: str(label) for space, label in self._each("labels", labels)},
            "colours": {space: colour_code(name) for space, name in self._each("colours", colours)},
        }

    def _check_placed(self) -> None:
        at, has_picture = self._printed["at"], self._printed["picture"] is not None
        if (at or has_picture) and (missing := [s for s in self.spaces if s not in at]):
            text = _("Say where {space!r} lies, as in at={example}.")
            raise TablebookError(text.format(space=missing[0], example={missing[0]: (40, 25)}))
        seen: dict[Point, str] = {}
        for space, (x, y) in at.items():
            if has_picture and not (0 <= x <= 100 and 0 <= y <= 100):
                text = _("{space!r} is off the picture. Give per cent across and down, 0 to 100.")
                raise TablebookError(text.format(space=space))
            if (other := seen.setdefault((x, y), space)) != space:
                text = _("{one!r} and {other!r} lie at the same point.")
                raise TablebookError(text.format(one=other, other=space))

    def _each(self, name: str, given: BySpace) -> list[tuple[str, Any]]:
        if given is not None and not isinstance(given, Mapping):
            text = _("A map's {name} must be a dict by space, such as {example}.")
            raise TablebookError(text.format(name=name, example={self.spaces[0]: "…"}))
        return [(checked_space(self, str(space)), value) for space, value in (given or {}).items()]

    def neighbours(self, space: str | None, avoid: Iterable[str | None] = ()) -> list[str]:
        """The spaces one step away."""
        return self.within(space, 1, avoid)

    def within(self, space: str | None, steps: int, avoid: Iterable[str | None] = ()) -> list[str]:
        """The other spaces that so many steps or fewer can reach, nearest first."""
        return list(self._walk(space, _steps(steps), avoid))[1:]

    def route(
        self, start: str | None, end: str | None, avoid: Iterable[str | None] = ()
    ) -> list[str] | None:
        """Each step of a shortest way, without `start`. None if there is no way."""
        space = checked_space(self, end)
        came_from = self._walk(start, len(self.spaces), avoid, space)
        if space not in came_from:
            return None
        steps = []
        while space != start:
            steps.append(space)
            space = came_from[space]
        return steps[::-1]

    def distance(
        self, start: str | None, end: str | None, avoid: Iterable[str | None] = ()
    ) -> int | None:
        """The fewest steps from one space to another. None if there is no way."""
        route = self.route(start, end, avoid)
        return None if route is None else len(route)

    def _walk(
        self, start: str | None, steps: int, avoid: Iterable[str | None], end: str | None = None
    ) -> dict[str, str]:
        """Each space reached, with the one before it."""
        start = checked_space(self, start)
        named = [avoid] if isinstance(avoid, str) else avoid
        closed = {checked_space(self, space) for space in named if space is not None}
        came_from, edge = {start: start}, [start]
        while steps > 0 and edge and end not in came_from:
            steps, last, edge = steps - 1, edge, []
            for space in last:
                for near in self._links[space]:
                    if near not in came_from and near not in closed:
                        came_from[near] = space
                        edge.append(near)
        return came_from

    def __contains__(self, space: object) -> bool:
        return isinstance(space, str) and space in self._links

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.spaces[0]} … {self.spaces[-1]}>"


class _Tiles(Map):
    """Spaces side by side, each a fixed step from the next."""

    def _tile(
        self,
        shape: str,
        cells: dict[str, Point],
        ways: Sequence[Point],
        without: Iterable[str],
    ) -> None:
        self._lay(shape, dict.fromkeys(cells, ()))
        gone = {
            checked_space(self, s) for s in ([without] if isinstance(without, str) else without)
        }
        self._cells = {space: cell for space, cell in cells.items() if space not in gone}
        self._named, self._ways = {cell: space for space, cell in self._cells.items()}, ways
        _count("spaces", len(self._cells), _MOST_SPACES)
        self._lay(shape, {s: [line[0] for line in self.lines(s)] for s in self._cells})

    def lines(self, space: str | None) -> list[list[str]]:
        """The straight lines that lead away from a space, clockwise from the one going up."""
        lines = []
        for across, down in self._ways:
            (x, y), line = self._cells[checked_space(self, space)], []
            while (x := x + across, y := y + down) in self._named:
                line.append(self._named[x, y])
            lines.append(line)
        return [line for line in lines if line]


class Grid(_Tiles):
    """Squares, named as in chess: a1 is at the bottom left."""

    def __init__(
        self,
        columns: int,
        rows: int,
        *,
        diagonal: bool = False,
        without: Iterable[str] = (),
        picture: File = None,
        labels: BySpace = None,
        colours: BySpace = None,
    ) -> None:
        cells: dict[str, Point] = {
            f"{_LETTERS[x]}{y + 1}": (x, -y)
            for x in range(_count("columns", columns, len(_LETTERS)))
            for y in range(_count("rows", rows, len(_LETTERS)))
        }
        ways = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
        self._tile("squares", cells, ways if diagonal else ways[::2], without)
        self._dress(self._cells, picture, labels, colours)


class Hexes(_Tiles):
    """Hexagons in lettered columns, numbered upwards: a block of them, or rings about a middle."""

    def __init__(
        self,
        columns: int | None = None,
        rows: int | None = None,
        *,
        radius: int | None = None,
        without: Iterable[str] = (),
        picture: File = None,
        labels: BySpace = None,
        colours: BySpace = None,
    ) -> None:
        # For each column: how many half hexagons up it starts, and its length.
        if radius is not None and columns is None and rows is None:
            reach = _count("radius", radius, 12)
            stacks = [(abs(x), 2 * reach + 1 - abs(x)) for x in range(-reach, reach + 1)]
        elif radius is None and columns is not None and rows is not None:
            length = _count("rows", rows, len(_LETTERS))
            stacks = [(x % 2, length) for x in range(_count("columns", columns, len(_LETTERS)))]
        else:
            raise TablebookError(_("Write Hexes(columns, rows), or Hexes(radius=2)."))
        cells: dict[str, Point] = {
            f"{_LETTERS[x]}{y + 1}": (x, -foot - 2 * y)
            for x, (foot, length) in enumerate(stacks)
            for y in range(length)
        }
        self._tile("hexes", cells, ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)), without)
        self._dress(self._cells, picture, labels, colours)


class Track(Map):
    """Spaces in a row, named "1", "2" and so on, or by a list of names."""

    _shape = "track"

    def __init__(
        self,
        spaces: int | Iterable[str],
        *,
        at: Mapping[str, Point] | None = None,
        picture: File = None,
        labels: BySpace = None,
        colours: BySpace = None,
    ) -> None:
        if isinstance(spaces, Iterable) and not isinstance(spaces, str):
            self.spaces = _names(spaces)
        else:
            self.spaces = tuple(map(str, range(1, _count("spaces", spaces, _MOST_SPACES) + 1)))
        _count("spaces", len(self.spaces), _MOST_SPACES)
        links = {
            space: [*{self._nth(n + way): 0 for way in (1, -1) if self._nth(n + way) != space}]
            for n, space in enumerate(self.spaces)
        }
        self._lay(self._shape, links)
        self._dress(at, picture, labels, colours)
        self._check_placed()

    def _nth(self, place: int) -> str:
        return self.spaces[min(max(place, 0), len(self.spaces) - 1)]

    def ahead(self, space: str | None, steps: int) -> str:
        """The space so many steps on, or back if negative. A track stops at its ends."""
        return self._nth(self.spaces.index(checked_space(self, space)) + _steps(steps))


class Ring(Track):
    """A track whose last space leads to its first."""

    _shape = "ring"

    def _nth(self, place: int) -> str:
        return self.spaces[place % len(self.spaces)]


class Places(Map):
    """Named places, each with those that it is linked to. A link goes both ways."""

    def __init__(
        self,
        links: Mapping[str, Iterable[str]],
        *,
        at: Mapping[str, Point] | None = None,
        picture: File = None,
        labels: BySpace = None,
        colours: BySpace = None,
    ) -> None:
        if not isinstance(links, Mapping) or not all(
            isinstance(near, Iterable) and not isinstance(near, str) for near in links.values()
        ):
            text = _("Give each place a list of its links: Places({example}).")
            raise TablebookError(text.format(example={"inn": ["well", "mill"]}))
        pairs = [(place, other) for place, near in links.items() for other in near]
        names = _names(dict.fromkeys([*links, *(other for _place, other in pairs)]))
        _count("places", len(names), _MOST_PLACES)
        linked: dict[str, list[str]] = {name: [] for name in names}
        drawn = []
        for place, other in pairs:
            if other != place and other not in linked[place]:
                linked[place].append(other)
                linked[other].append(place)
                drawn.append([place, other])
        self._lay("places", linked)
        self._printed["links"] = drawn
        self._dress(at, picture, labels, colours)
        self._check_placed()


def map_of(holder: object) -> Map | None:
    """The map of a table or a game's rules, which may use the name for something of their own."""
    found = getattr(holder, "map", None)
    return found if isinstance(found, Map) else None


def printed(board: Map) -> dict[str, Any]:
    """The part of a view: all that it takes to draw the map."""
    return board._printed


def checked_space(board: Map, space: object) -> str:
    if isinstance(space, str) and space in board._links:
        return space
    if space is None:
        raise TablebookError(_("None is not a space. Is the piece off the map?"))
    if not isinstance(space, str):
        text = _("A space goes by its name, such as {name!r}, not by {given!r:.40}.")
        name = str(space) if str(space) in board._links else board.spaces[0]
        raise TablebookError(text.format(name=name, given=space))
    raise TablebookError(unknown(N_("space"), space, board.spaces))


def _count(name: str, number: object, most: int) -> int:
    if type(number) is not int or not 1 <= number <= most:
        text = _("A map's {name} must be a whole number from 1 to {most}, not {given!r:.40}.")
        raise TablebookError(text.format(name=name, most=most, given=number))
    return number


def _steps(steps: int) -> int:
    if not hasattr(steps, "__index__"):
        raise TablebookError(
            _("Steps must be a whole number, not {given!r:.40}.").format(given=steps)
        )
    return steps


def _names(given: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in given:
        if not isinstance(name, str) or not name or name != " ".join(name.split()):
            text = _("A space's name must be text with no spare blanks, not {given!r:.40}.")
            raise TablebookError(text.format(given=name))
        # Choices are read without regard to case.
        if name.lower() in names:
            text = _("Two spaces are named {name!r}. To show the same word on both, use labels=.")
            raise TablebookError(text.format(name=name))
        names[name.lower()] = name
    return tuple(names.values())


def _point(space: str, point: Any) -> list[float]:
    is_pair = isinstance(point, tuple | list) and len(point) == 2
    if not is_pair or not all(isinstance(n, Real) and isfinite(n) for n in point):
        text = _("Say where {space!r} lies, as in at={example}.")
        raise TablebookError(text.format(space=space, example={space: (40, 25)}))
    return [float(n) for n in point]


def _picture(name: str | os.PathLike[str]) -> str:
    """Looks beside the file that makes the map, and then in the working folder."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals is globals():
        frame = frame.f_back
    beside = Path(frame.f_code.co_filename).parent / name
    try:
        return picture_in(os.fspath(beside if os.path.isfile(beside) else name))  # noqa: PTH113
    except ValueError as error:
        text = _("The map's picture {name!r} {cause}")
        raise TablebookError(text.format(name=os.fspath(name), cause=error)) from None
