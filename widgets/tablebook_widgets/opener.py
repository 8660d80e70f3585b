"""Choosing a saved game: from those nearby, by its path, or by upload."""

import warnings
from collections.abc import Callable
from typing import Any

from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.language import N_, _
from tablebook_rules.engine.record import Record
from tablebook_rules.library import OwnCards, load, load_bytes

from .panel import Panel, set_choices
from .saving import saved_games

_LISTED = 50


class Uploader:
    """Takes a game by upload. `on_open` gets the record, and its path unless it was uploaded."""

    # Any file: a phone's picker greys out the kinds that it does not know, such as .jsonl.
    _accepted = ""

    def __init__(
        self,
        panel: Panel,
        label: str,
        on_open: Callable[[Record, str | None], None],
        cards: OwnCards = None,
    ) -> None:
        self._cards = cards
        self._panel, self._on_open = panel, on_open
        upload = panel._uploader(self._accepted, self._open_upload)
        self.widget = panel._bar(*self._other_ways(label), upload)

    def _other_ways(self, label: str) -> list[Any]:
        return []

    def draw(self) -> None:
        """An upload button has nothing to bring up to date."""

    def _open_upload(self, data: bytes, name: str) -> None:
        self._open(lambda: load_bytes(data, name, cards=self._cards), None)

    def _open(self, read: Callable[[], Record], path: str | None) -> None:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            record = read()
        self._on_open(record, path)
        if caught:
            self._panel._say(str(caught[0].message), "trouble")


class Opener(Uploader):
    """Also offers the files of the computer that runs the kernel."""

    _accepted = ".jsonl,.json,.txt"

    def _other_ways(self, label: str) -> list[Any]:
        panel = self._panel
        self._nearby = panel._menu(N_("Saved games"), self._pick, "tb-unlabelled", "tb-grow")
        self._path = panel._field(N_("Path of a saved game"), self._open_path)
        return [self._nearby, self._path, panel._button(label, self._open_path)]

    def draw(self) -> None:
        files = [(path.name, str(path)) for path in saved_games()[:_LISTED]]
        chosen = self._path.value if self._path.value in dict(files).values() else ""
        set_choices(self._nearby, [(_("Choose a saved game…"), ""), *files], chosen)

    def _pick(self, path: str) -> None:
        self._path.value = path

    def _open_path(self) -> None:
        # Windows puts quotes round a copied path.
        path = self._path.value.strip().strip("\"'")
        if not path:
            raise TablebookError(_("Choose a saved game, or type its path."))
        self._open(lambda: load(path, cards=self._cards), path)
