"""Rows of item cards: face up, face down, and known though face down."""

from tablebook_rules.engine.text.language import _
from tablebook_rules.games.moonlit.rules.view_parts import Held
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Text
from tablebook_widgets.drawing.palette import CARD_HEIGHT, CARD_WIDTH

from .sketch import MOON, SMALL, VIOLET, MoonlitSketch

# Cards overlap only when there would be too many tabs.
_ABREAST, _MOST_TABS = 4, 5
_CLOSED_EYE = (
    Circle(0, 0, 8, VIOLET, MOON, 1),
    Path("M-5-1.5Q0 3.5 5-1.5M-3.5 0.5L-4.8 2.6M0 1.2L0 3.8M3.5 0.5L4.8 2.6", None, MOON, 1.2),
)
_VEIL = (Rect(1, 1, CARD_WIDTH - 2, CARD_HEIGHT - 2, f"{VIOLET}2b", VIOLET, 2, 5),)


def draw_held(
    sketch: MoonlitSketch, held: Held, x: float, y: float, seen: float, scale: float = 1
) -> None:
    """A card of which `seen` width is uncovered."""
    sketch.add(sketch.card(held["card"], x, y, scale))
    if held["card"] and held["face"] == "down":
        sketch.add(Group(_VEIL, x, y, scale), Group(_CLOSED_EYE, x + seen - 11, y + 11))


def card_row(
    sketch: MoonlitSketch, row: str, cards: list[Held], x: float, y: float, width: float, ink: str
) -> list[tuple[int, float, float]]:
    """Draws the open page, under its tabs. Returns each card's place, left and width in view."""
    most = max(_ABREAST, -(-len(cards) // _MOST_TABS))
    page = sketch.page(row, -(-len(cards) // most), x + width + 2, y - 21)
    showing = list(enumerate(cards))[page * most :][:most]
    pitch = min(CARD_WIDTH + 4, (width - CARD_WIDTH) / max(len(showing) - 1, 1))
    places = []
    for column, (place, held) in enumerate(showing):
        left = x + column * pitch
        seen = CARD_WIDTH if column == len(showing) - 1 else min(pitch, CARD_WIDTH)
        draw_held(sketch, held, left, y, seen)
        places.append((place, left, seen))
    if len(cards) <= most and any(held["card"] and held["face"] == "down" for held in cards):
        words = Text(x + width - 18, y - 13, _("face down"), SMALL, ink, "end")
        sketch.add(words, Group(_CLOSED_EYE, x + width - 7, y - 13, 0.85))
    return places
