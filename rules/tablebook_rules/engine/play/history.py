"""A game's past: linked steps, which copies of the game share."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self

from ..core.chance import Outcome
from ..core.events import Event
from ..core.seats import REFEREE
from .people import Note
from .run import Action, Edit, Moment, Run


@dataclass(eq=False, slots=True, repr=False)
class Step:
    """One choice and all that followed it, up to the next question. Step 0 is the set-up."""

    parent: "Step | None"
    number: int
    seat: str | None
    entry: str | Action | None
    outcomes: list[Outcome]
    events: list[Event]
    after: Moment

    def lineage(self) -> Iterator["Step"]:
        """This step, then each one before it."""
        step: Step | None = self
        while step is not None:
            yield step
            step = step.parent


# A history's head, how many steps were unwritten, and what was undone.
Mark = tuple[Step, int, tuple[Step, ...]]


class Written(Protocol):
    """The steps that are written down, each with its line. `records` does the writing."""

    ids: dict[Step, int]

    def copy(self) -> Self: ...


@dataclass(frozen=True)
class Occasion:
    """What people have left in a game. No undo touches it, and copies share it until one adds."""

    # The date, the names and the house rules' name, as the file's header has them.
    heading: dict[str, Any] = field(default_factory=dict)
    notes: tuple[tuple[Step, Note], ...] = ()
    # How often a name or a note has been given, times aside.
    count: int = 0


@dataclass
class History:
    """Where a game stands, and each place that it has stood since it was last written down."""

    head: Step
    unwritten: list[Step]
    undone: tuple[Step, ...] = ()
    recorder: Written | None = None
    is_sample: bool = False
    bots: dict[str, str] = field(default_factory=dict)
    occasion: Occasion = Occasion()

    def copy(self) -> "History":
        recorder = self.recorder and self.recorder.copy()
        return replace(self, unwritten=self.unwritten[:], recorder=recorder)

    def events(self) -> list[Event]:
        return [event for step in reversed(list(self.head.lineage())) for event in step.events]

    def add_note(self, note: Note) -> None:
        was = self.occasion
        notes = (*was.notes, (self.head, note))
        self.occasion = Occasion(was.heading, notes, was.count + (note["kind"] != "time"))

    def placed(self, kind: str) -> list[tuple[int, Note]]:
        """A note whose step was undone stands at the last step before it that was not."""
        notes = [(step, note) for step, note in self.occasion.notes if note["kind"] == kind]
        kept = set(self.head.lineage()) if notes else set()
        return [(next(s.number for s in step.lineage() if s in kept), n) for step, n in notes]

    def mark(self) -> Mark:
        return self.head, len(self.unwritten), self.undone

    def restore(self, mark: Mark) -> None:
        """Forget every move since the mark."""
        self.head, length, self.undone = mark
        del self.unwritten[length:]

    def move_to(self, step: Step, undone: tuple[Step, ...] = ()) -> None:
        self.head, self.undone = step, undone
        self.unwritten.append(step)

    def take_step(self, run: Run, entry: str | Action) -> None:
        events: list[Event] = []
        outcomes: list[Outcome] = []
        run.table.listener, run.table.chance.log = events.append, outcomes
        seat = run.question.seat if run.question and not isinstance(entry, Edit) else REFEREE
        run.do(entry)
        number = self.head.number + 1
        self.move_to(Step(self.head, number, seat, entry, outcomes, events, run.moment()))
