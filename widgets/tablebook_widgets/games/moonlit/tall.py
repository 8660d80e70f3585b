"""The table for a phone held upright: the map, and all else below it.

A card that is tapped opens where it lies, so that nothing above the finger moves.
"""

from collections.abc import Callable
from dataclasses import replace

from tablebook_rules.engine.text.language import _
from tablebook_rules.games.moonlit.rules.grid import grid_of
from tablebook_widgets.drawing import TALL_WIDTH, Group, Rect, Scene, Text
from tablebook_widgets.drawing.lettering import legible
from tablebook_widgets.drawing.palette import BRASS, CARD_HEIGHT, CARD_WIDTH, FADED

from .aiming import (
    best_odds,
    card_asked_about,
    directions_on_offer,
    draw_arrows,
    draw_map,
    melee_plans,
    plans_on_show,
)
from .art import emblem
from .art.captions import STAT_NAMES
from .cards import draw_held
from .detail import item_choices
from .forest import Forest, lit_squares
from .lens import draw_beyond, draw_lens, lens_on, window_on
from .reader import CARD_SCALE, draw_offers, draw_reader
from .result import draw_winners
from .roster import draw_roster
from .sheet import (
    draw_heading,
    draw_stat,
    items_title,
    light_item,
    neutral_rulings,
    powers_of,
    stats_in_words,
)
from .sketch import BLOOD, DUSK, MIST, MOON, NIGHT, SMALL, MoonlitSketch, line
from .sky import draw_skyline, night
from .spread import Offer, offers_in
from .tallies import numbers_band
from .tray import draw_tray

# The parts are laid out so wide and then enlarged, which brings SMALL up to a phone's least.
_WIDTH = 328
_ZOOM = TALL_WIDTH / _WIDTH
_EDGE, _GAP = 6, 7
_INNER = _WIDTH - 2 * _EDGE
_RULER, _ARROWS, _ABREAST = 19, 28, 4


def tall_scene(sketch: MoonlitSketch, caption: str) -> Scene:
    parts: list[Callable[[MoonlitSketch, float], float]] = [_scenario, _result, _spread]
    # No pawn is on the map during the draft.
    parts += [] if sketch.verb == "character" and offers_in(sketch) else [_map]
    parts += [_at_hand, _dice, _players, _numbers, _sheet]
    y = 39.0
    with sketch.moved(0, 0, _ZOOM):
        draw_skyline(sketch, _EDGE + 2, 4, _INNER - 4)
        for part in parts:
            if height := part(sketch, y):
                y += height + _GAP
    height = round(y * _ZOOM)
    sketch.shapes[:0] = night(TALL_WIDTH, height)
    scene = legible(sketch.scene(TALL_WIDTH, height, caption))
    on_cards = frozenset(item_choices(sketch) if sketch.in_charge else ())
    return replace(scene, on_cards=on_cards, lens=sketch.lens)


def _scenario(sketch: MoonlitSketch, y: float) -> float:
    scenario = sketch.state["scenario"]
    if not scenario and not sketch.state["explored"]:
        return 0
    if scenario and sketch.focus.get("card") == scenario:
        return draw_reader(sketch, scenario, _EDGE, y, _INNER)
    words = sketch.words.name(scenario) if scenario else _("Fully explored")
    sketch.add(Rect(_EDGE, y, _INNER, 28, BLOOD if scenario else MIST, radius=14))
    sketch.add(line(Text(_WIDTH / 2, y + 14, words, 13, MOON, bold=True, serif=True), _INNER - 64))
    if scenario:
        sketch.add(emblem(scenario, "scenarios", _EDGE + 14, y + 14, 24, sketch.picture(scenario)))
        sketch.add(Text(_WIDTH - _EDGE - 14, y + 13, "›", 18, MOON))
        sketch.browse(_EDGE, y, _INNER, 28, sketch.reading(scenario))
    return 28


def _result(sketch: MoonlitSketch, y: float) -> float:
    if not (result := sketch.state["result"]):
        return 0
    under = len(sketch.shapes)
    draw_winners(sketch, _WIDTH / 2, y, _INNER - 16)
    words = sketch.words.event("ended", result)
    height = 84 + sketch.write(_EDGE + 12, y + 74, words, _INNER - 24, MOON, 15, True, "middle")
    sketch.shapes.insert(under, Rect(_EDGE, y, _INNER, height, NIGHT, BRASS, 1.5, 12))
    return height


def _spread(sketch: MoonlitSketch, y: float) -> float:
    offers = offers_in(sketch)
    return 6 + draw_offers(sketch, offers, _EDGE + 2, y + 4, _INNER - 4) if offers else 0


def _map(sketch: MoonlitSketch, y: float) -> float:
    plans, grid = plans_on_show(sketch), grid_of(sketch.state["size"])
    here = sketch.square_of(sketch.asked or sketch.shown)
    ways = directions_on_offer(sketch) if here else {}
    wanted = [*lit_squares(sketch), *(grid.towards[here].get(way, here) for way in ways)]
    wanted += map(sketch.square_of, best_odds(plans or melee_plans(sketch)))
    wanted += [sketch.square_of(sketch.shown)] * ("seat" in sketch.focus)
    left, right, above, below = _RULER, _EDGE + 2, 2, _RULER - 3
    if any(way not in grid.towards[here] for way in ways):
        # Room for the arrows that point off the board.
        left = right = above = below = _ARROWS
    side = _WIDTH - left - right
    forest = Forest(sketch, left, y + above, side, window_on(sketch, wanted))
    sketch.lens = lens_on(forest, _ZOOM)
    draw_map(forest, plans)
    draw_beyond(forest)
    draw_arrows(forest, plans, _ARROWS - 2)
    height = above + side + below
    lens = draw_lens(forest, _EDGE, y + height + 3, _INNER)
    return height + (lens + 3 if lens else 0)


def _at_hand(sketch: MoonlitSketch, y: float) -> float:
    """The card that the question is about, and the cards on the square last tapped or stood on."""
    ground, square = sketch.state["ground"], sketch.focus.get("square", "")
    here = sketch.square_of(sketch.asked) if sketch.verb == "turn" and sketch.asked else ""
    top = y
    for card in filter(
        None, (card_asked_about(sketch), *sketch.state["laid"].get(square, [])[-1:])
    ):
        top += draw_reader(sketch, card, _EDGE, top, _INNER) + _GAP
    if not ground.get(square) and any(choice.startswith("pickup ") for choice in sketch.choices):
        square = here
    if pile := ground.get(square):
        title = _("On the ground at {owner}").format(owner=square)
        top += sketch.write(_EDGE + 4, top, title, _INNER - 8, MOON, 13, True) + 7
        offers = [
            Offer(f"pickup {number}" * (square == here), held["card"], place=f"{square}#{number}")
            for number, held in enumerate(pile, 1)
        ]
        top += draw_offers(sketch, offers, _EDGE + 2, top, _INNER - 4) + 2 + _GAP
    return max(top - y - _GAP, 0)


def _players(sketch: MoonlitSketch, y: float) -> float:
    return draw_roster(sketch, _EDGE, y, _INNER) - 3


def _numbers(sketch: MoonlitSketch, y: float) -> float:
    band, height = numbers_band(sketch, _INNER)
    sketch.add(Group(band, _EDGE, y))
    return max(height - 4, 0)


def _sheet(sketch: MoonlitSketch, y: float) -> float:
    player, reading = sketch.seats[sketch.shown], sketch.focus.get("card")
    if not player["character"]:
        return 0
    under, x, width = len(sketch.shapes), _EDGE + 10, _INNER - 20
    draw_heading(sketch, player, x, y + 10, width)
    top = y + 60
    for stat in STAT_NAMES:
        draw_stat(sketch, stat, x, top + 7.5, width)
        top += 15
    for words in stats_in_words(sketch) if reading == "stats" else ():
        top += 3 + sketch.write(x, top + 3, words, width, FADED)
    sketch.add(Rect(x, top + 4, width, 0.8, BRASS))
    top += 9
    for card, words, ink in powers_of(sketch):
        if card == reading:
            top += draw_reader(sketch, card, x, top, width) + 6
        else:
            high = sketch.write(x, top, words, width, ink, 12) + 6
            sketch.browse(x, top - 3, width, high, sketch.reading(card))
            top += high
    if sketch.shown in sketch.neutrals:
        top += sketch.write(x, top, neutral_rulings(sketch), width, FADED) + 6
    else:
        top += _items(sketch, x, top, width)
    written = sketch.shapes[under:]
    del sketch.shapes[under:]
    sketch.panel(_EDGE, y, _INNER, top + 5 - y)
    sketch.add(*written)
    return top + 5 - y


def _items(sketch: MoonlitSketch, x: float, y: float, width: float) -> float:
    items, reading = sketch.seats[sketch.shown]["items"], sketch.focus.get("card")
    sketch.add(Text(x, y + 8, items_title(sketch), SMALL, FADED, "start", bold=True))
    wide, high = CARD_WIDTH * CARD_SCALE, CARD_HEIGHT * CARD_SCALE
    top, pitch = y + 20, (width - wide) / (_ABREAST - 1)
    for first in range(0, len(items), _ABREAST):
        row = items[first : first + _ABREAST]
        for column, held in enumerate(row):
            left = x + column * pitch
            draw_held(sketch, held, left, top + 4, wide, CARD_SCALE)
            if held["card"]:
                light_item(sketch, held["card"], left, top + 4, wide, high)
        top += high + 10
        if reading and any(held["card"] == reading for held in row):
            top += draw_reader(sketch, reading, x, top, width) + 6
            reading = None
    return top - y


def _dice(sketch: MoonlitSketch, y: float) -> float:
    if not sketch.state["tray"]:
        return 0
    under = len(sketch.shapes)
    height = draw_tray(sketch, _EDGE + 9, y + 8, _INNER - 18, 200, most_lines=8) + 12
    sketch.shapes.insert(under, Rect(_EDGE, y, _INNER, height, DUSK, MIST, 1, 9))
    return height
