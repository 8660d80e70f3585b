"""The one source of chance: recorded results first, then scripted dice, then the seed."""

from collections.abc import Callable, Sequence
from itertools import repeat, starmap
from math import floor
from random import Random
from typing import Any, TypeVar

from .dice import SIX, Face, misfit

T = TypeVar("T")

# A die is its number; a pick is {"pick": index, "of": n}; a shuffle is {"shuffle": new order}.
# Any die but the usual one is a pick among its faces.
Outcome = int | dict[str, Any]


class Chance:
    """Only `Random.random` is used, since Python keeps that alone stable between versions."""

    __slots__ = ("_dice", "_generator", "_random", "_recorded", "log", "typed")

    def __init__(self, seed: int, dice: Sequence[Face] = (), typed: bool = False) -> None:
        self._generator: Random | tuple[Any, ...] = Random(seed)
        self._random: Callable[[], float] = self._generator.random
        self._dice = list(reversed(dice))
        self._recorded: list[Outcome] = []
        self.typed = typed
        self.log: list[Outcome] | None = None

    def copy(self) -> "Chance":
        # A copy holds only the generator's state until it is used: a sample's seldom is.
        twin, source = Chance.__new__(Chance), self._generator
        twin._generator = source.getstate() if isinstance(source, Random) else source
        twin._random = twin._wake
        twin._dice, twin._recorded = self._dice[:], self._recorded[:]
        twin.typed, twin.log = self.typed, None
        return twin

    def _wake(self) -> float:
        if not isinstance(state := self._generator, Random):
            # Made bare, since seeding a generator costs as much as copying one.
            self._generator = Random.__new__(Random)
            self._generator.setstate(state)
            self._random = self._generator.random
        return self._random()

    def repeat(self, outcomes: Sequence[Outcome]) -> None:
        """Give these outcomes next. The seed still advances, so that it stays in step."""
        self._recorded = list(reversed(outcomes))

    def die(self) -> int:
        value = self._scripted(SIX) + 1 if self._dice else floor(self._random() * 6.0) + 1
        if self._recorded and isinstance(recorded := self._recorded.pop(), int):
            value = recorded
        if self.log is not None:
            self.log.append(value)
        return value

    def dice(self, count: int) -> list[int]:
        if count == 2 and self.log is None and not (self._dice or self._recorded):
            # `die` twice, written out: the commonest roll of all, with nothing to repeat or log.
            random = self._random
            return [floor(random() * 6.0) + 1, floor(random() * 6.0) + 1]
        return [self.die() for _ in range(count)]

    def face(self, faces: Sequence[Face]) -> Face:
        """Roll a die with these faces."""
        if faces == SIX:
            return self.die()
        count = len(faces)
        return faces[self._picked(self._scripted(faces), count) if self._dice else self.pick(count)]

    def _scripted(self, faces: Sequence[Face]) -> int:
        """The next scripted die's place among the faces."""
        if (face := self._dice.pop()) not in faces:
            raise misfit(face, faces)
        return faces.index(face)

    def pick(self, count: int) -> int:
        """An index below `count`."""
        return self._picked(int(self._random() * count), count)

    def _picked(self, index: int, count: int) -> int:
        if self._recorded:
            recorded = self._recorded.pop()
            if isinstance(recorded, dict) and recorded.get("of") == count:
                index = recorded["pick"]
        if self.log is not None:
            self.log.append({"pick": index, "of": count})
        return index

    def shuffled(self, things: Sequence[T]) -> list[T]:
        keys = list(starmap(self._random, repeat((), len(things))))
        order = sorted(range(len(keys)), key=keys.__getitem__)
        if self._recorded:
            recorded = self._recorded.pop()
            if isinstance(recorded, dict) and len(recorded.get("shuffle", ())) == len(order) > 0:
                order = recorded["shuffle"]
        if self.log is not None:
            self.log.append({"shuffle": order})
        return list(map(things.__getitem__, order))
