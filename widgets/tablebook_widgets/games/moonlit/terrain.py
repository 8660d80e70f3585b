"""What lies on a square. Each piece is centred on a square 40 across, and has few shapes."""

from functools import cache
from math import hypot
from random import Random

from tablebook_widgets.drawing import Circle, Path, Rect, Shape, Text
from tablebook_widgets.drawing.palette import GOLD, INK, PAPER

UNIT = 40
Piece = tuple[Shape, ...]

_DARK = "#0a1a24"
_SHADE = Path("M-16 14Q-3 7 13 13Q2 21-16 14Z", "#04101a66")


def _fir(dark: str, light: str) -> Piece:
    return (
        _SHADE,
        Rect(-2, 10, 4, 7, "#5a3b2b"),
        Path("M0-19L8-7 5-7 12 2 8 2 15 12-15 12-8 2-12 2-5-7-8-7Z", dark, _DARK, 1),
        Path("M0-18L7-7.5 1-9ZM3-6L11 1.5 1-1ZM6 3L14 11.5 1 8Z", light),
    )


_OAK = (
    _SHADE,
    Path("M-2 5L-4 17 4 17 2 5Z", "#5a3b2b"),
    Path("M-9 9C-19 8-18-4-11-6C-12-20 10-21 11-7C19-4 18 9 8 9Q0 12-9 9Z", "#236b55", _DARK, 1),
    Path("M-3-15Q9-16 9-5Q4-12-3-15ZM9-4Q17-1 13 6Q13 0 9-4ZM-8-2Q-1-6 3 1Q-2-2-8-2Z", "#86d6a4"),
)
_STONE = (
    _SHADE,
    Path("M-15 12L-13-2-5-11 7-10 14 0 15 12 1 15Z", "#737b98", _DARK, 1),
    Path("M-5-10.5L7-9.5 13.5 0 4 3-6-2Z", "#bcc3dc"),
    Path("M4 3L13.5 0 14.5 11.5 2 14Z", "#939bb8"),
)
_CHEST = (
    _SHADE,
    Path("M-12 13L-12-3Q-12-10-5-10L5-10Q12-10 12-3L12 13Z", "#96522a", _DARK, 1),
    Path("M-11 0L11 0M-7-9L-7 12M7-9L7 12", None, "#f0c35a", 1.8),
    Rect(-2.5, -2, 5, 7, "#fff0b0", INK, 0.8),
)
_WISP = (
    Circle(0, 1, 16, "#b98cff2e"),
    Circle(0, 1, 11, "#6f43bd", "#d9c2ff", 1.2),
    Path("M11-17Q12-11 17-10Q12-9 11-3Q10-9 5-10Q10-11 11-17Z", "#fff3c4"),
    Text(0, 1.5, "?", 15, PAPER, bold=True, serif=True),
)
_TOKENS: dict[str, tuple[Piece, ...]] = {
    "tree": (_fir("#1f7354", "#8fe0b0"), _OAK, _fir("#1a6560", "#8adbd0")),
    "stone": (_STONE,),
    "chest": (_CHEST,),
    "encounter": (_WISP,),
}
_UNKNOWN = (Circle(0, 0, 11, "#737b98", PAPER, 1.2),)

_FLOOD_COLOURS = {"lava": "#ff8a3c", "water": "#7cc8ff", "chasm": "#e0c9a0"}
_FLOODS: dict[str, tuple[str, Piece]] = {
    "lava": (
        "#c93812",
        (
            Path("M-19-4Q-12-14-3-6Q3 0 12-6Q21-6 17 4Q9 5 5 13Q-2 22-6 10Q-9 2-19-4Z", "#ee6a1a"),
            Path("M-12-5Q-7-6-3 0Q1 3 10-1M-1 2L-1 10", None, "#ffcf5a", 2),
            Path("M2-16L12-17 16-12 6-10ZM-17 9L-12 6-9 15-15 17Z", "#7a1c10"),
        ),
    ),
    "water": (
        "#1c5fae",
        (Path("M-16-7Q-11-2-6-8Q-1-2 4-7M-4 9Q1 14 6 8Q11 14 16 9", None, "#a5dcff", 1.6),),
    ),
    "chasm": ("#07060d", (Path("M-15-13L-5-5-8 3 3 9 6 16M-5-5L8-8 15-2", None, "#4b3b52", 1.4),)),
}

GRAVE = (
    _SHADE,
    Path("M-10 14L-10-5Q-10-15 0-15Q10-15 10-5L10 14Z", "#c5c8d6", _DARK, 1),
    Path("M0-12L0-4M-3-9L3-9", None, "#555b73", 1.6),
)
PLATE = Circle(0, 1, 19, _DARK, PAPER, 1.8)
LIT = (Rect(-18, -18, 36, 36, "#ffe9a033", "#ffd84db0", 1.2, 5),)
STEP = (Circle(0, 0, 3.6, GOLD, INK, 1),)
REACH = (
    Rect(-19, -19, 38, 38, "#ff5a6a3d"),
    Path("M-18 0L0-18M-18 18L18-18M0 18L18 0", None, "#ff9aa466", 1.2),
)


def token_piece(token: str, column: int, row: int) -> Piece:
    kinds = _TOKENS.get(token, (_UNKNOWN,))
    return kinds[(column * 5 + row * 7 + column * row) % len(kinds)]


@cache
def flood_piece(stuff: str) -> Piece:
    colour, marks = _FLOODS.get(stuff, ("#3a2a55", ()))
    return (Rect(-20.2, -20.2, 40.4, 40.4, colour), *marks)


@cache
def warning_piece(stuff: str) -> Piece:
    """A square that the flood takes next."""
    colour = _FLOOD_COLOURS.get(stuff, _FLOOD_COLOURS["lava"])
    return (
        Rect(-19, -19, 38, 38, f"{colour}4d", colour, 1),
        Path("M-12-18L-6-7-18-7Z", colour, INK, 0.8),
        Path("M-12-14.5L-12-11.5M-12-9L-12-8.9", None, INK, 1.5),
    )


@cache
def dagger_piece(colour: str) -> Piece:
    """Points north, at the back of the pawn there."""
    return (
        Path("M0-17L3.5-11 3 0-3 0-3.5-11Z", "#e6ecf7", _DARK, 1),
        Path("M-6 0L6 0 6 3 2 3 2 9-2 9-2 3-6 3Z", colour, PAPER, 0.8),
    )


@cache
def clearing(size: int, west: int = 0, north: int = 0, count: int = 0) -> Piece:
    """The forest floor from its top left corner, brightest under the moon.

    With a `count`, only so many squares each way, after those left out to the west and north.
    """
    rng = Random(size)
    shapes: list[Shape] = []
    tufts, flowers = "", []
    for column in range(size):
        for row in range(size):
            glow = max(0, 1 - hypot(column / size - 0.58, row / size - 0.36) * 1.45)
            light = glow + 0.13 * ((column + row) % 2) + rng.uniform(0, 0.04)
            colour = "".join(
                f"{round(a + b * light):02x}" for a, b in ((22, 38), (44, 54), (62, 50))
            )
            left, top = (column - west) * UNIT, (row - north) * UNIT
            x, y, luck = left + rng.randint(7, 33), top + rng.choice((9, 33, 36)), rng.random()
            if min(left, top) < 0 or max(left, top) >= (count or size) * UNIT:
                continue
            shapes.append(Rect(left, top, UNIT, UNIT, f"#{colour}"))
            if luck < 0.24:
                tufts += f"M{x - 3} {y - 4}L{x - 1} {y}M{x + 2} {y - 6}L{x + 1} {y}"
            elif luck < 0.31:
                flowers += [Circle(x, y - 2, 3.5, "#c8f5e61f"), Circle(x, y - 2, 1.1, "#d8fff0b0")]
    return (*shapes, Path(tufts, None, "#8fd0bb4d", 1.2), *flowers)
