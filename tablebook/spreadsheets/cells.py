"""What a cell holds, however it was typed, and how to say where it is."""

import re
from decimal import Decimal
from unicodedata import category, normalize

from tablebook_rules.engine.text.errors import BadFile
from tablebook_rules.engine.text.language import _

from .reading import Sheet

_SIGNS = str.maketrans("−–—‒‐。", "-----.")
_NUMBER = re.compile(r"""['‘’]?(?:=?"|=)?([+-]? ?[0-9]{1,20}(?:[.,][0-9]*)?(?:e[+-]?\d\d?)?)"?""")
DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d+[-/]\d+$|\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d+月")
TOTALS = {"total", "totals", "sum", "average", "mean", "合计", "总计", "平均", "平均值"}
NOTE = re.compile(r"#|\*|//|(notes?|source|comments?)\b|注|备注|说明", re.IGNORECASE)


class BadCell(BadFile):
    """`line` is the row, and the cause begins with the cell's place."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self._text = _("{file}, {cause}").format(file=file, cause=cause)


def cell_at(row: list[str], column: int) -> str:
    """Rows differ in length: past its end, a row is empty."""
    return row[column] if column < len(row) else ""


def tidy(text: str) -> str:
    return "".join(letter for letter in text if category(letter) != "Cf").strip()


def number_in(text: str) -> Decimal | None:
    # Normalising would turn 3² into 32.
    if len(text) > 50 or any(category(letter) == "No" for letter in text):
        return None
    found = _NUMBER.fullmatch(normalize("NFKC", text).translate(_SIGNS).lower())
    return Decimal(found[1].replace(",", ".").replace(" ", "")) if found else None


def is_empty(text: str) -> bool:
    return text.translate(_SIGNS).lower() in ("", "-", "--", "'-", "/", "n/a", "na")


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:40]}…")


def place_of(sheet: Sheet, row: int, column: int, heading: str) -> str:
    from openpyxl.utils import get_column_letter

    place = _("row {row}, column {column}")
    if heading:
        place = _("row {row}, column {column} ({heading})")
    place = place.format(row=row, column=get_column_letter(column + 1), heading=heading[:40])
    if sheet.title:
        return _("sheet {sheet}, {place}").format(sheet=repr(sheet.title), place=place)
    return place
