"""The Editor: a Table at which the referee can stop play, edit the position, and play on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.resources import files
from os import PathLike
from typing import Any

from tablebook_rules.bots import Bots, seat_bots
from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.game import Game, history_of, rules_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.library import load, new_game
from tablebook_rules.packs import PACKS, part_of
from tablebook_widgets.base.frame import set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.variants import cautions
from tablebook_widgets.drawing import Spot
from tablebook_widgets.table.match import Match
from tablebook_widgets.table.plain_tools import plain_toolbox
from tablebook_widgets.table.presentation import presentation_for
from tablebook_widgets.table.screen import FOLLOW
from tablebook_widgets.table.stage import LOG
from tablebook_widgets.table.table import Table
from tablebook_widgets.table.tools import EditingTools

from .chances_tab import ChancesTab

_TOOLS = N_("Tools")


class Editor(Table):
    """Edit a position as the referee, play on from it, or ask who wins from there.

    It opens a game, a record or a saved file, at `step` if given; or a game's id or a variant,
    for a new game of so many `players`. `bots` take their seats when play goes on.
    Its game is `.game`.
    """

    _keeps_journal = False

    def __init__(
        self,
        game: Game | Record | Rules[Any] | str | PathLike[str],
        step: int | None = None,
        *,
        players: int | None = None,
        seed: int | None = None,
        bots: Bots = None,
        autosave: bool | str | PathLike[str] = True,
        language: str | None = None,
    ) -> None:
        with speaking(language), cautions() as warned:
            game = _opened(game, step, players, seed)
        self._first_turn = _first_turn(game)
        seated = seat_bots(bots, rules_of(game), game.seats)
        # Nothing may be played before the referee has had a look: no bot, and no forced choice.
        super().__init__(
            game, viewer=REFEREE, autosave=autosave, skip_forced=False, language=language
        )
        self._stage.cautions = warned
        self._pacer.pause()
        for seat, bot in seated.items():
            self._match.seat(seat, bot)
        self.refresh()

    def _build(self) -> None:
        stage = self._stage
        board = stage.presentation.board
        box = part_of(self.game.id, "tools") or plain_toolbox(self.game.view(REFEREE), board)
        self._tools = EditingTools(self._ui, box, board, self._edit)
        stage.presentation = replace(stage.presentation, board=self._tools)
        stage.on_click = self._click
        self._last_edit = self._ui.html()
        stage.add_tab(_TOOLS, self._tools.widget, self._last_edit)
        stage.tabs = {_TOOLS: stage.tabs[_TOOLS]} | stage.tabs
        stage.open(_TOOLS)
        super()._build()
        self._ui.add_style("editor.css", files(__package__))
        self.add_class("tb-editor")

    def _lay_out(self, *under_prompt: Any) -> Any:
        """All that comes and goes is beside the board, so that neither it nor the switch moves."""
        self._switch = self._ui.button("", self._switch_over)
        self._moves = self._ui.column(*under_prompt)
        self._chances = ChancesTab(self._stage, self.game)
        stage = super()._lay_out(self._moves)
        self._stage.side.children = [self._switch, *self._stage.side.children]
        return stage

    def _edit(self, change: str) -> None:
        self.game.edit(change)
        self._match.start_afresh()

    def _click(self, spot: Spot) -> None:
        if self._tools.active and self._pad.is_second_click():
            return
        if self._tools.click(spot):
            self._screen.focus = None
        else:
            self._pad.click(spot)

    def _switch_over(self) -> None:
        self._tools.active = editing = not self._tools.active
        self._screen.focus = None
        self._stage.open(_TOOLS if editing else LOG)
        if editing:
            self._pacer.pause()
            self._screen.watch(REFEREE)
            return
        if self._match.bots and self._match.humans:
            self._screen.watch(FOLLOW)
        self._pacer.is_running = True
        self._carry_on()

    def _wind(self, wind: Callable[[], None]) -> None:
        if not self._tools.active:
            super()._wind(partial(self._wind_after_set_up, wind))
            return
        # One step at a time, whoever is asked.
        (self.game.undo if wind == self._match.undo else self.game.redo)()
        self._match.start_afresh()

    def _wind_after_set_up(self, wind: Callable[[], None]) -> None:
        wind()
        while self.game.steps < self._first_turn:
            self.game.redo()
        self._match.start_afresh()

    def _draw(self, prompt: tuple[str, str] | None = None) -> None:
        editing, head = self._tools.active, self._match.history.head
        self._tools.armed = self._stage.open_tab == _TOOLS
        self._tools.show(self.game.view(self.viewer))
        super()._draw(prompt or self._prompt())
        self._chances.draw()
        self._switch.description = _("Play on") if editing else _("Edit the position")
        set_look(self._switch, "tb-main", editing)
        # The moves come last: by the time that they can be clicked, nothing else will shift.
        for part in (self._views, self._autoplay, *self._steps, self._moves):
            show(part, not editing)
        # There is room for five tabs. A class, since the stage shows every tab at each redraw.
        for title, is_away in ((_TOOLS, not editing), ("Players", editing)):
            tab = self._stage.tabs[title][0]
            set_look(tab, "tb-away", is_away)
        can_undo = editing or self._match.can_undo
        self._undo.disabled = not can_undo or head.number <= self._first_turn
        # Some edits, such as the next card, leave no mark on the board.
        edits = [e.seen_by(REFEREE) for e in head.events if editing and e.kind == "edited"]
        note = _("Last edit: {edit}").format(edit=edits[0].data["edit"]) if edits else ""
        self._last_edit.value = render("hint", text=note)

    def _prompt(self) -> tuple[str, str] | None:
        if not self._tools.active or self.game.question is None:
            return None
        if self._tools.armed:
            return _(self._tools.tool.label), _(self._tools.tool.hint)
        text = _("A click on the board changes nothing here. To edit, open the Tools tab.")
        return _("Just looking"), text


def _first_turn(game: Game) -> int:
    """The step at which the set-up ended, or 0. No edit can be made before it."""
    steps = history_of(game).head.lineage()
    return min((s.number for s in steps if any(e.kind == "turn" for e in s.events)), default=0)


def _opened(
    source: Game | Record | Rules[Any] | str | PathLike[str],
    step: int | None,
    players: int | None,
    seed: int | None,
) -> Game:
    if isinstance(source, Rules | type) or (isinstance(source, str) and source in PACKS):
        source = new_game(source, players, seed=seed)
        Match(source, presentation_for(source.id)).set_up()
    if isinstance(source, Game):
        return source if step is None else source.record().branch(step)
    return (source if isinstance(source, Record) else load(source)).branch(step)
