"""The night behind the map, with the round, the scenario and the decks."""

from functools import cache
from random import Random

from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import text_width

from .sketch import BLOOD, DIM_MOON, MIST, MOON, NIGHT, SMALL, MoonlitSketch, line, pill


@cache
def night(width: float, height: float) -> tuple[Shape, ...]:
    """A frame, so that the picture stands on a light or a dark page."""
    return (
        Rect(0, 0, width, height, "#070a1c", radius=14),
        Rect(2.5, 2.5, width - 5, height - 5, NIGHT, MIST, 1, 12),
    )


@cache
def _skyline(width: int) -> tuple[Shape, ...]:
    rng = Random(1)
    stars = [
        Circle(
            rng.uniform(110, width - 170), rng.uniform(3, 17), rng.uniform(0.5, 1.1), "#dfe6ffb0"
        )
        for _star in range(22)
    ]
    firs = "".join(f"L{x + 5} {rng.randint(15, 25)} {x + 10} 29" for x in range(0, width - 9, 10))
    return (
        *stars,
        Path(f"M0 31L0 29{firs}L{width} 31Z", "#18264a"),
        Circle(12, 15, 15, "#f4f0d81c"),
        Circle(12, 15, 11, MOON),
        Circle(8, 12, 2.6, "#d6d2bb"),
        Circle(16, 19, 1.9, "#d6d2bb"),
        Circle(16, 10, 1.2, "#d6d2bb"),
    )


def round_in_words(sketch: MoonlitSketch) -> str:
    number = sketch.state["round"]
    return _("Round {number}").format(number=number) if number else _("Set-up")


def draw_skyline(sketch: MoonlitSketch, x: float, y: float, width: int) -> None:
    state = sketch.state
    sketch.add(Group(_skyline(width), x, y))
    sketch.add(Text(x + 32, y + 14, round_in_words(sketch), 16, MOON, "start", True, True))
    right = x + width
    decks = {
        "encounters": _("Encounters {count}").format(count=len(state["encounter_deck"])),
        "items": _("Items {count}").format(count=len(state["item_deck"])),
    }
    for group, words in decks.items():
        label = line(Text(right, y + 14, words, SMALL, DIM_MOON, "end"), 84)
        right -= text_width(label.text, SMALL) + 30
        sketch.add(label, sketch.card(None, right + 10, y + 3, 0.25, group))


def draw_sky(sketch: MoonlitSketch, x: float, y: float, width: int) -> None:
    draw_skyline(sketch, x, y, width)
    state = sketch.state
    if scenario := state["scenario"]:
        sketch.add(pill(x + 200, y + 14, sketch.words.name(scenario), BLOOD, most=140))
        sketch.browse(x + 130, y + 3, 140, 22, sketch.reading(scenario))
    elif state["explored"]:
        sketch.add(pill(x + 200, y + 14, _("Fully explored"), MIST, most=140))
