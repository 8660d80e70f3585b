"""Things to cut out, laid on sheets of paper. Lengths are in millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, prod

from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Group, Path, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit
from tablebook_widgets.drawing.palette import FADED, INK, chip, pawn, seat_colour

Paper = tuple[float, float]
PAPERS: dict[str, Paper] = {"a4": (210, 297), "letter": (215.9, 279.4)}
CARD_WIDTH, CARD_HEIGHT = 63, 88
# Cards are drawn 250 × 350, and shrunk to leave a white edge that forgives a crooked cut.
_CARD_SCALE = 0.236
# The room used is the same on either paper, and so are the pages.
_ROOM = 3 * CARD_WIDTH, 3 * CARD_HEIGHT
# A home printer leaves a rim of 5 mm blank.
_RIM = 5.2
_CUT = "#9c9c9c"


@dataclass(frozen=True)
class Card:
    """`portrait` is 100 × 100, and goes beside the card's entry in the rulebook, if any."""

    id: str
    kind: str
    face: tuple[Shape, ...]
    back: tuple[Shape, ...]
    copies: int = 1
    portrait: tuple[Shape, ...] = ()


@dataclass(frozen=True)
class Piece:
    kind: str
    width: float
    height: float
    shapes: tuple[Shape, ...]
    # It begins a sheet, since it paints over whatever is there.
    starts_sheet: bool = False


def card_sheets(cards: Sequence[Card], paper: Paper) -> list[Scene]:
    """Nine cards a sheet. Each sheet is followed by its backs, mirrored for two-sided printing."""
    deck = [card for card in cards for _copy in range(card.copies)]
    inset = (CARD_WIDTH - 250 * _CARD_SCALE) / 2, (CARD_HEIGHT - 350 * _CARD_SCALE) / 2
    sheets: list[Scene] = []
    for first in range(0, len(deck), 9):
        faces: list[Shape] = [_cut_marks(paper)]
        backs: list[Shape] = []
        nine = deck[first : first + 9]
        for place, card in enumerate(nine):
            row, column = divmod(place, 3)
            x, y = column * CARD_WIDTH, row * CARD_HEIGHT
            faces.append(Rect(x, y, CARD_WIDTH, CARD_HEIGHT, None, "#d4d4d4", 0.1))
            faces.append(Group(card.face, x + inset[0], y + inset[1], _CARD_SCALE))
            backs.append(Group(card.back, 2 * CARD_WIDTH - x + inset[0], y + inset[1], _CARD_SCALE))
        sheets += _sheet(faces, paper, _("Cards")), _sheet(backs, paper, _("Card backs"))
    return sheets


def _cut_marks(paper: Paper) -> Path:
    """They run in from the rim, and stop 1 mm short of the cards if the margin has room."""
    (wide, high), marks = _ROOM, []
    side, top = (round((paper[n] - _ROOM[n]) / 2 - _RIM, 2) for n in (0, 1))
    gap = 1 if top > 4 else 0
    for x in range(0, wide + 1, CARD_WIDTH):
        marks.append(f"M{x} {-top}L{x} {-gap}M{x} {high + gap}L{x} {high + top}")
    for y in range(0, high + 1, CARD_HEIGHT):
        marks.append(f"M{-side} {y}L-1 {y}M{wide + 1} {y}L{wide + side} {y}")
    return Path("".join(marks), None, INK, 0.2)


def piece_sheets(pieces: Sequence[Piece], paper: Paper) -> list[Scene]:
    """Pieces in rows, edge to edge so that one cut serves two. A new size starts a new row."""
    pages: list[list[Shape]] = [[]]
    x = y = high = 0.0
    for piece in pieces:
        if x + piece.width > _ROOM[0] or piece.height != high:
            gap = 4 if high and (piece.height != high or piece.width > 90) else 0
            x, y, high = 0, y + high + gap, piece.height
        if pages[-1] and (piece.starts_sheet or y + piece.height > _ROOM[1]):
            pages.append([])
            x = y = 0
        outline = Rect(0, 0, piece.width, piece.height, None, _CUT, 0.2)
        pages[-1].append(Group((*piece.shapes, outline), x, y))
        x += piece.width
    return [_sheet(shapes, paper, _("Boards and pieces")) for shapes in pages]


def board_parts(board: Scene, scale: float) -> list[Piece]:
    """The board in parts, a sheet each, to cut out and join. It is turned if that saves one."""

    def parts(wide: float, high: float) -> tuple[int, int]:
        return ceil(wide / _ROOM[0] - 1e-6), ceil(high / _ROOM[1] - 1e-6)

    wide, high = board.width * scale, board.height * scale
    drawn = Group(board.shapes, scale=scale)
    if prod(parts(high, wide)) < prod(parts(wide, high)):
        drawn, wide, high = Group(board.shapes, high, 0, scale, angle=90), high, wide
    columns, rows = parts(wide, high)
    if columns * rows == 1:
        return [Piece(_("Board"), wide, high, (drawn,))]
    wide, high = wide / columns, high / rows
    # Shapes cannot be clipped, so the rest of the sheet is painted white.
    rest = Path(f"M-99 -99L400 -99 400 400-99 400ZM0 0L0 {high} {wide} {high} {wide} 0Z", "#fff")
    return [
        Piece(
            _("Parts of the board"), wide, high, (Group((drawn,), -x * wide, -y * high), rest), True
        )
        for y in range(rows)
        for x in range(columns)
    ]


def _sheet(shapes: Sequence[Shape], paper: Paper, caption: str) -> Scene:
    left, top = (paper[0] - _ROOM[0]) / 2, (paper[1] - _ROOM[1]) / 2
    return Scene(*paper, (Group(tuple(shapes), left, top),), caption=caption)


def lettering(x: float, y: float, text: str, size: float, width: float, ink: str = FADED) -> Group:
    """A line of text. It is set large and shrunk, since browsers space tiny letters badly."""
    return Group((fit(Text(0, 0, text, size * 10, ink), width * 10),), x, y, 0.1)


def counter(picture: tuple[Shape, ...], label: str, scale: float) -> Piece:
    """A token 21 mm square, with its name under its picture."""
    return Piece(
        label, 21, 21, (Group(picture, 10.5, 8.8, scale), lettering(10.5, 18, label, 2.6, 19))
    )


def chips(label: str, colour: str, outline: str, ones: int, fives: int) -> list[Piece]:
    values = ["1"] * ones + ["5"] * fives
    return [counter((chip(0, 0, value, colour, outline),), label, 0.5) for value in values]


def pawns(players: int) -> list[Piece]:
    """A pawn for each seat, to fold into a tent on two feet."""
    pieces = []
    for seat in SEATS[:players]:
        half = (pawn(0, 13, seat, 0.62), Rect(-10.5, 24, 21, 2, seat_colour(seat)))
        folds = Path("M0 8L21 8M0 34L21 34M0 60L21 60", None, "#d4d4d4", 0.2)
        sides = Group(half, 10.5, 34), Group(half, 10.5, 34, angle=180)
        pieces.append(Piece(_("Pawns"), 21, 68, (*sides, folds)))
    return pieces
