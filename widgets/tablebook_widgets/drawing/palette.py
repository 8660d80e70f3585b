"""Colours and pieces that every game shares. Round pieces are placed by their centre."""

from .lettering import SMALLEST, fit, wrap
from .shapes import Circle, Group, Path, Rect, Shape, Text

INK = "#2b2118"
FADED = "#6b5a43"
PAPER = "#fffaf0"
PARCHMENT = "#f1e4c6"
BRASS = "#c9a45c"
GOLD = "#ffd84d"
RED = "#bb2f2f"
BLUE = "#2660ad"
SHADOW = "#00000047"

CARD_WIDTH, CARD_HEIGHT = 62, 86

# After Okabe and Ito's palette, which stays distinct under the common colour blindnesses.
# Yellow comes last, since it is close to the gold of a lit choice.
_SEAT_COLOURS = {
    "A": ("#c9500a", PAPER),
    "B": ("#56b4e9", INK),
    "C": ("#00855f", PAPER),
    "D": ("#cc79a7", INK),
    "E": ("#f4f1ea", INK),
    "F": ("#2d55b0", PAPER),
    "G": ("#3b3542", PAPER),
    "H": ("#f0e442", INK),
}
_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}
HEART = "M0 12C-19 0-13-13-5-11Q-2-10 0-7Q2-10 5-11C13-13 19 0 0 12Z"
SHIELD = "M0-12Q5-9 11-9L11 1Q10 9 0 13Q-10 9-11 1L-11-9Q-5-9 0-12Z"
_BACK = (
    Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, "#6e2230", "#1d1210", 1.2, 6),
    Rect(4.5, 4.5, CARD_WIDTH - 9, CARD_HEIGHT - 9, None, BRASS, 1.2, 3),
    Path("M31 12L52 43 31 74 10 43Z", "#00000038", BRASS, 1.2),
    Path("M31 27Q33 41 43 43Q33 45 31 59Q29 45 19 43Q29 41 31 27Z", BRASS),
)


def seat_colour(seat: str) -> str:
    return _SEAT_COLOURS.get(seat, (BRASS, INK))[0]


def seat_ink(seat: str) -> str:
    """A colour for writing on the seat's own."""
    return _SEAT_COLOURS.get(seat, (BRASS, INK))[1]


def token(x: float, y: float, seat: str, radius: float = 10) -> Group:
    """A seat's letter on a disc of its colour."""
    disc = Circle(0, 0, radius, seat_colour(seat), INK, 1)
    return Group((disc, Text(0, 0, seat, round(radius * 1.25), seat_ink(seat), bold=True)), x, y)


def pawn(x: float, y: float, seat: str, scale: float = 1, lit: bool = False) -> Group:
    """A lettered pawn, 20 wide and 28 high."""
    body = "M-3-5C-8-9-5-14 0-14C5-14 8-9 3-5Q8-2 9.5 11Q0 15-9.5 11Q-8-2-3-5Z"
    halo = (Path(body, None, INK, 9), Path(body, None, GOLD, 7), pointer(0, -21, 0.8))
    shapes = (
        *(halo if lit else (Path(body, None, PAPER, 3.4),)),
        Path(body, seat_colour(seat), INK, 1.1),
        Circle(-1.6, -10.6, 1.3, "#ffffff99"),
        Text(0, 5, seat, 12, seat_ink(seat), bold=True),
    )
    return Group(shapes, x, y, scale)


def die(x: float, y: float, value: int, size: float = 32, angle: float = 0) -> Group:
    pips: list[Shape] = [Circle(8 * i, 8 * j, 3.1, INK) for i, j in _PIPS.get(value, ())]
    shapes = (
        Rect(-15, -13, 32, 32, SHADOW, radius=7),
        Rect(-16, -16, 32, 32, PAPER, "#b5a888", 1, 7),
        *(pips or [Text(0, 0, str(value), 18, INK, bold=True)]),
    )
    return Group(shapes, x, y, size / 32, angle=angle)


def chip(x: float, y: float, text: str, colour: str, outline: str = "", scale: float = 1) -> Group:
    """A number on a chip about 24 across: round, or cut to an outline such as HEART or SHIELD."""
    body = Path(outline, colour, PAPER, 1.2) if outline else Circle(0, 0, 12, colour, PAPER, 1.2)
    return Group((body, fit(Text(0, -0.5, text, 14, PAPER, bold=True), 19)), x, y, scale)


def pointer(x: float, y: float, scale: float = 1) -> Group:
    """The arrowhead that marks a legal choice, so that colour is not the only cue."""
    return Group((Path("M-6-5L6-5 0 4Z", GOLD, INK, 1.2),), x, y, scale)


def lit_outline(
    x: float, y: float, width: float, height: float, radius: float = 6, showing: float = 0
) -> Group:
    """The frame and arrowhead on something to click, of which `showing` width is uncovered."""
    shapes = (
        Rect(0, 0, width, height, None, INK, 5, radius),
        Rect(0, 0, width, height, None, GOLD, 3, radius),
        pointer((showing or width) / 2, -1),
    )
    return Group(shapes, x, y)


def button(
    x: float,
    y: float,
    width: float,
    height: float,
    label: str,
    lit: bool = True,
    smallest: float = SMALLEST,
) -> Group:
    """A raised gold button for a choice or, unlit, a flat one for browsing."""
    if not lit:
        text = fit(Text(width / 2, height / 2, label, 12, INK, bold=True), width - 4)
        return Group((Rect(0, 0, width, height, PARCHMENT, FADED, 1, 6), text), x, y)
    middle = height / 2 - 1
    words = Text(width / 2 + 6, middle, label, 13, INK, bold=True)
    shapes: tuple[Shape, ...] = (
        Rect(0, 0, width, height, "#a97a1c", INK, 1.2, 8),
        Rect(0.6, 0.6, width - 1.2, height - 4, GOLD, radius=7.4),
        Rect(4, 3, width - 8, height / 2 - 4, "#ffffff47", radius=5),
        Path(f"M9 {middle - 4:g}L15 {middle:g} 9 {middle + 4:g}Z", INK),
        *wrap(words, width - 26, 2 if height >= 34 else 1, smallest),
    )
    return Group(shapes, x, y)


def card_back(x: float, y: float, scale: float = 1) -> Group:
    """A face-down card, placed by its top left corner."""
    return Group(_BACK, x, y, scale)
