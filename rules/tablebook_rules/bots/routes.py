"""What a search learns from its rollouts: each seat's quickest ways to a winning move.

Random play takes so long to cross a board that the first step hardly shows in who wins. So each
seat maps where its choices lead, as if it were playing alone, and later rollouts follow the map.
Such a map misleads in a game of moves and replies, so it is drawn only once a seat is seen to
wander back to where it has been, and it leads only to moves that have won every time.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.tabletop import Tabletop

# What is left of a win that is one choice further off.
_FADE = 0.9
_PLAIN = (int, float, bool, str, tuple, list, dict)


@dataclass(slots=True, eq=False)
class _Way:
    taken: int = 0
    wins: int = 0
    leads_to: Counter["Place"] = field(default_factory=Counter)
    promise: float = 0


@dataclass(slots=True, eq=False)
class Place:
    """A seat's own part of a position: its pieces and numbers, and the choices that it has."""

    ways: dict[str, _Way] = field(default_factory=dict)
    promise: float = 0

    def best(self) -> list[str]:
        """The choices that lead soonest to a win, if any is known to."""
        return [c for c, way in self.ways.items() if way.promise >= 0.97 * self.promise > 0]


class Stride(NamedTuple):
    seat: str
    place: Place
    choice: str


class Routes:
    def __init__(self, table: Tabletop) -> None:
        self._places: dict[Hashable, Place] = {}
        self._wanders = False
        self._by_seat = [
            name
            for name, held in vars(table).items()
            if isinstance(held, dict)
            and name != "sealed"
            and all(type(held.get(seat)) in _PLAIN for seat in table.seats)
        ]

    def place(self, table: Tabletop, question: Ask) -> Place:
        """Where the asked seat stands. `table` is a sample's."""
        held, seat = vars(table), question.seat
        own = [mine.get(seat) for name in self._by_seat if isinstance(mine := held.get(name), dict)]
        key = seat, question.choices, repr(own)
        return self._places.get(key) or self._places.setdefault(key, Place())

    def learn(self, strides: Sequence[Stride], winners: Sequence[str] | None) -> None:
        """Add a rollout to the map. `winners` is None if it was cut short."""
        self._wanders = self._wanders or _comes_back(strides)
        if not self._wanders:
            return
        ahead: dict[str, Place] = {}
        for back, (seat, place, choice) in enumerate(reversed(strides)):
            onward, ahead[seat] = ahead.get(seat), place
            # Where a rival ended the game, there is no knowing where this choice led.
            if onward is None and (back or winners is None):
                continue
            way = place.ways.get(choice) or place.ways.setdefault(choice, _Way())
            way.taken += 1
            if onward is not None:
                way.leads_to[onward] += 1
            elif winners and seat in winners:
                way.wins += 1
            for each in place.ways.values() if len(place.ways) < 9 else (way,):
                later = sum([count * there.promise for there, count in each.leads_to.items()])
                each.promise = 1 if each.wins == each.taken else _FADE * later / each.taken
            place.promise = max([each.promise for each in place.ways.values()])


def _comes_back(strides: Sequence[Stride]) -> bool:
    last: dict[str, Place] = {}
    been = set()
    for seat, place, _choice in strides:
        if place in been and place is not last[seat]:
            return True
        been.add(place)
        last[seat] = place
    return False
