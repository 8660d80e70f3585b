"""The shape that the games' outlooks share: a softmax over weighted features."""

from collections.abc import Mapping
from math import exp
from typing import TypeAlias

# By living seat: what is measured of it, by name.
Features: TypeAlias = dict[str, dict[str, float]]


def shares(features: Features, weights: Mapping[str, float]) -> dict[str, float]:
    """Each seat's chance of being the one who wins the game. A name with no weight counts 0."""
    scores = {
        seat: sum([weights.get(name, 0) * value for name, value in measured.items()])
        for seat, measured in features.items()
    }
    top = max(scores.values())
    odds = {seat: exp(score - top) for seat, score in scores.items()}
    total = sum(odds.values())
    return {seat: value / total for seat, value in odds.items()}
