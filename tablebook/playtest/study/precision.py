"""How many games give a wanted precision.

A pilot on other seeds sets the number, and is thrown away. To play until the intervals looked
narrow enough would favour lucky runs, and they would no longer be 95% intervals.
"""

from collections.abc import Sequence
from math import ceil
from numbers import Real

from tablebook_rules.engine.text.errors import BadOption
from tablebook_rules.engine.text.language import _

from ..report.evidence import ENOUGH_GAMES
from ..results import stats
from ..results.results import Results

USUAL_GAMES, PILOT_GAMES = 1000, 100
# At the finest, even the noisiest comparison stays within a study's million games.
_FINEST, _COARSEST = 0.002, 0.25
_Z = 1.96


def checked_precision(precision: object, games: int) -> float:
    if not isinstance(precision, Real) or not _FINEST <= float(precision) <= _COARSEST:
        text = _(
            "precision is a share from {finest} to {coarsest}, such as 0.02 for win rates within "
            "2 points either way, not {precision!r:.40}."
        )
        raise BadOption(text.format(finest=_FINEST, coarsest=_COARSEST, precision=precision))
    if games != USUAL_GAMES:
        raise BadOption(_("Give a number of games or a precision, not both."))
    return float(precision)


def at_worst(precision: float, studies: int) -> int:
    """Enough for a win rate near a half, or for two sides that never have the same winner."""
    return _games(0.25 if studies == 1 else 1, precision)


def after(pilots: Sequence[Results], precision: float) -> int:
    """Enough for each seat's win rate, or its change. The pilot's own luck is allowed for."""
    wins = [pilot.seats.pivot(index="game", columns="seat", values="won") for pilot in pilots]
    if len(wins) == 1:
        rates = (stats.share(int(won), len(wins[0])) for won in wins[0].sum())
        nearest_half = (min(max(0.5, rate.low), rate.high) for rate in rates)
        return _games(max(rate * (1 - rate) for rate in nearest_half), precision)
    # A change varies no more than the share of pairs in which the seat won only one.
    a, b = wins[0].align(wins[1], join="inner")
    return _games(stats.share(int((a != b).sum().max()), len(a)).high, precision)


def _games(variance: float, precision: float) -> int:
    return max(ENOUGH_GAMES, ceil(variance * (_Z / precision) ** 2))
