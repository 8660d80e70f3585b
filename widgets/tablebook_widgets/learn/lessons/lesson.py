"""A lesson: a position, a goal and a few sentences, all plain data."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, cast

from pydantic import TypeAdapter, ValidationError

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.game import start_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import MEGABYTE, decode, read_bytes, write_whole
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.errors import BadFile, TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.engine.text.validation import misfit
from tablebook_rules.library import find_rules
from tablebook_rules.packs import PACKS

from .attempts import check_lesson
from .exercise import Exercise, first_position, id_of

_FORMAT, _VERSION, _LIMIT_MB = "tablebook lesson", 1, 1


@dataclass(frozen=True, repr=False)
class Lesson(Exercise):
    """One step of a course. The learner plays `seat`, once `prelude` has been played unseen.

    `goal` is `{"event": KIND, …its data}`, `{"view": {PATH: value}}`, `{"choices": […]}`, or a
    list of these. `solution` meets it and `wrong` does not. Other seats answer from `replies`,
    or else let things pass. A wrong move is told `why`, and shown `rule`. With no `goal`, the
    learner must make the solution's choices. `game` is an id, or a game of your own.
    """

    def check(self) -> None:
        """Raise a TablebookError unless `solution` meets the goal and `wrong` fails."""
        check_lesson(self._typed(self._data()))

    @classmethod
    def from_replay(cls, record: Record, step: int, text: str, **changes: Any) -> "Lesson":
        """The position after `step` choices, with the move that was made next as the answer.

        Any other field, such as `title`, `hint`, `why` or `success`, may be given by name.
        """
        if not isinstance(record, Record):
            raise TablebookError(_("A lesson is made from a record: tb.load(…) or game.record()."))
        game = record.branch(step)
        question, start = game.question, start_of(game)
        if question is None or step >= len(record):
            refusal = _("No move was made after step {step}. Choose an earlier step.")
            raise TablebookError(refusal.format(step=step))
        answer = record.choices[step]
        others = [choice for choice in question.choices if choice != answer]
        if question.seat == REFEREE or answer not in question.choices or not others:
            refusal = _("No player had a choice after step {step}. Choose another step.")
            raise TablebookError(refusal.format(step=step))
        lesson = cls(
            record.game if start.rules.built_in else start.rules,
            title=N_("Find the move"),
            text=text,
            position=start.position,
            goal={"choices": [answer]},
            solution=[answer],
            hint="",
            success=N_("That is the move that was played."),
            rule=question.rule,
            wrong=others[:1],
            dice=start.dice,
            prelude=record.choices[:step],
            seat=question.seat,
            options=game.options,
            seed=start.seed,
            players=start.players,
        )
        try:
            is_faithful = (
                first_position(lesson).view(REFEREE).to_dict() == game.view(REFEREE).to_dict()
            )
        except TablebookError:
            is_faithful = False
        if not is_faithful:
            refusal = _(
                "Step {step} cannot be reached by the game's moves alone. A lesson cannot hold "
                "a referee's edits, or cards or rules of your own."
            )
            raise TablebookError(refusal.format(step=step))
        lesson = cls._typed(lesson._data() | changes)
        check_lesson(lesson)
        return lesson

    def save(self, path: str | PathLike[str]) -> Path:
        """Check the lesson, and write it as JSON that can be edited by hand."""
        self.check()
        stored = {"format": _FORMAT, "version": _VERSION} | self._data()
        stored["game"] = id_of(self.game)
        if self.goal is None:
            stored["goal"] = {"choices": self.solution}
        try:
            lines = [f'  "{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in stored.items()]
            data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
        except (TypeError, ValueError) as error:
            text = _("{path} was not written: a lesson can hold only plain data ({cause}).")
            raise TablebookError(text.format(path=path, cause=error)) from None
        if len(data) > _LIMIT_MB * MEGABYTE:
            text = _("{path} was not written: a lesson's limit is {limit} MB.")
            raise TablebookError(text.format(path=path, limit=_LIMIT_MB))
        return write_whole(path, data)

    @classmethod
    def load(cls, path: str | PathLike[str], game: Rules[Any] | None = None) -> "Lesson":
        """Open a saved lesson. One that cannot be read, or cannot be solved, raises BadFile.

        For a lesson of your own game, pass that `game`.
        """
        name = str(path)
        try:
            stored = json.loads(decode(read_bytes(path, _LIMIT_MB, ""), name))
        except json.JSONDecodeError as error:
            text = _(
                "it is not a lesson in JSON. Check the commas, quotes and brackets "
                "near column {column}."
            )
            raise BadFile(name, error.lineno, text.format(column=error.colno)) from None
        except (ValueError, RecursionError):
            cause = _("it is not a lesson in JSON: a value is too long or too deeply nested.")
            raise BadFile(name, None, cause) from None
        if not isinstance(stored, dict) or stored.pop("format", None) != _FORMAT:
            raise BadFile(name, None, _("it is not a Tablebook lesson."))
        if (version := stored.pop("version", None)) != _VERSION:
            text = _("its format is version {found!r:.20}, and this Tablebook reads {known}.")
            raise BadFile(name, None, text.format(found=version, known=_VERSION))
        try:
            lesson = cls._typed(stored if game is None else _of_game(stored, game))
            check_lesson(lesson)
        except (TablebookError, RecursionError) as error:
            raise BadFile(name, None, str(error)) from None
        return lesson

    def _data(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @classmethod
    def _typed(cls, data: Mapping[str, Any]) -> "Lesson":
        names = [part.name for part in fields(cls)]
        for name in data:
            if name not in names:
                raise TablebookError(unknown(N_("part of a lesson called"), name, names))
        game = data.get("game")
        # A class is refused, with the advice to add brackets.
        own = find_rules(cast(Any, game)) if isinstance(game, Rules | type) else None
        try:
            typed = _shape().validate_python({**data, "game": own.id} if own else data)
        except ValidationError as error:
            raise TablebookError(_("In the lesson, {fault}").format(fault=misfit(error))) from None
        if own is None and typed.game not in PACKS:
            text = _("For a game of your own, pass the game itself, such as game=MyGame().")
            raise TablebookError(sentences(unknown(N_("game"), typed.game, PACKS), text))
        parts: dict[str, Any] = vars(typed) | {"game": own or typed.game}
        return cls(**parts)

    def __repr__(self) -> str:
        return f"<{id_of(self.game)} lesson: {self.title}>"


@dataclass(frozen=True)
class _Stored(Exercise):
    """A lesson as a file has it, where a game is only its id."""

    game: str


@cache
def _shape() -> TypeAdapter[_Stored]:
    return TypeAdapter(_Stored)


def _of_game(data: Mapping[str, Any], game: Rules[Any]) -> dict[str, Any]:
    rules, named = find_rules(game), data.get("game")
    if id_of(named or rules) != rules.id:
        text = _("This is a lesson of {saved!r:.60}, not of {id!r}.")
        raise TablebookError(text.format(saved=id_of(named or rules), id=rules.id))
    return {**data, "game": rules.id if rules.built_in else rules}


def bound(lesson: Lesson, game: Rules[Any]) -> Lesson:
    """A lesson that names its game by id, as one in the game's own class must, checked."""
    ready = Lesson._typed(_of_game(lesson._data(), game))
    check_lesson(ready)
    return ready
