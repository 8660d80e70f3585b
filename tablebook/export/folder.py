"""Writing a game's pages to a folder, and never over a file that somebody has changed."""

import warnings
from collections.abc import Mapping
from hashlib import sha256
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

from pathvalidate import sanitize_filename

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import as_path, cannot_write, write_whole
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _, current_language, speaking
from tablebook_rules.library import OwnCards, find_rules, load

from .documents import documents
from .saved_game import replay_page

_SEAL = b"\n<!-- tablebook export "
KEPT = N_("Kept your {kept}, which differs from what was exported. The new one is {written}.")


def export_game(
    game: str | Rules[Any],
    folder: str | PathLike[str] = "export",
    *,
    options: Mapping[str, Any] | None = None,
    cards: OwnCards = None,
    language: str | None = None,
    paper: str = "a4",
    players: int | None = None,
) -> list[Path]:
    """Write a rulebook, a crib, cards and pieces to print on "a4" or "letter". Returns the files.

    The pieces serve up to `players`, by default as many as can play.
    A file that you have edited is kept, with a warning, and the new one is numbered.
    """
    with speaking(language):
        files = write_pages(find_rules(game, cards), as_path(folder), options, paper, players)
        for wanted, written in files.items():
            if wanted != written:
                warnings.warn(_(KEPT).format(kept=wanted, written=written), stacklevel=2)
    return list(files.values())


def write_pages(
    rules: Rules[Any], folder: Path, options: Any, paper: str, players: int | None
) -> dict[Path, Path]:
    """For each file's usual path, the path that was written."""
    pages = documents(rules, options, paper, players)
    paths = {
        _named(folder, sanitize_filename(f"{rules.id}-{name}")): html
        for name, html in pages.items()
    }
    return {path: _write(path, html) for path, html in paths.items()}


def write_saved_game(game: str, saved: Path, folder: Path, viewer: str | None) -> dict[Path, Path]:
    record = load(saved)
    if record.game != game:
        text = _("{file} is a game of {found}, not of {game}.")
        raise TablebookError(text.format(file=saved, found=record.game, game=game))
    path = _named(folder, "-".join(filter(None, [saved.stem, "replay", viewer])))
    return {path: _write(path, replay_page(record, viewer))}


def _named(folder: Path, stem: str) -> Path:
    language = current_language()
    return folder / (f"{stem}.html" if language == "en" else f"{stem}-{language}.html")


def _sealed(page: bytes) -> bytes:
    """The page with its own checksum at the end, by which a later export tells an edit."""
    return page + _SEAL + sha256(page).hexdigest().encode() + b" -->\n"


def _write(wanted: Path, page: str) -> Path:
    path, numbers = wanted, count(2)
    while not _is_free(path):
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    return write_whole(path, _sealed(page.encode(errors="replace")))


def _is_free(path: Path) -> bool:
    try:
        if not path.is_file():
            return not path.exists()
        found = path.read_bytes()
    except OSError as error:
        raise cannot_write(path, error) from None
    return found == _sealed(found.rpartition(_SEAL)[0])
