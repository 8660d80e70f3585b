"""How pieces look, and how several share a space."""

from collections.abc import Sequence
from math import ceil, cos, pi, sin

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Words
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import text_width
from tablebook_widgets.drawing.palette import GOLD, INK, PAPER, SHADOW, pawn, seat_colour, seat_ink

from .contents import titled
from .map_parts import PiecePart

# The radius of the smallest piece that can carry a letter.
LEAST = 8.5
# Corners, and a turn in halves of a side. So that colour is not the only sign of an owner.
_OUTLINES = {"B": (4, 1), "C": (6, 0), "D": (5, 0), "E": (8, 1), "F": (5, 1), "G": (6, 1)}


def polygon(x: float, y: float, radius: float, corners: int, turn: float = 0) -> str:
    angles = (pi * (2 * n + turn) / corners for n in range(corners))
    return (
        "M" + " ".join(f"{x + radius * sin(a):.1f} {y - radius * cos(a):.1f}" for a in angles) + "Z"
    )


class Tokens:
    """Where the seats' pieces are all of one kind, each bears its seat's letter, not its kind's."""

    def __init__(self, pieces: Sequence[PiecePart], words: Words) -> None:
        self._words = words
        owned = {piece.kind for piece in pieces if piece.owner and piece.kind != "pawn"}
        self._by_seat = len(owned) < 2 and not any(piece.face_down for piece in pieces)
        self.marks: dict[str, str] = {}
        for kind in sorted({p.kind for p in pieces if p.kind and not self._is_lettered(p)}):
            name = titled(words.name(kind))
            tries = [name[:2]] if name[:2].isdigit() else []
            tries += [
                name[:1],
                *(name[0] + c if name.isascii() else c for c in name[1:] if c != " "),
            ]
            self.marks[kind] = next((t for t in tries if t not in self.marks.values()), name[:2])

    def _is_lettered(self, piece: PiecePart) -> bool:
        return bool(piece.owner) and (
            self._by_seat or (piece.kind == "pawn" and not piece.face_down)
        )

    def told(self, piece: PiecePart) -> str:
        kind = self._words.name(piece.kind) if piece.kind else _("face-down piece")
        if piece.kind and piece.face_down:
            kind = _("{kind} (face down)").format(kind=kind)
        return _("{seat}'s {stat}").format(seat=piece.owner, stat=kind) if piece.owner else kind

    def draw(self, piece: PiecePart, x: float, y: float, radius: float, is_lit: bool) -> Group:
        owner, is_lettered = piece.owner or "", self._is_lettered(piece)
        if is_lettered and piece.kind == "pawn" and radius >= 13:
            return pawn(x, y, owner, radius / 13.5, is_lit)
        shapes = [
            Group((_body(piece, radius, SHADOW, None, 0),), 0.6, 2),
            *([_body(piece, radius, None, INK, 9), _body(piece, radius, None, GOLD, 6.5)] * is_lit),
            _body(piece, radius, seat_colour(owner), INK, 1.2),
        ]
        ink = seat_ink(owner)
        if piece.face_down:
            shapes.append(_body(piece, radius * 0.76, "#241c17", None, 0))
            ink = PAPER
        elif radius >= 12:
            shapes.append(_body(piece, radius * 0.8, None, "#ffffff66", 1))
        mark = owner if is_lettered else self.marks.get(piece.kind or "", "?")
        size = max(12, min(radius * 1.05, radius * 1.3 / text_width(mark or " ", 1, True)))
        if radius >= LEAST - 1:
            shapes.append(Text(0, 0, mark, round(size), ink, bold=True))
        return Group(tuple(shapes), x, y)


def _body(piece: PiecePart, r: float, fill: str | None, stroke: str | None, line: float) -> Shape:
    if piece.owner is None:
        return Path(polygon(0, 0, r * 1.18, 4), fill, stroke, line)
    if piece.owner not in _OUTLINES:
        return Circle(0, 0, r, fill, stroke, line)
    if piece.owner == "B":
        return Rect(-0.92 * r, -0.92 * r, 1.84 * r, 1.84 * r, fill, stroke, line, r * 0.4)
    return Path(polygon(0, 0, r * 1.1, *_OUTLINES[piece.owner]), fill, stroke, line)


def badge(x: float, y: float, text: str) -> Group:
    width = max(15, text_width(text, 12, True) + 4 * len(text))
    plate = Rect(-width / 2, -7.5, width, 15, PAPER, INK, 1, 7.5)
    return Group((plate, Text(0, 0, text, 12, INK, bold=True)), x, y)


def slots(count: int, width: float, height: float) -> tuple[float, list[tuple[float, float]]]:
    """The radius at which so many fit a box, and their middles about its own."""
    columns = max(range(count, 0, -1), key=lambda n: min(width / n, height / ceil(count / n)))
    rows = ceil(count / columns)
    step = min(width / columns, height / rows, 50)
    points = []
    for place in range(count):
        row, column = divmod(place, columns)
        in_row = min(columns, count - row * columns)
        points.append((step * (column - (in_row - 1) / 2), step * (row - (rows - 1) / 2)))
    return step * (0.43 if count == 1 else 0.47), points
