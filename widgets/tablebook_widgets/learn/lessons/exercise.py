"""What a lesson is made of, which is all that playing it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.library import new_game


@dataclass(frozen=True, repr=False)
class Exercise:
    game: str | Rules[Any]
    title: str
    text: str
    position: Mapping[str, Any] | None = None
    goal: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    solution: Sequence[str] = ()
    hint: str = ""
    success: str = ""
    rule: str = ""
    wrong: Sequence[str] = ()
    dice: Sequence[int | str] | str = ()
    prelude: Sequence[str] = ()
    seat: str = "A"
    replies: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 1
    puzzle: bool = False
    why: str = ""
    players: int | None = None


def id_of(game: str | Rules[Any]) -> str:
    return game.id if isinstance(game, Rules) else game


def first_position(lesson: Exercise) -> Game:
    set_up: dict[str, Any] = {"position": lesson.position, "options": lesson.options}
    game = new_game(lesson.game, lesson.players, seed=lesson.seed, dice=lesson.dice, **set_up)
    for choice in lesson.prelude:
        game.play(choice)
    return game
