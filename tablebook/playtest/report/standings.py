"""One study's win rates, worded for a reader: the part of the report that is asked for most."""

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import columns_of

from ..results.results import Results
from .document import section_html
from .evidence import Evidence
from .parts import Listing, Section
from .winning import compared


class Standings:
    """Who wins, by seat, bot, character or identity. `Study.win_rates` has the bare figures."""

    def __init__(self, study: Results, by: str) -> None:
        self._study, self._by = study, by

    def _section(self) -> Section:
        if not self._study.seats[self._by].notna().any():
            return Section("won", _("Who wins"), [_("There is nothing to show for this measure.")])
        section = compared(Evidence(self._study), self._by, "won")
        key = _("A bar is a 95% interval. A red diamond marks a difference too large for luck.")
        section.notes = [key, repr(self._study)]
        return section

    def __repr__(self) -> str:
        section = self._section()
        lines = [line for table in section.tables for line in _aligned(table)]
        return "\n".join([*lines, *section.sentences])

    def _repr_html_(self) -> str:
        return section_html(self._section())


def _aligned(table: Listing) -> list[str]:
    """Names to the left and figures to the right."""
    rows = [table.head, *map(table.cells, table.rows)]
    widths = [max(map(columns_of, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - columns_of(cell)) for cell, width in zip(row, widths, strict=True)]
        figures = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("   ".join([row[0] + gaps[0], *figures]))
    return lines
