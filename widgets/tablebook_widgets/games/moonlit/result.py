"""The banner that says who won."""

from tablebook_rules.engine.core.view_parts import ResultPart
from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Group, Rect, Text
from tablebook_widgets.drawing.palette import BRASS, GOLD

from .forest import Forest
from .pawns import CROWN, letter, portrait
from .sketch import MOON, NIGHT, MoonlitSketch, line


def draw_result(forest: Forest, result: ResultPart) -> None:
    """It lies across whichever end of the map has fewer pawns."""
    sketch, width, height = forest.sketch, forest.side - 60, 104
    north = sum(forest.centre(square)[1] < forest.y + forest.side / 2 for square in forest.standing)
    x, middle = forest.x + 30, forest.x + forest.side / 2
    y = forest.y + (forest.side - height - 30 if 2 * north > len(forest.standing) else 30)
    sketch.add(Rect(x, y, width, height, f"{NIGHT}e6", BRASS, 1.5, 12))
    draw_winners(sketch, middle, y, width)
    words = sketch.words.event("ended", result)
    sketch.add(line(Text(middle, y + 84, words, 15, MOON, bold=True, serif=True), width - 20))


def draw_winners(sketch: MoonlitSketch, middle: float, y: float, width: float) -> None:
    pitch = min(50, width / max(len(sketch.winners), 1))
    for place, seat in enumerate(sketch.winners):
        at = middle + pitch * (place - (len(sketch.winners) - 1) / 2)
        character = sketch.seats[seat]["character"]
        sketch.add(Group(portrait(seat, character, 22, sketch.picture(character)), at, y + 42))
        sketch.add(Group(CROWN, at, y + 17, 1.4), letter(at - 16, y + 58, seat))
    if not sketch.winners:
        sketch.add(Text(middle, y + 40, _("Game over"), 24, GOLD, bold=True, serif=True))
