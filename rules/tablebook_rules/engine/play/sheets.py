"""How a `Sheet` in a game's class joins its rules."""

from inspect import getattr_static
from typing import Any

from ..core.options import Options
from ..core.sheet import GROUP, CardSheet, Rows, options_with, printed_part, rows_in
from ..text.errors import TablebookError
from ..text.language import _


def _sheets_of(kind: type) -> list[CardSheet]:
    written = {name: value for base in kind.__mro__[::-1] for name, value in vars(base).items()}
    return [value for value in written.values() if isinstance(value, CardSheet)]


def rows_of(rules: Any) -> Rows:
    """Read when first wanted, and then kept: a new instance has the sheet as it is by then."""
    if "_rows" not in vars(rules):
        if any(isinstance(value, CardSheet) for value in vars(rules).values()):
            text = _('A Sheet belongs in the class itself, as in: cards = Sheet("cards.csv")')
            raise TablebookError(text)
        if not (sheets := _sheets_of(type(rules))):
            return ()
        vars(rules)["_rows"] = rows_in(sheets)
    rows: Rows = vars(rules)["_rows"]
    return rows


class _OptionsWithCards:
    """Made on demand, so that a study's workers are sent the rows and make the model again."""

    def __init__(self, written: type[Options]) -> None:
        self.written = written

    def __get__(self, rules: Any, kind: type) -> type[Options]:
        return self.written if rules is None else options_with(self.written, rows_of(rules))


def take_in_sheets(kind: Any) -> None:
    if not _sheets_of(kind):
        return
    if not isinstance(getattr_static(kind, "options"), _OptionsWithCards):
        kind.options = _OptionsWithCards(kind.options)
    if GROUP not in kind.public_parts:
        kind.public_parts = {**kind.public_parts, GROUP: printed_part}
    if GROUP not in kind.printed_parts:
        kind.printed_parts = (*kind.printed_parts, GROUP)
