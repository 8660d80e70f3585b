"""The band under the table in a variant: its new choices, long questions and new numbers."""

from collections.abc import Mapping
from typing import Any

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Words
from tablebook_widgets.drawing import Group, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import text_width
from tablebook_widgets.drawing.palette import GOLD

from .bar import VERBS
from .pawns import letter
from .sketch import DIM_MOON, DUSK, MIST, MOON, MoonlitSketch, line, paragraph

_SIZE, _ROW, _GAP, _WORDS, _DIGITS = 12, 24, 4, 30, 38


def draw_new_choices(sketch: MoonlitSketch, x: float, y: float, width: float) -> float:
    """As many of a turn's further choices as fit, from the right. Returns the width left."""
    if not sketch.words.variant or sketch.verb != "turn":
        return width
    others = [choice for choice in sketch.unplaced() if choice not in VERBS]
    # The bar has a place for a trade.
    for choice in reversed([choice for choice in others if not choice.startswith("trade ")]):
        wide = max(text_width(sketch.words.choice(choice), 13, True) + 36, 70)
        if wide <= width:
            sketch.button(x + width - wide, y + 1, wide, _WORDS - 3, choice)
            width -= wide + _GAP
    return width


def tallies(sketch: MoonlitSketch, width: float, room: float, question: str) -> tuple[Group, float]:
    """The band and its height, which stays the same all game. A standard game has none.

    `room` is what the buttons have left of its first row.
    """
    if not (variant := sketch.words.variant):
        return Group(()), 0
    words = question or _("House rules: {name}").format(name=_(variant.name))
    text = paragraph(
        0, 0, words * (room > 120), room - 20, 2, GOLD if question else DIM_MOON, _SIZE
    )
    words_row = Group(text.shapes, 10, _WORDS / 2 - 7.2 * len(text.shapes))
    boxes, bottom = numbers_band(sketch, width, _WORDS + 2)
    return Group((words_row, *boxes)), bottom


def numbers_band(
    sketch: MoonlitSketch, width: float, y: float = 0
) -> tuple[tuple[Shape, ...], float]:
    """A variant's numbers in rows from `y` down, and where they end."""
    shapes: list[Shape] = []
    owners = {"": sketch.state.get("numbers", {}), **sketch.state.get("player_numbers", {})}
    x = 0.0
    for seat, numbers in owners.items():
        for box, wide in _boxes(sketch, seat, numbers, width):
            if x and x + wide > width:
                x, y = 0, y + _ROW + _GAP
            shapes.append(Group(box, x, y))
            x += wide + _GAP
    return tuple(shapes), y + (_ROW + _GAP if x else 0)


def _boxes(
    sketch: MoonlitSketch, seat: str, numbers: Mapping[str, Any], most: float
) -> list[tuple[tuple[Shape, ...], float]]:
    """One box for a seat's numbers or the table's, or several if they would overrun a row."""
    start = 26 if seat else 8
    rows: list[tuple[list[Shape], float]] = []
    for name, value in numbers.items():
        label = line(Text(0, 0, label_of(sketch.words, name), _SIZE, DIM_MOON, "start"), 240)
        wide = text_width(label.text, label.size) + 5
        if not rows or rows[-1][1] + wide + _DIGITS > most:
            rows.append(([letter(13, _ROW / 2, seat)] if seat else [], start))
        shapes, x = rows.pop()
        figure = line(Text(wide, 0, _figure(value), 13, MOON, "start", True), _DIGITS - 2)
        rows.append(([*shapes, Group((label, figure), x, _ROW / 2)], x + wide + _DIGITS))
    return [((Rect(0, 0, x, _ROW, DUSK, MIST, 1, 7), *shapes), x) for shapes, x in rows]


def label_of(words: Words, name: str) -> str:
    label = words.name(name)
    return name.replace("_", " ").capitalize() if label == name else label


def _figure(value: object) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return (f"{value:.4g}" if isinstance(value, float) else str(value)).replace("-", "−")
