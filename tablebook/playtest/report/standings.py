"""One study's win rates, worded for a reader: the part of the report that is asked for most."""

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import columns_of

from ..study.study import Study
from ..what_if.display import Grid, Page
from .charts import figure
from .evidence import Evidence
from .parts import Section, span
from .winning import compared


class Standings:
    """Who wins, by seat, bot, character or identity. `Study.win_rates` has the bare figures."""

    def __init__(self, study: Study, by: str) -> None:
        self._study, self._by = study, by

    def _section(self) -> Section | None:
        if not self._study.seats[self._by].notna().any():
            return None
        return compared(Evidence(self._study), self._by, "won")

    def __repr__(self) -> str:
        if (section := self._section()) is None:
            return _("There is nothing to show for this measure.")
        grid = _grid(section)
        lines = _aligned([grid.head, *(list(cells) for _strong, cells in grid.rows)])
        return "\n".join([*lines, section.sentence])

    def _repr_html_(self) -> str:
        if (section := self._section()) is None:
            return Page(_("Who wins"), sentences=[repr(self)]).html()
        page = Page(section.title, sentences=[section.sentence], charts=section.pictures)
        page.tables = [_grid(section)]
        key = _("A bar is a 95% interval. A red diamond marks a difference too large for luck.")
        page.notes = [key, repr(self._study)]
        return page.html()


def _grid(section: Section) -> Grid:
    table = section.table
    assert table is not None
    grid = Grid([table.subject, table.value, _("95% interval"), table.counted])
    for row in table.rows:
        rate = row.estimate
        assert rate is not None
        grid.add(row.label, figure(rate.value), span(rate), f"{rate.n:,}", strong=row.marked)
    return grid


def _aligned(rows: list[list[str]]) -> list[str]:
    """Names to the left and figures to the right."""
    widths = [max(map(columns_of, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - columns_of(cell)) for cell, width in zip(row, widths, strict=True)]
        figures = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("   ".join([row[0] + gaps[0], *figures]))
    return lines
