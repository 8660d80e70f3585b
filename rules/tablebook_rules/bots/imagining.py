"""What a bot that plays a variant is shown, and the samples on which it may ask the rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, cast

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.snapshot import snapshot
from tablebook_rules.engine.core.steps import Steps
from tablebook_rules.engine.play.game import Game, dealt_again, table_of
from tablebook_rules.engine.play.start import Start
from tablebook_rules.engine.play.views import LiveView, View, run_behind
from tablebook_rules.engine.text.errors import TablebookError

# What a rule of thumb, or a step, raises when it is used where it was never meant to be.
OUT_OF_PLACE = (
    TablebookError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    AssertionError,
    ArithmeticError,
)


# From a sample's table and the card on trial, to how well the seat stands, from 0 to 1.
Judge = Callable[[Any, str], float]


class Taught(ABC):
    """A heuristic bot for changed rules. It gets a `Narrowed` view."""

    # Kinds of question at which nothing is half done, so that the outlook holds there too.
    lulls: tuple[str, ...] = ()
    # Verbs: of what can be done first at no cost, and of what the outlook cannot judge.
    chores: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()
    # The choice that does nothing at a lull, if every other one there leads to another lull.
    idle = ""
    # How long a standard game lasts.
    usual_rounds = 20
    # Kinds of question that it can answer for a card that it has never seen.
    aims: tuple[str, ...] = ()

    @abstractmethod
    def familiar(self, view: LiveView, question: Ask) -> Sequence[str]:
        """The choices that it has a rule of thumb for."""

    @abstractmethod
    def offers(self, view: LiveView, question: Ask) -> Mapping[str, str]:
        """By choice, the designer's own card that it uses. Those not `familiar` are tried first."""

    @abstractmethod
    def asker(self, view: LiveView, question: Ask) -> str:
        """The designer's own card that puts this question, if its answers are to be tried."""

    def meets(self, view: LiveView, choice: str) -> str:
        """The designer's own card that a familiar choice at a lull would set off, if any."""
        return ""

    def is_bold(self, choice: str) -> bool:
        """Whether a choice at a lull starts a fight, which a card might help or hinder."""
        return False

    def marks(self, table: Any) -> object:
        """What a card may change in a sample that does its good or harm only later."""
        return None

    def judge(self, view: LiveView) -> Judge | None:
        """How to weigh what a card did in a sample. None leaves it to the outlook."""
        return None


class Narrowed(LiveView):
    """A seat's view, with only some of its choices. `is_imagined` if the game is a sample."""

    __slots__ = ("_is_imagined", "_question", "replaced", "rng", "rules")

    def __init__(self, view: LiveView, choices: Sequence[str], rng: Random, is_imagined: bool):
        super().__init__(view.viewer, run := run_behind(view))
        asked = run.question
        assert asked is not None
        if len(choices) < len(asked.choices):
            facts = asked.rule, asked.actor, asked.about, asked.sealed
            asked = Ask(asked.seat, asked.kind, choices, *facts)
            self._parts["question"] = {**view["question"], "choices": list(choices)}
        self._question, self.rng, self._is_imagined = asked, rng, is_imagined
        self.rules = run.rules
        self.replaced = replaced_steps(view)

    @property
    def question(self) -> Ask:
        return self._question

    def scratch_table(self) -> Any:
        """A sample's table, to ask the steps on and to spoil."""
        if self._is_imagined:
            return snapshot(run_behind(self).table)
        return table_of(imagine(self, self.rng.getrandbits(48)))

    def new_table(self) -> Any:
        """A table just set up under these rules. It is always the same one."""
        table = run_behind(self).table
        return Start(self.rules, table.kit, len(table.seats), 0, None, []).run().table


def replaced_steps(view: LiveView) -> frozenset[str]:
    """The names of those that are not the usual ones now. A scenario may replace some."""
    table = run_behind(view).table
    steps = getattr(table, "steps", None)
    return (steps if isinstance(steps, Steps) else table.kit.steps).replaced


def seats_and_faces(view: View) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What a choice may name: a seat, or a card in the box."""
    table = run_behind(cast(LiveView, view)).table
    return table.seats, tuple(table.kit.box.counts)


def imagine(view: View, seed: int) -> Game:
    """A sample, with no search for undeclared secrets: that costs more than a whole game."""
    run = run_behind(cast(LiveView, view))
    # More samples will follow, and each replays the tape, so keep it to one turn from now on.
    run.tape_length = 1
    return dealt_again(run.moment(), view.viewer, seed)
