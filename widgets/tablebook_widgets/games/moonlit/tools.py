"""The referee's tools for Strange Tales of the Moonlit Night."""

from collections.abc import Callable, Sequence

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.games.moonlit.rules.grid import ORTHOGONAL, grid_of
from tablebook_rules.games.moonlit.rules.options import TOKENS
from tablebook_rules.games.moonlit.rules.view_parts import parts_of, pawns_in
from tablebook_widgets.drawing import Seen, Spot
from tablebook_widgets.table.tools import PLACE, SEAT, Menu, Tool, Toolbox, named

from .board import place_forest, place_roster
from .sketch import MoonlitSketch


def _spots(view: Seen) -> tuple[list[Spot], list[Spot]]:
    sketch = MoonlitSketch(view)
    place_roster(sketch)
    forest = place_forest(sketch)
    seats = [
        Spot(plaque.x, plaque.y, plaque.width, plaque.height, focus=SEAT + seat)
        for plaque, seat in zip(sketch.spots, sketch.state["order"], strict=True)
    ]
    seats += [Spot(*forest.box(at), focus=SEAT + seat) for at, seat in forest.standing.items()]
    return seats, [Spot(*forest.box(at), focus=PLACE + at) for at in forest.grid.places]


_MenuOf = Callable[[View, str], Menu]


def _fixed(ids: Sequence[str]) -> _MenuOf:
    return lambda view, _seat: named(view, ids)


def _cards(*groups: str) -> _MenuOf:
    def menu(view: View, _seat: str) -> Menu:
        cards = parts_of(view)["cards"].items()
        return named(view, [c for c, it in cards if it["group"] in groups and not it.get("blank")])

    return menu


def _or_none(menu: _MenuOf) -> _MenuOf:
    return lambda view, seat: [*menu(view, seat), (_("Nothing"), "none")]


def _held(view: View, seat: str) -> Menu:
    items = pawns_in(parts_of(view))[seat]["items"]
    return named(view, [item["card"] for item in items if item["card"]])


_ON_SEAT = N_("Choose from the menu, then click a pawn or plaque.")
_ON_SQUARE = N_("Choose from the menu, then click a square.")
_SET = N_("Set the number, then click a pawn or plaque.")
TOOLBOX = Toolbox(
    [
        Tool(N_("Pawn"), N_("Click a pawn or plaque, then where it goes."), "pawn {seat} {place}"),
        Tool(N_("Token"), _ON_SQUARE, "token {place} {what}", _or_none(_fixed(TOKENS))),
        Tool(N_("HP"), _SET, "hp {seat} {number}"),
        Tool(N_("Max HP"), _SET, "max-hp {seat} {number}"),
        Tool(N_("Attack"), _SET, "attack {seat} {number}"),
        Tool(N_("Speed"), _SET, "speed {seat} {number}"),
        Tool(N_("Heading"), _ON_SEAT, "heading {seat} {what}", _or_none(_fixed(ORTHOGONAL))),
        Tool(N_("Give a card"), _ON_SEAT, "give {seat} {what} {how}", _cards("items")),
        Tool(
            N_("Take a card"),
            N_("Click a pawn or plaque, choose one of its cards, then click it again."),
            "take {seat} {what}",
            _held,
        ),
        Tool(
            N_("Lay a card"), _ON_SQUARE, "ground {place} {what} {how}", _or_none(_cards("items"))
        ),
        Tool(
            N_("Next card"),
            N_("Choose what is drawn next, then Apply."),
            "top {what}",
            _cards("items", "encounters"),
        ),
        Tool(N_("Character"), _ON_SEAT, "character {seat} {what}", _cards("characters")),
        Tool(N_("Identity"), _ON_SEAT, "identity {seat} {what}", _cards("identities")),
        Tool(N_("Reveal"), N_("Click whose identity is turned up."), "reveal {seat}"),
        Tool(N_("Round"), N_("Set the number, then Apply."), "round {number}"),
        Tool(
            N_("Scenario"),
            N_("Choose the scenario that begins, then Apply."),
            "scenario {what}",
            _cards("scenarios"),
        ),
        Tool(
            N_("Begin a turn"),
            N_("Click whose turn begins. The turn under way is dropped."),
            "turn {seat}",
        ),
    ],
    lambda view: [(square, square) for square in grid_of(parts_of(view)["size"]).places],
    _spots,
    browse="seat={seat}",
    example="pawn A c4",
)
