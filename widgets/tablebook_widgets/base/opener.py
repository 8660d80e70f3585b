"""Choosing a saved game: from those nearby, by its path, or by upload."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import OwnCards, load, load_bytes
from tablebook_rules.packs import PACKS

from .file_menu import FileMenu
from .frame import Frame
from .saved_games import describe, saved_games


class Uploader:
    """Takes a game by upload. Given a `game`, it can play on with that game's own rules."""

    # Any file: a phone's picker greys out the kinds that it does not know, such as .jsonl.
    _accepted = ""

    def __init__(
        self,
        ui: Frame,
        label: str,
        on_open: Callable[[Record], None],
        game: Rules[Any] | None = None,
        cards: OwnCards = None,
    ) -> None:
        self._game_id = game.id if game else None
        self._own_game = None if self._game_id in PACKS else game
        self._cards = cards
        self._ui, self._on_open = ui, on_open
        upload = ui.uploader(self._accepted, self._open_upload)
        self.widget = ui.bar(*self._other_ways(label), upload)

    def _other_ways(self, label: str) -> list[Any]:
        return []

    def draw(self) -> None:
        """An upload button has nothing to bring up to date."""

    def _open_upload(self, data: bytes, name: str) -> None:
        self._open(partial(load_bytes, data, name))

    def _open(self, read: Callable[..., Record]) -> None:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            record = read(game=self._own_game, cards=self._cards)
        self._on_open(record)
        if caught:
            self._ui.say(str(caught[0].message), "trouble")


class Opener(Uploader):
    """Also offers the files of the computer that runs the kernel."""

    _accepted = ".jsonl,.json,.txt"

    def _other_ways(self, label: str) -> list[Any]:
        ui, labels = self._ui, (N_("Saved games"), N_("Choose a saved game…"))
        described = partial(describe, game=self._game_id)
        self._nearby = FileMenu(ui, *labels, saved_games, described, self._pick)
        self._path = ui.field(N_("Path of a saved game"), self._open_path)
        return [self._nearby.widget, self._path, ui.button(label, self._open_path)]

    def draw(self) -> None:
        self._nearby.draw(self._path.value)

    def _pick(self, path: str) -> None:
        self._path.value = path

    def _open_path(self) -> None:
        # Windows puts quotes round a copied path.
        path = self._path.value.strip().strip("\"'")
        if not path:
            raise TablebookError(_("Choose a saved game, or type its path."))
        self._open(partial(load, path))
