"""A replay's win-chance curve, and its turning points."""

from collections.abc import Mapping, Sequence

from tablebook_rules.bots.hints import win_chances
from tablebook_rules.engine.text.language import N_

from .curves import Curves
from .rewinder import Rewinder
from .timeline import Timeline

_POINTS = 60
_TURNING_POINTS = 3
# In percentage points. A smaller swing may be only the estimate's noise.
_SWING = 15


def chance_curves(timeline: Timeline) -> Curves:
    """Each seat's chance of winning, judged only from what the viewer knew at the time."""
    rewinder = Rewinder(timeline.record)
    stops = timeline.spread(_POINTS)
    values: dict[str, list[float]] = {seat: [] for seat in timeline.record.seats}
    for stop in stops:
        game = rewinder.at(timeline.steps[stop])
        # One seed for all, so that the curve moves with the game and not with the dice.
        chances = win_chances(game, timeline.viewer, seed=1)
        for seat, curve in values.items():
            curve.append(round(100 * chances[seat], 1))
    marks = [stops[point] for point in turning_points(values)]
    return Curves(N_("Chance of winning (%)"), stops, values, marks, is_chance=True)


def turning_points(values: Mapping[str, Sequence[float]]) -> list[int]:
    """The points that follow the biggest swings in anyone's chance, in order."""
    points = range(1, len(next(iter(values.values()))))
    swings = {n: max(abs(curve[n] - curve[n - 1]) for curve in values.values()) for n in points}
    biggest = sorted(swings, key=swings.__getitem__, reverse=True)[:_TURNING_POINTS]
    return sorted(point for point in biggest if swings[point] >= _SWING)
