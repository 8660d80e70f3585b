"""A command's files: whether they can be written, before the work is done, and writing them."""

import errno
from collections.abc import Callable, Iterable
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryFile

import typer

from tablebook_rules.engine.records.files import as_path, cannot_write
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

# Where an output goes, if it was asked for, and what writes it.
Wanted = tuple[Path | None, Callable[[Path], object]]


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


def write_each(*wanted: Wanted) -> dict[Path, str]:
    """Write those that have a path, and say what went wrong with each, if anything."""
    return {path: _fault(write, path) for path, write in wanted if path}


def _fault(write: Callable[[Path], object], path: Path) -> str:
    """Write one output, and say what went wrong, if anything. No fault may cost the others."""
    try:
        write(path)
    except Exception as error:
        told = error if isinstance(error, TablebookError) else cannot_write(path, error)
        return _("Error: {error}").format(error=told)
    return ""


def tell_of(faults: dict[Path, str]) -> None:
    for path, fault in faults.items():
        typer.echo(fault or _("Wrote {path}").format(path=path), err=bool(fault))
