"""The whole table: the forest under the night sky, beside the players and the dice."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Board, Group, Scene, Seen, Spot

from .aiming import draw_arrows, draw_forest, draw_map, draw_odds, plans_on_show
from .bar import draw_bar, prompt
from .detail import draw_detail
from .forest import Forest
from .result import draw_result
from .roster import draw_roster
from .sheet import draw_sheet
from .sketch import MoonlitSketch
from .sky import draw_sky, night, round_in_words
from .spread import Spread
from .tall import tall_scene
from .tallies import draw_new_choices, tallies

WIDTH, HEIGHT = 780, 572
_MAP = (25, 36, 472)
_SIDE, _SIDE_WIDTH, _EDGE = 506, 266, 8
_LEAST_DETAIL = 146
_BAND = HEIGHT - 4
# All that lies between the sky and the bar.
_TABLE = (4, 35, WIDTH - 8, 489)
# The size of a square and of the margin, when the map is shown alone.
_TOY, _TALL_TOY = (40, 24), (28.5, 20)


class MoonlitBoard(Board):
    """Draws Strange Tales of the Moonlit Night. A click on a pawn or plaque opens that sheet."""

    def draw(self, view: Seen, focus: str | None = None, tall: bool = False) -> Scene:
        sketch = MoonlitSketch(view, focus, tall)
        if tall:
            return tall_scene(sketch, _caption(sketch))
        draw_sky(sketch, _MAP[0], 4, _MAP[2])
        spread = Spread(sketch, (*_MAP, _MAP[2]), _TABLE)
        if spread.covers_all:
            spread.draw()
        else:
            _draw_table(sketch, spread)
        right = WIDTH - _EDGE if spread.covers_all else _MAP[0] + _MAP[2] + 2
        room = draw_new_choices(sketch, _EDGE, _BAND, WIDTH - 2 * _EDGE)
        unsaid = draw_bar(sketch, _EDGE, 526, right - _EDGE)
        band, more = tallies(sketch, WIDTH - 2 * _EDGE, room, unsaid)
        sketch.shapes[:0] = night(WIDTH, HEIGHT + more)
        if more:
            sketch.add(Group((band,), _EDGE, _BAND))
        return sketch.scene(WIDTH, HEIGHT + more, _caption(sketch))

    def holding(self, view: Mapping[str, Any]) -> list[str]:
        if not (own := view["seats"].get(view["viewer"])):
            return []
        cards = own["character"], own["identity"], *(held["card"] for held in own["items"])
        return [card for card in cards if card]


def _draw_table(sketch: MoonlitSketch, spread: Spread) -> None:
    forest, plans = place_forest(sketch), plans_on_show(sketch)
    draw_map(forest, plans)
    spread.draw()
    if result := sketch.state["result"]:
        draw_result(forest, result)
    top = _EDGE + place_roster(sketch) + 2
    top += draw_sheet(sketch, _SIDE, top, _SIDE_WIDTH, HEIGHT - _EDGE - top - _LEAST_DETAIL) + 6
    draw_detail(sketch, _SIDE, top, _SIDE_WIDTH, HEIGHT - _EDGE - top)
    # An arrow that points off the map may lie over the sheet's edge.
    draw_arrows(forest, plans)


def place_forest(sketch: MoonlitSketch) -> Forest:
    return Forest(sketch, *_MAP)


def place_roster(sketch: MoonlitSketch) -> float:
    """Draws the plaques where the board has them, and returns the height that they took."""
    return draw_roster(sketch, _SIDE, _EDGE, _SIDE_WIDTH)


def map_scene(view: Seen, focus: str | None = None, plan_of: str = "", tall: bool = False) -> Scene:
    """The map alone. A click on a square asks for a focus such as "square=c4".

    `plan_of` is a choice, such as "use pistol", whose reach and odds are shown.
    """
    sketch = MoonlitSketch(view, focus, tall)
    cell, edge = _TALL_TOY if tall else _TOY
    side = sketch.state["size"] * cell
    whole = side + 2 * edge
    sketch.add(*night(whole, whole))
    forest = Forest(sketch, edge, edge, side)
    # A click here plays nothing, so only a move's reach is lit.
    if sketch.verb != "destination":
        forest.lit.clear()
    plans = sketch.state["plans"].get(plan_of, [])
    draw_forest(forest, plans)
    draw_odds(forest, plans)
    spots = [Spot(*forest.box(square), focus=f"square={square}") for square in forest.grid.places]
    return replace(sketch.scene(whole, whole, _caption(sketch)), spots=tuple(spots))


def _caption(sketch: MoonlitSketch) -> str:
    lines = [round_in_words(sketch)]
    for seat, player in sketch.seats.items():
        if player["square"]:
            words = _("{seat}: {name}, HP {hp}, at {square}")
            name = sketch.words.name(player["character"])
            lines.append(
                words.format_map({**player, "seat": sketch.words.name(seat), "name": name})
            )
    result = sketch.state["result"]
    return "; ".join([*lines, sketch.words.event("ended", result) if result else prompt(sketch)])
