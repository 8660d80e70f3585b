"""The parts that every game's view has. A game's own view type extends `ViewParts`."""

from typing import Any, TypedDict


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
