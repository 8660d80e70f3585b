"""The colours and small motifs that the pictures share."""

from typing import NamedTuple, TypeAlias

from tablebook_widgets.drawing import Group, Path, Shape

# The colour of a disc of radius 20, and what is drawn on it.
Picture: TypeAlias = tuple[str, tuple[Shape, ...]]

NIGHT = "#171a38"
MOON = "#fdf1c7"
WHITE = "#ffffff"
BLACK = "#1b1626"
SKIN = "#fbdcc0"
CRIMSON = "#c9243b"
AMBER = "#f5bd3f"
FIRE = "#f2712b"
STEEL = "#d5deea"
WOOD = "#a8672f"
BARK = "#5e3a1e"
LEAF = "#4fb06a"
ICE = "#a9e0f7"

CRESCENT = "M3-10C-12-11-14 10 1 10Q7 10 10 4C0 9-6-4 3-10Z"
FLAME = "M0-10Q1-5 5-1Q9 8 0 9Q-8 8-6 0L-3 2Q-5-4 0-10Z"
_STAR = "M0-5Q0.7-0.7 5 0Q0.7 0.7 0 5Q-0.7 0.7-5 0Q-0.7-0.7 0-5Z"


class Suit(NamedTuple):
    """The colours of a group of cards."""

    dark: str
    light: str


_SUITS = {
    "characters": Suit("#28306b", "#8fa2ee"),
    "identities": Suit("#5c1f3d", "#ee9dbb"),
    "items": Suit("#17464f", "#7fd3cf"),
    "encounters": Suit("#412a6e", "#c4a4f5"),
    "scenarios": Suit("#5e2d1c", "#f5ad7a"),
}


def suit(group: str) -> Suit:
    return _SUITS.get(group, Suit("#33384a", STEEL))


def star(x: float, y: float, scale: float = 1, colour: str = MOON) -> Group:
    return motif(_STAR, colour, x, y, scale)


def motif(outline: str, colour: str, x: float, y: float, scale: float = 1) -> Group:
    return Group((Path(outline, colour),), x, y, scale)


def stroke(d: str, colour: str, line: float = 1.5) -> Path:
    return Path(d, None, colour, line)


def tilted(angle: float, *shapes: Shape) -> Group:
    return Group(shapes, angle=angle)
