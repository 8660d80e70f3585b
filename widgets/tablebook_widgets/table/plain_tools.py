"""The referee's tools for a game that has none of its own, worked out from its view."""

from dataclasses import replace
from functools import partial

from tablebook_rules.engine.core.plain_edits import OFF
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.drawing import Board, Seen, Spot
from tablebook_widgets.plain.board import PlainBoard, seats_and_cards
from tablebook_widgets.plain.contents import entries, numbers_in, titled

from .tools import PIECE, PLACE, SEAT, Menu, Reworded, Tool, Toolbox

_APPLY = N_("Fill in the menus, then press Apply.")


def plain_toolbox(view: View, board: Board) -> Toolbox:
    """Only the tools that this game has a use for."""
    pieces, cards, own = _pieces(view, ""), _cards(view, ""), _own_numbers(view, "A")
    move = N_("Click a piece, then where it goes.")
    set_own = N_("Set the number, then click a player's row.")
    take = N_("Click a card, or choose it from the menu and press Apply.")
    tools = [
        (pieces, Tool(N_("Piece"), move, "piece {what} {place}", _pieces, is_pointed=True)),
        (own, Tool(N_("Player's number"), set_own, "set {what} {seat} {number}", _own_numbers)),
        (_numbers(view, ""), Tool(N_("Table's number"), _APPLY, "set {what} {number}", _numbers)),
        (cards, Tool(N_("Give a card"), _APPLY, "give {place} {what}", _cards, _zones)),
        (cards, Tool(N_("Take a card"), take, "take {what}", _held, is_pointed=True)),
        (cards, Tool(N_("Next card"), _APPLY, "top {place} {what}", _cards, _zones)),
        (True, Tool(N_("Turn"), N_("Click the row of the player who goes next."), "turn {seat}")),
    ]
    useful = [tool for wanted, tool in tools if wanted]
    example = f"{own[0][1]} A 3" if own else "turn A"
    return Toolbox(useful, _spaces, partial(_spots, board), "", example)


def _menu(view: View, ids: object) -> Menu:
    return [(titled(view.words.name(each)), each) for each in entries(ids)]


def _pieces(view: View, _seat: str) -> Menu:
    return [(name, name) for name in entries(view.get("pieces"))]


def _space_names(view: Seen) -> list[str]:
    return list(entries(view.to_dict().get("map")).get("spaces", ()))


def _spaces(view: View) -> Menu:
    return [*((space, space) for space in _space_names(view)), (_("Off the map"), OFF)]


def _own_numbers(view: View, seat: str) -> Menu:
    return _menu(view, numbers_in(entries(view.get("seats")).get(seat)))


def _numbers(view: View, _seat: str) -> Menu:
    return _menu(view, numbers_in(view.get("numbers")))


def _zones(view: View) -> Menu:
    return [(titled(view.words.zone(name)), name) for name in entries(view.get("zones"))]


def _cards(view: View, _seat: str) -> Menu:
    faces = {face for zone in entries(view.get("zones")).values() for face in zone if face}
    return _menu(view, dict.fromkeys([*entries(view.get("cards")), *sorted(faces)]))


def _held(view: View, _seat: str) -> Menu:
    return [
        (f"{label} · {titled(view.words.name(face))}", f"{zone} {face}")
        for label, zone in _zones(view)
        for face in sorted(set(filter(None, view["zones"][zone])))
    ]


def _spots(board: Board, view: Seen) -> tuple[list[Spot], list[Spot]]:
    """The board makes a spot of whatever a choice names, so it is asked about everything."""
    state = view.to_dict()

    def spots_of(names: list[str], prefix: str) -> list[Spot]:
        choices = {f"edit {name}": prefix + name for name in names}
        asked = Reworded(view.viewer, view.words, state, list(choices))
        spots = board.draw(asked).spots if choices else ()
        return [
            replace(s, choice=None, focus=choices[s.choice]) for s in spots if s.choice in choices
        ]

    seats, cards = seats_and_cards(view) if isinstance(board, PlainBoard) else ([], [])
    things = [
        *(replace(spot, focus=f"{SEAT}{spot.focus}") for spot in seats),
        *(replace(spot, focus=f"{PIECE}{spot.focus}") for spot in cards),
        *spots_of(list(entries(state.get("pieces"))), PIECE),
    ]
    return things, spots_of(_space_names(view), PLACE)
