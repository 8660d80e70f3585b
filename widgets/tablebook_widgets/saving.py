"""Where games are kept, and saving without writing over another one."""

import warnings
from contextlib import suppress
from datetime import datetime
from itertools import count
from os import PathLike
from pathlib import Path

from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.files import as_path
from tablebook_rules.engine.language import _
from tablebook_rules.engine.record import Record
from tablebook_rules.library import load

FOLDER = Path("saved-games")
AUTOSAVE = "autosave-"


def free_name(wanted: Path) -> Path:
    """The name, or else the first of name-2, name-3, … that no file has."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(p for p in numbered if not p.exists()) if wanted.exists() else wanted


def is_autosave(path: str | PathLike[str]) -> bool:
    return Path(path).name.startswith(AUTOSAVE)


def autosave_name(game: str) -> Path:
    return free_name(FOLDER / f"{AUTOSAVE}{game}-{datetime.now():%Y-%m-%d-%H%M%S}.jsonl")


def autosave_place(wanted: Path, resumed: Record | None) -> Path:
    """The wanted file if it is new or holds just what was resumed, or else a name beside it."""
    with suppress(TablebookError, OSError), warnings.catch_warnings(action="ignore"):
        if resumed is not None and load(wanted)._encoded() == resumed._encoded():
            return wanted
    try:
        return free_name(wanted) if wanted.is_file() else wanted
    except OSError:
        return wanted  # Saving reports the cause.


def saved_games() -> list[Path]:
    """The saved games here, in the folder for them, and among the samples; newest first."""
    folders = (FOLDER, Path(), Path("samples"))
    found = [path for folder in folders for path in folder.glob("*.jsonl") if path.is_file()]
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


class Saver:
    """Saves under a typed name. It replaces only files that it wrote itself."""

    def __init__(self) -> None:
        self._written: dict[Path, Path] = {}

    def save(self, record: Record, name: str) -> Path:
        wanted = as_path(name.strip() or record.game)
        if not wanted.name or wanted.name == "..":
            raise TablebookError(_("Type a name for the file."))
        if wanted.suffix != ".jsonl":
            wanted = wanted.with_name(f"{wanted.name}.jsonl")
        wanted = FOLDER / wanted if len(wanted.parts) == 1 else wanted
        try:
            path = self._written.get(wanted) or free_name(wanted)
        except OSError:
            path = wanted  # Saving reports the cause.
        self._written[wanted] = record.save(path)
        return path
