"""Cards at the size that the board uses."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.pictures import Picture
from tablebook_rules.games.moonlit.rules.view_parts import Printed, Stat
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import SMALLEST, fit, wrap
from tablebook_widgets.drawing.palette import (
    BLUE,
    BRASS,
    CARD_HEIGHT,
    CARD_WIDTH,
    HEART,
    INK,
    PAPER,
    RED,
)

from .emblems import emblem
from .paints import CRESCENT, MOON, NIGHT, motif, star, suit

_BURST = "M0-14L4-9 10-10 9-4 14 0 9 4 10 10 4 9 0 14-4 9-10 10-9 4-14 0-9-4-10-10-4-9Z"
# The outline and colour of the chip on which each number is printed.
CHIPS = {
    "attack": (_BURST, "#9a5410"),
    "speed": ("M-12-11L5-11 14 0 5 11-12 11-9 0Z", BLUE),
    "hp": (HEART, RED),
    "weight": ("M-4-9C-6-16 6-16 4-9L8-9 12 11-12 11-8-9Z", "#4a5268"),
}
_SHOWN: dict[str, tuple[Stat | Literal["weight"], ...]] = {
    "characters": ("attack", "speed", "hp"),
    "neutrals": ("attack", "speed", "hp"),
    "items": ("weight",),
}


def card_face(
    card_id: str | None,
    printed: Mapping[str, Printed],
    words: Words,
    x: float,
    y: float,
    scale: float = 1,
    group: str = "items",
    shrinks: bool = True,
) -> Group:
    """A card of 62 × 86 by its top left corner. None is the back of a card of `group`.

    A name that is too long is made smaller if it `shrinks`, and else cut short.
    """
    if card_id is None:
        return Group(_back(group), x, y, scale)
    facts = printed[card_id] if card_id != UNKNOWN and card_id in printed else Printed(group=group)
    group = facts["group"]
    stats = tuple((name, facts[name]) for name in _SHOWN.get(group, ()) if name in facts)
    face = _face(card_id, group, words.name(card_id), stats, words.picture(card_id), shrinks)
    return Group(face, x, y, scale)


def stat_chip(stat: str, text: str, x: float, y: float, scale: float = 1) -> Group:
    outline, colour = CHIPS[stat]
    # At full size, a sign or a second digit runs into the chip's edge.
    number = fit(Text(0, -0.5, text, 14 if len(text) == 1 else 11.5, PAPER, bold=True), 19)
    return Group((Path(outline, colour, PAPER, 1.2), number), x, y, scale)


@lru_cache(maxsize=256)
def _face(
    card_id: str,
    group: str,
    name: str,
    stats: tuple[tuple[str, int], ...],
    own: Picture | None,
    shrinks: bool,
) -> tuple[Shape, ...]:
    in_a_row = len(stats) > 1
    shapes: list[Shape] = [
        Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, PAPER, NIGHT, 1, 6),
        Path("M2 6Q2 2 6 2L56 2Q60 2 60 6L60 56Q31 62 2 56Z", suit(group).dark),
        star(54, 9, 0.6),
        emblem(card_id, group, 31, 25 if in_a_row else 31, 42 if in_a_row else 46, own),
    ]
    for place, (stat, value) in enumerate(stats):
        x, y = (12 + 19 * place, 51) if in_a_row else (11, 12)
        shapes.append(stat_chip(stat, str(value), x, y, 0.7))
    # Twice the size and then halved, so that a long name may shrink further than text usually does.
    lines = wrap(
        Text(62, 145, name, 19, INK, bold=True),
        114,
        2,
        SMALLEST if shrinks else 19,
    )
    if (smallest := min(line.size for line in lines)) < 19:
        lines = wrap(Text(62, 145, name, smallest, INK, bold=True), 114)
    return *shapes, Group(tuple(lines), scale=0.5)


@lru_cache(maxsize=16)
def _back(group: str) -> tuple[Shape, ...]:
    dark, light = suit(group)
    return (
        Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, dark, NIGHT, 1.2, 6),
        Rect(4.5, 4.5, CARD_WIDTH - 9, CARD_HEIGHT - 9, None, BRASS, 1, 3),
        Circle(31, 43, 18, "#00000038", light, 0.8),
        motif(CRESCENT, MOON, 32, 43, 1.15),
        star(31, 15, 0.9, light),
        star(31, 71, 0.9, light),
        star(38, 39, 0.6),
    )
