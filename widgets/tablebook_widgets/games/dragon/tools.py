"""The referee's tools for Dragon-Slaying Hooligans."""

from dataclasses import replace
from typing import cast

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.games.dragon.definition import RULES
from tablebook_rules.games.dragon.rules.view_parts import DragonView, new_cards_in
from tablebook_widgets.drawing import Seen, Spot
from tablebook_widgets.table.tools import PLACE, SEAT, Menu, Tool, Toolbox, named

from .board import PLAQUES, ring_centre
from .ring import draw_ring, location_spots, numbered
from .seats import draw_seats
from .sketch import Drawing


def _spots(view: Seen) -> tuple[list[Spot], list[Spot]]:
    # When a gift is asked for, the board makes a spot of every pawn and plaque.
    drawing = Drawing(view)
    drawing.verb, drawing.choices = "gift", []
    draw_ring(drawing, *ring_centre(drawing))
    draw_seats(drawing, *PLAQUES)
    seats = [replace(s, choice=None, focus=SEAT + s.choice[-1]) for s in drawing.spots if s.choice]
    return seats, location_spots(drawing.state["ring"], *ring_centre(drawing), PLACE)


def _ring(view: View) -> Menu:
    return [(numbered(view.words, n), str(n)) for n in sorted(cast(DragonView, view)["ring"])]


def _places(view: View) -> Menu:
    return [*_ring(view), (_("Not yet on the ring"), "off")]


def _troops(view: View, _seat: str) -> Menu:
    new = [card for card, facts in new_cards_in(view).items() if "beats" in facts]
    return named(view, [*RULES.kit().box.counts, *new])


def _hand(view: View, seat: str) -> Menu:
    return named(view, [face for face in cast(DragonView, view)["seats"][seat]["hand"] if face])


_SET = N_("Set the number, then click a pawn or plaque.")
TOOLBOX = Toolbox(
    [
        Tool(N_("Pawn"), N_("Click a pawn or plaque, then where it goes."), "pawn {seat} {place}"),
        Tool(N_("Life"), _SET, "life {seat} {number}"),
        Tool(N_("Prestige"), _SET, "prestige {seat} {number}"),
        Tool(
            N_("Give a card"),
            N_("Choose from the menu, then click a pawn or plaque."),
            "give {seat} {what}",
            _troops,
        ),
        Tool(
            N_("Take a card"),
            N_("Click a pawn or plaque, choose one of its cards, then click it again."),
            "take {seat} {what}",
            _hand,
        ),
        Tool(N_("Next card"), N_("Choose what is drawn next, then Apply."), "top {what}", _troops),
        Tool(
            N_("Swap locations"),
            N_("Click a location, then the one to swap it with."),
            "swap {place} {other}",
            where=_ring,
        ),
        Tool(
            N_("Begin a turn"),
            N_("Click whose turn begins. The turn under way is dropped."),
            "turn {seat}",
        ),
    ],
    _places,
    _spots,
    browse="hand {seat}",
    example="life A 3",
)
