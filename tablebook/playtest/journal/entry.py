"""All that a journal keeps of one saved game."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tablebook_rules.engine.core.options import flatten
from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.moments import moment_of
from tablebook_rules.engine.play.start import TYPED
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.records.record import (
    Record,
    lines_of,
    note_origin,
    origin_of,
    rules_at_hand,
    tree_of,
    words_of,
)
from tablebook_rules.engine.records.savefile import parse
from tablebook_rules.engine.text.language import _
from tablebook_rules.summaries import saved_start, sum_up
from tablebook_widgets.base.variants import cautions

from ..report.parts import Link
from .trail import Trail

PEOPLE, MIXED, BOTS = "people", "mixed", "bots"
# So many of the slowest choices are listed, so no game need keep the turn and phase of more.
SLOWEST = 10


@dataclass(frozen=True)
class Place(Link):
    """A moment of a game that has a file, and perhaps no seed."""

    file: str

    def __str__(self) -> str:
        place = _("Game {game} · {file} · step {step}")
        return place.format(game=self.game, file=self.file, step=self.step)


class Timed(NamedTuple):
    """A person's choice. `step` is the moment at which they were asked."""

    seconds: float
    step: int
    seat: str
    kind: str


class Entry:
    """A record takes many times its file's room, so the file is kept, and opened when wanted."""

    def __init__(self, file: str, record: Record, warning: str) -> None:
        header, origin = tree_of(record).header, origin_of(record)
        assert origin is not None
        self._origin, self._rules = origin, rules_at_hand(record)
        self.number, self.file, self.warning = 0, file, warning
        self.copies: list[str] = []
        self.game, self.seats, self.seed = record.game, record.seats, record.seed
        self.names, self.bots, self.words = record.names, record.bots, words_of(record)
        self.started_at, self.rules_name = record.started_at, record.rules_name
        self.flags, self.ratings, self.result = record.flags, record.ratings, record.result
        self.steps, self.viewer, self.trail = len(record), record.viewers[-1], Trail(record)
        self.is_real_table, self.position = header["dice"] == TYPED, header["position"]
        self.summary, self.is_observed = sum_up(record)
        self.start = saved_start(record) if self.is_observed else None
        self.options, self.cards = flatten(record.options), list(header["cards"])
        self.changes = {n: v for n, v in self.options.items() if v != self.words.usual(n)}
        # What makes two games' rules the same, whatever they are called.
        code = self.words.variant and self.words.variant.code
        same = [self.game, self.changes, header["cards"], code]
        self.rules_key = json.dumps(same, sort_keys=True)
        self.version_key = self.rules_key + json.dumps(self.position, sort_keys=True)
        self.times = _times(record)
        self.humans = self._humans()
        wanted = [f.step for f in self.flags] + [t.step for t in sorted(self.times)[-SLOWEST:]]
        self._moments = {step: _bare(record.view(step, self.viewer)) for step in wanted}

    def _humans(self) -> list[str]:
        """A seat that was handed to a bot is a person's if they made half of its real choices."""
        made = Counter(each.seat for each in self.times)
        real = {row[1]: row[-1] for row in self.summary.seats}
        return [s for s in self.seats if s not in self.bots or 2 * made[s] >= max(real[s], 1)]

    @property
    def played_by(self) -> str:
        if not (self.humans or self.times):
            return BOTS
        return MIXED if self.bots.keys() & set(self.seats) else PEOPLE

    @property
    def is_whole(self) -> bool:
        """Whether it has every viewer's view, and is not one seat's copy."""
        return self.viewer == REFEREE

    @property
    def title(self) -> str:
        return self.words.title or self.game

    @property
    def turns(self) -> int:
        return int(self.summary.game[2])

    @property
    def date(self) -> datetime | None:
        """By the clock of those who played."""
        return self.started_at and self.started_at.replace(tzinfo=None)

    def record(self) -> Record:
        with cautions():  # That a file is cut off is in the report already.
            record = Record(parse(self._origin.content, self.file), self._rules)
        note_origin(record, self._origin)
        return record

    def link(self, step: int = 0) -> Place:
        return Place(self.number, self.seed or 0, step, self.file)

    def moment(self, step: int) -> str:
        return moment_of(self._moments[step])

    def who(self, seat: str) -> str:
        name = self.names.get(seat) or _("Seat {seat}").format(seat=seat)
        if seat not in self.bots:
            return name
        was_human = any(each.seat == seat for each in self.times)
        return (_("{name} (then a bot)") if was_human else _("{name} (bot)")).format(name=name)


def _times(record: Record) -> list[Timed]:
    found = []
    for step, (line, seconds) in enumerate(zip(lines_of(record)[1:], record.seconds, strict=True)):
        if seconds is not None and line["kind"] == "choice" and line["seat"] in record.seats:
            asked = record.view(step, record.viewers[-1])["question"]
            found.append(Timed(seconds, step, line["seat"], asked["kind"]))
    return found


def _bare(view: View) -> View:
    parts = {key: view[key] for key in ("turn", "turn_number", "question")}
    return View(view.viewer, parts, view.words)
