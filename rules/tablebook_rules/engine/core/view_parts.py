"""The parts that every game's view has. A game's own view type extends `ViewParts`."""

from collections.abc import Callable
from typing import Any, TypedDict, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def in_pieces(
    piece: Callable[[Any, int, str], Any], outline: Callable[[Any, int], Any] | None = None
) -> Callable[[F], F]:
    """Mark a private part whose entries a bot may read singly, as `piece(table, eyes, key)`.

    `outline(table, eyes)` gives every entry, less some costly fields.
    """

    def mark(part: F) -> F:
        vars(part).update(piece=piece, outline=outline)
        return part

    return mark


class QuestionPart(TypedDict):
    """`seat` and `actor` are None while somebody else makes a sealed choice."""

    seat: str | None
    actor: str | None
    kind: str
    rule: str
    choices: list[str]
    about: dict[str, Any]
    sealed: dict[str, list[str]] | None


class ResultPart(TypedDict):
    winners: list[str]
    points: dict[str, float]
    ending: str


class ViewParts(TypedDict):
    game: str
    viewer: str
    turn: str
    turn_number: int
    question: QuestionPart | None
    result: ResultPart | None
