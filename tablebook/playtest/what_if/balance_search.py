"""Which setting to try next, when each try costs a whole study."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.spatial.distance import cdist

# Each try's signed distances from the target, by what was measured.
Gaps = Mapping[str, float]


def miss(gaps: Gaps) -> float:
    return max(map(abs, gaps.values()))


class Search:
    """Settings are known by their place in `spots`: coordinates from 0 to 1, cheapest first."""

    def __init__(self, spots: Sequence[Sequence[float]], costs: Sequence[float], tolerance: float):
        self._spots, self._costs = np.array(spots, dtype=float), np.array(costs)
        self._tolerance = tolerance
        self.tried: dict[int, Gaps] = {}

    def best(self) -> int:
        """The least change that is within the tolerance, or failing that the closest."""
        misses = {place: miss(gaps) for place, gaps in self.tried.items()}
        good = [place for place in misses if misses[place] <= self._tolerance]
        if good:
            return min(good, key=lambda place: (self._costs[place], misses[place]))
        return min(misses, key=lambda place: (misses[place], self._costs[place]))

    def next(self) -> int | None:
        """None once no untried setting could be a better answer."""
        if not self.tried:
            return 0
        worth = np.ones(len(self._spots), dtype=bool)
        if miss(self.tried[self.best()]) <= self._tolerance:
            worth = self._costs < self._costs[self.best()]
        worth[list(self.tried)] = False
        places = np.flatnonzero(worth)
        if not len(places):
            return None
        if (probe := self._probe()) is not None:
            return probe
        guess = self._guess(places)
        if (guess <= self._tolerance).any():
            return int(places[np.argmax(guess <= self._tolerance)])
        # Far from every try a guess is worth little, so there it gets the benefit of the doubt.
        distance = cdist(self._spots[places], self._spots[list(self.tried)]).min(axis=1)
        spread = np.ptp([miss(gaps) for gaps in self.tried.values()]) + self._tolerance
        return int(places[np.argmin(guess - spread * distance)])

    def _probe(self) -> int | None:
        """First each option goes alone to its far end, to learn which way it pulls."""
        moves = np.abs(self._spots - self._spots[0])
        for axis in np.flatnonzero(moves.any(axis=0)):
            alone = moves[:, axis] * (np.count_nonzero(moves, axis=1) == 1)
            if (place := int(np.argmax(alone))) not in self.tried:
                return place
        return None

    def _guess(self, places: np.ndarray) -> np.ndarray:
        """The miss at each place, from a surface through the tries so far."""
        keys = list(dict.fromkeys(key for gaps in self.tried.values() for key in gaps))
        gaps = [[gaps.get(key, 0.0) for key in keys] for gaps in self.tried.values()]
        known = self._spots[list(self.tried)]
        axes = np.ptp(known, axis=0) > 0
        if not axes.any():
            return np.full(len(places), np.inf)
        # Settings that cannot be played may leave too few tries to fix a slope.
        sloped = np.linalg.matrix_rank(known - known[0]) == axes.sum()
        surface = RBFInterpolator(known[:, axes], gaps, kernel="linear", degree=int(sloped))
        return np.asarray(np.abs(surface(self._spots[places][:, axes])).max(axis=1))
