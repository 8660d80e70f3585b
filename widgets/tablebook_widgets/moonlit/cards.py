"""Rows of item cards: face up, face down, and known though face down."""

from typing import Any

from tablebook_rules.engine.language import _

from ..drawing import Group, Rect
from ..drawing.palette import CARD_HEIGHT, CARD_WIDTH
from .drawing import DUSK, MOON, VIOLET, Drawing, pill

_MOST = 6

Held = dict[str, Any]


def card_row(
    drawing: Drawing, row: str, cards: list[Held], x: float, y: float, width: float
) -> list[tuple[int, float, float]]:
    """Draws the open page, under its tabs. Returns each card's place, left and width in view."""
    page = drawing.page(row, -(-len(cards) // _MOST), x + width + 2, y - 21)
    showing = list(enumerate(cards))[page * _MOST :][:_MOST]
    pitch = min(CARD_WIDTH + 4, (width - CARD_WIDTH) / max(len(showing) - 1, 1))
    places = []
    for column, (place, held) in enumerate(showing):
        left = x + column * pitch
        seen = CARD_WIDTH if column == len(showing) - 1 else min(pitch, CARD_WIDTH)
        drawing.add(drawing.card(held["card"], left, y))
        if held["card"] and held["face"] == "down":
            drawing.add(_veil(left, y, seen))
        places.append((place, left, seen))
    return places


def _veil(x: float, y: float, seen: float) -> Group:
    shapes = (
        Rect(1.5, 1.5, CARD_WIDTH - 3, CARD_HEIGHT - 3, f"{DUSK}30", VIOLET, 3, 5),
        pill(seen / 2, 48, _("down") if seen < 60 else _("face down"), VIOLET, MOON, seen + 4),
    )
    return Group(shapes, x, y)
