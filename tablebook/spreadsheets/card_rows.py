"""Reading a designer's own table of cards, whose columns may be anything."""

import re
from collections import Counter
from keyword import iskeyword
from pathlib import Path
from typing import Any
from unicodedata import normalize

from tablebook_rules.engine.core.sheet import COUNT, MOST_COPIES, Row, attribute
from tablebook_rules.engine.text.errors import BadFile, TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.pictures import read_picture

from .cells import DATE, NOTE, TOTALS, BadCell, cell_at, is_empty, number_in, place_of, quoted, tidy
from .reading import UNCALCULATED, Sheet

MOST_KINDS, MOST_COLUMNS, MOST_CARDS, PICTURES_MB = 1000, 50, 10_000, 16
_HEADINGS = {
    "id": "id card_id 编号",
    "name": "name card_name card title 名称 名字 牌名 卡名 卡牌 卡牌名称",
    COUNT: "count copies qty quantity 数量 张数",
    "text": "text rules_text rule_text card_text rules effect ability description "
    "效果 规则 文字 文本 规则文字 描述 说明",
    "picture": "picture image art 图片 插图",
    "notes": "notes note comment comments remark remarks 备注",
    "name_zh": "name_zh zh_name chinese_name 中文名 中文名称",
    "text_zh": "text_zh zh_text chinese_text 中文效果 中文规则",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_YES_NO = dict.fromkeys(("yes", "true", "是"), True) | dict.fromkeys(("no", "false", "否"), False)
# A card has these already.
_TAKEN = ("face", "known", "seen", "copy")
_BILINGUAL = re.compile(r"([ -~]+?)\s*[/|]\s*([\u3400-\u9fff]+)")
_FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")


def _clean(cell: str) -> str:
    """With plain spaces, and no control codes. The joiner inside an emoji stays."""
    text = re.sub(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f]", "", normalize("NFC", cell))
    parts = re.sub("[\t\u00a0\u202f]", " ", text).split("\u200d")
    return "\u200d".join(filter(None, map(tidy, parts)))


def _spelling(word: str) -> str:
    return normalize("NFKC", word).casefold().rstrip(".。")


def _key(heading: str) -> str:
    both = _BILINGUAL.fullmatch(heading)
    return attribute(normalize("NFKC", both[1] if both else heading))


def likeness(cell: str) -> int:
    """How much a cell looks like a heading."""
    if len(cell) > 30 or re.search(r"[,;\t|，；]", cell):
        return 0
    return 10 if _key(cell) in _ROLES else int(bool(cell.strip()) and number_in(cell) is None)


def _slug(name: str) -> str:
    plain = re.sub("['’]", "", normalize("NFKC", name).lower())
    return "-".join(re.findall(r"[^\W_]+", plain.replace("+", " plus ").translate(_SUITS)))


_SUITS = str.maketrans({"♠": " spades ", "♥": " hearts ", "♦": " diamonds ", "♣": " clubs "})


def _in_both(english: str, chinese: str) -> str:
    return f"en: {english}\nzh: {chinese}" if english and chinese else english or chinese


def header_in(sheet: Sheet) -> int | None:
    """The header's place: the first row that is much like one, with no numbers in it."""
    scores = [
        0
        if any(number_in(tidy(c)) is not None for c in row)
        else sum(map(likeness, map(tidy, row)))
        for row in sheet.rows[:50]
    ]
    best = max(scores, default=0)
    return next((n for n, score in enumerate(scores) if 3 * score > 2 * best), None)


class RowReader:
    def __init__(self, sheet: Sheet, top: int) -> None:
        self._sheet, self._top = sheet, top + 1
        self._lines = {n: list(map(_clean, row)) for n, row in enumerate(sheet.rows, 1)}
        self._header = self._lines[self._top]
        self._keys: dict[str, int] = {}
        self._roles: dict[str, int] = {}
        self._read_header()
        below = list(self._lines)[self._top :]
        self._cards = [line for line in below if self._is_card(line)]

    def _fault(self, line: int, column: int, cause: str, **facts: object) -> BadCell:
        cause = _(cause).format(text=quoted(self._cell(line, column)), **facts)
        place = place_of(self._sheet, line, column, cell_at(self._header, column))
        placed = _("{place}: {cause}").format(place=place, cause=cause)
        return BadCell(self._sheet.file, line, placed)

    def _cell(self, line: int, column: int) -> str:
        return cell_at(self._lines[line], column)

    def _said(self, line: int, role: str) -> str:
        return self._cell(line, self._roles[role]) if role in self._roles else ""

    def _read_header(self) -> None:
        for column, heading in enumerate(self._header):
            if not (key := _key(heading)) or key.startswith("unnamed_"):
                continue
            key += "_" * (iskeyword(key) or key in _TAKEN)
            if self._keys.setdefault(key, column) != column:
                raise self._fault(self._top, column, N_("{text} heads two columns."))
        for role, words in _HEADINGS.items():
            found = [self._keys[word] for word in words.split() if word in self._keys]
            if role == COUNT and len(found) > 1:
                raise self._fault(self._top, found[1], N_("{text} is a second column of counts."))
            if found:
                self._roles[role] = found[0]
            # Beside `name`, 名称 is the Chinese name.
            chinese = [c for c in found[1:] if not _key(self._header[c]).isascii()]
            if chinese and role in ("name", "text"):
                self._roles[f"{role}_zh"] = chinese[0]

    def _is_card(self, line: int) -> bool:
        """Not an empty row, the header again, a total, or a note that stands alone."""
        cells = self._lines[line]
        filled = [cell for cell in cells if cell]
        if not filled or filled[0].startswith("```"):
            return False
        if filled == [cell for cell in self._header if cell]:
            return False
        if _key(filled[0]) in TOTALS and not any(map(likeness, filled[1:])):
            return False
        if len(filled) > 1:
            return True
        is_last = not any(any(self._lines.get(line + n, ())) for n in (-1, 1))
        return not (NOTE.match(filled[0]) or (is_last and len(self._keys) > 1))

    def rows(self) -> tuple[Row, ...]:
        self._check_size()
        for line in self._cards:
            self._check_cells(line)
        own = {k: c for k, c in self._keys.items() if c not in self._roles.values()}
        values = {key: self._column(column) for key, column in own.items()}
        headings = {key: self._heading(column) for key, column in own.items()}
        rows = []
        for line, (card, name) in self._names(list(own.values())).items():
            columns: dict[str, Any] = {
                key: self._cell(line, column) for key, column in self._keys.items()
            }
            columns |= {key: column[line] for key, column in values.items()}
            # The rules read "land/土地" as "land", and a face has it in either language.
            pairs = {key: _BILINGUAL.fullmatch(str(columns[key])) for key in own}
            both = {key: pair.groups() for key, pair in pairs.items() if pair}
            columns |= {key: english for key, (english, _chinese) in both.items()}
            count, text = self._count(line), self._said(line, "text")
            columns |= {key: count for key in self._keys if _ROLES.get(key) == COUNT}
            rows.append(
                Row(
                    card,
                    _in_both(name, self._said(line, "name_zh")),
                    _in_both(text, self._said(line, "text_zh")),
                    self._picture(line, card),
                    columns | {"id": card, "name": name, "text": text, COUNT: count},
                    headings,
                    frozenset(k for k, c in own.items() if is_empty(self._cell(line, c))),
                    {key: _in_both(*pair) for key, pair in both.items()},
                )
            )
        self._check_totals(rows)
        return tuple(rows)

    def _heading(self, column: int) -> str:
        heading = " ".join(self._header[column].replace("_", " ").split())
        heading = heading[:1].upper() + heading[1:]
        return _in_both(*both.groups()) if (both := _BILINGUAL.fullmatch(heading)) else heading

    def _check_size(self) -> None:
        if not self._cards:
            raise BadFile(self._sheet.file, self._top, _("there are no cards under the header."))
        if len(self._cards) > MOST_KINDS or len(self._keys) > MOST_COLUMNS:
            cause = _("it is past the limit of {kinds:,} kinds of card, or {columns} columns.")
            cause = cause.format(kinds=MOST_KINDS, columns=MOST_COLUMNS)
            raise BadFile(self._sheet.file, None, cause)

    def _check_totals(self, rows: list[Row]) -> None:
        cards = sum(row.columns[COUNT] for row in rows)
        if cards > MOST_CARDS or sum(len(r.picture or "") for r in rows) * 0.75 > PICTURES_MB << 20:
            cause = _("it is past the limit of {cards:,} cards, or {size} MB of pictures.")
            raise BadFile(self._sheet.file, None, cause.format(cards=MOST_CARDS, size=PICTURES_MB))

    def _check_cells(self, line: int) -> None:
        for column, text in enumerate(self._lines[line]):
            if text == UNCALCULATED:
                cause = N_("the formula has no saved result. Open the workbook and save it again.")
                raise self._fault(line, column, cause)
            if _FORMULA_ERROR.fullmatch(text):
                raise self._fault(line, column, N_("{text} is a formula's error."))
            # Row numbers may run down the left edge, as pandas writes them.
            if text and column and not cell_at(self._header, column):
                raise self._fault(line, column, N_("{text} is in a column with no heading."))
            _first, *later = text.splitlines() or [""]
            for separator in "" if self._sheet.title else ",;\t":
                if any(part.count(separator) >= max(len(self._header) - 1, 2) for part in later):
                    cause = N_(
                        "{text} holds a card's whole row. Check the header, separators and quotes."
                    )
                    raise self._fault(line, column, cause)

    def _number(self, line: int, column: int) -> int | float | None:
        text = self._cell(line, column).strip("$€£¥￥ ")
        if (number := number_in(text)) is None:
            return None
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", text):
            cause = N_("{number} can be read in two ways. Write it with no comma or point.")
            raise self._fault(line, column, cause, number=text)
        return int(number) if number == int(number) else float(number)

    def _column(self, column: int) -> dict[int, Any]:
        """By line. An empty cell is 0 among numbers, False among yes and no, and else ""."""
        cells = {line: self._cell(line, column) for line in self._cards}
        filled = {line: text for line, text in cells.items() if not is_empty(text)}
        if filled and all(text.lower() in _YES_NO for text in filled.values()):
            return {line: _YES_NO.get(text.lower(), False) for line, text in cells.items()}
        numbers = {line: self._number(line, column) for line in filled}
        words = {line: text for line, text in filled.items() if numbers[line] is None}
        for line, text in words.items() if 2 * len(words) <= len(filled) else ():
            if DATE.match(text):
                cause = N_("{text} is a date. Format the cell as a number, and type it again.")
                raise self._fault(line, column, cause)
            # J, Q and K may stand among numbers, but "3 gold" is meant as one.
            if re.search(r"\d|^(nan|-?inf|infinity|tbd|[?？]+)$", text.lower()):
                cause = N_("{text} is not a number, as the rest of its column are.")
                raise self._fault(line, column, cause)
        # "Land" and "land" are one type, spelt as most of the column has it.
        usual: dict[str, str] = {}
        for text, _times in Counter(words.values()).most_common():
            usual.setdefault(_spelling(text), text)
        words = {line: usual[_spelling(text)] for line, text in words.items()}
        nothing = 0 if len(words) < len(filled) else ""
        return dict.fromkeys(cells, nothing) | numbers | words

    def _count(self, line: int) -> int:
        if not self._said(line, COUNT):
            return 1
        count = self._number(line, self._roles[COUNT])
        if not isinstance(count, int):
            cause = N_("{text} is not a whole number in digits.")
        elif 0 <= count <= MOST_COPIES:
            return count
        else:
            cause = N_("{text} is out of range: it must be from {low} to {high}.")
        raise self._fault(line, self._roles[COUNT], cause, low=0, high=MOST_COPIES)

    def _names(self, own: list[int]) -> dict[int, tuple[str, str]]:
        """By line, the id and the name. With neither column, the first few make up the name."""
        named = [self._roles[role] for role in ("name", "name_zh", "id") if role in self._roles]
        ways = [named[:1]] if named else [own[: n + 1] for n in range(len(own))] or [[0]]
        for columns in ways:
            names = {
                line: " ".join(" ".join(self._cell(line, c) for c in columns).split())
                for line in self._cards
            }
            if len(set(names.values())) == len(names):
                break
        found: dict[str, int] = {}
        slugs = [_slug(name) for name in names.values()]
        for line, name in names.items():
            card = _slug(self._said(line, "id")) or _slug(name)
            # An id that only counts the rows would pass for a number in the log.
            if card.isdecimal() and card != _slug(name):
                is_shared = slugs.count(_slug(name)) > 1
                card = _slug(f"{name} {card}" if is_shared else name)
            if not card:
                raise self._fault(line, columns[0], N_("the row does not say which card it is."))
            if found.setdefault(card, line) != line:
                cause = N_("{text} is in row {row} too. Rename one, or add an id column.")
                raise self._fault(line, columns[0], cause, row=found[card])
        return {line: (card, names[line] or card) for card, line in found.items()}

    def _picture(self, line: int, card: str) -> str | None:
        if is_empty(name := self._said(line, "picture")):
            return None
        beside = Path(self._sheet.file).parent / name.replace("\\", "/")
        try:
            return read_picture(card, name if "://" in name else beside)
        except TablebookError as error:
            raise self._fault(line, self._roles["picture"], "{error}", error=error) from None
