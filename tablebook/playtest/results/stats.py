"""Estimates with 95% intervals. Seats and battles in one game are not independent, so each
function takes one entry a game, and measures the spread between games."""

from collections.abc import Callable, Sequence
from math import nan, sqrt
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special

_Z = float(special.ndtri(0.975))


class Estimate(NamedTuple):
    n: int
    value: float
    low: float
    high: float
    p: float = nan


def _ratio(sums: ArrayLike, counts: ArrayLike) -> tuple[int, float, NDArray[Any], int]:
    """The total count, the ratio, each game's pull on the ratio, and the games that count."""
    tops, bottoms = np.asarray(sums, float), np.asarray(counts, float)
    total = bottoms.sum()
    if not total:
        return 0, nan, np.zeros(len(bottoms)), 0
    value = float(tops.sum() / total)
    return int(total), value, (tops - value * bottoms) / total, int(np.count_nonzero(bottoms))


def rate(hits: ArrayLike, trials: ArrayLike) -> Estimate:
    """Wilson's interval, on the number of independent trials that would vary as much."""
    n, value, pulls, games = _ratio(hits, trials)
    if not n:
        return Estimate(0, nan, nan, nan)
    variance = float(pulls @ pulls)
    worth = value * (1 - value) / variance if variance > 1e-18 else games
    # A few games can agree by luck, which must not count as more trials than there were.
    return _wilson(n, value, min(worth, n))


def share(hits: int, games: int) -> Estimate:
    """The rate of something that happens once a game or not at all."""
    return _wilson(games, hits / games, games) if games else Estimate(0, nan, nan, nan)


def _wilson(n: int, value: float, worth: float) -> Estimate:
    room = _Z**2 / worth
    centre = (value + room / 2) / (1 + room)
    half = _Z * sqrt(value * (1 - value) / worth + room / (4 * worth)) / (1 + room)
    return Estimate(n, value, max(0, min(value, centre - half)), min(1, max(value, centre + half)))


def mean(sums: ArrayLike, counts: ArrayLike) -> Estimate:
    return _student(*_ratio(sums, counts))


def difference(
    sums_a: ArrayLike, counts_a: ArrayLike, sums_b: ArrayLike, counts_b: ArrayLike
) -> Estimate:
    """b − a, where entry i of both is the same seed. `p` is the two-sided p-value."""
    n_a, a, pulls_a, games_a = _ratio(sums_a, counts_a)
    n_b, b, pulls_b, games_b = _ratio(sums_b, counts_b)
    return _student(min(n_a, n_b), b - a, pulls_b - pulls_a, min(games_a, games_b))


def _student(n: int, value: float, pulls: NDArray[Any], games: int) -> Estimate:
    if games < 2:
        return Estimate(n, value, nan, nan, 1.0)
    error = sqrt(float(pulls @ pulls) * games / (games - 1))
    if error < 1e-12:
        # Every game agrees, which is as likely by luck as that many heads or tails running.
        return Estimate(n, value, value, value, 0.5 ** (games - 1) if abs(value) > 1e-12 else 1.0)
    half = float(special.stdtrit(games - 1, 0.975)) * error
    p = 2 * float(special.stdtr(games - 1, -abs(value) / error))
    return Estimate(n, value, value - half, value + half, p)


def holm(p_values: Sequence[float], level: float = 0.05) -> list[bool]:
    """Which results stand, allowing for how many were looked at (Holm's method)."""
    stands = [False] * len(p_values)
    ranked = sorted((p, place) for place, p in enumerate(p_values) if not np.isnan(p))
    for done, (p, place) in enumerate(ranked):
        if p * (len(ranked) - done) > level:
            break
        stands[place] = True
    return stands


def by_group(
    frame: pd.DataFrame,
    by: str | list[str],
    value: str,
    count: str | None = None,
    estimate: Callable[[ArrayLike, ArrayLike], Estimate] = rate,
) -> pd.DataFrame:
    """An estimate for each group of a frame that has a `game` column. Rows count 1 by default."""
    keys = [by] if isinstance(by, str) else list(by)
    parts = frame[[*keys, "game"]].assign(
        _top=frame[value].astype(float), _bottom=frame[count] if count else 1
    )
    per_game = parts.groupby([*keys, "game"], observed=True).sum()
    groups = per_game.groupby(level=keys if len(keys) > 1 else keys[0], observed=True)
    rows = {key: estimate(part["_top"], part["_bottom"])[:4] for key, part in groups}
    labels: list[Any] = list(rows)
    index = (
        pd.MultiIndex.from_tuples(labels, names=keys)
        if keys[1:]
        else pd.Index(labels, name=keys[0])
    )
    columns = ["n", "rate" if estimate is rate else "mean", "low", "high"]
    return pd.DataFrame(list(rows.values()), index=index, columns=columns)
