"""A visitor's place on each page, as a browser keeps it. What comes back is checked by these."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from itertools import takewhile
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from tablebook_rules.engine.play.game import Game, history_of
from tablebook_rules.engine.play.history import Step
from tablebook_rules.engine.records.record import Record, content_of
from tablebook_rules.library import load_bytes
from tablebook_widgets.table.settings import TableSettings

_UPLOAD_MB = 10
_Words = Annotated[str, Field(max_length=200)]


class Place(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    def text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class TablePlace(Place):
    """A game is the choices made since its seed, or since a step of the record that it is from."""

    players: int
    seed: int
    file: str = ""
    step: int = 0
    choices: list[_Words] = Field(max_length=10_000)
    # Those that Redo would make again, in order.
    undone: list[_Words] = Field(default=[], max_length=10_000)
    bots: dict[_Words, _Words]
    settings: TableSettings = TableSettings()
    watching: _Words
    is_running: bool
    # In a first game: the rules met, or None if the visitor wants no more, and those yet to read.
    met: list[_Words] | None = None
    unread: list[_Words] = []


class LessonPlace(Place):
    lesson: int = Field(ge=0)
    made: list[_Words] = Field(default=[], max_length=50)


class ReplayPlace(Place):
    # Empty for the sample as it is shipped.
    file: str = ""
    line: int = Field(default=0, ge=0)
    step: int
    viewer: _Words
    table: TablePlace | None = None


def own_choices(game: Game) -> list[str]:
    return _made_here(history_of(game).head.lineage())[::-1]


def undone_choices(game: Game) -> list[str]:
    return _made_here(reversed(history_of(game).undone))


def _made_here(steps: Iterable[Step]) -> list[str]:
    """Steps that came from a record carry their chance, and are not plain text."""
    return [str(step.entry) for step in takewhile(lambda step: isinstance(step.entry, str), steps)]


def packed(record: Record) -> str:
    return b64encode(zlib.compress(content_of(record))).decode()


def unpacked(file: str) -> Record:
    """It is opened as an upload is, and never unpacked to more than one."""
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(b64decode(file, validate=True), _UPLOAD_MB * 2**20)
    if not unpacker.eof:
        raise ValueError("The file is cut off, or too large.")
    return load_bytes(data, "browser")
