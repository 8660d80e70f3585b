"""A Table at which the referee can stop play, edit the position, and play on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files
from os import PathLike
from typing import Any

from tablebook_rules.bots import Bots, seat_bots
from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.game import Game, history_of, rules_of, table_of
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import load, new_game
from tablebook_rules.packs import PACKS
from tablebook_widgets.base.frame import set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.drawing import Spot

from .presentation import presentation_for
from .sitting import FOLLOW, Sitting
from .stage import LOG
from .table import Table
from .tools import EditingTools

_TOOLS = N_("Tools")


class EditingTable(Table):
    def __init__(
        self,
        game: Game | Record | str | PathLike[str],
        step: int | None = None,
        *,
        players: int | None = None,
        seed: int | None = None,
        bots: Bots = None,
        autosave: bool | str | PathLike[str] = True,
        language: str | None = None,
    ) -> None:
        game = _opened(game, step, players, seed)
        self._first_turn = _first_turn(game)
        seated = seat_bots(bots, rules_of(game), game.seats)
        # Nothing may be played before the referee has had a look: no bot, and no forced choice.
        super().__init__(
            game, viewer=REFEREE, autosave=autosave, skip_forced=False, language=language
        )
        self._running = False
        for seat, bot in seated.items():
            self._sitting.seat(seat, bot)
        self.refresh()

    def _build(self) -> None:
        self._tools = EditingTools(self._ui, self.game.id, self._presentation.board, self._edit)
        self._presentation = replace(self._presentation, board=self._tools)
        self._last_edit = self._ui.html()
        self._add_tab(_TOOLS, self._tools.widget, self._last_edit)
        self._tabs = {_TOOLS: self._tabs[_TOOLS]} | self._tabs
        self._open(_TOOLS)
        super()._build()
        self._ui.add_style("editor.css", files(__package__))
        self.add_class("tb-editor")

    def _lay_out(self, with_board: Sequence[Any], under_prompt: Sequence[Any]) -> Any:
        """All that comes and goes is beside the board, so that neither it nor the switch moves."""
        self._switch = self._ui.button("", self._switch_over)
        self._moves = self._ui.column(*under_prompt)
        stage = super()._lay_out(with_board, [self._moves])
        side = next(
            part for part in stage.children if self._prompt in getattr(part, "children", ())
        )
        side.children = [self._switch, *side.children]
        return stage

    def _edit(self, change: str) -> None:
        self.game.edit(change)
        self._sitting.after_step()

    def _click(self, spot: Spot) -> None:
        if self._tools.active and self._is_second_click():
            return
        if self._tools.click(spot):
            self._focus = None
        else:
            super()._click(spot)

    def _switch_over(self) -> None:
        sitting = self._sitting
        self._running, self._focus = self._tools.active, None
        self._tools.active = not self._tools.active
        self._open(_TOOLS if self._tools.active else LOG)
        if self._tools.active:
            self._timer, sitting.watching = None, REFEREE
            return
        if sitting.bots and sitting.humans:
            sitting.watching = FOLLOW
        self._carry_on()

    def _wind(self, wind: Callable[[], None]) -> None:
        if not self._tools.active:
            super()._wind(partial(self._wind_after_set_up, wind))
            return
        # One step at a time, whoever is asked.
        (self.game.undo if wind == self._sitting.undo else self.game.redo)()
        self._sitting.after_step()

    def _wind_after_set_up(self, wind: Callable[[], None]) -> None:
        wind()
        while self.game.steps < self._first_turn:
            self.game.redo()
        self._sitting.after_step()

    def _draw(self) -> None:
        editing, head = self._tools.active, self._sitting.history.head
        self._tools.armed = self._open_tab == _TOOLS
        self._tools.show(self.game.view(self._sitting.viewer))
        super()._draw()
        self._switch.description = _("Play on") if editing else _("Edit the position")
        set_look(self._switch, "tb-main", editing)
        # The moves come last: by the time that they can be clicked, nothing else will shift.
        for part in (self._views, self._autoplay, *self._steps, self._moves):
            show(part, not editing)
        # There is room for four tabs. A class, since the stage shows every tab at each redraw.
        for title, is_away in ((_TOOLS, not editing), ("Players", editing)):
            tab = self._tabs[title][0]
            set_look(tab, "tb-away", is_away)
        can_undo = editing or self._sitting.can_undo
        self._undo.disabled = not can_undo or head.number <= self._first_turn
        # Some edits, such as the next card, leave no mark on the board.
        edits = [e.seen_by(REFEREE) for e in head.events if editing and e.kind == "edited"]
        note = _("Last edit: {edit}").format(edit=edits[0].data["edit"]) if edits else ""
        self._last_edit.value = render("hint", text=note)

    def _draw_question(self, view: View, may_answer: bool) -> None:
        if not self._tools.active or view["question"] is None:
            super()._draw_question(view, may_answer)
        elif self._tools.armed:
            self._draw_prompt(None, _(self._tools.tool.label), _(self._tools.tool.hint))
        else:
            text = _("A click on the board changes nothing here. To edit, open the Tools tab.")
            self._draw_prompt(None, _("Just looking"), text)


def _first_turn(game: Game) -> int:
    """The step at which the set-up ended, or 0. No edit can be made before it."""
    steps = history_of(game).head.lineage()
    return min((s.number for s in steps if any(e.kind == "turn" for e in s.events)), default=0)


def _opened(
    source: Game | Record | str | PathLike[str],
    step: int | None,
    players: int | None,
    seed: int | None,
) -> Game:
    if isinstance(source, str) and source in PACKS:
        source = new_game(source, players, seed=seed)
        if not table_of(source).is_set_up:
            Sitting(source, presentation_for(source.id)).set_up()
    if isinstance(source, Game):
        return source if step is None else source.record().branch(step)
    return (source if isinstance(source, Record) else load(source)).branch(step)
