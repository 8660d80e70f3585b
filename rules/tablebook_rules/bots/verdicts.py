"""What the end of a rollout is worth to each seat."""

from collections.abc import Mapping
from typing import NamedTuple

from tablebook_rules.engine.core.tabletop import Result

# The cost of every rival's winning. Under 1, so that a win for all beats a win for none.
_ENVY = 0.8
# The most that a win loses by coming late, and the choices after which it has lost half of that.
_HASTE, _SOON = 0.1, 10
# So little that points only decide between choices that win equally often and equally soon.
_POINT = 1e-7


class Verdict(NamedTuple):
    """Each seat's chance of winning, and what a search makes of that."""

    chances: Mapping[str, float]
    worth: Mapping[str, float]

    def is_won_by(self, seat: str) -> bool:
        """Whether the seat wins, and alone."""
        return self.chances[seat] == sum(self.chances.values()) == 1


def judged(chances: Mapping[str, float], points: Mapping[str, float], length: int) -> Verdict:
    """A win alone is best, then a shared one, a draw and a loss. `length` counts choices."""
    total, rivals = sum(chances.values()), max(1, len(chances) - 1)
    fresh = 1 - _HASTE * length / (length + _SOON)
    worth = {
        seat: (chance - _ENVY * (total - chance) / rivals) * fresh + _POINT * points.get(seat, 0)
        for seat, chance in chances.items()
    }
    return Verdict(chances, worth)


def ended(result: Result, seats: tuple[str, ...], length: int) -> Verdict:
    return judged({seat: float(seat in result.winners) for seat in seats}, result.points, length)
