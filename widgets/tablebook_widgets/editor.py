"""A Table at which the referee can stop play, edit the position, and play on."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike

from tablebook_rules.bots import Bots, seat_bots
from tablebook_rules.engine.game import Game
from tablebook_rules.engine.language import _
from tablebook_rules.engine.record import Record
from tablebook_rules.engine.seats import REFEREE
from tablebook_rules.engine.views import View
from tablebook_rules.library import GAMES, load, new_game

from .drawing import Spot
from .editing_tools import EditingTools
from .panel import show
from .sitting import FOLLOW, Sitting
from .staging import staging_for
from .table import Table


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
        seated = seat_bots(bots, game._start.rules, game.seats)
        # Nothing may be played before the referee has had a look: no bot, and no forced choice.
        super().__init__(
            game, viewer=REFEREE, autosave=autosave, skip_forced=False, language=language
        )
        self._running = False
        for seat, bot in seated.items():
            self._sitting.seat(seat, bot)
        self.refresh()

    def _build(self) -> None:
        self._tools = EditingTools(self, self.game.id, self._staging.board, self._edit)
        self._staging = replace(self._staging, board=self._tools)
        super()._build()
        self._switch = self._button("", self._switch_over, "tb-main")
        toolbar, stage = self.children
        toolbar.children = [self._switch, *toolbar.children]
        self.children = [toolbar, self._tools.widget, stage]

    def _edit(self, change: str) -> None:
        self.game.edit(change)
        self._sitting.after_step()

    def _click(self, spot: Spot) -> None:
        if self._tools.click(spot):
            self._focus = None
        else:
            super()._click(spot)

    def _switch_over(self) -> None:
        sitting = self._sitting
        self._running, self._focus = self._tools.active, None
        self._tools.active = not self._tools.active
        if self._tools.active:
            self._timer, sitting.watching = None, REFEREE
            return
        if sitting.bots and sitting.humans:
            sitting.watching = FOLLOW
        self._carry_on()

    def _wind(self, wind: Callable[[], None]) -> None:
        if not self._tools.active:
            super()._wind(wind)
            return
        # One step at a time, whoever is asked.
        (self.game.undo if wind == self._sitting.undo else self.game.redo)()
        self._sitting.after_step()

    def _draw(self) -> None:
        editing, sitting = self._tools.active, self._sitting
        self._tools.show(self.game.view(sitting.viewer))
        super()._draw()
        self._switch.description = _("Play on") if editing else _("Edit the position")
        for part in (self._views, self._autoplay, self._hint, *self._steps):
            show(part, not editing)
        if editing:
            show(self._typed, False)
            self._undo.disabled = sitting.history.head.parent is None

    def _draw_choices(self, view: View, choices: tuple[str, ...]) -> None:
        super()._draw_choices(view, () if self._tools.active else choices)


def _opened(
    source: Game | Record | str | PathLike[str],
    step: int | None,
    players: int | None,
    seed: int | None,
) -> Game:
    if isinstance(source, str) and source in GAMES:
        source = new_game(source, players, seed=seed)
        if not source._run.table.is_set_up:
            Sitting(source, staging_for(source.id)).set_up()
    if isinstance(source, Game):
        return source if step is None else source.record().branch(step)
    return (source if isinstance(source, Record) else load(source)).branch(step)
