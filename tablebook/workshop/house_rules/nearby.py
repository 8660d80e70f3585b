"""The house-rules files nearby, and a line about each that tells it from the others."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _, current_language
from tablebook_rules.engine.text.prose import listed
from tablebook_widgets.base.file_menu import files_in
from tablebook_widgets.base.option_rows import change_rows
from tablebook_widgets.base.saving import is_autosave

from .house_rules import read_house_rules

FOLDER = Path("house-rules")


class Nearby:
    def __init__(self, game: Rules[Any]) -> None:
        self._game = game
        self._described: dict[tuple[Path, float, str], str | None] = {}

    def files(self) -> list[Path]:
        return [path for path in files_in("*.toml", FOLDER, Path()) if path.stem != "pyproject"]

    def has_unsaved(self) -> bool:
        return any(is_autosave(path) and self.describe(path) for path in self.files())

    def describe(self, path: Path) -> str | None:
        """None for another game's file, and for an autosave with no changes."""
        try:
            version = (path, path.stat().st_mtime, current_language())
        except OSError:
            return None
        if version not in self._described:
            self._described[version] = self._read(*version[:2])
        return self._described[version]

    def _read(self, path: Path, changed: float) -> str | None:
        try:
            rules = read_house_rules(path, game=self._game)
        except TablebookError:
            with suppress(TablebookError):
                read_house_rules(path)
                return None
            return path.name  # Opening it says why.
        rows = change_rows(self._game, rules._kit)
        changes = listed(f"{what} {now}" for _rule, what, _was, now in rows)
        if is_autosave(path) and not changes:
            return None
        name = _("Autosave") if is_autosave(path) else path.stem
        parts = name, f"{datetime.fromtimestamp(changed):%Y-%m-%d %H:%M}", changes
        return " · ".join(filter(None, parts))[:100]
