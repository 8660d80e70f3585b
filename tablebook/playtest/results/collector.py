"""Gathers games' summaries compactly, in any order, and turns them into DataFrames."""

from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tablebook_rules.engine.core.measures import WHOLE_GAME
from tablebook_rules.summaries import GAME_COLUMNS, SEAT_COLUMNS, Summary

FACT_NUMBERS = ("game", "name", "hits", "trials", "step")
_GAME_TYPES = dict.fromkeys(GAME_COLUMNS, "int64") | {"comeback": "bool"}
_GAME_TYPES |= dict.fromkeys(("ending", "winners", "error", "digest"), "str")
_SEAT_TYPES = dict.fromkeys(SEAT_COLUMNS, "int64")
_SEAT_TYPES |= {"seat": "str", "bot": "str", "won": "bool", "points": "float64"}
# One value of a designer's measure: the game, the seat or WHOLE_GAME, the name and the value.
Measured = tuple[int, str, str, float]


@dataclass
class Frames:
    games: pd.DataFrame
    seats: pd.DataFrame
    facts: pd.DataFrame
    tallies: pd.DataFrame
    # The titles of the designer's own measures, by the names of their columns.
    measures: dict[str, str] = field(default_factory=dict)

    def with_measures(self, titles: Mapping[str, str], rows: Iterable[Measured]) -> "Frames":
        found: dict[str, dict[tuple[int, str], float]] = {name: {} for name in titles}
        for game, seat, name, value in rows:
            found[name][game, seat] = value
        for name, values in found.items():
            seats = {seat for _game, seat in values}
            if WHOLE_GAME in seats or not seats:
                games = self.games["game"]
                self.games[name] = np.array([values.get((g, WHOLE_GAME)) for g in games], float)
            if seats - {WHOLE_GAME}:
                places = zip(self.seats["game"], self.seats["seat"], strict=True)
                self.seats[name] = np.array([values.get(place) for place in places], float)
        self.measures = dict(titles)
        return self


class Collector:
    def __init__(self) -> None:
        self._names: dict[tuple[str, str], int] = {}
        self._traits: dict[str, None] = {}
        self._tallies: dict[tuple[str, str], int] = {}
        self._titles: dict[str, str] = {}
        self._measured: dict[int, list[Measured]] = {}
        self._games: dict[int, tuple[tuple[Any, ...], list[tuple[Any, ...]], array[int]]] = {}

    def __contains__(self, number: object) -> bool:
        return number in self._games

    def add(self, summary: Summary) -> None:
        number, names, facts = summary.game[0], self._names, array("i")
        for name, fact in summary.facts.items():
            facts.extend((number, names.setdefault(name, len(names)), *fact))
        for traits in summary.traits:
            self._traits |= dict.fromkeys(traits)
        seats = [
            (*row, *map(traits.get, self._traits))
            for row, traits in zip(summary.seats, summary.traits, strict=True)
        ]
        for name, count in summary.tallies.items():
            self._tallies[name] = self._tallies.get(name, 0) + count
        for column, (title, values) in summary.measures.items():
            self._titles[column] = title
            rows = self._measured.setdefault(number, [])
            rows += [(number, seat, column, value) for seat, value in values.items()]
        self._games[number] = (summary.game, seats, facts)

    def frames(self) -> Frames:
        """The same whatever order the games came in. It empties the collector."""
        games, seats, numbers = [], [], array("i")
        width = len(SEAT_COLUMNS) + len(self._traits)
        for number in sorted(self._games):
            game, its_seats, facts = self._games.pop(number)
            games.append(game)
            seats += [row + (None,) * (width - len(row)) for row in its_seats]
            numbers.extend(facts)
        table = np.frombuffer(numbers, dtype=np.intc).reshape(-1, len(FACT_NUMBERS))
        tallies = [(*name, count) for name, count in sorted(self._tallies.items())]
        frames = make_frames(games, seats, list(self._traits), list(self._names), table, tallies)
        measured = [row for game in games for row in self._measured.pop(game[0], ())]
        return frames.with_measures(dict(sorted(self._titles.items())), measured)


def make_frames(
    games: Any, seats: Any, traits: list[str], names: list[Any], facts: NDArray[Any], tallies: Any
) -> Frames:
    """From rows. `facts` has the columns FACT_NUMBERS, where a name is its place in `names`."""
    columns: dict[str, Any] = {"game": facts[:, 0]}
    for place, column in enumerate(("measure", "key")):
        labels = pd.Categorical([name[place] for name in names])
        columns[column] = labels[facts[:, 1]].remove_unused_categories()
    columns |= {column: facts[:, place] for place, column in enumerate(FACT_NUMBERS) if place > 1}
    return Frames(
        _typed(pd.DataFrame(games, columns=list(GAME_COLUMNS)), _GAME_TYPES),
        _typed(pd.DataFrame(seats, columns=[*SEAT_COLUMNS, *traits]), _SEAT_TYPES),
        pd.DataFrame(columns),
        pd.DataFrame(tallies, columns=["measure", "key", "count"]),
    )


def _typed(frame: pd.DataFrame, types: Mapping[str, Any]) -> pd.DataFrame:
    """`astype` would take the frame apart, though most columns have their type already."""
    for column, found in zip(frame.columns, frame.dtypes, strict=True):
        if column in types and found != types[column]:
            frame[column] = frame[column].astype(types[column])
    return frame
