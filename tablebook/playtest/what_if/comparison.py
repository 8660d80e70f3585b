"""Two sets of rules, played on the same seeds."""

from collections.abc import Mapping
from threading import Event
from typing import Any

import pandas as pd

from tablebook_rules.bots import Bots
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import OwnCards

from ..report.charts import Point, figure
from ..report.parts import Listing, Section
from ..study import interrupts
from ..study.simulation import Progress
from ..study.study import Study
from . import display, measures
from .series import Series

COLUMNS = ["measure", "key", "games", "a", "b", "difference", "low", "high", "verdict"]


class Comparison(display.Answer):
    """The studies `a` and `b`, and a `table` of their differences: b less a.

    A row's verdict is "higher" or "lower" if luck cannot explain it, and otherwise "noise".
    """

    def __init__(self, a: Study, b: Study, series: Series) -> None:
        super().__init__(series, [a, b])
        self.a, self.b = a, b
        self._rows = measures.judged(measures.contrast(measures.figures(a), measures.figures(b)))
        self.table = self._rows[COLUMNS]

    def _page(self) -> Section:
        sides = [display.changes(study.options, self._words) for study in (self.a, self.b)]
        page = Section("comparison", _("Two sets of rules"))
        page.terms = [(_("Before (a)"), sides[0]), (_("After (b)"), sides[1])]
        if self._rows.empty:
            page.sentences = [_("No game was played under both sets of rules.")]
            return page
        rows = self._rows
        # The largest changes for their size come first: the surest are often tiny.
        sizes = rows["difference"].abs() / (rows["a"].abs() + rows["b"].abs())
        real = rows.assign(size=sizes)[rows["verdict"] != "noise"]
        real = real.sort_values("size", ascending=False, kind="stable")
        counts = {"real": len(real), "all": len(rows), "games": f"{rows['games'].iloc[0]:,}"}
        if real.empty:
            lead = _(
                "In {games} pairs of games, none of the {all} measures moved by more than luck "
                "explains. A change small enough to lie inside the intervals could still be there."
            )
        else:
            lead = _(
                "In {games} pairs of games, {real} of the {all} measures moved by more than luck "
                "explains. The rest is noise."
            )
        page.sentences = [lead.format(**counts)]
        page.findings = [display.moved(row, self._words) for row in display.records(real)[:4]]
        # Rows about single characters and the like are many, so they come forward only if real.
        detail = rows["key"].ne("") & rows["measure"].ne("wins_by_seat")
        detail &= rows["verdict"] == "noise"
        page.pictures = self._charts(rows[~detail])
        page.tables = [self._listing(rows[~detail])]
        if detail.any():
            page.tables.append(
                self._listing(rows[detail], _("The other measures, all of them noise"))
            )
        page.notes = [
            _(
                "Differences between shares are in percentage points. A verdict allows for the "
                "number of rows, so it can be noise even where the interval misses zero."
            )
        ]
        return page

    def _charts(self, rows: pd.DataFrame) -> list[str]:
        shares = [row for row in display.records(rows) if measures.is_share(row["measure"])]
        points = [
            Point(
                measures.label(row["measure"], row["key"], self._words),
                100 * row["difference"],
                100 * row["low"],
                100 * row["high"],
                marked=row["verdict"] != "noise",
            )
            for row in shares
        ]
        return [display.differences(points, _("Change, in percentage points"), places=1)]

    def _listing(self, rows: pd.DataFrame, fold: str = "") -> Listing:
        head = [_("Measure"), _("Before (a)"), _("After (b)"), _("Difference")]
        listing = Listing([*head, _("95% interval"), _("Verdict")], folded=fold)
        for row in display.records(rows):
            share = measures.is_share(row["measure"])
            listing.add(
                measures.label(row["measure"], row["key"], self._words),
                figure(row["a"], share),
                figure(row["b"], share),
                display.gap(row["difference"], share),
                display.span(display.gap(row["low"], share), display.gap(row["high"], share)),
                display.verdict(row["verdict"]),
                marked=row["verdict"] != "noise",
            )
        return listing


@interrupts.guarded()
def compare(
    game: str | Rules[Any],
    a: Mapping[str, Any] | None = None,
    b: Mapping[str, Any] | None = None,
    players: int | None = None,
    games: int = 1000,
    bots: Bots = None,
    seed: int | None = 1,
    jobs: int = -1,
    *,
    cards: OwnCards = None,
    progress: Progress = True,
    stop: Event | None = None,
) -> Comparison:
    """Play the same seeds with the options `a` and with `b`, and say which differences are real."""
    series = Series(game, players, games, bots, seed, jobs, progress, stop, cards)
    before, after = series.play_all([series.plan(a), series.plan(b)])
    return Comparison(before, after, series)
