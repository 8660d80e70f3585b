"""A game in progress: the object that people and programs play with."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.chance import Outcome
from ..core.events import Event, as_seen
from ..core.limits import LIMIT_MB
from ..core.questions import Ask
from ..core.seats import REFEREE, SPECTATOR, check_viewer, viewers
from ..core.tabletop import Result, Tabletop
from ..text.errors import BadPosition, IllegalChoice, Reason, SureReason, TablebookError
from ..text.language import _
from . import people
from .history import History, Mark, Occasion, Step
from .moments import moment_of as moment_of
from .people import FLAGS as FLAGS
from .people import NAME_LIMIT as NAME_LIMIT
from .people import TALK_LIMIT as TALK_LIMIT
from .pickling import pickled, unpickled
from .rules import Bots, Rules
from .run import Action, Edit, Moment, Redeal, Run
from .start import Start, checked_seed
from .upcalls import hooks
from .views import LiveView, View

Listener = Callable[[Event], object]


class Game:
    """Make one with `new_game`. `question` is what must be answered next, or None once over."""

    __slots__ = ("_history", "_listener", "_run", "_start", "question")

    def __init__(
        self, start: Start, run: Run, history: History | None, listener: Listener | None = None
    ) -> None:
        self._start = start
        self._history = history
        self._listener = listener
        self._take_over(run)

    def _take_over(self, run: Run) -> None:
        self._run = run
        self.question: Ask | None = run.question
        run.table.listener = self._listener

    @property
    def id(self) -> str:
        return self._start.rules.id

    @property
    def seats(self) -> tuple[str, ...]:
        return self._run.table.seats

    @property
    def seed(self) -> int:
        return self._start.seed

    @property
    def options(self) -> dict[str, Any]:
        """Every option's value, nested."""
        return dict(self._start.kit.options.model_dump())

    @property
    def result(self) -> Result | None:
        return self._run.table.result

    @property
    def steps(self) -> int:
        """How many choices have been made."""
        return self._past().head.number

    @property
    def names(self) -> dict[str, str]:
        """The players' names, by seat, where they were given."""
        return dict(heading_of(self).get("names", {}))

    def play(self, choice: str) -> None:
        """Answer the question. An illegal choice raises IllegalChoice, and changes nothing."""
        question = self.question
        if question is None or choice not in question.choices:
            choice = self._legal(choice)
        if self._history is not None:
            self._do(choice)
            return
        # `_do` and `Run.do`, written out: this is the inner loop of every study and search.
        run = self._run
        reel = run.reel
        length = len(reel.tape)
        try:
            try:
                reel.tape.append(choice)
                self.question = run.question = run.send(choice)
            except StopIteration:
                self.question = run.question = None
        except BaseException:
            self._recover(Moment(run.rules, reel, length), None)
            raise

    def _do(self, entry: str | Action, spare: Run | None = None) -> None:
        """Take a step, whole or not at all. With a `spare` copy of the run, it is taken there."""
        run, history = spare or self._run, self._history
        before, mark = run.moment(), history.mark() if history else None
        try:
            if history is None:
                run.do(entry)
            else:
                history.take_step(run, entry)
            self._run, self.question = run, run.question
        except BaseException:
            self._recover(before, mark)
            raise
        if history is not None and self._listener is not None:
            for event in history.head.events:
                self._listener(event)

    def _recover(self, moment: Moment, mark: Mark | None) -> None:
        """Put the table and the history back as they were, after an error or a Ctrl-C."""
        try:
            if mark is not None:
                self._past().restore(mark)
            self._take_over(moment.resume())
        except KeyboardInterrupt:
            self._recover(moment, mark)
            raise

    def edit(self, change: str) -> None:
        """Change the position as the referee, as in `edit("life A 3")`. It is logged as a step.

        An impossible edit raises BadPosition, and changes nothing.
        """
        if self.question is None:
            raise BadPosition(_("The game is over. Undo its last step to edit the position."))
        # Edits are often refused halfway, so the real table is kept out of it.
        spare = self._run.moment().resume()
        spare.table.listener = self._listener
        self._do(Edit(_tidied(change)), spare)

    def why_not(self, choice: str) -> Reason | None:
        """None if the choice is legal; otherwise the reason, and its rule."""
        try:
            self._legal(choice)
        except IllegalChoice as error:
            return error.reason
        return None

    def _legal(self, choice: object) -> str:
        """The choice as offered, whatever its case and spacing."""
        question, rules = self.question, self._start.rules
        if question is None:
            raise IllegalChoice(Reason(self._run.table.ending_rule, _("The game is over.")))
        typed = _tidied(choice).lower()
        for offered in question.choices:
            if offered.lower() == typed:
                return offered
        view = self.view(question.seat)
        reason = rules.explain(view, typed) if question.seat != REFEREE else None
        if isinstance(reason, SureReason):
            reason = Reason(reason.rule, reason.text)
        elif reason and (house_rule := view.words.house_rule(reason.rule)):
            # The game's own reason may tell of the part that no longer holds.
            text = _("“{choice}” is not possible under this house rule: {rule}")
            reason = Reason(reason.rule, text.format(choice=typed, rule=house_rule))
        if reason is None:
            listed = ", ".join(question.choices[:8]) + (", …" if question.choices[8:] else "")
            text = _("“{choice}” is not possible now. {prompt} The choices are: {choices}.")
            prompt = view.words.prompt(view["question"])
            reason = Reason(question.rule, text.format(choice=typed, prompt=prompt, choices=listed))
        raise IllegalChoice(reason)

    def view(self, viewer: str = SPECTATOR) -> View:
        """The game as a seat, the SPECTATOR or the REFEREE sees it now."""
        if viewer not in self._run.table.seats:
            check_viewer(viewer, viewers(self.seats))
        return LiveView(viewer, self._run)

    def events(self, viewer: str = SPECTATOR) -> list[Event]:
        """All that the viewer has seen happen, oldest first."""
        check_viewer(viewer, viewers(self.seats))
        return as_seen(self._past().events(), viewer)

    def say(self, seat: str, text: str, to: str | None = None) -> None:
        """Speak to one seat, or to the table. It is saved at this step, and never undone."""
        self._leave(people.talk_note(self.seats, seat, text, to))

    def talk(self, viewer: str = SPECTATOR) -> list[people.Talk]:
        """All that the viewer has said or heard, oldest first."""
        check_viewer(viewer, viewers(self.seats))
        return people.talk_in(self._past().placed("talk"), viewer)

    def flag(self, seat: str, kind: str) -> None:
        """Mark this moment as "confusing", "slow" or "fun". Doing so twice counts once."""
        note, history = people.flag_note(self.seats, seat, kind), self._past()
        if (history.head, note) not in history.occasion.notes:
            self._leave(note)

    def rate(self, seat: str, stars: int, note: str = "") -> None:
        """Give the game 1 to 5 stars. A seat's later rating replaces its earlier one."""
        self._leave(people.rating_note(self.seats, seat, stars, note))

    def _leave(self, note: people.Note) -> None:
        history = self._past()
        people.check_room_for(note, (each for _step, each in history.occasion.notes))
        history.add_note(note)

    def undo(self) -> None:
        """Take back the last choice. Making it again gives the same dice."""
        history = self._past()
        if history.head.parent is None:
            raise TablebookError(_("There is nothing to undo."))
        self._go_to(history.head.parent, (*history.undone, history.head))

    def redo(self) -> None:
        history = self._past()
        if not history.undone:
            raise TablebookError(_("There is nothing to redo."))
        self._go_to(history.undone[-1], history.undone[:-1])

    def _go_to(self, step: Step, undone: tuple[Step, ...] = ()) -> None:
        history, run = self._past(), step.after.resume()
        before, mark = self._run.moment(), history.mark()
        try:
            history.move_to(step, undone)
            self._take_over(run)
        except BaseException:
            self._recover(before, mark)
            raise

    def copy(self) -> "Game":
        """An independent game that will go the same way, given the same choices."""
        history = self._history and self._history.copy()
        return Game(self._start, self._run.moment().resume(), history)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        history = self._history and self._history.copy()
        return _restored, pickled(self._start, self._run.moment(), history)

    def sample(self, viewer: str, seed: int | None = None) -> "Game":
        """A game that looks the same to the viewer, with all that they cannot see dealt again."""
        check_viewer(viewer, (*self.seats, SPECTATOR, REFEREE))
        game = sampled(self._run.moment(), viewer, seed)
        if self._history is not None:
            seen = [e.narrowed_to(viewer) for e in self._history.events() if e.reaches(viewer)]
            step = Step(None, self.steps, None, None, [], seen, game._run.moment())
            game._history = History(step, [], is_sample=True)
        return game

    def run(self, bots: Bots = None, seed: int | None = None) -> Result | None:
        """Let bots play to the end, or until a seat without a bot is asked.

        With none named, the heuristic bot plays, or the random one if the game has no other.
        """
        hooks["run_bots"](self, bots, seed)
        return self.result

    def record(self) -> Any:
        """The game so far as a `Record`, such as `load` would return after `save`."""
        return hooks["record_of"](self)

    def save(self, path: str | PathLike[str], *, limit_mb: float = LIMIT_MB) -> Path:
        """Write the game to a file, all at once or not at all."""
        return Path(self.record().save(path, limit_mb=limit_mb))

    def _past(self) -> History:
        if self._history is None:
            text = _("A game made with record=False keeps no steps to count, undo, show or save.")
            raise TablebookError(text)
        return self._history

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self.view()._repr_mimebundle_() | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        state = "over" if self.question is None else f"turn {self._run.table.turn_number}"
        return f"<{self.id} game, {len(self.seats)} players, {state}>"


# The way in for the rest of Tablebook. As methods these would be public, and promised for ever.


def start_of(game: Game) -> Start:
    return game._start


def rules_of(game: Game) -> Rules[Any]:
    return game._start.rules


def run_of(game: Game) -> Run:
    return game._run


def table_of(game: Game) -> Tabletop:
    return game._run.table


def listen(game: Game, listener: Listener | None) -> None:
    game._listener = game._run.table.listener = listener


def name_bots(game: Game, names: Mapping[str, str]) -> None:
    """Note which bots play, for the game's file."""
    if game._history is not None:
        game._history.bots = {**game._history.bots, **names}


def heading_of(game: Game) -> Mapping[str, Any]:
    return game._history.occasion.heading if game._history else {}


def set_heading(game: Game, heading: Mapping[str, Any]) -> None:
    """Change what the game's file says of the occasion: see `people.heading_for`."""
    history = game._past()
    was = history.occasion
    history.occasion = Occasion({**was.heading, **heading}, was.notes, was.count + 1)


def name_seat(game: Game, seat: str, name: str) -> None:
    """An empty name clears the seat's."""
    named = game.names | {people.checked_seat(seat, game.seats): name}
    if (names := people.checked_names(named, game.seats)) != game.names:
        set_heading(game, {"names": names})


def note_time(game: Game, seconds: float) -> None:
    """Note how long the choice that was just played took."""
    if not game.steps:
        raise TablebookError(_("No choice has been made yet."))
    game._past().add_note(people.time_note(seconds))


def ratings_of(game: Game) -> dict[str, people.Rating]:
    return people.ratings_in(note for _step, note in game._past().occasion.notes)


def notes_count(game: Game) -> int:
    """A number that grows whenever a name, talk, flag or rating is given, whoever may see it."""
    return game._past().occasion.count


history_of, go_to, perform = Game._past, Game._go_to, Game._do


def _restored(*parts: Any) -> Game:
    start, moment, history = unpickled(*parts)
    return Game(start, moment.resume(), history)


def _tidied(typed: object) -> str:
    """Notation as it was typed, without full-width characters or spare spaces."""
    return " ".join(unicodedata.normalize("NFKC", str(typed)[:200]).split())


def begin(
    start: Start,
    record: bool = True,
    listener: Listener | None = None,
    recorded: Sequence[Outcome] = (),
) -> Game:
    if not record:
        return Game(start, start.run(listener), None, listener)
    events: list[Event] = []
    outcomes: list[Outcome] = []
    run = start.run(events.append, outcomes, recorded)
    step = Step(None, 0, None, None, outcomes, events, run.moment())
    for event in events:
        if listener is not None:
            listener(event)
    return Game(start, run, History(step, [step]), listener)


def sampled(moment: Moment, viewer: str, seed: int | None) -> Game:
    hooks["check_declared"](moment, viewer)
    return dealt_again(moment, viewer, checked_seed(seed))


def dealt_again(moment: Moment, viewer: str, seed: int) -> Game:
    run = moment.resume()
    run.do(Redeal(viewer, seed))
    return Game(Start(run.rules, run.table.kit, len(run.table.seats), seed, None, []), run, None)
