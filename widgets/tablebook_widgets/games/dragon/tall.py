"""The table on a phone: plaques, then the ring or the battlefield, then a hand."""

from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.drawing import TALL_WIDTH, Rect, Scene, Text
from tablebook_widgets.drawing.lettering import legible, wrap
from tablebook_widgets.drawing.palette import GOLD, die

from . import battle, numbers, peace
from .centre import draw_centre, roll_in_words
from .hand import draw_tall_hand
from .new_cards import with_shelf
from .reading import draw_reading
from .ring import draw_ring
from .seats import draw_seats_in_rows
from .sketch import CHALK, DARK_FELT, Drawing, ground

_EDGE = 7
_INNER = TALL_WIDTH - 2 * _EDGE
_SCALE = _INNER / battle.WIDTH
_MIDDLE = round(battle.HEIGHT * _SCALE)
# What may fill the middle. Each is also the focus that puts it there.
_SIGHTS = {"field": N_("Battlefield"), "ring": N_("The ring"), "aid": N_("Who beats whom")}


def tall_scene(drawing: Drawing, caption: str) -> Scene:
    state = drawing.state
    sights = list(_SIGHTS)[0 if state["result"] or state["battle"] else 1 :]
    sight = drawing.browsing if drawing.browsing in sights else sights[0]
    top = 9 + draw_seats_in_rows(drawing, _EDGE, 9, _INNER)
    if state.get("numbers"):
        numbers.draw_table_numbers(drawing, _EDGE, top, _INNER)
        top += 26
    if sight == "ring":
        centre = TALL_WIDTH / 2, top + _MIDDLE / 2
        attacking = drawing.kind == "attack" and drawing.choices
        draw_ring(drawing, *centre, range_of=drawing.asked if attacking else None)
        draw_centre(drawing, *centre)
    else:
        with drawing.moved(_EDGE, top, _SCALE):
            peace.draw_panel(drawing, 0, 0, only_aid=sight == "aid")
    bottom = top + _MIDDLE + 5
    foot = bottom + (_draw_roll(drawing, bottom) if sight == "field" else 0)
    links = {each: _(_SIGHTS[each]) for each in sights if each != sight}
    height = foot + draw_tall_hand(drawing, _EDGE, foot, _INNER, links) + _EDGE
    draw_reading(drawing, top - 2, bottom - 2)
    drawing.shapes[:0] = ground(TALL_WIDTH, height)
    scene = drawing.scene(TALL_WIDTH, height, caption)
    return legible(with_shelf(drawing, scene) if sight == "aid" else scene)


def _draw_roll(drawing: Drawing, y: float) -> float:
    """A roll in a battle, whose usual place in the ring is out of sight. Returns its height."""
    roll = drawing.state["roll"]
    if not roll or roll["purpose"] == "move" or drawing.state["result"]:
        return 0
    drawing.add(Rect(_EDGE, y, _INNER, 40, DARK_FELT, "#3f6a5c", 1, 9))
    for place, value in enumerate(roll["dice"]):
        drawing.add(die(32 + 34 * place, y + 20, value, 28, 0 if roll["settled"] else -9))
    left, colour = 24 + 34 * len(roll["dice"]), CHALK if roll["settled"] else GOLD
    words = Text(left, y + 20, roll_in_words(drawing, roll), 13, colour, "start", bold=True)
    drawing.add(*wrap(words, _INNER - left))
    return 45
