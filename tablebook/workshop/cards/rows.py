"""Reading a sheet's rows as cards. Whatever might be a card's number is read, or refused."""

import re
import warnings
from difflib import get_close_matches
from typing import Any

from tablebook.spreadsheets.cells import (
    DATE,
    NOTE,
    TOTALS,
    BadCell,
    cell_at,
    is_empty,
    number_in,
    place_of,
    quoted,
    tidy,
)
from tablebook.spreadsheets.reading import SEPARATORS, UNCALCULATED, Sheet
from tablebook_rules.engine.core.options import Option
from tablebook_rules.engine.text.language import _

from .tables import ID, NAME, NOTES, NOTHING, Card, CardTables, key, look_up


class CardReader:
    """Gathers `values`, by dotted option name, from one sheet after another."""

    def __init__(self, game: CardTables, table: str | None) -> None:
        self.game, self.table = game, table
        self.values: dict[str, Any] = {}
        self._places: dict[str, str] = {}

    def read(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._header: list[str] = []
        self._columns: list[str] = []
        self._after_gap = False
        self._doubt: BadCell | None = None
        self._remarked: set[int] = set()
        rows = [[tidy(cell) for cell in cells] for cells in sheet.rows]
        for self._row, self._cells in enumerate(rows, 1):
            if not any(self._cells):
                self._after_gap = True
            elif columns := self._as_header():
                self._read_header(columns)
            elif self._header and not self._is_note():
                self._read_card()
                self._after_gap = False
            else:
                self._check_passed_over()

    def _place(self, column: int) -> str:
        return place_of(self._sheet, self._row, column, cell_at(self._header, column))

    def _fault(self, column: int, cause: str, **facts: object) -> BadCell:
        cause = cause.format(text=quoted(cell_at(self._cells, column)), **facts)
        placed = _("{place}: {cause}").format(place=self._place(column), cause=cause)
        return BadCell(self._sheet.file, self._row, placed)

    def _remark(self, column: int, cause: str) -> None:
        if column not in self._remarked:
            self._remarked.add(column)
            warnings.warn(str(self._fault(column, cause)), stacklevel=2)

    def _is_card(self, text: str) -> bool:
        return bool(look_up(text, self.game.cards))

    def _heading(self, text: str) -> str:
        found = look_up(text, self.game.headings)
        return min(found) if len(found) == 1 else NOTES if text == "#" else ""

    def _cards_below(self) -> list[int]:
        """The columns in which the next row names a card."""
        below = next(filter(any, self._sheet.rows[self._row : self._row + 5]), [])
        return [column for column, cell in enumerate(below) if self._is_card(cell)]

    def _as_header(self) -> list[str]:
        """What each column holds, if this row is a header."""
        if any(self._is_card(cell) or number_in(cell) is not None for cell in self._cells):
            return []
        columns = [self._heading(cell) for cell in self._cells]
        has_numbers = any(column in self.game.numbers for column in columns)
        if ID in columns or NAME in columns:
            # With no number's heading, it is a title, unless a card comes next.
            has_cards = sum(map(bool, self._cells)) > 1 and self._cards_below()
            return columns if has_numbers or has_cards else []
        if not has_numbers:
            return []
        # Over the cards stands a group's title, or nothing: "Weak ones, hp, attack".
        cards = self._cards_below()
        columns = [kind or (NAME if at in cards else "") for at, kind in enumerate(columns)]
        return columns if NAME in columns else []

    def _read_header(self, columns: list[str]) -> None:
        self._header, self._header_row, self._columns = self._cells, self._row, columns
        self._after_gap, self._doubt = False, None
        for column, text in enumerate(self._cells):
            if text and not self._columns[column] and self._nearest_heading(text, 0.75):
                raise self._unknown_heading(column)

    def _nearest_heading(self, text: str, cutoff: float) -> str:
        known = [name for name in self.game.headings if self._heading(name) in self.game.numbers]
        return "".join(get_close_matches(key(text)[:40], known, 1, cutoff))

    def _unknown_heading(self, column: int) -> BadCell:
        self._row, self._cells = self._header_row, self._header
        if nearest := self._nearest_heading(self._header[column], 0.6):
            cause = _("{text} is not a heading. Did you mean {nearest}?")
            return self._fault(column, cause, nearest=repr(nearest))
        cause = _("{text} is not a heading. Use 'notes' for a column of your own, or: {known}.")
        return self._fault(column, cause, known=", ".join(self.game.numbers))

    def _is_note(self) -> bool:
        filled = [cell for cell in self._cells if cell]
        if key(filled[0]) in TOTALS and not any(map(self._is_card, filled)):
            return True
        if any(number_in(cell) is not None for cell in filled):
            return False
        labels = [self._cells[column] for column in self._filled(ID, NAME)]
        if any(get_close_matches(key(text)[:40], self.game.cards, 1, 0.8) for text in labels):
            return False
        if any(map(self._is_card, labels)):
            return False
        is_apart = self._after_gap or bool(NOTE.match(filled[0]))
        # A stray word under "ban" is a value that has lost its card.
        values = [key(self._cells[column]) for column in self._filled(*self.game.numbers)]
        return not values or (is_apart and self.game.choices.isdisjoint(values))

    def _filled(self, *kinds: str) -> list[int]:
        pairs = enumerate(zip(self._columns, self._cells, strict=False))
        return [column for column, (kind, cell) in pairs if kind in kinds and cell]

    def _check_passed_over(self) -> None:
        """A title or a note must not be a card's row, nor a header that the next cards follow."""
        has_number = any(number_in(cell) is not None for cell in self._cells)
        for column, cell in enumerate(self._cells):
            if has_number and self._is_card(cell):
                cause = _("{text} has no header above it, such as: id, attack, speed, hp.")
                raise self._fault(column, cause)
            self._check_text(column)
        words = self._filled(*self.game.numbers)
        has_heading = any(self._heading(self._cells[at]) in self.game.numbers for at in words)
        is_prose = NOTE.match(next(filter(None, self._cells)))
        if not has_number and (has_heading or (len(words) > 1 and not is_prose)):
            cause = _(
                "{text} may begin a new header. If so, head its columns as in: id, attack, hp. "
                "If it is a note, keep it in the first column."
            )
            self._doubt = self._fault(words[0], cause)

    def _check_text(self, column: int) -> None:
        for line in self._cells[column].splitlines():
            parts = [part.strip(' "') for part in re.split(f"[{SEPARATORS}]", line)]
            parts = parts if len(parts) > 1 else line.split()
            has_card = any(map(self._is_card, parts[:2]))
            has_numbers = len(parts) > 1 and any(number_in(part) is not None for part in parts)
            is_prose = sum(number_in(part) is None for part in parts if part) > 3
            if has_card and has_numbers and not is_prose and not self._is_own_note(column, line):
                cause = _(
                    "{text} holds a card's whole row. Check the header, separators and quotes."
                )
                raise self._fault(column, cause)

    def _is_own_note(self, column: int, line: str) -> bool:
        """On a card's row, only an unclosed quote hides other rows, and they have separators."""
        is_beside_card = column > 0 and any(map(self._is_card, self._cells[:column]))
        is_first = self._cells[column].startswith(line)
        return is_beside_card and (is_first or not re.search(f"[{SEPARATORS}]", line))

    def _read_card(self) -> None:
        if self._doubt:
            raise self._doubt
        table, card = self._card()
        options = self.game.tables[table][card]
        for column in range(max(len(self._columns), len(self._cells))):
            kind, text = cell_at(self._columns, column), cell_at(self._cells, column)
            if kind in options:
                self._keep(column, options[kind], self._value(column, options[kind]))
            elif kind in self.game.numbers and not is_empty(text):
                cause = _("{card} has no {number}, so {text} cannot be used. It has: {known}.")
                raise self._fault(column, cause, card=card, number=kind, known=", ".join(options))
            elif text:
                self._check_text(column)
                if not kind:
                    self._pass_over(column)

    def _pass_over(self, column: int) -> None:
        text = self._cells[column]
        if number_in(text) is not None or key(text) in self.game.choices:
            if cell_at(self._header, column):
                raise self._unknown_heading(column)
            # Row numbers down the left edge, as pandas writes them.
            if column > 0:
                raise self._fault(column, _("{text} is in a column with no heading."))
        self._remark(column, _("this column is not read. Head it 'notes' if that is meant."))

    def _card(self) -> Card:
        labels = self._filled(ID) + self._filled(NAME)
        if not labels:
            column = self._columns.index(ID if ID in self._columns else NAME)
            raise self._fault(column, _("the row does not say which card it is."))
        # An id column may just count the rows.
        labels = [c for c in labels if number_in(self._cells[c]) is None] or labels
        first, *others = labels
        found = look_up(self._cells[first], self.game.cards)
        if not found:
            raise self._unknown_card(first)
        for column in others:
            if not (named := look_up(self._cells[column], self.game.cards)):
                self._remark(column, _("{text} is not read: a sheet cannot rename a card."))
            elif not found & named:
                cause = _("{text} is another card than {card}.")
                raise self._fault(column, cause, card=quoted(self._cells[first]))
            found = found & named or found
        if self.table and not (found := {card for card in found if card[0] == self.table}):
            raise self._fault(first, _("{text} is not in the table {table}."), table=self.table)
        # An id outranks another card's name.
        found = {card for card in found if card[1] == self._cells[first]} or found
        if len(found) > 1:
            known = ", ".join(sorted(map(".".join, found)))
            raise self._fault(first, _("{text} could be any of: {known}."), known=known)
        return min(found)

    def _unknown_card(self, column: int) -> BadCell:
        text = self._cells[column]
        self._check_text(column)
        if look_up(text, self.game.numberless):
            return self._fault(column, _("{text} is a blank card, or has no numbers to change."))
        for nearest in get_close_matches(key(text)[:40], self.game.cards, 1):
            cause = _("there is no card {text}. Did you mean {nearest}?")
            return self._fault(column, cause, nearest=repr(min(self.game.cards[nearest])[1]))
        return self._fault(column, _("there is no card {text} in {game}."), game=self.game.rules.id)

    def _value(self, column: int, option: Option) -> Any:
        if column >= len(self._cells) and not self._sheet.title:
            raise self._fault(column, _("the row ends before this column."))
        text = cell_at(self._cells, column)
        if text == UNCALCULATED:
            cause = _("the formula has no saved result. Open the workbook and save it again.")
            raise self._fault(column, cause)
        if option.values:
            return self._choice(column, option, text)
        if not text:
            raise self._fault(column, _("the cell is empty. Write a number, 0 included."))
        number = number_in(text)
        if number is None and DATE.match(text):
            cause = _("{text} is a date. Format the cell as a number, and type it again.")
            raise self._fault(column, cause)
        if number is None and re.fullmatch(r"\(\d+\)|\d+-", text):
            raise self._fault(column, _("{text} is unclear. If it is negative, write it as -1."))
        if number is None or number != int(number):
            raise self._fault(column, _("{text} is not a whole number in digits."))
        if not option.low <= number <= option.high:
            cause = _("{text} is out of range: it must be from {low} to {high}.")
            raise self._fault(column, cause, low=option.low, high=option.high)
        return int(number)

    def _choice(self, column: int, option: Option, text: str) -> Any:
        if None in option.values and is_empty(text):
            return None
        if len(found := look_up(text, self.game.values(option))) != 1:
            known = ", ".join(_(NOTHING) if each is None else str(each) for each in option.values)
            raise self._fault(column, _("{text} is not one of: {known}."), known=known)
        return next(iter(found))

    def _keep(self, column: int, option: Option, value: Any) -> None:
        place = self._places.setdefault(option.name, self._place(column))
        if (earlier := self.values.setdefault(option.name, value)) != value:
            cause = _("{option} is {text} here, but {earlier} in {place}.")
            raise self._fault(column, cause, option=option.name, earlier=earlier, place=place)
