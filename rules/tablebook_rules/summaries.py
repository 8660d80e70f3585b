"""Playing one game of a study or a journal, and summing it up. Workers import no more than this."""

import pickle
import traceback
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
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
from .engine.core.measures import measures_of
from .engine.core.observer import Observer
from .engine.core.options import flatten
from .engine.core.seats import REFEREE, SEATS
from .engine.core.tabletop import Result, Tabletop
from .engine.play.game import Game, begin, listen, name_bots, table_of
from .engine.play.rules import Bot, Rules, variant_of
from .engine.play.run import Edit, Repeat
from .engine.play.start import Start, checked_start
from .engine.records.record import Record, lines_of, runnable_rules, tree_of
from .engine.text.errors import TablebookError
from .engine.text.language import _, speaking
from .library import find_rules

CRASHED = "crashed"
# A fact for each card: each seat that had it is a trial, and a hit if it won.
HELD = "held"
# A fact whose key says how one of the designer's measures failed.
MEASURE_FAULT = "measure_fault"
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
    # The designer's own, by name: the title, and the values by seat or for the whole game.
    measures: Mapping[str, tuple[str, Mapping[str, float]]]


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


@dataclass
class _ScoreSheet:
    """What is noted during one game. `bots` names each seat's, and is "" for a person."""

    number: int
    seed: int
    bots: Mapping[str, str]
    observer: Observer[Any]
    choices: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.asked = {seat: [0, 0] for seat in self.bots}
        self._rules: Rules[Any] | None = None
        self._events: list[Event] = []
        self._choice_facts: dict[str, list[int]] = {}
        self._is_looking = False

    def follow(
        self, rules: Rules[Any], table: Tabletop, early: list[Event]
    ) -> Callable[[Event], None]:
        """Begin on a table that is set up, and give what must hear its further events."""
        observer = self.observer
        observer.table, self._rules = table, table.kit.steps.rules or rules
        self._is_looking = observer.keeps_looking and bool(table.kit.box.counts)
        self._measures = (
            {} if rules.built_in and not variant_of(rules) else measures_of(type(rules))
        )
        hear = self._keep if self._measures or self._is_looking else observer.hear
        for event in early:
            hear(event)
        observer.look()
        return hear

    def _keep(self, event: Event) -> None:
        self._events.append(event.seen_by(REFEREE))
        self.observer.hear(event)

    def _note_cards(self, winners: list[str]) -> None:
        observer, held = self.observer, self.observer.held
        if self._is_looking:
            observer.look()
            # Where no seat has a zone of its own, the log tells whose each card was.
            for data in [] if held else [event.data for event in self._events]:
                if isinstance(data.get("seat"), str) and isinstance(data.get("card"), str):
                    held[data["seat"]].add(data["card"])
        faces = observer.table.kit.box.counts
        for seat in self.bots:
            for face in sorted(held[seat] & faces.keys()):
                fact = observer.facts.setdefault((HELD, face), [0, 0, observer.step])
                fact[0] += seat in winners
                fact[1] += 1

    def _measured(self) -> Iterator[tuple[str, tuple[str, dict[str, float]]]]:
        """A measure that fails leaves a blank and says why, so that the games are not lost."""
        observer = self.observer
        for name, each in self._measures.items():
            try:
                if name in observer.traits(observer.table.seats[0]):
                    raise TablebookError(_("a study already has a column of that name."))
                values = each.take(self._rules, observer.table, self._events)
            except (TablebookError, TypeError, OverflowError) as error:
                observer.note(MEASURE_FAULT, f"{name}: {error}"[:300])
            else:
                yield name, (each.title or name, values)

    def ask(self, seat: str, kind: str, is_real: bool) -> None:
        if self._is_looking:
            self.observer.look()
        fact = self._choice_facts.get(kind)
        # Once a fact has had its first hit, there is only counting to do.
        if fact and fact[0]:
            fact[0] += is_real
            fact[1] += 1
        else:
            self._choice_facts[kind] = self.observer.note("choice", kind, is_real)
        asked = self.asked[seat]
        asked[0] += 1
        asked[1] += is_real

    def digest(self, result: Result | None, turns: int | None) -> str:
        text = "\n".join([*map(str, self.choices), repr(result and result.to_dict()), str(turns)])
        return f"{zlib.crc32(text.encode(errors='replace')):08x}"

    def summary(self, result: Result, turns: int, steps: int, error: str, digest: str) -> Summary:
        observer, number, winners = self.observer, self.number, result.winners
        changes = max(len(observer.leaders) - 1, 0)
        if changes:
            observer.facts["lead", "change"] = [1, 1, observer.leaders[-1][0]]
        row = (
            *(number, self.seed, turns, steps, result.ending),
            *("".join(winners), changes, observer.came_back(winners), error, digest),
        )
        seats = [
            (number, seat, bot, seat in winners, result.points.get(seat, 0), *self.asked[seat])
            for seat, bot in self.bots.items()
        ]
        has_table = hasattr(observer, "table")
        traits = [observer.traits(seat) if has_table else {} for seat in self.bots]
        measures = {}
        if self._rules and observer.table.result and not error:
            self._note_cards(winners)
            measures = dict(self._measured())
        return Summary(row, seats, traits, observer.facts, observer.tallies, measures)


class Outing:
    """One game of a study, played to its end or its crash."""

    def __init__(self, plan: Plan, start: Start, number: int, record: bool = False) -> None:
        self._start = replace(start, seed=plan.seed_of(number))
        self._seating = plan.seating(number)
        names = {seat: bot_name(bot) for seat, bot in self._seating.items()}
        self._sheet = _ScoreSheet(number, self._start.seed, names, start.rules.observer())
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
        if self.game:
            # The table and its observer would hold each other until the garbage collector came.
            listen(self.game, None)

    def _play(self, record: bool) -> None:
        start, sheet = self._start, self._sheet
        observer, choices = sheet.observer, sheet.choices
        # A fresh copy of each bot, so that no game depends on those played before it.
        bots = {seat: make_bot(deepcopy(bot), start.rules) for seat, bot in self._seating.items()}
        early: list[Event] = []
        game = self.game = begin(start, record, early.append)
        hear = sheet.follow(start.rules, table_of(game), early)
        # A recorded game tells its events only after each step, too late for an observer.
        if not record:
            listen(game, hear)
        name_bots(game, sheet.bots)
        # A bot that draws a number even for a forced choice must still be asked it.
        skip_forced = all(vars(type(bot)).get("_takes_forced") for bot in bots.values())
        offered = bot_choices(game, bots, skip_forced=skip_forced)
        improvisers = _improvisers(bots, start.rules)
        while (question := game.question) is not None:
            is_real = len(question.choices) > 1
            sheet.ask(question.seat, question.kind, is_real)
            choices.append(choice := next(offered))
            if improvisers and is_real and (bot := improvisers.get(question.seat)):
                bot.note(observer, game.view(question.seat), choice)
            observer.step += 1
            game.play(choice)
            self._steps += 1
            if observer.step > STEP_LIMIT:
                text = _("The game had not ended after {limit:,} choices.")
                raise TablebookError(text.format(limit=STEP_LIMIT))

    def digest(self) -> str:
        """Of every choice and the result, by which a replay knows that it is the same game."""
        if self.game is None:
            return self._sheet.digest(None, None)
        return self._sheet.digest(self.game.result, table_of(self.game).turn_number)

    def summary(self) -> Summary:
        result = self.game.result if self.game and not self.error else None
        turns = table_of(self.game).turn_number if self.game else 0
        result = result or Result([], {}, CRASHED)
        return self._sheet.summary(result, turns, self._steps, self.error, self.digest())


def saved_start(record: Record) -> Start:
    """How a saved game began. It raises TablebookError if its rules are not at hand."""
    header = tree_of(record).header
    facts = (header["seed"], flatten(header["options"]), header["position"], header["dice"])
    return checked_start(runnable_rules(record), header["players"], *facts)


def sum_up(record: Record) -> tuple[Summary, bool]:
    """A saved game as game 0 of a study, and whether its own observer could follow it.

    If not, the summary has only what the log tells: no lead, traits or facts of the game's own.
    """
    # A designer's code may fail in any way, and an observer may not expect an unknown card.
    with suppress(Exception):
        return _played_again(record), True
    sheet, viewer = _sheet_for(record, Observer()), record.viewers[-1]
    for step, line in enumerate(lines_of(record)):
        asked = record.view(step - 1, viewer)["question"] if line["kind"] == "choice" else None
        if asked and asked["seat"] in sheet.asked and asked["choices"]:
            sheet.ask(asked["seat"], asked["kind"], len(asked["choices"]) > 1)
        sheet.observer.step = step
        for event in record.events(viewer, step):
            sheet.observer.hear(event)
    return _closed(sheet, record), False


def _sheet_for(record: Record, observer: Observer[Any]) -> _ScoreSheet:
    bots = {seat: record.bots.get(seat, "") for seat in record.seats}
    return _ScoreSheet(0, 0, bots, observer, record.choices)


def _closed(sheet: _ScoreSheet, record: Record) -> Summary:
    result, turns = record.result, record.view(len(record), record.viewers[-1])["turn_number"]
    digest = sheet.digest(result, turns)
    return sheet.summary(result or Result([], {}, "unfinished"), turns, len(record), "", digest)


def _played_again(record: Record) -> Summary:
    """With no history, so that the observer hears each event while the table is as it was then."""
    start, (first, *lines) = saved_start(record), lines_of(record)
    sheet = _sheet_for(record, observer := start.rules.observer())
    heard: list[Event] = []
    run = start.run(heard.append, None, first["chance"])
    note = sheet.follow(start.rules, run.table, heard)

    def hear(event: Event) -> None:
        heard.append(event)
        note(event)

    run.table.listener = hear
    for line in lines:
        question, choice = run.question, line["choice"]
        if line["kind"] == "choice":
            if question is None or choice not in question.choices:
                raise ValueError(choice)
            if question.seat != REFEREE:
                sheet.ask(question.seat, question.kind, len(question.choices) > 1)
        observer.step += 1
        run.do((Edit if line["kind"] == "edit" else Repeat)(choice, line["chance"]))
    logged = [event["kind"] for line in (first, *lines) for event in line["events"]]
    if [event.kind for event in heard] != logged or run.table.result != record.result:
        raise ValueError(logged)
    return _closed(sheet, record)
