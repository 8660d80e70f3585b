"""The referee's tools: a part that any widget with a board can take on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any

import ipywidgets as widgets

from tablebook_rules.engine.editing import MOST
from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.language import N_, _
from tablebook_rules.engine.views import View
from tablebook_rules.engine.words import Words
from tablebook_rules.library import GAMES

from .drawing import Board, Scene, Seen, Spot
from .drawing.palette import lit_outline, pointer
from .pages import render
from .panel import Panel, set_choices, show

# A menu's entries, as (label, word of the notation).
Menu = list[tuple[str, str]]
SEAT, PLACE = "edit seat ", "edit place "


@dataclass(frozen=True)
class Tool:
    """`notation` is an edit with blanks: {seat}, {place}, {number}, {what} and {how}."""

    label: str
    hint: str
    notation: str
    # The menu for {what}, given the view and the chosen seat.
    what: Callable[[View, str], Menu] | None = None

    def needs(self, blank: str) -> bool:
        return f"{{{blank}}}" in self.notation


@dataclass(frozen=True)
class Toolbox:
    """One game's tools, and where on its board they can be used."""

    tools: Sequence[Tool]
    places: Callable[[View], Menu]
    # Spots on the plaques and pawns, then on the places. A focus is SEAT or PLACE, and its name.
    spots: Callable[[Seen], tuple[list[Spot], list[Spot]]]
    # The board's own focus that shows a seat's cards.
    browse: str
    example: str


def named(view: View, ids: Sequence[str]) -> Menu:
    return [(view.words.name(each), each) for each in dict.fromkeys(ids)]


@dataclass(frozen=True)
class _Unasked:
    """A view without its choices, so that the board lights none."""

    viewer: str
    words: Words
    state: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        question = self.state["question"]
        return self.state | {"question": question and question | {"choices": []}}


class EditingTools(Board):
    """Put `widget` in the panel, draw with this as its board, and pass on `click` and `show`.

    `edit` is handed each edit's notation. While not `active`, the board is the usual one.
    """

    def __init__(self, panel: Panel, game: str, board: Board, edit: Callable[[str], None]) -> None:
        if game not in GAMES:
            raise TablebookError(f"Positions of {game!r} cannot be edited.")
        self.active = True
        self._box: Toolbox = import_module(f"tablebook_widgets.{game}.editing").TOOLBOX
        self._board, self._edit = board, edit
        self._tool = self._box.tools[0]
        self._holding = False
        self._buttons = [
            panel._button(tool.label, partial(self._choose, tool)) for tool in self._box.tools
        ]
        self._blanks = {
            "seat": panel._menu(N_("Seat"), lambda _seat: None),
            "number": panel._control(
                widgets.BoundedIntText(3, max=MOST, layout={"width": "130px"}), N_("Number"), None
            ),
            "what": panel._menu(N_("Which"), None),
            "how": panel._menu(N_("Facing"), None),
            "place": panel._menu(N_("Where"), None),
        }
        self._hint = panel._html()
        self._typed = panel._field("", self._type)
        apply = panel._button(N_("Apply"), self._apply)
        settings = panel._bar(*self._blanks.values(), apply, self._typed)
        self.widget = panel._column(panel._bar(*self._buttons), settings, self._hint)

    @property
    def browsing(self) -> str:
        """The focus that shows the chosen seat's cards."""
        return self._box.browse.format(seat=self._blanks["seat"].value)

    def _choose(self, tool: Tool) -> None:
        self._tool, self._holding = tool, False

    def _apply(self) -> None:
        words = {blank: control.value for blank, control in self._blanks.items()}
        if self._tool.needs("what") and words["what"] is None:
            raise TablebookError(_("{seat} holds no cards.").format(seat=words["seat"]))
        self._holding = False
        self._edit(self._tool.notation.format(**words))

    def _type(self) -> None:
        self._edit(self._typed.value)
        self._typed.value = ""

    def click(self, spot: Spot) -> bool:
        """Use the tool on a spot. False if the spot is not one of the tools'."""
        focus, tool = spot.focus or "", self._tool
        if focus.startswith(PLACE):
            self._blanks["place"].value = focus.removeprefix(PLACE)
            self._apply()
        elif focus.startswith(SEAT):
            seat, menu = focus.removeprefix(SEAT), self._blanks["seat"]
            # A menu of the seat's own cards must be seen before one is taken.
            is_new, menu.value = menu.value != seat, seat
            self._holding = tool.needs("place")
            if not self._holding and not (is_new and tool.notation.startswith("take")):
                self._apply()
        return focus.startswith((SEAT, PLACE))

    def draw(self, view: Seen, focus: str | None = None) -> Scene:
        if not self.active:
            return self._board.draw(view, focus)
        view = _Unasked(view.viewer, view.words, view.to_dict())
        scene, tool = self._board.draw(view, focus or self.browsing), self._tool
        seats, places = self._box.spots(view)
        seats, places = seats if tool.needs("seat") else [], places if tool.needs("place") else []
        # With a pawn in hand, a click on another pawn means the place where that one stands.
        spots = seats + places if self._holding else places + seats
        chosen = [spot for spot in seats if spot.focus == SEAT + self._blanks["seat"].value]
        lights = [
            lit_outline(s.x, s.y, s.width, s.height)
            if self._holding
            else pointer(s.centre[0], s.y, 0.9)
            for s in chosen
        ]
        browsing = [spot for spot in scene.spots if spot.choice is None]
        return replace(scene, shapes=(*scene.shapes, *lights), spots=(*browsing, *spots))

    def show(self, view: View) -> None:
        """Bring the controls up to date. Call it before the board is drawn."""
        tool = self._tool
        show(self.widget, self.active)
        for each, button in zip(self._box.tools, self._buttons, strict=True):
            (button.add_class if each is tool else button.remove_class)("tb-main")
        self._fill("seat", [(seat, seat) for seat in view["seats"]])
        self._fill("what", tool.what(view, self._blanks["seat"].value) if tool.what else [])
        self._fill("how", [(_("Face down"), "down"), (_("Face up"), "up")])
        self._fill("place", self._box.places(view))
        for blank, control in self._blanks.items():
            show(control, tool.needs(blank))
        self._hint.value = render("hint", text=_(tool.hint))
        self._typed.placeholder = _("Or type an edit, such as {edit}").format(
            edit=self._box.example
        )

    def _fill(self, blank: str, entries: Menu) -> None:
        menu, words = self._blanks[blank], [word for _label, word in entries]
        set_choices(menu, entries, menu.value if menu.value in words else next(iter(words), None))
