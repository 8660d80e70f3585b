"""A map as it is printed: its frame, roads, spaces and lettering."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from math import atan2, degrees, hypot, sqrt

from tablebook_rules.engine.text.phrases import Words
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import fit, text_width, wrap
from tablebook_widgets.drawing.palette import BRASS, FADED, INK, PAPER, PARCHMENT, SHADOW

from .contents import titled
from .layout import RIM, Cell, Layout
from .map_parts import MapPart
from .tokens import polygon

_BOARD, _ROAD, _LINE = "#dfcb9f", "#8a6a3f", "#a48b5c"
_TINTS = "#fbf3df", "#ecdcb6", "#f4e8cb"
_SIZE = 12


class Ground:
    def __init__(self, board: MapPart, layout: Layout, words: Words) -> None:
        self._board, self._layout, self._words = board, layout, words
        # The words on spaces that had to be cut short, by space.
        self.cut: dict[str, str] = {}

    def outline(
        self, cell: Cell, fill: str | None, stroke: str | None, line: float, inset: float = 0
    ) -> Shape:
        x, y, width, height = cell.box
        if self._layout.form == "hex":
            return Path(polygon(cell.x, cell.y, height / sqrt(3) - inset, 6, 1), fill, stroke, line)
        if self._layout.form == "disc":
            return Circle(cell.x, cell.y, width / 2 - inset, fill, stroke, line)
        radius = 8 if self._layout.form == "tile" else inset
        return Rect(
            x + inset, y + inset, width - 2 * inset, height - 2 * inset, fill, stroke, line, radius
        )

    def shapes(self) -> Iterator[Shape]:
        layout = self._layout
        yield Rect(1, 3, layout.width, layout.height, SHADOW, radius=10)
        yield Rect(0, 0, layout.width, layout.height, _BOARD, INK, 1, 10)
        yield Rect(3.5, 3.5, layout.width - 7, layout.height - 7, None, BRASS, 1, 7)
        if layout.image:
            yield layout.image
        roads = self._roads()
        # A designer's picture of a track has its own road.
        if roads and not (layout.image and self._board.shape != "places"):
            d = "".join(_road(a, b) for a, b in roads)
            thick = 22 if layout.form == "tile" else 7
            yield Path(d, None, _ROAD, thick)
            if layout.form == "disc":
                yield Path(d, None, PARCHMENT, thick - 4)
        for space, cell in layout.cells.items():
            yield from self._space(space, cell)
        if self._board.shape in ("track", "ring"):
            yield from (_arrow(a, b) for a, b in roads)
        if layout.form == "square":
            yield from self._coordinates()

    def _roads(self) -> list[tuple[Cell, Cell]]:
        spaces, cells = self._board.spaces, self._layout.cells
        pairs = {"track": pairwise(spaces), "ring": pairwise([*spaces, spaces[0]])}
        links = pairs.get(self._board.shape, self._board.links)
        return [(cells[a], cells[b]) for a, b in links if a != b]

    def _space(self, space: str, cell: Cell) -> Iterator[Shape]:
        form, colour = self._layout.form, self._board.colours.get(space)
        if self._layout.image:
            fill = colour + "aa" if colour else "#fffaf08c" if form == "disc" else None
            yield self.outline(cell, fill, INK + ("" if form == "disc" else "80"), 1.2)
        elif form in ("square", "hex"):
            x, y = map(int, self._board.at[space])
            tint = _TINTS[y % 3 if form == "hex" else (x + y + 1) % 2]
            yield self.outline(cell, colour or tint, _LINE, 1.2 if form == "hex" else 0.8)
        else:
            yield Group((self.outline(cell, SHADOW, None, 0),), 0.5, 2)
            yield self.outline(cell, colour or _TINTS[0], _ROAD, 1.5)
            if form == "disc":
                yield self.outline(cell, None, "#8a6a3f55", 1, 4)

    def _coordinates(self) -> Iterator[Text]:
        cells, foot = self._layout.cells, self._layout.height - RIM / 2 - 1.5
        every = 1 if next(iter(cells.values())).width >= 14 else 2
        for letter, x in list({s[:1]: cell.x for s, cell in cells.items()}.items())[::every]:
            yield Text(x, foot, letter, _SIZE, INK, bold=True)
        for number, y in list({s[1:]: cell.y for s, cell in cells.items()}.items())[::every]:
            yield Text(RIM / 2 + 1.5, y, number, _SIZE, INK, bold=True)

    def _heading(self, space: str, cell: Cell) -> str:
        """The name, where it is written inside the space."""
        form = self._layout.form
        if form == "tile":
            return titled(self._words.name(space))
        return space if form == "hex" and cell.width >= 26 else ""

    def room(self, space: str, count: int) -> Cell:
        """The part of a space where so many pieces stand: clear of its words, if they can be."""
        cell, form = self._layout.cells[space], self._layout.form
        if form == "disc":
            side = cell.width * (0.9 if count == 1 else 0.84 if count < 5 else 1)
            return Cell(cell.x, cell.y, side, side)
        top = 18 if self._heading(space, cell) else 2
        foot = 15 if space in self._board.labels else 2
        for over, under in (top, foot), (top, 2):
            high = cell.height - over - under
            if high >= 28 and (cell.width - 4) // 20 * (high // 20) >= count:
                return Cell(cell.x, cell.y + (over - under) / 2, cell.width - 4, high)
        return Cell(cell.x, cell.y, cell.width - 2, cell.height - (8 if form == "hex" else 2))

    def lettering(self, space: str, count: int) -> Iterator[Shape]:
        """The words of a space on which so many pieces stand."""
        cell, label = self._layout.cells[space], self._board.labels.get(space, "")
        label = label and self._words.name(label)
        is_dark = _is_dark(self._board.colours.get(space))
        ink = PAPER if is_dark else INK
        if self._layout.form == "disc":
            yield from self._signpost(space, cell, label, count, ink)
            return
        _x, top, width, height = cell.box
        room, heading = self.room(space, count), self._heading(space, cell)
        is_hex, lines = self._layout.form == "hex", []
        if heading and not (count and room.box[1] < top + 14):
            faint = (
                FADED
                if is_hex and not (space in self._board.colours or self._layout.image)
                else ink
            )
            name = Text(cell.x, top + 12, heading, _SIZE, faint, bold=not is_hex)
            lines = [name] if count or label or is_hex else self._centred(name, cell, heading)
            lines = [fit(line, width - 2, _SIZE) for line in lines]
            self._note_cut(space, lines, heading)
        if label:
            text = Text(cell.x, top + height - 10, label, _SIZE, ink, bold=True, serif=True)
            if count:
                has_room = room.box[1] + room.height < top + height - 14
                written = [fit(text, width * (0.8 if is_hex else 1) - 3, _SIZE)] * has_room
            else:
                drop = 12 * bool(heading)
                below = Cell(
                    cell.x, cell.y + drop / 2, width * (1.12 if is_hex else 1), height - drop
                )
                written = self._centred(text, below, label)
            self._note_cut(space, written, label)
            lines += written
        for line in lines:
            if self._layout.image and not is_dark and line.bold:
                yield _plate(line, None)
            yield line

    def _centred(self, text: Text, cell: Cell, words: str) -> list[Text]:
        is_short = text_width(words, 18, True) < min(cell.width - 10, 40) and cell.height > 26
        large = Text(
            cell.x, cell.y, words, 18 if is_short else _SIZE, text.fill, bold=True, serif=True
        )
        return wrap(large, cell.width - 4, max(1, min(3, int(cell.height // 15))), _SIZE)

    def _note_cut(self, space: str, lines: Collection[Text], whole: str) -> None:
        if not lines or any(line.text.endswith("…") for line in lines):
            self.cut[space] = whole

    def _signpost(
        self, space: str, cell: Cell, label: str, count: int, ink: str
    ) -> Iterator[Shape]:
        name, layout = titled(self._words.name(space)), self._layout
        if self._board.shape != "places" and text_width(name, _SIZE, True) < cell.width - 4:
            if not count:
                yield Text(cell.x, cell.y, name, _SIZE, ink, bold=True)
            name = ""
        elif label and not count and text_width(label, _SIZE, True) < cell.width - 8:
            yield Text(cell.x, cell.y, label, _SIZE, ink, bold=True, serif=True)
            label = ""
        if words := " · ".join(filter(None, (name, label))):
            line = fit(Text(0, 0, words, 13, INK, bold=True, serif=True), cell.width * 2.1, _SIZE)
            self._note_cut(space, [line], words)
            half = text_width(line.text, line.size, True) / 2 + 8
            x = min(max(cell.x, half), layout.width - half)
            y = min(cell.y + cell.height / 2 + 8, layout.height - 12)
            yield Group((_plate(line, _ROAD), line), x, y)


def _plate(line: Text, stroke: str | None) -> Rect:
    width = text_width(line.text, line.size, line.bold) + (10 if stroke else 5)
    fill, high = (PAPER, 18) if stroke else ("#fffaf0cc", 14)
    return Rect(line.x - width / 2, line.y - high / 2, width, high, fill, stroke, 1, 5)


def _road(start: Cell, end: Cell) -> str:
    """From rim to rim, since a picture shows through the spaces."""
    across, down = end.x - start.x, end.y - start.y
    share = min(start.height / 2 / (hypot(across, down) or 1), 0.5)
    x, y = across * share, down * share
    return f"M{start.x + x:.1f} {start.y + y:.1f}L{end.x - x:.1f} {end.y - y:.1f}"


def _arrow(start: Cell, end: Cell) -> Group:
    head = Path("M-1.5-4L2 0-1.5 4", None, PARCHMENT, 1.8)
    back = Path(head.d, None, _ROAD, 4)
    angle = degrees(atan2(end.y - start.y, end.x - start.x))
    return Group((back, head), (start.x + end.x) / 2, (start.y + end.y) / 2, angle=angle)


def _is_dark(colour: str | None) -> bool:
    red, green, blue = bytes.fromhex((colour or PAPER)[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue < 120
