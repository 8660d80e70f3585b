"""Finding out whether a command can write its files, before it does the work."""

import errno
from collections.abc import Iterable
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryFile

from tablebook_rules.engine.records.files import as_path, cannot_write
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _


def check_files(paths: Iterable[Path]) -> None:
    """Raise the error that writing these would. It leaves nothing behind."""
    files = [as_path(path) for path in paths]
    for file in files:
        try:
            if file.is_dir():
                raise OSError(errno.EISDIR, "")
            if file.is_file():
                file.open("r+b").close()  # Windows refuses a workbook that Excel has open.
            _try_folder(file.resolve().parent)
        except OSError as error:
            raise cannot_write(file, error) from None
    for one, other in permutations(files, 2):
        if other.resolve().is_relative_to(one.resolve()):
            text = _("{path} is named for two outputs. Give each its own name.")
            raise TablebookError(text.format(path=one))


def check_folder(path: Path) -> None:
    try:
        _try_folder(as_path(path).resolve())
    except OSError as error:
        raise cannot_write(path, error) from None


def _try_folder(folder: Path) -> None:
    nearest = next((place for place in (folder, *folder.parents) if place.exists()), folder)
    TemporaryFile(dir=nearest).close()
