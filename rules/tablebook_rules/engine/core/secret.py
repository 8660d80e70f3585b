"""Secrets that are not cards: a hidden die, a code, who the traitor is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..text.errors import TablebookError
from ..text.language import _
from .seats import EVERYONE, REFEREE_ONLY

V = TypeVar("V")
A = TypeVar("A")


@dataclass(frozen=True)
class _Row:
    """An entry for each value that a secret may have. Frozen, so that snapshots share it."""

    entries: tuple[Any, ...]


@dataclass(eq=False, init=False)
class Secret(Generic[V]):
    """Make one with `table.secret`. As on a card, `known` holds the eyes that have seen it."""

    known: int

    def __init__(self, value: V, among: Iterable[V], seen_by: int) -> None:
        self._among = _Row(tuple(among))
        if value not in self._among.entries:
            text = _("The secret {value!r:.60} is not among the values that it may have.")
            raise TablebookError(text.format(value=value))
        self._place = self._among.entries.index(value)
        # Who heard each answer, and what it would have been for every value.
        self._told: list[tuple[int, _Row]] = []
        self.known = seen_by | REFEREE_ONLY

    @property
    def value(self) -> V:
        value: V = self._among.entries[self._place]
        return value

    def seen(self, eyes: int) -> V | None:
        """The value, if these eyes know it."""
        return self.value if self.known & eyes else None

    def tell(self, question: Callable[[V], A], seen_by: int = EVERYONE) -> A:
        """The answer to a question about the value. Samples keep to it for those who hear it."""
        answers = tuple(map(question, self._among.entries))
        self._told.append((seen_by, _Row(answers)))
        return answers[self._place]

    def _possible(self, eyes: int) -> list[int]:
        """The places of the values that fit all that these eyes have learned."""
        if self.known & eyes:
            return [self._place]
        places = list(range(len(self._among.entries)))
        for heard_by, row in self._told:
            if heard_by & eyes:
                places = [p for p in places if row.entries[p] == row.entries[self._place]]
        return places

    def __eq__(self, other: object) -> bool:
        # A guess compared with the secret itself would be wrong every time, in silence.
        if isinstance(other, Secret) or other is None:
            return self is other
        raise TablebookError(_("A secret cannot be compared. Use its .value, or .tell(…)."))

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<secret {self.value!r}>"
