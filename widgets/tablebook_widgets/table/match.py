"""What the players of one game share, whatever screens they play on. It imports no widgets."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from random import Random
from time import monotonic
from typing import Protocol
from uuid import uuid4

from tablebook_rules.bots import Bots, bot_names, make_bot, seat_bots, usual_bot
from tablebook_rules.bots.driver import bot_choices
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR
from tablebook_rules.engine.play.game import (
    Game,
    history_of,
    note_time,
    rules_of,
    start_of,
    table_of,
)
from tablebook_rules.engine.play.history import Step
from tablebook_rules.engine.play.rules import Bot
from tablebook_rules.engine.play.run import Repeat
from tablebook_rules.engine.records.record import Record, file_content, record_of
from tablebook_rules.engine.records.recorder import written
from tablebook_rules.engine.records.tree import Tree
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.saving import Autosaver

from .dealing import DealQueue
from .settings import ALWAYS, OWN_TURN, Shortcuts, TableSettings

MOVED_ON = N_("The game had moved on. This is how it stands now.")
NOT_ASKED = N_("It is not your move.")
# One question to one seat: the step that raised it, the seat, and its answers to it so far.
_Place = tuple[Step, str, tuple[str, ...]]


class StaleTicket(TablebookError):
    """An answer to a question that is no longer asked."""


class Onlooker(Protocol):
    """What a match needs to know of a screen."""

    # The seat that has a shared screen to itself.
    holder: str | None

    @property
    def viewer(self) -> str: ...

    def mark_read(self) -> None: ...


class Match:
    """A game, who sits where, the bots' turns, automatic answers, undo and the autosave."""

    def __init__(self, game: Game, shortcuts: Shortcuts, bots: Bots = None) -> None:
        self.game, self.history = game, history_of(game)
        self.settings = TableSettings()
        self.screens: list[Onlooker] = []
        # Each is called after every change to the game.
        self.listeners: list[Callable[[], object]] = []
        self.autosaver: Autosaver | None = None
        self.bots = seat_bots(bots, rules_of(game), game.seats)
        if self.bots:
            self.history.bots = bot_names(self.bots)
        # Every seat that a person has had. Giving one to a bot does not take them from the room.
        self.people = set(self.humans)
        # Whether others may be watching from screens of their own.
        self.is_hosted = False
        self._shortcuts = shortcuts
        self._unasked: set[Step] = set()
        # Whether people made these choices themselves, as far as that has been needed.
        self._chosen: dict[Step, bool] = {}
        self._tickets: dict[str, tuple[_Place, str]] = {}
        # When each seat's ticket was issued, and the held answers with the seconds that they took.
        self._asked_at: dict[str, float] = {}
        self._held: dict[_Place, tuple[str, float]] = {}
        self.deals = DealQueue(shortcuts.dealing)

    @property
    def humans(self) -> list[str]:
        return [seat for seat in self.game.seats if seat not in self.bots]

    def called(self, seat: str) -> str:
        """A seat's letter, after its player's name if there is one."""
        name = self.game.names.get(seat)
        return _("{name} ({seat})").format(name=name, seat=seat) if name else seat

    def seat(self, seat: str, bot: str | Bot | None) -> None:
        """Put a bot in a seat, or None for a human."""
        if (bot is None) == (seat in self.bots):
            for screen in self.screens:
                screen.holder = None
        if bot is None:
            self.bots.pop(seat, None)
            self.people.add(seat)
        else:
            self.bots[seat] = make_bot(bot, rules_of(self.game))
        self.history.bots = bot_names(self.bots)

    # People's answers

    def question(self, seat: str) -> Ask | None:
        """What a seat may answer now. A sealed question or an offer to all waits for no seat."""
        game = self.when_asked(seat)
        return game.question if game else None

    def ticket(self, seat: str) -> str:
        """A name for the seat's question. A count would tell how many sealed choices were made."""
        place = self._next_place(seat)
        if seat not in self._tickets or self._tickets[seat][0] != place:
            self._tickets[seat] = place, uuid4().hex
            self._asked_at[seat] = monotonic()
        return self._tickets[seat][1]

    def answer(self, seat: str, ticket: str, choice: str) -> None:
        """Play a seat's choice, or hold an early one until the seats before it have answered."""
        if ticket != self.ticket(seat):
            raise StaleTicket(_(MOVED_ON))
        if (game := self.when_asked(seat)) is None:
            raise TablebookError(_(NOT_ASKED))
        self.history.bots = bot_names(self.bots)
        seconds = monotonic() - self._asked_at[seat]
        if game is self.game:
            self._play_chosen(choice, seconds)
        else:
            game.play(choice)
            self._held[self._next_place(seat)] = str(history_of(game).head.entry), seconds
            self._changed()
        self.settle()

    def can_take_back(self, seat: str) -> bool:
        """Whether the seat is part of the way through a sealed answer."""
        question = self.question(seat)
        return bool(question and question.sealed and self.answers_of(seat))

    def take_back(self, seat: str) -> None:
        step, _seat, answers = self._next_place(seat)
        if self._held.pop((step, seat, answers[:-1]), None) is None:
            self.game.undo()
        self._changed()

    def _play_chosen(self, choice: str, seconds: float) -> None:
        self.game.play(choice)
        note_time(self.game, seconds)
        self._chosen[self.history.head] = True
        self._changed()

    def restart_clocks(self) -> None:
        """After a pause, which was nobody's thinking time."""
        self._asked_at = dict.fromkeys(self._asked_at, monotonic())

    @property
    def is_offer_to_all(self) -> bool:
        question = self.game.question
        return question is not None and question.kind in self._shortcuts.offers_to_all

    def _place(self, seat: str) -> _Place:
        """Questions that are raised together share a step, so no answer moves another's place."""
        question, step = self.game.question, self.history.head
        if question and self.is_offer_to_all:
            passing = self._shortcuts.passes[question.kind]
            while step.parent and _choice_at(step) == passing and not step.events:
                step = step.parent
        given = (table_of(self.game).sealed or {}) if question and question.sealed else {}
        *_later, step = islice(step.lineage(), sum(map(len, given.values())) + 1)
        return step, seat, tuple(given.get(seat, ()))

    def _next_place(self, seat: str) -> _Place:
        step, seat, answers = self._place(seat)
        while held := self._held.get((step, seat, answers)):
            answers += held[:1]
        return step, seat, answers

    def answers_of(self, seat: str) -> tuple[str, ...]:
        """A seat's sealed answers so far, whether played or held."""
        return self._next_place(seat)[2]

    def held(self, seat: str) -> tuple[str, ...]:
        return self.answers_of(seat)[len(self._place(seat)[2]) :]

    def when_asked(self, seat: str) -> Game | None:
        """The game if it asks this seat, or a copy wound on to where the seat's turn comes."""
        question = self.game.question
        if question and question.seat == seat:
            return self.game
        if question is None or seat not in self.humans:
            return None
        if self.is_offer_to_all:
            return None if self.held(seat) else self._when_offered(seat, question.kind)
        return self._when_sealed(seat) if question.sealed else None

    def _when_offered(self, seat: str, kind: str) -> Game | None:
        ahead = self.game.copy()
        while (question := ahead.question) and question.kind == kind:
            if question.seat == seat:
                return None if self._lets_pass(ahead, question) else ahead
            ahead.play(self._shortcuts.passes[kind])
            if history_of(ahead).head.events:
                break
        return None

    def _when_sealed(self, seat: str) -> Game | None:
        ahead, rng = self.game.copy(), Random(0)
        given, wanted = table_of(ahead).sealed or {}, self.answers_of(seat)
        while (question := ahead.question) and table_of(ahead).sealed is given:
            if question.seat != seat:
                # Any answer will do, since one seat's choices never depend on another's.
                ahead.play(rng.choice(question.choices))
            elif len(given[seat]) < len(wanted):
                ahead.play(wanted[len(given[seat])])
            else:
                return None if self._is_skipped(ahead, question, self._is_alone) else ahead
        return None

    def settle(self) -> None:
        """Give the answers that were held, and those that humans need not be asked for."""
        while question := self.game.question:
            if self.humans and self._is_talk(question):
                self._talk()
            elif held := self._held.pop(self._place(question.seat), None):
                self._play_chosen(*held)
            elif choice := self._automatic():
                self._play(choice)
                self._unasked.add(self.history.head)
            else:
                break

    def last_choice(self, seat: str) -> int:
        """The step of a human's last choice that was not made for them, or 0."""
        steps = self.history.head.lineage()
        return next((s.number for s in steps if s.seat == seat and self._was_chosen(s)), 0)

    def _was_chosen(self, step: Step) -> bool:
        """A saved game does not say, so an answer that the settings would give counts as theirs."""
        if step in self._unasked or step.parent is None:
            return False
        if step not in self._chosen:
            before = Game(start_of(self.game), step.parent.after.resume(), None)
            self._chosen[step] = _choice_at(step) != self._automatic(before)
        return self._chosen[step]

    def _automatic(self, earlier: Game | None = None) -> str | None:
        game = earlier or self.game
        question, settings, shortcuts = game.question, self.settings, self._shortcuts
        if question is None or question.seat not in self.humans:
            return None
        seat = question.seat
        if shortcuts.dealing and self._is_talk(question):
            return shortcuts.dealing.silence
        if self._lets_pass(game, question):
            return shortcuts.passes[question.kind]
        if (
            settings.give_usual
            and question.kind in shortcuts.usual
            and seat not in settings.by_hand
        ):
            return shortcuts.usual[question.kind](game.view(seat))
        # Others at the screen would learn from a skipped curtain that there was no choice.
        unwatched = self._is_alone or any(screen.holder == seat for screen in self.screens)
        is_skipped = self._is_skipped(game, question, unwatched or earlier is not None)
        return question.choices[0] if is_skipped else None

    @property
    def _is_alone(self) -> bool:
        return len(self.people) < 2 and not self.is_hosted

    def _is_skipped(self, game: Game, question: Ask, unwatched: bool) -> bool:
        if not self.settings.skip_forced or len(question.choices) > 1:
            return False
        return unwatched or self._shortcuts.openly_forced(game.view(), question.seat)

    def _lets_pass(self, game: Game, question: Ask) -> bool:
        """Whether the seat has said not to ask it this."""
        offer = self.settings.offers.get(question.seat, ALWAYS)
        if offer == ALWAYS or self._shortcuts.passes.get(question.kind) not in question.choices:
            return False
        return offer != OWN_TURN or game.view()["turn"] != question.actor

    def _play(self, choice: str) -> None:
        self.game.play(choice)
        self._changed()

    # Deals

    def _is_talk(self, question: Ask | None) -> bool:
        kinds = rules_of(self.game).table_talk if self._shortcuts.dealing else ()
        return question is not None and question.kind in kinds

    def _talk(self) -> None:
        """Play a round of chances in one go, bots' too, so that no screen shows who took long."""
        while (question := self.game.question) and self._is_talk(question):
            if question.seat in self.bots:
                self.game.play(next(self._choices_of(self.bots)))
                continue
            self.game.play(self.deals.take(question) or str(self._automatic()))
            self._unasked.add(self.history.head)
        self._changed()

    # The bots' turns

    @property
    def bot_is_asked(self) -> bool:
        return self.game.question is not None and self.game.question.seat in self.bots

    def step(self) -> None:
        """Let bots make one choice, or a run of sealed ones that no screen can tell apart."""
        for choice in self._choices_of(self.bots):
            if self._noticed(partial(self._play, choice)):
                break
        self.settle()

    def step_to_news(self) -> None:
        """Step until there is something in the log to read."""
        while self.bot_is_asked:
            start = self.game.steps
            self.step()
            taken = islice(self.history.head.lineage(), self.game.steps - start)
            if any(step.events for step in taken):
                return

    def step_a_turn(self) -> None:
        turn = self.game.view()["turn_number"]
        while self.bot_is_asked and self.game.view()["turn_number"] == turn:
            self.step()

    @property
    def is_setting_up(self) -> bool:
        question = self.game.question
        return not table_of(self.game).is_set_up and bool(question and question.seat != REFEREE)

    def set_up(self) -> None:
        """Let a bot make the humans' set-up choices too, if there are any."""
        if not self.is_setting_up:
            return
        stand_in = make_bot(usual_bot(rules_of(self.game)), rules_of(self.game))
        for choice in self._choices_of(dict.fromkeys(self.game.seats, stand_in) | self.bots):
            self._play(choice)
            if not self.is_setting_up:
                break
        self.settle()

    def _choices_of(self, bots: Mapping[str, Bot]) -> Iterator[str]:
        game = self.game
        # From the step, so that a bot plays the same again after an undo.
        return bot_choices(game, bots, lambda _seat: Random(f"table {game.seed} {game.steps}"))

    def _noticed(self, change: Callable[[], None]) -> bool:
        question = self.game.question
        viewers = [screen.viewer for screen in self.screens] or [SPECTATOR]
        if question is None or not question.sealed or REFEREE in viewers:
            change()
            return True
        before = [self.game.view(viewer)["question"] for viewer in viewers]
        change()
        return [self.game.view(viewer)["question"] for viewer in viewers] != before

    # Undo, and the referee's changes

    @property
    def can_undo(self) -> bool:
        humans = (*self.humans, REFEREE)
        steps = (step for step in self.history.head.lineage() if step.parent)
        return any(
            not self.humans or (step.seat in humans and step not in self._unasked) for step in steps
        )

    def undo(self) -> None:
        """Go back to a human's last real choice, or one step if only bots play."""
        self._wind(self.game.undo, lambda: self.history.head.parent is not None)
        # A sealed run looks the same all along, and is left at its start.
        while not self.humans and self.history.head.parent is not None:
            if self._noticed(self.game.undo):
                self.game.redo()
                break
        self.start_afresh()
        if self.humans and self._is_talk(self.game.question):
            self.settle()

    def redo(self) -> None:
        self._wind(self.game.redo, lambda: bool(self.history.undone))
        self.start_afresh()
        self.settle()

    def _wind(self, one_step: Callable[[], None], possible: Callable[[], bool]) -> None:
        while possible():
            noticed = self._noticed(one_step)
            if self._at_real_choice() if self.humans else noticed:
                break
        for screen in self.screens:
            screen.mark_read()

    def _at_real_choice(self) -> bool:
        undone = self.history.undone
        was_unasked = bool(undone) and undone[-1] in self._unasked
        return not (self.bot_is_asked or was_unasked or self._automatic())

    def start_afresh(self) -> None:
        """The game has been wound or edited, so no ticket or held answer from before counts."""
        self._tickets, self._held = {}, {}
        self.deals.drop_answers(self.game.view)
        self._changed()

    # Saving

    def _changed(self) -> None:
        self.keep_safe()
        for listener in self.listeners:
            listener()

    def keep_safe(self) -> None:
        if self.autosaver:
            self.autosaver.keep(self.content)

    def content(self) -> bytes:
        return file_content(self._with_settings())

    def record(self) -> Record:
        self._with_settings()
        return record_of(self.game)

    def _with_settings(self) -> Tree:
        tree = written(self.game)
        tree.header = tree.header | {"table": self.settings.changes()}
        return tree


def _choice_at(step: Step) -> object:
    return step.entry.choice if isinstance(step.entry, Repeat) else step.entry
