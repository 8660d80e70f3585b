"""The Lobby: start or resume a game without writing any code."""

from pathlib import Path
from typing import Any

from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.language import N_, _
from tablebook_rules.engine.record import Record
from tablebook_rules.engine.seats import SEATS
from tablebook_rules.library import find_rules, new_game

from .drawing import Scene
from .opener import Opener
from .pages import render
from .panel import Panel, set_choices, show
from .saving import AUTOSAVE
from .staging import staging_for
from .table import HUMAN, PLAYERS, Table


class Lobby(Panel):
    """Choose who plays and start a game, or resume a saved one. `table` is the game on show."""

    def __init__(self, game: str, players: int = 4, *, language: str | None = None) -> None:
        super().__init__(language)
        self.table: Table | None = None
        self._rules = find_rules(game)
        self._preview = new_game(game, players, seed=1)
        self._title, self._resume_title = self._html(), self._html()
        self._count = self._menu(N_("Players"), lambda _count: None)
        self._seats = {seat: self._menu(seat, None) for seat in SEATS}
        self._seed = self._field(N_("Seed, to repeat a game (optional)"), self._start)
        self._opener = Opener(self, N_("Resume"), self._resume)
        self._picture = self._surface(lambda _spot: None)
        self._choosing = [
            self._bar(self._title, self._language_menu()),
            self._bar(self._count, *self._seats.values()),
            self._bar(self._button(N_("Start the game"), self._start, "tb-main"), self._seed),
            self._resume_title,
            self._opener.widget,
            self._notice_box,
            self._picture.widget,
        ]
        self._leave = self._bar(self._button(N_("‹ New game"), self._leave_table))
        self.refresh()

    def _start(self) -> None:
        seed = self._seed.value.strip()
        if seed and not seed.isdecimal():
            raise TablebookError(_("The seed must be a whole number, or left empty."))
        game = new_game(self._rules, self._count.value, seed=int(seed[:100]) if seed else None)
        bots = {seat: self._seats[seat].value for seat in game.seats}
        bots = {seat: bot for seat, bot in bots.items() if bot != HUMAN}
        self.table = Table(game, bots, language=self._language)

    def _resume(self, record: Record, path: str | None) -> None:
        autosave: Any = path if path and Path(path).name.startswith(AUTOSAVE) else True
        self.table = Table(record, autosave=autosave, language=self._language)

    def _leave_table(self) -> None:
        if self.table is not None:
            self.table.close()
        self.table = None

    def _draw(self) -> None:
        shown = (
            self._choosing if self.table is None else [self.table, self._leave, self._notice_box]
        )
        self.children = [*shown, self._style]
        self._title.value = render("heading", text=self._rules.kit().words.title)
        self._resume_title.value = render("heading", text=_("Or resume a saved game"))
        count = self._count.value or len(self._preview.seats)
        set_choices(self._count, [(str(n), n) for n in self._rules.players], count)
        for place, (seat, menu) in enumerate(self._seats.items()):
            player = menu.value or (HUMAN if seat == SEATS[0] else "heuristic")
            set_choices(menu, [(_(label), name) for name, label in PLAYERS.items()], player)
            show(menu, place < count)
        self._opener.draw()
        if count != len(self._preview.seats):
            self._preview = new_game(self._rules, count, seed=1)
        self._picture.paint(staging_for(self._rules.id).board.draw(self._preview.view()))

    def _still(self) -> Scene:
        return staging_for(self._rules.id).board.draw(self._preview.view(SEATS[0]))

    def close(self) -> None:
        if getattr(self, "table", None):
            self._leave_table()
        super().close()
