"""Writing tables for spreadsheets, so that text is never taken for a formula."""

from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from tablebook_rules.engine.records.files import as_path, cannot_write, write_whole
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import columns_of

_FORMULA_STARTS = ("=", "+", "-", "@")
_EXCEL_ROWS = 1_048_575


def _defused(value: Any) -> Any:
    """CSV cannot mark a cell as text, so such a cell gets the apostrophe that people would type."""
    is_risky = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if is_risky else value


def write_csv(frame: pd.DataFrame, path: str | PathLike[str]) -> Path:
    """UTF-8 with a mark, which Excel needs in order to read Chinese."""
    safe = frame.copy()
    for column in frame.select_dtypes(exclude=["number", "bool"]):
        # Not `map`, which would turn whole numbers with gaps into 1.0 and 2.0.
        safe[column] = pd.Series(list(map(_defused, frame[column])), frame.index, dtype=object)
    text = safe.rename(columns=_defused).to_csv(index=False, lineterminator="\r\n")
    return write_whole(path, text.encode("utf-8-sig", "replace"))


def write_excel(sheets: Mapping[str, pd.DataFrame], path: str | PathLike[str]) -> Path:
    from openpyxl import Workbook

    if any(len(frame) > _EXCEL_ROWS for frame in sheets.values()):
        text = _("Excel holds only {rows:,} rows a sheet. Export CSV instead.")
        raise TablebookError(text.format(rows=_EXCEL_ROWS))
    book, packed = Workbook(write_only=True), BytesIO()
    try:
        for name, frame in sheets.items():
            _fill(book.create_sheet(name), frame)
        book.save(packed)
    except Exception as error:
        # openpyxl keeps each sheet in a temporary file, and writes it with lxml if that is there.
        if not isinstance(error, OSError) and type(error).__name__ != "SerialisationError":
            raise
        for sheet in book.worksheets:
            _abandon(sheet)
        raise cannot_write(as_path(path), error) from None
    return write_whole(path, packed.getvalue())


def _fill(sheet: Any, frame: pd.DataFrame) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
        text.data_type = "s"
        return text

    sheet.freeze_panes = "A2"
    for place, (heading, column) in enumerate(frame.head(100).items(), 1):
        width = max(columns_of(str(value)[:60]) for value in (heading, *column))
        sheet.column_dimensions[get_column_letter(place)].width = max(width + 2, 8)
    for row in (tuple(frame.columns), *frame.itertuples(index=False)):
        sheet.append([cell(value) for value in row])
    sheet.close()


def _abandon(sheet: Any) -> None:
    """Give the disk its room back. Left open, the sheet would fail again when it is collected."""
    if writer := sheet._writer:
        for stream in filter(None, (sheet._rows, writer.xf)):
            with suppress(Exception):
                stream.close()
        with suppress(OSError):
            writer.cleanup()
