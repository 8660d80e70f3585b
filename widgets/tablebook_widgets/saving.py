"""Where games are kept, and saving without writing over another one."""

from datetime import datetime
from itertools import count
from pathlib import Path

from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.files import as_path
from tablebook_rules.engine.language import _
from tablebook_rules.engine.record import Record

FOLDER = Path("saved-games")
AUTOSAVE = "autosave-"


def free_name(wanted: Path) -> Path:
    """The name, or else the first of name-2, name-3, … that no file has."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(p for p in numbered if not p.exists()) if wanted.exists() else wanted


def autosave_name(game: str) -> Path:
    return free_name(FOLDER / f"{AUTOSAVE}{game}-{datetime.now():%Y-%m-%d-%H%M%S}.jsonl")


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
