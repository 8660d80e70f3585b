"""Playing a lesson: the other seats' answers, and whether the goal is still within reach."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice
from random import Random

from tablebook_rules.bots.driver import bot_choices
from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.game import history_of
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import IllegalChoice, TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _

from .exercise import Exercise, first_position
from .goals import Goal

_PASSES = ("accept", "no", "pass", "done", "stop", "end")
_MOST_REPLIES = 200
_UNUSED = Random(0)
# Positions tried after one click, which is about a second's worth. A count, not a time, so that
# every machine judges alike.
_SEARCH = 2500


def passing(choices: Sequence[str]) -> str | None:
    """The choice that lets things be, if there is one."""
    return next((choice for choice in _PASSES if choice in choices), None)


class Attempt:
    """A lesson as far as the learner has played it. It never changes: `after` makes the next."""

    def __init__(self, lesson: Exercise) -> None:
        self.lesson = lesson
        self.game = first_position(lesson)
        self.made: tuple[str, ...] = ()
        self.is_solved = False
        if lesson.seat not in self.game.seats:
            raise TablebookError(unknown(N_("seat"), lesson.seat, self.game.seats))
        self._goal = Goal({"choices": lesson.solution} if lesson.goal is None else lesson.goal)
        self._events: list[Event] = []
        self._replies = list(lesson.replies)
        self._turn = self._turn_now()
        self._last_turn: int | None = None
        self._reply()
        # The learner has as many turns as the solution takes, which is usually one.
        self._last_turn = self.following(lesson.solution)._turn

    def _turn_now(self) -> int:
        return int(self.game.view()["turn_number"])

    @property
    def _is_over(self) -> bool:
        late = self._last_turn is not None and self._turn_now() > self._last_turn
        return late or self.game.question is None or not self._goal.allows(self.made)

    @property
    def choices(self) -> tuple[str, ...]:
        """What the learner may do. Nothing, once the lesson is solved or lost."""
        question = self.game.question
        if self.is_solved or self._is_over or not question or question.seat != self.lesson.seat:
            return ()
        return question.choices

    def after(self, choice: str) -> "Attempt":
        later = copy(self)
        later.game, later._replies = self.game.copy(), self._replies[:]
        later._play(choice, is_learners=True)
        later._reply()
        return later

    def following(self, choices: Sequence[str]) -> "Attempt":
        attempt = self
        for choice in choices:
            if attempt.choices:
                attempt = attempt.after(choice)
        return attempt

    def _play(self, choice: str, is_learners: bool = False) -> None:
        self._turn = self._turn_now()
        self.game.play(choice)
        step = history_of(self.game).head
        self.made += (str(step.entry),) if is_learners else ()
        self._events = self._events + step.events
        self.is_solved = self._goal.is_met(self.game.view(REFEREE), self._events, self.made)

    def _reply(self) -> None:
        others = [seat for seat in (*self.game.seats, REFEREE) if seat != self.lesson.seat]
        replies = bot_choices(self.game, dict.fromkeys(others, self), lambda _seat: _UNUSED)
        replies = islice(replies, _MOST_REPLIES)
        while not (self.is_solved or self._is_over) and (reply := next(replies, None)):
            self._play(reply)

    def choose(self, view: View, rng: Random) -> str:
        """As the other seats' bot: the lesson's next reply that fits, or else let things be."""
        assert self.game.question is not None
        choices = self.game.question.choices
        reply = next((entry for entry in self._replies if entry in choices), None)
        if reply is not None:
            self._replies.remove(reply)
        return reply or passing(choices) or choices[0]

    def can_succeed(self) -> bool | None:
        """Whether the goal can still be met. None if there is too much to try."""
        if self.is_solved or self.made == tuple(self.lesson.solution[: len(self.made)]):
            return True
        tried = 0
        for attempt in islice(self._onward(), _SEARCH):
            tried += 1
            if attempt.is_solved:
                return True
        return None if tried == _SEARCH else False

    def _onward(self) -> Iterator["Attempt"]:
        """Every way on, depth first, beginning with what is left of the solution."""
        left = list(self.lesson.solution)
        for choice in self.made:
            if choice in left:
                left.remove(choice)
        for choice in sorted(self.choices, key=lambda c: left.index(c) if c in left else len(left)):
            later = self.after(choice)
            yield later
            yield from later._onward()


def check_lesson(lesson: Exercise) -> None:
    """Prove that the solution succeeds, and that the wrong answer is refused or cannot succeed."""
    title = f"{lesson.title and _(lesson.title)!r:.60}"
    if not lesson.solution:
        text = _("The lesson {title} needs a solution: the learner's choices, in a list.")
        raise TablebookError(text.format(title=title))
    try:
        start = Attempt(lesson)
    except IllegalChoice as error:
        text = _("The lesson {title} has an illegal move in its prelude or solution: {cause}")
        raise TablebookError(text.format(title=title, cause=error)) from None
    if lesson.rule and lesson.rule not in (rules := start.game.view().words.rules):
        raise TablebookError(unknown(N_("rule"), lesson.rule, rules))
    if start.is_solved or start._goal.is_met(start.game.view(REFEREE), (), ()):
        text = _("The lesson {title} has its goal met before the learner moves.")
        raise TablebookError(text.format(title=title))
    if not start.following(lesson.solution).is_solved:
        text = _("The lesson {title} has a solution that does not meet its goal.")
        raise TablebookError(text.format(title=title))
    if not lesson.wrong:
        return
    try:
        verdict = start.following(lesson.wrong).can_succeed()
    except IllegalChoice:
        return
    if verdict is not False:
        text = _("The lesson {title} has a wrong answer after which the goal may still be met.")
        raise TablebookError(text.format(title=title))
