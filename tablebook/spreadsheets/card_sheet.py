"""`Sheet`: a game's cards, from the designer's own spreadsheet."""

import sys
from os import PathLike
from pathlib import Path
from typing import Any

from tablebook_rules.engine.core.sheet import CardSheet, Rows
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.text.errors import BadFile, unknown
from tablebook_rules.engine.text.language import N_, _

from .card_rows import RowReader, header_in, likeness
from .reading import read_sheets


class Sheet(CardSheet):
    """The cards in a CSV file or a workbook, a row each. See docs/design/card-sheets.md.

    The file lies beside the one that defines the game, or else in the working folder.
    `tab` is one of a workbook's sheets; without it, the first that has a table is read.
    """

    def __init__(self, path: str | PathLike[str], tab: str | None = None) -> None:
        self._path, self._tab = as_path(path), tab
        if code := sys._getframe(1).f_globals.get("__file__"):
            beside = Path(code).parent / self._path
            self._path = beside if beside.exists() else self._path
        self._rows = self._read()
        self._file: Path | None = self._path.absolute()
        self._stamp = self._stamped()

    def _stamped(self) -> tuple[int, int] | None:
        if self._file is None or not self._file.is_file():
            return None
        facts = self._file.stat()
        return facts.st_mtime_ns, facts.st_size

    def _current(self) -> Rows:
        """A game that was imported is not defined again when its cell is rerun."""
        if self._file and (stamp := self._stamped()) not in (None, self._stamp):
            self._path = self._file
            self._rows, self._stamp = self._read(), stamp
        return self._rows

    def _read(self) -> Rows:
        sheets = read_sheets(self._path, likeness)
        if self._tab is not None:
            titles = [sheet.title for sheet in sheets if sheet.title]
            sheets = [s for s in sheets if s.title.casefold() == str(self._tab).casefold()]
            if not sheets:
                raise BadFile(str(self._path), None, unknown(N_("tab"), self._tab, titles))
        tables = [(sheet, top) for sheet in sheets if (top := header_in(sheet)) is not None]
        # A tab of notes may come first.
        headed = [(sheet, top) for sheet, top in tables if sum(map(likeness, sheet.rows[top])) > 10]
        if not tables:
            cause = _("it has no cards under a header such as: name, count, cost, text.")
            raise BadFile(str(self._path), None, cause)
        return RowReader(*(headed or tables)[0]).rows()

    def __getstate__(self) -> dict[str, Any]:
        """A copy in another process keeps these rows, whatever becomes of the file."""
        return vars(self) | {"_file": None}

    def __repr__(self) -> str:
        return f"Sheet({self._path.name!r})"
