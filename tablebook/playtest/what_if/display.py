"""How the answer to a "what if?" shows: a plain sentence, a chart and a table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from tablebook_rules.bots import bot_title
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import listed

from ..report import charts, guesswork, new_cards
from ..report.charts import Point, figure
from ..report.document import section_html
from ..report.parts import Section
from ..results.results import measure_faults, with_measures
from ..study.study import Study
from . import measures
from .series import Common

_VERDICTS = {"noise": N_("Noise"), "higher": N_("Higher"), "lower": N_("Lower")}
_VERDICTS |= {"only a": N_("Only in a"), "only b": N_("Only in b")}


class Answer(ABC):
    """Its figures are in `table`. If it was `interrupted`, they come from what had finished."""

    table: pd.DataFrame

    def __init__(self, series: Common, studies: Sequence[Study]) -> None:
        self.interrupted = series.interrupted
        self._words, self._common = with_measures(series.words, studies), series
        self._played_in = studies

    @abstractmethod
    def _page(self) -> Section:
        """What to show, in the current language."""

    def _whole_page(self) -> Section:
        page, series, studies = self._page(), self._common, self._played_in
        page.terms += self._variant()
        if series.options:
            page.terms.append((_("Throughout"), changes(series.options, self._words)))
        if series.failure:
            page.sentences.insert(0, series.failure)
        if self.interrupted:
            page.sentences.insert(0, _("This was stopped early, and shows only what had finished."))
        if crashed := sum(int((study.games["ending"] == "crashed").sum()) for study in studies):
            page.sentences.append(_("Games that crashed: {number}.").format(number=crashed))
        page.sentences += next(filter(None, map(measure_faults, studies)), [])
        page.sentences += filter(None, [new_cards.in_words(studies), guesswork.in_words(studies)])
        if studies:
            basis = _(
                "{title}, {players} players, seed {seed}: {games} bot games in all ({bots}). "
                "Intervals are 95%. Bots are not people, so try a change with people too."
            )
            page.notes.append(
                basis.format(
                    title=self._words.title or studies[0].game,
                    players=" / ".join(dict.fromkeys(str(each.players) for each in studies)),
                    seed=self._seeds(),
                    games=f"{sum(map(len, studies)):,}",
                    bots=listed(map(bot_title, self._bots())),
                )
            )
        return page

    def _variant(self) -> list[tuple[str, str]]:
        return [(_("Variant"), self._words.variant.credit)] if self._words.variant else []

    def _seeds(self) -> str:
        return str(self._played_in[0].seed)

    def _bots(self) -> list[str]:
        return list(dict.fromkeys(self._played_in[0].bots))

    def __repr__(self) -> str:
        page = self._whole_page()
        return "\n".join([*page.sentences, *page.findings])

    def _repr_html_(self) -> str:
        return section_html(self._whole_page())


def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.to_dict("records")


def intervals(points: Sequence[Point], axis: str, fair: float | None, share: bool = True) -> str:
    named = "" if fair is None else _("Fair share {figure}").format(figure=figure(fair, share))
    return charts.intervals(points, fair, share, label=axis, reference_label=named)


def differences(points: Sequence[Point], axis: str, places: int) -> str:
    written, line = [_signed(point.value, places) for point in points], _("No change")
    return charts.intervals(points, 0, False, label=axis, reference_label=line, written=written)


def gap(value: float, share: bool) -> str:
    return _signed(100 * value, 1) if share else _signed(value, 2)


def _signed(value: float, places: int) -> str:
    return ("+" if round(value, places) > 0 else "") + figure(value, False, places)


def span(low: str, high: str) -> str:
    return _("{low} to {high}").format(low=low, high=high)


def estimate(value: float, low: float, high: float, share: bool, n: int) -> str:
    """A figure, with its interval and n on a second line."""
    return f"{figure(value, share)}\n{span(figure(low, share), figure(high, share))} · n = {n:,}"


def verdict(name: str) -> str:
    return _(_VERDICTS[name])


def short(option: str, words: Words) -> str:
    """An option's title, without its outermost group."""
    return " · ".join(words.option(option).split(" · ")[-2:])


def changes(options: Mapping[str, Any], words: Words) -> str:
    parts = [
        _("{name}: {value}").format(name=short(name, words), value=words.setting(value))
        for name, value in options.items()
    ]
    return listed(parts) or _("The usual rules")


def moved(row: Mapping[str, Any], words: Words) -> str:
    share = measures.is_share(row["measure"])
    said = (
        _("{measure}: up from {a} to {b}.")
        if row["difference"] > 0
        else _("{measure}: down from {a} to {b}.")
    )
    return said.format(
        measure=measures.label(row["measure"], row["key"], words),
        a=figure(row["a"], share),
        b=figure(row["b"], share),
    )
