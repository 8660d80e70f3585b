"""A study for each combination of some options' values."""

from collections.abc import Mapping
from threading import Event
from typing import Any

import pandas as pd

from tablebook_rules.bots import Bots
from tablebook_rules.engine.core.measures import measures_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import OwnCards, find_rules

from ..report import charts
from ..report.charts import Point, figure
from ..report.parts import Listing, Section
from ..results.results import own_measures
from ..study import interrupts
from ..study.playing import Progress
from ..study.study import Study
from . import display, measures
from .series import Series, combinations

MOST_SETTINGS = 1000
Played = list[tuple[dict[str, Any], Study]]


class Sweep(display.Answer):
    """The `studies`, in the grid's order, and a `table` of one measure under each setting."""

    def __init__(
        self, series: Series, names: list[str], played: Played, measure: str | None, key: str | None
    ) -> None:
        self.studies = [study for _setting, study in played]
        super().__init__(series, self.studies)
        self._series, self._names, self._played = series, names, played
        self._figures = [measures.figures(study) for study in self.studies]
        wanted = self._wanted(measure, key)
        self._rows = [
            (place, *found, measures.estimate(found[0], figures[found]))
            for found in wanted
            for place, figures in enumerate(self._figures)
            if found in figures and figures[found]["count"].sum()
        ]
        self.table = pd.DataFrame(
            [
                (*played[place][0].values(), name, who, e.n, e.value, e.low, e.high)
                for place, name, who, e in self._rows
            ],
            columns=[*names, "measure", "key", "n", "value", "low", "high"],
        )

    def show(self, measure: str, key: str | None = None) -> "Sweep":
        """The same games by another measure, such as "turns" or "wins_by_character"."""
        own = [name for study in self.studies for name in own_measures(study)]
        _check_measure(measure, self.studies[0].traits if self.studies else [], own)
        shown = Sweep(self._series, self._names, self._played, measure, key)
        keys = [found[1] for figures in self._figures for found in figures if found[0] == measure]
        if key is not None and key not in keys:
            raise TablebookError(unknown(N_("key"), key, dict.fromkeys(filter(None, keys))))
        return shown

    def _wanted(self, measure: str | None, key: str | None) -> list[tuple[str, str]]:
        known = list(dict.fromkeys(found for figures in self._figures for found in figures))
        if measure is not None:
            return [found for found in known if found[0] == measure and key in (None, found[1])]
        # An option such as "characters.mulan.attack" names whose wins to watch.
        parts = {part for name in self._names for part in name.split(".")[:-1]}
        named = [found for found in known if found[1] in parts]
        return named or [f for name in ("wins_by_seat", "turns") for f in known if f[0] == name]

    def _page(self) -> Section:
        page = Section("sweep", _("A range of settings"))
        page.terms = [(_("Varied"), listed(self._words.option(n) for n in self._names))]
        if not self._rows:
            page.sentences = [_("There is nothing to show for this measure.")]
        for measure in dict.fromkeys(row[1] for row in self._rows):
            keys = list(dict.fromkeys(row[2] for row in self._rows if row[1] == measure))
            page.pictures.append(self._chart(measure, keys))
            page.sentences.append(self._sentence(measure, keys))
            page.tables.append(self._listing(measure, keys))
        if any(row.marked for table in page.tables for row in table.rows):
            page.notes = [_("The shaded row is the usual setting.")]
        if any(row[1].startswith(measures.WINS) for row in self._rows):
            page.notes.append(_("The dashed line is the fair share, averaged over the settings."))
        return page

    def _setting(self, place: int) -> str:
        return " / ".join(map(self._words.setting, self._played[place][0].values()))

    def _chart(self, measure: str, keys: list[str]) -> str:
        lines: dict[str, list[Point]] = {}
        numeric = all(type(setting[self._names[0]]) is int for setting, _study in self._played)
        for place, name, key, e in self._rows:
            if name == measure:
                values = list(self._played[place][0].values())
                first, *rest = map(self._words.setting, values)
                parts = [measures.who(key, self._words)] if len(keys) > 1 else []
                parts += [
                    _("{name}: {value}").format(name=display.short(option, self._words), value=v)
                    for option, v in zip(self._names[1:], rest, strict=True)
                ]
                point = Point(values[0] if numeric else first, e.value, e.low, e.high)
                lines.setdefault(" · ".join(parts), []).append(point)
        fair = sum(study.fair_share for study in self.studies) / len(self.studies)
        return charts.lines(
            lines,
            fair if measure.startswith(measures.WINS) else None,
            measures.is_share(measure),
            x_label=display.short(self._names[0], self._words),
            y_label=measures.label(measure, keys[0] if len(keys) == 1 else "", self._words),
        )

    def _sentence(self, measure: str, keys: list[str]) -> str:
        """The widest gap between two settings, judged against every pair that might have been."""
        figures = [
            {k: v for k, v in f.items() if k[0] == measure and k[1] in keys} for f in self._figures
        ]
        named = measures.label(measure, keys[0] if len(keys) == 1 else "", self._words)
        widest: list[dict[str, Any]] = []
        for key in keys:
            ranked = sorted(
                (e.value, place) for place, *row, e in self._rows if row == [measure, key]
            )
            low, high = ranked[0][1], ranked[-1][1]
            rows = measures.contrast({(measure, key): figures[low][measure, key]}, figures[high])
            widest += [row | {"from": low, "to": high} for row in display.records(rows)]
        pairs = len(keys) * len(figures) * (len(figures) - 1) // 2
        real = [row for row in widest if row["p"] * pairs < 0.05 and row["difference"]]
        if not pairs or not real:
            return _("{measure}: the settings differ by no more than luck explains.").format(
                measure=named
            )
        row, share = max(real, key=lambda row: row["difference"]), measures.is_share(measure)
        return _(
            "{measure}: from {low} with the setting {first} to {high} with {second}, which is more "
            "than luck explains."
        ).format(
            measure=measures.label(measure, row["key"], self._words),
            low=figure(row["a"], share),
            high=figure(row["b"], share),
            first=self._setting(row["from"]),
            second=self._setting(row["to"]),
        )

    def _listing(self, measure: str, keys: list[str]) -> Listing:
        head = [display.short(name, self._words) for name in self._names]
        listing = Listing(head + [measures.label(measure, key, self._words) for key in keys])
        cells = {
            (place, key): display.estimate(e.value, e.low, e.high, measures.is_share(measure), e.n)
            for place, name, key, e in self._rows
            if name == measure
        }
        for place, (setting, _study) in enumerate(self._played):
            listing.add(
                *map(self._words.setting, setting.values()),
                *(cells.get((place, key), "–") for key in keys),
                marked=all(value == self._series.usual(name) for name, value in setting.items()),
            )
        return listing


def _check_measure(measure: str, traits: list[str], own: list[str]) -> None:
    if measure not in (known := [*measures.names(traits), *own]):
        raise TablebookError(unknown(N_("measure"), measure, dict.fromkeys(known)))


@interrupts.guarded()
def sweep(
    game: str | Rules[Any],
    grid: Mapping[str, Any],
    players: int | None = None,
    games: int = 1000,
    bots: Bots = None,
    seed: int | None = 1,
    jobs: int = -1,
    *,
    options: Mapping[str, Any] | None = None,
    measure: str | None = None,
    cards: OwnCards = None,
    progress: Progress = True,
    stop: Event | None = None,
) -> Sweep:
    """Play the same seeds under each combination of the values in `grid`, on top of `options`."""
    series = Series(game, players, games, bots, seed, jobs, progress, stop, cards, options)
    axes = series.axes(grid)
    settings = combinations(axes, MOST_SETTINGS)
    plans = [series.plan(setting) for setting in settings]
    if measure is not None and measure not in measures.names([]):
        _check_measure(measure, series.traits(), list(measures_of(type(find_rules(game)))))
    studies = series.play_all(plans)
    played = [pair for pair in zip(settings, studies, strict=True) if len(pair[1])]
    return Sweep(series, list(axes), played, measure, None)
