"""Choosing a saved game: from those nearby, by its path, or by upload."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.record import Record, rules_at_hand, words_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import OwnCards, load, load_bytes

from .file_menu import FileMenu
from .frame import Frame
from .saved_games import describe, saved_games
from .variants import cautions, variant_named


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
        self._game = game
        self._game_id = game.id if game else None
        self._own_game = None if game is None or game.built_in else game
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
        with cautions() as warned:
            record = read(game=self._own_game, cards=self._cards)
            if rules := self._variant_for(record):
                record = read(game=rules, cards=self._cards)
        self._on_open(record)
        if warned:
            self._ui.say(warned[0], "trouble")

    def _variant_for(self, record: Record) -> Rules[Any] | None:
        """The variant that a game was played under, if the notebook has its class."""
        variant = words_of(record).variant
        rules = self._game if record.game == self._game_id else rules_at_hand(record)
        return variant_named(variant.class_name, rules) if variant and rules else None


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
