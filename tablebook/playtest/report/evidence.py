"""A study's figures, each with a game that shows it."""

from collections.abc import Callable
from math import erfc, isfinite, sqrt
from typing import Any

import numpy as np
import pandas as pd

from tablebook_rules.summaries import HELD

from ..results import stats
from ..results.results import Results, background_of, cards_held
from .parts import Link, Row

# With fewer games than this, the tests for a difference are not to be trusted.
ENOUGH_GAMES = 20


class Evidence:
    """Arrays here hold one entry a game, in the order of `games`."""

    def __init__(self, study: Results) -> None:
        self.study, self.words = study, background_of(study).words
        self.games = study.games.set_index("game")
        self._measures = study.facts.groupby("measure", observed=True).indices

    def facts(self, measure: str) -> pd.DataFrame:
        if measure == HELD:
            return cards_held(self.study)
        return self.study.facts.iloc[self._measures.get(measure, [])]

    def per_game(self, rows: pd.DataFrame, column: str | None = None) -> Any:
        """The column's total in each game, or else the number of rows."""
        places = self.games.index.get_indexer(pd.Index(rows["game"]))
        weights = None if column is None else rows[column].to_numpy(float)
        return np.bincount(places, weights, len(self.games))

    def link(self, game: Any, step: Any = None) -> Link:
        """That step of the game, or its end."""
        step = self.games["steps"].loc[game] if step is None else step
        return Link(int(game), int(self.games["seed"].loc[game]), int(step))

    def example(self, facts: pd.DataFrame) -> Link | None:
        """The first game in which it happened, or else in which it could have."""
        if facts.empty:
            return None
        first = int(np.argmax(facts["hits"].to_numpy() > 0))
        return self.link(facts["game"].iloc[first], facts["step"].iloc[first])

    def rates(self, measure: str, name: Callable[[str], str]) -> list[Row]:
        return self._rows(self.study.rates(measure), measure, name)

    def frequencies(self, measure: str, name: Callable[[str], str]) -> list[Row]:
        return self._rows(self.study.frequency(measure), measure, name)

    def _rows(self, frame: pd.DataFrame, measure: str, name: Callable[[str], str]) -> list[Row]:
        """One of the study's tables of rates, with an example for each row."""
        groups = self.facts(measure).groupby("key", observed=True)
        links = {str(key): self.example(facts) for key, facts in groups}
        return [
            Row(str(key), name(str(key)), stats.Estimate(int(n), *rest), links.get(str(key)))
            for key, n, *rest in frame.itertuples()
        ]

    def share(self, key: str, label: str, chosen: Any) -> Row:
        """The share of all games that are `chosen`, with the end of the first."""
        hits = np.asarray(chosen, dtype=bool)
        link = self.link(self.games.index[int(hits.argmax())]) if hits.any() else None
        return Row(key, label, stats.rate(hits.astype(float), np.ones(len(hits))), link)

    def name(self, key: str) -> str:
        """A rule by its heading, and anything else by its name."""
        rule = self.words.rules.get(key)
        return rule.heading if rule else self.words.name(key)


def luck(sums: Any, counts: Any, all_sums: Any, all_counts: Any, spread: float) -> float:
    """The chance that luck alone puts a group this far from the whole that it is part of.

    A small group that always loses seems to have no spread, so it must also stand out by
    `spread`, the standard deviation of the whole.
    """
    if np.count_nonzero(counts) < ENOUGH_GAMES or not spread > 0:
        return 1
    gap: Any = stats.difference(all_sums, all_counts, sums, counts)
    if not isfinite(gap.p):
        return 1
    return max(float(gap.p), erfc(abs(gap.value) / spread * sqrt(counts.sum() / 2)))


def mark(rows: list[Row], chances: list[float]) -> list[Row]:
    """Mark and return the rows that stand out, allowing for how many were looked at."""
    for row, real in zip(rows, stats.holm(chances), strict=True):
        row.marked = bool(real)
    return [row for row in rows if row.marked]
