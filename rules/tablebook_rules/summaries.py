"""Playing one game of a study, and summing it up. Worker processes import no more than this."""

import pickle
import traceback
import zlib
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple
from uuid import uuid4
from weakref import WeakValueDictionary

from . import fingerprint
from .bots import bot_name, make_bot
from .bots.driver import bot_choices
from .bots.improviser import Improviser, heuristic_of
from .bots.search import SearchBot
from .engine.core.events import Event
from .engine.core.observer import Observer
from .engine.core.seats import SEATS
from .engine.play.game import Game, begin, listen, name_bots, table_of
from .engine.play.rules import Bot, Rules
from .engine.play.start import Start, checked_start
from .engine.text.errors import TablebookError
from .engine.text.language import _, speaking
from .library import find_rules

CRASHED = "crashed"
# A game that goes on this long has a rule or a bot that loops.
STEP_LIMIT = 500_000

GAME_COLUMNS = (
    *("game", "seed", "turns", "steps", "ending", "winners"),
    *("lead_changes", "comeback", "error", "digest"),
)
SEAT_COLUMNS = ("game", "seat", "bot", "won", "points", "questions", "real_choices")


@dataclass(frozen=True)
class Plan:
    """All that decides a study's games. Game i depends on this and i alone."""

    game: str | Rules[Any]
    players: int
    options: Mapping[str, Any]
    position: Mapping[str, Any] | None
    bots: tuple[str | Bot, ...]
    rotate: bool
    seed: int

    def start(self) -> Start:
        rules = find_rules(self.game)
        return checked_start(rules, self.players, self.seed, self.options, self.position, None)

    def seed_of(self, number: int) -> int:
        digest = blake2b(f"{self.seed} {number}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % 10**12

    def seating(self, number: int) -> dict[str, str | Bot]:
        shift = number if self.rotate else 0
        seats = enumerate(SEATS[: self.players])
        return {seat: self.bots[(place - shift) % len(self.bots)] for place, seat in seats}


class Summary(NamedTuple):
    game: tuple[Any, ...]
    seats: list[tuple[Any, ...]]
    traits: list[Mapping[str, str | None]]
    facts: dict[tuple[str, str], list[int]]
    tallies: dict[tuple[str, str], int]


class CannotSend(Exception):
    """Workers might not play what this process would. The message says why."""


class Parcel:
    """A plan on its way to a worker, which alone unpickles it."""

    # Unpickling a class in the process that it came from would overwrite its methods. A thread,
    # or a Dask worker in that process, finds the plan here instead.
    _at_home: ClassVar[WeakValueDictionary[str, Plan]] = WeakValueDictionary()

    def __init__(self, plan: Plan, pickled: bytes) -> None:
        self._key, self._pickled, self._edition = uuid4().hex, pickled, fingerprint.AT_IMPORT
        self._at_home[self._key] = plan

    def open(self) -> Plan:
        if self._edition != fingerprint.AT_IMPORT:
            raise CannotSend(_("the workers run another version of Tablebook"))
        try:
            return self._at_home.get(self._key) or pickle.loads(self._pickled)
        except Exception as error:
            raise CannotSend(str(error)) from None


def cached_again(function: Callable[..., Any], settings: dict[str, Any]) -> Any:
    """How a function under `functools.cache` is unpickled."""
    return lru_cache(**settings)(function)


def play_batch(
    label: int, parcel: Parcel, numbers: Iterable[int], language: str
) -> tuple[int, list[Summary]]:
    """Batches finish in any order, so each keeps its `label`. A crash is told in `language`."""
    with speaking(language):
        plan = parcel.open()
        start = plan.start()
        return label, [Outing(plan, start, number).summary() for number in numbers]


def _improvisers(bots: Mapping[str, Bot], rules: Rules[Any]) -> dict[str, Improviser]:
    """By seat, the bots that may lack a rule of thumb. A search starts from one of them."""
    habits = {s: heuristic_of(rules) if isinstance(b, SearchBot) else b for s, b in bots.items()}
    return {seat: bot for seat, bot in habits.items() if isinstance(bot, Improviser)}


class Outing:
    """One game of a study, played to its end or its crash."""

    def __init__(self, plan: Plan, start: Start, number: int, record: bool = False) -> None:
        self._number = number
        self._start = replace(start, seed=plan.seed_of(number))
        self._seating = plan.seating(number)
        self._observer: Observer[Any] = start.rules.observer()
        self._choices: list[str] = []
        self._asked = {seat: [0, 0] for seat in self._seating}
        self._steps = 0
        self.game: Game | None = None
        self.error = ""
        try:
            self._play(record)
        except (Exception, SystemExit) as error:
            cause = traceback.format_exception_only(error)[-1].strip()
            cause = str(error) if isinstance(error, TablebookError) else cause
            text = _("After step {step}: {cause}")
            self.error = text.format(step=self._steps, cause=cause)[:500]

    def _play(self, record: bool) -> None:
        start, observer, choices = self._start, self._observer, self._choices
        # A fresh copy of each bot, so that no game depends on those played before it.
        bots = {seat: make_bot(deepcopy(bot), start.rules) for seat, bot in self._seating.items()}
        early: list[Event] = []
        game = self.game = begin(start, record, early.append)
        observer.table = table_of(game)
        for event in early:
            observer.hear(event)
        listen(game, observer.hear)
        name_bots(game, {seat: bot_name(bot) for seat, bot in self._seating.items()})
        offered, improvisers = bot_choices(game, bots), _improvisers(bots, start.rules)
        while (question := game.question) is not None:
            is_real = len(question.choices) > 1
            observer.note("choice", question.kind, is_real)
            asked = self._asked[question.seat]
            asked[0] += 1
            asked[1] += is_real
            choices.append(next(offered))
            if improvisers and is_real and (bot := improvisers.get(question.seat)):
                bot.note(observer, game.view(question.seat), choices[-1])
            observer.step += 1
            game.play(choices[-1])
            self._steps += 1
            if observer.step > STEP_LIMIT:
                text = _("The game had not ended after {limit:,} choices.")
                raise TablebookError(text.format(limit=STEP_LIMIT))

    def digest(self) -> str:
        """Of every choice and the result, by which a replay knows that it is the same game."""
        result = self.game and self.game.result
        turns = self.game and table_of(self.game).turn_number
        text = "\n".join([*map(str, self._choices), repr(result and result.to_dict()), str(turns)])
        return f"{zlib.crc32(text.encode(errors='replace')):08x}"

    def summary(self) -> Summary:
        observer, number = self._observer, self._number
        result = self.game.result if self.game and not self.error else None
        winners, points = (result.winners, result.points) if result else ([], {})
        changes = max(len(observer.leaders) - 1, 0)
        if changes:
            observer.facts["lead", "change"] = [1, 1, observer.leaders[-1][0]]
        row = (
            *(number, self._start.seed, observer.table.turn_number if self.game else 0),
            *(self._steps, result.ending if result else CRASHED),
            *("".join(winners), changes, observer.came_back(winners), self.error, self.digest()),
        )
        seats = [
            (number, seat, bot_name(bot), seat in winners, points.get(seat, 0), *self._asked[seat])
            for seat, bot in self._seating.items()
        ]
        traits = [observer.traits(seat) if self.game else {} for seat in self._seating]
        return Summary(row, seats, traits, observer.facts, observer.tallies)
