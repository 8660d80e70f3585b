"""The referee's tools: a part that any widget with a board can take on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from tablebook_rules.engine.core.edits import MOST
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_widgets.base.frame import Frame, set_choices, set_look, show
from tablebook_widgets.drawing import Board, Scene, Seen, Spot
from tablebook_widgets.drawing.palette import lit_outline, pointer

# A menu's entries, as (label, word of the notation).
Menu = list[tuple[str, str]]
SEAT, PLACE, PIECE = "edit seat ", "edit place ", "edit piece "


@dataclass(frozen=True)
class Tool:
    """`notation` is an edit with blanks: {seat}, {number}, {what}, {how}, {place} and {other}."""

    label: str
    hint: str
    notation: str
    # The menu for {what}, given the view and the chosen seat.
    what: Callable[[View, str], Menu] | None = None
    # The menu for {place} and {other}, a second place, if it is not the toolbox's.
    where: Callable[[View], Menu] | None = None
    is_pointed: bool = False

    def needs(self, blank: str) -> bool:
        return f"{{{blank}}}" in self.notation


@dataclass(frozen=True)
class Toolbox:
    """One game's tools, and where on its board they can be used."""

    tools: Sequence[Tool]
    places: Callable[[View], Menu]
    # Spots on the plaques and pawns, then on the places. A focus is SEAT or PLACE, and its name.
    # Among the first, a PIECE is an entry of {what}, for the tools that say `is_pointed`.
    spots: Callable[[Seen], tuple[list[Spot], list[Spot]]]
    # The board's own focus that shows a seat's cards.
    browse: str
    example: str


def named(view: View, ids: Sequence[str]) -> Menu:
    return [(view.words.name(each), each) for each in dict.fromkeys(ids)]


@dataclass(frozen=True)
class Reworded:
    """A view with other choices. With none, the board lights nothing."""

    viewer: str
    words: Words
    state: dict[str, Any]
    choices: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        question = self.state["question"]
        return self.state | {"question": question and question | {"choices": list(self.choices)}}


class EditingTools(Board):
    """Put `widget` in the panel, draw with this as its board, and pass on `click` and `show`.

    `edit` is handed each edit's notation. While not `active`, the board is the usual one.
    While it is `active` but not `armed`, a click only browses.
    """

    def __init__(self, ui: Frame, box: Toolbox, board: Board, edit: Callable[[str], None]) -> None:
        self.active = self.armed = True
        self._box = box
        self._board, self._edit = board, edit
        self.tool = self._box.tools[0]
        # After the first of a tool's two clicks, the focus of what was picked up.
        self._held: str | None = None
        self._buttons = [
            ui.button(tool.label, partial(self._choose, tool), "tb-tool")
            for tool in self._box.tools
        ]
        # Sent as it is typed, since the next click is on the board and must not overtake it.
        number = widgets.BoundedIntText(3, max=MOST, continuous_update=True)
        self._blanks = {
            "seat": ui.menu(N_("Seat"), self._put_down),
            "number": ui.control(number, N_("Number"), None),
            "what": ui.menu(N_("Which"), None),
            "how": ui.menu(N_("Facing"), None),
            "place": ui.menu(N_("Where"), None),
            "other": ui.menu(N_("Swap with"), None),
        }
        self._typed = ui.field("", self._type)
        apply = ui.button(N_("Apply"), self._apply)
        settings = ui.bar(*self._blanks.values(), apply).add_class("tb-blanks")
        self.widget = ui.column(ui.bar(*self._buttons), settings, ui.bar(self._typed))

    def _choose(self, tool: Tool) -> None:
        self.tool, self._held = tool, None

    def _put_down(self, _seat: str) -> None:
        self._held = None

    def _apply(self) -> None:
        words = {blank: control.value for blank, control in self._blanks.items()}
        if self.tool.needs("what") and words["what"] is None:
            raise TablebookError(_("{seat} holds no cards.").format(seat=words["seat"]))
        self._held = None
        self._edit(self.tool.notation.format(**words))

    def _type(self) -> None:
        self._edit(self._typed.value)
        self._typed.value = ""

    def click(self, spot: Spot) -> bool:
        """Use the tool on a spot. False if the spot is not one of the tools'."""
        focus, tool = spot.focus or "", self.tool
        if focus.startswith(PLACE):
            is_first = tool.needs("other") and not self._held
            blank = "other" if tool.needs("other") and self._held else "place"
            self._blanks[blank].value = focus.removeprefix(PLACE)
            if is_first:
                self._held = focus
            else:
                self._apply()
        elif focus.startswith(SEAT):
            seat, menu = focus.removeprefix(SEAT), self._blanks["seat"]
            # A menu of the seat's own cards must be seen before one is taken.
            is_new, menu.value = menu.value != seat, seat
            if tool.needs("place"):
                self._held = focus
            elif not (is_new and tool.notation.startswith("take")):
                self._apply()
        elif focus.startswith(PIECE):
            self._blanks["what"].value = focus.removeprefix(PIECE)
            if tool.needs("place"):
                self._held = focus
            else:
                self._apply()
        return focus.startswith((SEAT, PLACE, PIECE))

    def draw(self, view: Seen, focus: str | None = None, tall: bool = False) -> Scene:
        if not self.active:
            return self._board.draw(view, focus, tall)
        # The tools know where things lie on the wide board only.
        view = Reworded(view.viewer, view.words, view.to_dict())
        seat, tool = self._blanks["seat"].value, self.tool
        scene = self._board.draw(view, focus or self._box.browse.format(seat=seat) or None)
        seats, places = self._box.spots(view) if self.armed else ([], [])
        pointed = {PIECE + word for _label, word in self._blanks["what"].options if tool.is_pointed}
        seats = [
            s
            for s in seats
            if s.focus in pointed or (tool.needs("seat") and (s.focus or "").startswith(SEAT))
        ]
        listed = {PLACE + word for _label, word in self._blanks["place"].options}
        places = [s for s in places if tool.needs("place") and s.focus in listed]
        # With a pawn in hand, a click on another pawn means the place where that one stands.
        spots = seats + places if self._held else places + seats
        chosen = self._held or SEAT + seat
        lights = [
            lit_outline(s.x, s.y, s.width, s.height)
            if self._held
            else pointer(s.centre[0], s.y, 0.9)
            for s in spots
            if s.focus == chosen
        ]
        browsing = [spot for spot in scene.spots if spot.choice is None]
        return replace(scene, shapes=(*scene.shapes, *lights), spots=(*browsing, *spots))

    def show(self, view: View) -> None:
        """Bring the controls up to date. Call it before the board is drawn."""
        tool, self._held = self.tool, self._held if self.armed else None
        for each, button in zip(self._box.tools, self._buttons, strict=True):
            set_look(button, "tb-main", each is tool)
        pieces = [*view["seats"], *view.get("neutrals", ())]
        self._fill("seat", [(view.words.name(piece), piece) for piece in pieces])
        self._fill("what", tool.what(view, self._blanks["seat"].value) if tool.what else [])
        self._fill("how", [(_("Face down"), "down"), (_("Face up"), "up")])
        for blank in ("place", "other"):
            self._fill(blank, (tool.where or self._box.places)(view))
        for blank, control in self._blanks.items():
            show(control, tool.needs(blank))
        self._typed.placeholder = _("Or type an edit: {edit}").format(edit=self._box.example)

    def _fill(self, blank: str, entries: Menu) -> None:
        menu, words = self._blanks[blank], [word for _label, word in entries]
        set_choices(menu, entries, menu.value if menu.value in words else next(iter(words), None))
