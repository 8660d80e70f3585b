"""Questions: what the rules yield when they need a choice."""

from collections.abc import Callable, Generator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

Choices: TypeAlias = tuple[str, ...]
Flow: TypeAlias = Generator["Ask", str, T]

NO_FACTS: Mapping[str, Any] = MappingProxyType({})


class Ask:
    """A question: `seat` answers for `actor`'s piece, with one of `choices`.

    A choice is its notation, such as "attack C". Where the choices depend on the state, pass a
    function that works them out, and they will be right again after a redeal or an edit.
    `about` holds public facts for the prompt.
    """

    __slots__ = ("_work_out", "about", "actor", "choices", "kind", "rule", "sealed", "seat")

    def __init__(
        self,
        seat: str,
        kind: str,
        choices: Sequence[str] | Callable[[], Sequence[str]],
        rule: str = "",
        actor: str | None = None,
        about: Mapping[str, Any] = NO_FACTS,
        sealed: bool = False,
    ) -> None:
        self.seat = seat
        self.kind = kind
        self._work_out = choices
        self.choices: Choices = tuple(choices() if callable(choices) else choices)
        self.rule = rule
        self.actor = actor or seat
        self.about = about
        self.sealed = sealed

    def _facts(self) -> tuple[Any, ...]:
        return self.seat, self.actor, self.kind, self.rule, self.choices

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ask) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def __repr__(self) -> str:
        return f"Question(seat={self.seat!r}, kind={self.kind!r}, choices={self.choices!r})"


def asked_again(asked: Ask) -> Ask:
    """The same question, with its choices worked out afresh."""
    return Ask(asked.seat, asked.kind, asked._work_out, asked.rule, asked.actor, asked.about)


def has_fixed_choices(asked: Ask) -> bool:
    return not callable(asked._work_out)


def was_one_string(asked: Ask) -> bool:
    """Whether its choices were given as one string, which has been read letter by letter."""
    return isinstance(asked._work_out, str)


def subject(choice: str) -> str:
    """What a choice is about: "C" for "attack C"."""
    return choice.partition(" ")[2]
