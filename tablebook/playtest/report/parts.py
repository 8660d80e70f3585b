"""What the report and the answers to "what if?" are made of, before they are HTML."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil, floor, isfinite

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed

from ..results.stats import Estimate
from . import charts
from .charts import figure

CHART_WIDTH = 440


@dataclass(frozen=True)
class Link:
    """A moment of one game."""

    game: int
    seed: int
    step: int

    def __str__(self) -> str:
        place = _("Game {game} · seed {seed} · step {step}")
        return place.format(game=self.game, seed=self.seed, step=self.step)


@dataclass
class Row:
    """A row of a listing, or a cell of a grid. `marked` sets it apart, as beyond luck."""

    key: str
    label: str
    estimate: Estimate | None = None
    link: Link | None = None
    marked: bool = False
    # What follows the label, in a row with no estimate.
    cells: Sequence[str] = ()
    shade: str = ""
    # What a click on it asks the panel to open, in a page by itself.
    opens: str = ""


@dataclass
class Listing:
    """A table of figures, or of `prose`, which is set left."""

    head: list[str]
    rows: list[Row] = field(default_factory=list)
    percent: bool = True
    prose: bool = False
    # With `folded`, rows after the first `shown` wait behind those words.
    folded: str = ""
    shown: int = 0
    title: str = ""
    # For a report's table of any columns: a letter for each, "w" for words and "f" for figures.
    layout: str = ""

    def add(
        self,
        label: str,
        *cells: str,
        marked: bool = False,
        opens: str = "",
        link: Link | None = None,
    ) -> None:
        self.rows.append(Row(label, label, None, link, marked, cells, opens=opens))

    def fold(self, words: str, shown: int = 8) -> None:
        if len(self.rows) > shown + 2:
            self.folded, self.shown = words.format(count=len(self.rows)), shown

    def cells(self, row: Row) -> list[str]:
        if (estimate := row.estimate) is None:
            return [row.label, *row.cells]
        value = figure(estimate.value, self.percent)
        return [row.label, value, span(estimate, self.percent), f"{estimate.n:,.0f}"]


def estimates(subject: str, value: str, counted: str, rows: list[Row]) -> Listing:
    """`value` says what is measured, and `counted` what its n counts."""
    return Listing([subject, value, _("95% interval"), counted], rows)


def shares_of_games(subject: str, rows: list[Row]) -> Listing:
    return estimates(subject, _("Share of games"), _("Games"), rows)


@dataclass
class Grid:
    corner: str
    columns: list[str]
    rows: list[tuple[str, list[Row | None]]]


@dataclass
class Section:
    """One part of a report, or a page by itself."""

    key: str
    title: str
    sentences: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    tables: list[Listing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    terms: list[tuple[str, str]] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    # Tables that come before the sentences, in a page by itself.
    opening: list[Listing] = field(default_factory=list)
    grid: Grid | None = None
    # Whether it holds a difference beyond luck, or something else to look into.
    notable: bool = False


def span(estimate: Estimate, percent: bool = True) -> str:
    if not (isfinite(estimate.low) and isfinite(estimate.high)):
        return "–"
    # A dash beside a minus sign is hard to read.
    text = _("{low} to {high}") if estimate.low < -1e-9 else "{low} – {high}"
    return text.format(low=figure(estimate.low, percent), high=figure(estimate.high, percent))


def short_span(estimate: Estimate) -> str:
    """In whole percents, rounded outward so that it never looks surer than it is."""
    low, high = round(100 * estimate.low, 6), round(100 * estimate.high, 6)
    return f"{floor(low)}–{ceil(high)}%" if isfinite(low + high) else "–"


def unmarked(markdown: str) -> str:
    """Rule text without its marks of emphasis and code."""
    return re.sub(r"\*\*|`|\*(?=\w)|(?<=\S)\*", "", markdown)


def value_of(row: Row) -> float:
    assert row.estimate is not None
    return row.estimate.value


def ranked(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (-value_of(row), row.key))


def quoted(rows: Sequence[Row], percent: bool = True) -> str:
    """Such as "Mulan (41.0%), Rat (12.5%)"."""
    pair = _("{name} ({figure})")
    return listed(pair.format(name=r.label, figure=figure(value_of(r), percent)) for r in rows)


def charted(key: str, title: str, sentence: str, table: Listing, note: str = "") -> Section:
    return Section(key, title, [sentence], [dots(table)], [table], [note])


def dots(table: Listing, reference: float | None = None, reference_label: str = " ") -> str:
    """The table as a chart, row for row, as far as its fold."""
    points = [
        charts.Point(charts.plain(row.label, 32), *e[1:4], row.marked)
        for row in (table.rows[: table.shown] if table.folded else table.rows)
        if (e := row.estimate)
    ]
    return charts.intervals(
        points, reference, table.percent, reference_label=reference_label, width=CHART_WIDTH
    )


def shaded(grid: Grid, middle: float) -> Grid:
    """Colour each cell by the nearer end of its interval, so that a doubtful one stays pale."""
    for _label, cells in grid.rows:
        for cell in cells:
            if cell is not None and cell.estimate is not None:
                surely = min(max(middle, cell.estimate.low), cell.estimate.high)
                cell.shade = charts.shades([[surely]], middle, max(middle, 0.3))[0][0]
    return grid
