"""The rules in motion. Generators cannot be copied, so a copy replays a tape from a snapshot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, NamedTuple, Protocol

from ..core.chance import Chance, Outcome
from ..core.declared import draw_secrets_again
from ..core.questions import Ask, Flow, asked_again
from ..core.sealed import Redraw
from ..core.seats import EYES, REFEREE
from ..core.snapshot import snapshot
from ..core.tabletop import GameOver, Tabletop
from ..core.unknown_cards import guess_all, note
from .rules import Rules, is_plain, variant_of
from .upcalls import hooks

# Choices between snapshots: fewer make copies quicker, and playouts slower.
TAPE_LENGTH = 200
# The same in a game that has not yet been copied, as most playouts never are.
UNCOPIED_LENGTH = 600


class Action(Protocol):
    """Something on the tape other than a bare choice."""

    def apply(self, run: "Run") -> None: ...


@dataclass(frozen=True, slots=True)
class Past:
    """All that came before a reel, from which to recall events and to search for secrets."""

    lay_table: Callable[[], Tabletop]
    entries: tuple[str | Action, ...] = ()
    # What `memory` and `undeclared` have worked out so far. Copies share it, and pickles drop it.
    findings: dict[str, Any] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return Past, (self.lay_table, self.entries)


@dataclass(frozen=True, slots=True)
class Reel:
    """A way to lay the table out as it was at the start of a turn, and the tape since."""

    lay_table: Callable[[], Tabletop]
    tape: list[str | Action]
    # How long the tape was when each turn began.
    turns: list[int]
    past: Past | None


def preserved(table: Tabletop) -> Callable[[], Tabletop]:
    """A function that gives a fresh copy of the table as it is now."""
    return partial(snapshot, snapshot(table))


class Moment(NamedTuple):
    """A point in a game. It stays valid whatever is played later, since tapes only grow."""

    rules: Rules[Any]
    reel: Reel
    length: int

    def resume(self, tape_length: int = TAPE_LENGTH) -> "Run":
        reel = self.reel
        run = Run(self.rules, reel.lay_table(), reel.lay_table, tape_length, reel.past)
        for entry in reel.tape[: self.length]:
            run.do(entry)
        run.tape_length = TAPE_LENGTH
        return run

    def tightened(self) -> "Moment":
        """The same point with the shortest tape, for when it will be resumed many times."""
        begun = [length for length in self.reel.turns if length <= self.length]
        return self.resume(tape_length=begun[-1]).moment() if begun else self


class Run:
    """A table, the generator that is playing on it, and the question that it waits at."""

    __slots__ = ("flow", "is_edited", "question", "reel", "rules", "send", "table", "tape_length")

    def __init__(
        self,
        rules: Rules[Any],
        table: Tabletop,
        lay_table: Callable[[], Tabletop],
        tape_length: int = TAPE_LENGTH,
        past: Past | None = None,
    ) -> None:
        self.rules = rules
        self.table = table
        self.reel = Reel(lay_table, [], [], past)
        self.tape_length = tape_length
        # A plain edit replays its turn, so the next turn starts a reel that is free of it.
        self.is_edited = False
        self.begin()

    def begin(self) -> None:
        """Play from the start of a turn, dropping any turn that was under way."""
        self.flow = flow = self._whole_game()
        self.send = flow.send
        self.question: Ask | None = next(flow, None)

    def _whole_game(self) -> Flow[None]:
        table, rules = self.table, self.rules
        # Built-in games go unwatched, since watching costs time.
        bare = rules.set_up, rules.take_turn
        set_up, take_turn = (
            bare if rules.built_in and not variant_of(rules) else hooks["watched"](rules)
        )
        try:
            if not table.is_set_up:
                yield from set_up(table) or ()
                table.is_set_up = True
            while True:
                length = len(self.reel.tape)
                if length >= self.tape_length or self.is_edited:
                    self.is_edited = False
                    if past := self.reel.past:
                        past = replace(past, entries=(*past.entries, *self.reel.tape))
                    self.reel, length = Reel(preserved(table), [], [], past), 0
                self.reel.turns.append(length)
                yield from take_turn(table)
        except GameOver:
            return

    def answer(self, choice: str) -> None:
        try:
            self.question = self.send(choice)
        except StopIteration:
            self.question = None

    def do(self, entry: str | Action) -> None:
        """Put a legal choice or an action on the tape, and carry it out."""
        self.reel.tape.append(entry)
        if isinstance(entry, str):
            self.answer(entry)
        else:
            entry.apply(self)

    def ask_again(self, keep: str, rng: Random) -> None:
        """Work the question out afresh, and the sealed answers that `keep` has not seen."""
        if self.question is not None and self.question.sealed:
            redraw = Redraw()
            redraw.keep, redraw.rng = keep, rng
            self.answer(redraw)
        elif self.question is not None:
            self.question = asked_again(self.question)

    def moment(self) -> Moment:
        if self.tape_length == UNCOPIED_LENGTH:
            self.tape_length = TAPE_LENGTH
        return Moment(self.rules, self.reel, len(self.reel.tape))


@dataclass(frozen=True)
class Repeat:
    """A choice from a saved game, with the chance that followed it then."""

    choice: str
    outcomes: list[Outcome]

    def apply(self, run: Run) -> None:
        run.table.chance.repeat(self.outcomes)
        run.answer(self.choice)


@dataclass(frozen=True)
class Edit:
    """A referee's change to the position, with the chance that followed it if it was saved."""

    choice: str
    outcomes: Sequence[Outcome] = ()

    def apply(self, run: Run) -> None:
        table = run.table
        table.chance.repeat(self.outcomes)
        verb, *words = self.choice.split() or [""]
        plain = is_plain(run.rules, "edit")
        if verb.lower() == "note" and (table.habits or not plain):
            note(table, words)
            run.ask_again(REFEREE, Random(0))
            return
        # What it was may be secret, as when a card is given.
        table.confide("", {"edit": self.choice}, "", "edited")
        assert run.question is not None
        try:
            starts_turn = run.rules.edit(table, self.choice.split(), run.question)
        except GameOver:
            run.question = None
            return
        if plain and not starts_turn:
            hooks["catch_up"](run)
        run.is_edited = plain
        if starts_turn:
            table.sealed = None
            run.begin()
        else:
            run.ask_again(REFEREE, Random(0))


@dataclass(frozen=True)
class Redeal:
    """Deal again all that one viewer has not seen. On the tape, so that copies keep it."""

    viewer: str
    seed: int

    def apply(self, run: Run) -> None:
        rng, table, eyes = Random(self.seed), run.table, EYES[self.viewer]
        if table.chance.typed:
            _leave_real_table(run, rng)
        deal_for(run.rules, table, eyes, rng)
        # Other people's clues were about the true deal.
        table.clues = [clue for clue in table.clues if clue.eyes == eyes]
        table.chance = Chance(rng.getrandbits(64))
        run.ask_again(self.viewer, rng)


@dataclass(frozen=True)
class OtherSecrets(Redeal):
    """A redeal that leaves chance as it was, so that both games go on to roll the same dice."""

    def apply(self, run: Run) -> None:
        chance = run.table.chance
        super().apply(run)
        run.table.chance = chance


def deal_for(rules: Rules[Any], table: Tabletop, eyes: int, rng: Random) -> None:
    """Declared secrets go first, so that a game's own `redeal` can work from them."""
    draw_secrets_again(table, eyes, rng)
    rules.redeal(table, eyes, rng)


def _leave_real_table(run: Run, rng: Random) -> None:
    """Make up what the referee was being asked, and every card that nobody noted."""
    # A snapshot taken now would hold half of the redeal.
    usual, run.tape_length = run.tape_length, len(run.reel.tape) + 1
    while run.question is not None and run.question.seat == REFEREE:
        run.answer(rng.choice(run.question.choices))
    run.tape_length = usual
    guess_all(run.table, rng)
