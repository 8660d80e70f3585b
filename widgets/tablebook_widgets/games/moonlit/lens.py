"""Which part of a large map a phone shows, and the controls that move it."""

from collections.abc import Iterable
from functools import partial
from math import dist

from tablebook_rules.engine.text.language import _
from tablebook_rules.games.moonlit.rules.grid import COMPASS, grid_of
from tablebook_widgets.drawing import Group, Path, Rect, Text
from tablebook_widgets.drawing.palette import PAPER
from tablebook_widgets.drawing.shapes import Lens

from .forest import Forest, Window
from .pawns import angle_of, letter
from .sketch import DUSK, MIST, MOON, MoonlitSketch, line

# A map of up to _ROOMY squares is good to tap whole. A closer view has _CLOSE, and moves by _STEP.
_ROOMY, _CLOSE, _STEP = 10, 9, 3
_WHOLE = "all"
_KEY, _HEIGHT, _GAP = 42, 34, 4
_CHEVRON = (Path("M-6 3L0-3 6 3", None, MOON, 2.2),)
_BEYOND = (Path("M-5-7L0-13 5-7Z", PAPER, DUSK, 1),)


def window_on(sketch: MoonlitSketch, wanted: Iterable[str]) -> Window:
    """Unless the viewer has moved it, the closest view of their pawn and the wanted squares."""
    grid, asked_for = grid_of(sketch.state["size"]), sketch.focus.get("map", "")
    if grid.size <= _ROOMY or asked_for == _WHOLE:
        return Window(0, 0, grid.size)
    home = _home(sketch)
    squares = [asked_for] if asked_for in grid.places else [home, *wanted]
    if not (places := [grid.places[square] for square in squares if square in grid.places]):
        return Window(0, 0, grid.size)
    columns, rows = zip(*places, strict=True)
    count = max(_CLOSE, max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)

    def first(along: tuple[int, ...]) -> int:
        centred = min(max(along[0] - count // 2, max(along) - count + 1), min(along))
        return min(max(centred, 0), grid.size - count)

    return Window(first(columns), first(rows), count)


def _home(sketch: MoonlitSketch) -> str:
    """The square of the pawn that the viewer is playing, or else of the one to watch."""
    seats = [sketch.asked if sketch.choices else None, sketch.viewer, sketch.state["turn"]]
    living = (seat for seat in seats if seat in sketch.seats and sketch.seats[seat]["alive"])
    return sketch.square_of(next(living, sketch.shown))


def lens_on(forest: Forest, zoom: float) -> Lens | None:
    """For a map that is drawn enlarged by `zoom`."""
    sketch, size, (west, south, count) = forest.sketch, forest.grid.size, forest.window
    if size <= _ROOMY:
        return None

    def about(column: int, row: int) -> str:
        wanted = west + column, south + count - 1 - row
        nearest = min(forest.grid.places, key=lambda at: dist(forest.grid.places[at], wanted))
        return sketch.refocus(map=nearest)

    whole = sketch.refocus(map=_WHOLE) if count < size else None
    return Lens(forest.x * zoom, forest.y * zoom, forest.side * zoom, count, whole, about)


def draw_beyond(forest: Forest) -> None:
    """Each pawn that is out of view, as its letter on the edge that is nearest to it."""
    # A letter on a pawn in view would be taken for that pawn's.
    taken = [forest.centre(square) for square in forest.standing]
    for square, seat in forest.everyone.items():
        if forest.shows(square):
            continue
        far_x, far_y = forest.centre(square)
        x = min(max(far_x, forest.x + 5), forest.x + forest.side - 6)
        y = min(max(far_y, forest.y + 5), forest.y + forest.side - 6)
        way = (far_x > x) - (far_x < x), (far_y < y) - (far_y > y)
        x, y = _clear_of(taken, forest, x, y, is_across=bool(way[1]))
        taken.append((x, y))
        direction = next(name for name, step in COMPASS.items() if step == way)
        forest.sketch.add(Group(_BEYOND, x, y, angle=angle_of(direction)), letter(x, y, seat))


def _clear_of(
    taken: list[tuple[float, float]], forest: Forest, x: float, y: float, is_across: bool
) -> tuple[float, float]:
    """The nearest place along the same edge that is not crowded."""
    start, reach = forest.x if is_across else forest.y, forest.cell * 0.6
    places = [
        (at, y) if is_across else (x, at)
        for at in range(int(start) + 5, int(start + forest.side) - 5, 3)
    ]
    places.sort(key=partial(dist, (x, y)))
    return next((p for p in places if all(dist(p, other) > reach for other in taken)), (x, y))


def draw_lens(forest: Forest, x: float, y: float, width: float) -> float:
    """Returns the height that it took. A small map needs no controls."""
    sketch, size, (column, row, count) = forest.sketch, forest.grid.size, forest.window
    if size <= _ROOMY:
        return 0
    squares = {place: square for square, place in forest.grid.places.items()}
    room = width - 4 * (_KEY + _GAP) if count < size else width
    label, focus = _("Whole map"), _WHOLE
    if count == size:
        label, focus = _("Closer view"), _home(sketch) or squares[size // 2, size // 2]
    sketch.add(Rect(x, y, room, _HEIGHT, DUSK, MIST, 1, 8))
    sketch.add(line(Text(x + room / 2, y + _HEIGHT / 2, label, 12, MOON, bold=True), room - 8))
    sketch.browse(x, y, room, _HEIGHT, sketch.refocus(map=focus))
    for place, direction in enumerate(("west", "north", "south", "east") if count < size else ()):
        (east, north), left = COMPASS[direction], x + room + _GAP + place * (_KEY + _GAP)
        has_more = 0 <= column + east <= size - count and 0 <= row + north <= size - count
        sketch.add(Rect(left, y, _KEY, _HEIGHT, DUSK if has_more else None, MIST, 1, 8))
        middle = left + _KEY / 2, y + _HEIGHT / 2
        sketch.add(Group(_CHEVRON, *middle, 1, 1 if has_more else 0.25, angle_of(direction)))
        if has_more:
            onward = column + count // 2 + _STEP * east, row + count // 2 + _STEP * north
            sketch.browse(left, y, _KEY, _HEIGHT, sketch.refocus(map=squares[onward]))
    return _HEIGHT
