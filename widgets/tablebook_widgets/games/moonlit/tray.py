"""The dice tray: the latest rolls, die by die, and what came of each."""

from typing import Any

from tablebook_rules.engine.text.language import _
from tablebook_rules.games.moonlit.rules.view_parts import Outcome
from tablebook_widgets.drawing import Group, Shape, Text
from tablebook_widgets.drawing.palette import die

from .pawns import letter
from .sketch import DIM_MOON, LEADING, MOON, SMALL, MoonlitSketch, paragraph

_DIE = 21
_HURTS = ("damaged", "lost_hp", "died", "neutral_slain")


def draw_tray(
    sketch: MoonlitSketch, x: float, y: float, width: float, height: float, most_lines: int = 3
) -> float:
    """As many of the newest reports as fit, oldest first. Returns the height that they took."""
    rows: list[tuple[tuple[Shape, ...], float]] = []
    for report in reversed(sketch.state["tray"]):
        shapes, tall = _row(sketch, report, width, DIM_MOON if rows else MOON, most_lines)
        if (height := height - tall) < 0:
            break
        rows.append((shapes, tall))
    if not rows:
        sketch.add(Text(x + width / 2, y + height / 2, _("Dice land here"), SMALL, DIM_MOON))
    for shapes, tall in reversed(rows):
        sketch.add(Group(shapes, x, y))
        y += tall
    return sum(tall for _shapes, tall in rows)


def _row(
    sketch: MoonlitSketch, report: Outcome, width: float, ink: str, most_lines: int
) -> tuple[tuple[Shape, ...], float]:
    dice, left = _dice(report["data"].get("rolls", ()))
    scale = min(1, width / max(left, 1))
    # A few dice stand beside their sentence, and many above it.
    left, top = (left + 2, 0) if left < width * 0.62 else (0, _DIE + 4)
    words = sketch.words.event(report["kind"], report["data"])
    ink = "#ff9aa4" if report["kind"] in _HURTS else ink
    text = paragraph(0, 0, words, width - left, most_lines, ink)
    tall = len(text.shapes) * LEADING
    row = max(top + tall, _DIE if dice else 0)
    middle = _DIE / 2 if top else row / 2
    return (
        Group(dice, 0, middle, scale),
        Group(text.shapes, left, (row + top - tall) / 2),
    ), row + 4


def _dice(rolls: list[dict[str, Any]]) -> tuple[tuple[Shape, ...], float]:
    shapes: list[Shape] = []
    left = 0.0
    for roll in rolls:
        shapes.append(letter(left + 6.5, 0, roll["seat"]))
        left += 14
        for value in roll["dice"]:
            opacity = 1 if value == roll["value"] else 0.45
            shapes.append(Group((die(0, 0, value, _DIE),), left + _DIE / 2, opacity=opacity))
            left += _DIE + 1
        if bonus := roll.get("bonus"):
            shapes.append(Text(left + 1, 0, f"+{bonus}", SMALL, MOON, "start", bold=True))
            left += 8 + 6 * len(str(bonus))
        left += 4
    return tuple(shapes), left
