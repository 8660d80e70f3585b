"""Where each space of a map goes on the page."""

from dataclasses import dataclass
from itertools import combinations
from math import ceil, dist, sqrt
from typing import Literal

from tablebook_rules.engine.text.pictures import carried_picture
from tablebook_widgets.drawing import Image

from .map_parts import MapPart
from .untangle import untangled

# The border, which on a grid holds the letters and numbers.
RIM = 20
_ROOT_3 = sqrt(3)


@dataclass(frozen=True)
class Cell:
    """A space's middle, and the box that a click on it falls in."""

    x: float
    y: float
    width: float
    height: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x - self.width / 2, self.y - self.height / 2, self.width, self.height


@dataclass(frozen=True)
class Layout:
    form: Literal["square", "hex", "tile", "disc"]
    width: float
    height: float
    cells: dict[str, Cell]
    image: Image | None = None


def laid_out(board: MapPart, width: float, tall: bool, is_wordy: bool) -> Layout:
    """No wider than `width`. A track whose spaces have words on them gets larger ones."""
    height = 520 if tall else 430
    if board.shape in ("squares", "hexes"):
        return _tiled(board, width, height)
    if board.at or board.shape == "places":
        return _scattered(board, width, height, tall)
    most = (4 if is_wordy else 5) if tall else (8 if is_wordy else 10)
    return (_ring if board.shape == "ring" else _track)(board.spaces, width, most, tall)


def _tiled(board: MapPart, width: float, height: float) -> Layout:
    xs, ys = zip(*board.at.values(), strict=True)
    across, down = max(xs) - min(xs), max(ys) - min(ys)
    is_hex = board.shape == "hexes"
    # In widths of a column. A hexagon's `y` counts half hexagons.
    rise, cell_height, overhang = (1 / _ROOT_3, 2 / _ROOT_3, 1 / 3) if is_hex else (1, 1, 0)
    wide, high = across + 1 + overhang, down * rise + cell_height
    rim = 12 if is_hex else RIM
    height = max(height, 34 * high)
    size = min((width - 2 * rim) / wide, (height - 2 * rim) / high, 84)
    left, top = rim + size * (1 + overhang) / 2, rim + size * cell_height / 2
    cells = {
        space: Cell(
            left + (x - min(xs)) * size, top + (y - min(ys)) * size * rise, size, size * cell_height
        )
        for space, (x, y) in board.at.items()
    }
    picture = carried_picture(board.picture)
    image = Image(rim, rim, wide * size, high * size, picture) if picture else None
    form: Literal["hex", "square"] = "hex" if is_hex else "square"
    return Layout(form, wide * size + 2 * rim, high * size + 2 * rim, cells, image)


def _tiles(places: dict[str, tuple[float, float]], width: float, columns: int, gap: int) -> Layout:
    """Tiles by column and row, with `gap` between the rows."""
    step = min((width - 20) / columns, 112)
    high = min(step - 2, 68)
    cells = {
        space: Cell(10 + step * (x + 0.5), 14 + high / 2 + y * (high + gap), step - 10, high)
        for space, (x, y) in places.items()
    }
    foot = max(cell.y for cell in cells.values()) + high / 2 + 14
    return Layout("tile", step * columns + 20, foot, cells)


def _track(spaces: list[str], width: float, most: int, tall: bool) -> Layout:
    """To and fro, as an ox ploughs."""
    most = max(most, min(ceil(sqrt(len(spaces) * (0.5 if tall else 2))), 7 if tall else 16))
    columns = ceil(len(spaces) / ceil(len(spaces) / most))
    places: dict[str, tuple[float, float]] = {}
    for place, space in enumerate(spaces):
        row, column = divmod(place, columns)
        places[space] = columns - 1 - column if row % 2 else column, row
    return _tiles(places, width, columns, 18)


def _ring(spaces: list[str], width: float, most: int, tall: bool) -> Layout:
    """Clockwise round the edge, from the top left."""
    count = len(spaces)
    if count < 4:
        return _tiles(dict(zip(spaces, [(0, 0), (1, 0), (0.5, 1)], strict=False)), width, 2, 18)
    both = ceil(count / 2) + 2
    most = most + (count > 30) * (1 if tall else 4)
    columns = max(min(round(both * (0.5 if tall else 0.62)), most, both - 2), 2)
    sides = range(1, both - columns - 1)
    # With an odd number of spaces, the bottom row has one fewer.
    below = count - columns - 2 * len(sides)
    points = [
        *((x, 0) for x in range(columns)),
        *((columns - 1, y) for y in sides),
        *(((columns - 1) * (1 - n / max(below - 1, 1)), len(sides) + 1) for n in range(below)),
        *((0, y) for y in reversed(sides)),
    ]
    return _tiles(dict(zip(spaces, points, strict=True)), width, columns, 12)


def _scattered(board: MapPart, width: float, height: float, tall: bool) -> Layout:
    image = None
    if board.at and (picture := carried_picture(board.picture)):
        across = min(width - 12, (height + 40) * picture.aspect)
        image = Image(6, 6, across, across / picture.aspect, picture, 6)
        width, height = image.width + 12, image.height + 12
        points = [
            (6 + x * image.width / 100, 6 + y * image.height / 100)
            for x, y in map(board.at.__getitem__, board.spaces)
        ]
    else:
        points, height = _spread(board, width, tall)
    nearest = min((dist(*pair) for pair in combinations(points, 2)), default=200)
    size = min(max(nearest * (0.6 if board.shape == "places" else 0.86), 22), 60)
    # A place at the very edge of a picture is nudged onto it.
    edge = size / 2 + 4
    cells = {
        space: Cell(min(max(x, edge), width - edge), min(max(y, edge), height - edge), size, size)
        for space, (x, y) in zip(board.spaces, points, strict=True)
    }
    return Layout("disc", width, height, cells, image)


def _spread(board: MapPart, width: float, tall: bool) -> tuple[list[tuple[float, float]], float]:
    """The places' points, stretched to fill the width, and the height that they need."""
    if board.at:
        points = [board.at[space] for space in board.spaces]
    else:
        index = {space: place for place, space in enumerate(board.spaces)}
        points = untangled(len(board.spaces), tuple((index[a], index[b]) for a, b in board.links))
        points = [(y, x) for x, y in points] if tall else points
    xs, ys = zip(*points, strict=True)
    across, down = max(xs) - min(xs), max(ys) - min(ys)
    side = 46 if tall else 70
    room = width - 2 * side
    most = max(240, sqrt(len(points)) * (130 if tall else 84))
    high = min(most, room * down / across) if across else most * bool(down)
    wide = min(room, 1.7 * high * across / down) if down else room * bool(across)
    left = (width - wide) / 2
    return [
        (left + wide * (x - min(xs)) / (across or 1), 46 + high * (y - min(ys)) / (down or 1))
        for x, y in points
    ], high + 104
