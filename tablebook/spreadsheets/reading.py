"""The cells of a CSV file or a workbook, as text. It knows nothing of cards."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date, time, timedelta
from io import BytesIO, StringIO
from os import PathLike
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from tablebook_rules.engine.records.files import MEGABYTE, decode, read_bytes
from tablebook_rules.engine.text.errors import BadFile
from tablebook_rules.engine.text.language import _

LIMIT_MB = 2
UNPACKED_MB = 8
SHEETS = 50
ROWS = 10_000
COLUMNS = 1_024
CELLS = 200_000

SEPARATORS = ",;\t|，；"
# Stands for a formula that no spreadsheet has worked out yet.
UNCALCULATED = "=…"

Rows = list[list[str]]


@dataclass(frozen=True)
class Sheet:
    """Row n is `rows[n - 1]`. Only a workbook's sheets have titles."""

    file: str
    title: str
    rows: Rows


def read_sheets(path: str | PathLike[str], is_heading: Callable[[str], int]) -> list[Sheet]:
    """The content decides the format, and the headings decide a text file's separator."""
    name = str(path)
    data = read_bytes(path, LIMIT_MB, advice="")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        cause = _("it is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV.")
        raise BadFile(name, None, cause)
    text = decode(data, name).replace("\ufeff", "").rstrip("\x1a\0")
    return [Sheet(name, "", _split(text, name, is_heading))]


def _split(text: str, name: str, is_heading: Callable[[str], int]) -> Rows:
    def rows(separator: str) -> Rows:
        lines = StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            return _bounded(reader, name)
        except csv.Error:
            cause = _("a cell is far too long. Look for a quote that is never closed.")
            raise BadFile(name, reader.line_num, cause) from None

    def headings(table: Rows) -> int:
        return max((sum(map(is_heading, row)) for row in table), default=0)

    if declared := re.match(r'"?sep=([^\w\r\n"])', text, re.IGNORECASE):
        return rows(declared[1])
    return max((rows(each) for each in SEPARATORS if each in text), key=headings, default=rows(","))


def _bounded(rows: Iterable[Sequence[Any]], name: str, room: int = CELLS) -> list[list[Any]]:
    """Stop at the first row past a limit: a sheet may claim a million rows that it lacks."""
    kept: list[list[Any]] = []
    for row in rows:
        room -= len(row)
        if len(kept) == ROWS or len(row) > COLUMNS or room < 0:
            raise _too_large(name)
        kept.append(list(row))
    return kept


def _too_large(name: str) -> BadFile:
    cause = _(
        "it is past the limit of {rows:,} rows, {columns:,} columns or {cells:,} cells. "
        "Copy the table to a new file."
    )
    return BadFile(name, None, cause.format(rows=ROWS, columns=COLUMNS, cells=CELLS))


def _workbook(data: bytes, name: str) -> list[Sheet]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist()) / MEGABYTE
        if size > UNPACKED_MB:
            cause = _("it unpacks to {size:.1f} MB, and the limit is {limit} MB.")
            raise BadFile(name, None, cause.format(size=size, limit=UNPACKED_MB))
        with warnings.catch_warnings():
            # openpyxl remarks on styles and extensions, which hold no numbers.
            warnings.simplefilter("ignore")
            values, formulas = _cells(data, name, cached=True), _cells(data, name, cached=False)
    except BadFile:
        raise
    except Exception as error:  # a damaged workbook fails in zipfile, zlib, XML or openpyxl
        cause = _("it is damaged, or is not an Excel workbook. Save it as .xlsx or CSV.")
        raise BadFile(name, None, cause) from error
    sheets = []
    for title, rows in values.items():
        pairs = zip(rows, formulas[title], strict=True)
        sheets.append(Sheet(name, title, [list(map(_either, *pair)) for pair in pairs]))
    return sheets


def _either(cached: str | None, written: str | None) -> str:
    return cached if cached is not None else UNCALCULATED if written else ""


def _cells(data: bytes, name: str, cached: bool) -> dict[str, list[list[str | None]]]:
    from openpyxl import load_workbook

    sheets, room = {}, CELLS
    with closing(load_workbook(BytesIO(data), True, data_only=cached, keep_links=False)) as book:
        if len(book.worksheets) > SHEETS:
            raise BadFile(name, None, _("it has over {limit} sheets.").format(limit=SHEETS))
        sheet: Any
        for sheet in book.worksheets:
            # Programs state a sheet's size wrongly, both ways.
            sheet.reset_dimensions()
            rows = _bounded(sheet.iter_rows(), name, room)
            room -= sum(map(len, rows))
            shown = [[_shown(cell, book.epoch) for cell in row] for row in rows]
            for left, top, right, bottom in _merges(sheet):
                merged = shown[top - 1 : bottom]
                room -= len(merged) * right
                if room < 0:
                    raise _too_large(name)
                _unmerge(merged, left, right)
            sheets[sheet.title] = shown
    return sheets


def _merges(sheet: Any) -> Iterator[Any]:
    """Each merged range's bounds. A sheet that openpyxl reads row by row does not list them."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:
        for _event, element in iterparse(source):
            if element.tag.endswith("}mergeCell"):
                yield range_boundaries(element.attrib["ref"])
            element.clear()


def _unmerge(rows: list[list[str | None]], left: int, right: int) -> None:
    """A merged cell speaks for each of its rows, but once in a row: a title is not a header."""
    for row in rows:
        row.extend([None] * (right - len(row)))
        row[left - 1 : right] = [rows[0][left - 1], *[None] * (right - left)]


def _shown(cell: Any, epoch: Any) -> str | None:
    from openpyxl.utils.datetime import to_excel

    value = cell.value
    if value is None:
        # A formula that came to "" has been worked out.
        return "" if cell.data_type == "str" else None
    if isinstance(value, date | time | timedelta):
        # A small number in a cell formatted as a date. Excel's days 59 and 60 read alike.
        days = to_excel(value, epoch)  # type: ignore[no-untyped-call]
        if abs(days) > 999 or days == 59:
            return str(value).removesuffix(" 00:00:00")
        value = days
    # Fifteen digits, as Excel shows: a formula's 2.9999999999999996 is 3.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
