"""Who sits at a table and who may look: bots, automatic answers, the curtain and undo."""

from collections.abc import Callable, Iterator
from random import Random

from tablebook_rules.bots import Bots, bot_names, make_bot, seat_bots, usual_bot
from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR, check_viewer, viewers
from tablebook_rules.engine.play.game import Game, history_of, rules_of, table_of
from tablebook_rules.engine.play.history import Step
from tablebook_rules.engine.play.rules import Bot

from .presentation import Presentation

FOLLOW = "follow"
ALWAYS, OWN_TURN, NEVER = "always", "own turn", "never"


class Sitting:
    def __init__(self, game: Game, presentation: Presentation, bots: Bots = None) -> None:
        self.game = game
        self.history = history_of(game)
        self.offers = dict.fromkeys(game.seats, ALWAYS)
        self.skip_forced = True
        self.give_usual = True
        self.after_step: Callable[[], None] = lambda: None
        self._presentation = presentation
        self._watching = FOLLOW
        self._at_screen: str | None = None
        self._unasked: set[Step] = set()
        self._news_from = self.history.head.number
        self.bots = seat_bots(bots, rules_of(game), game.seats)
        if self.bots:
            self.history.bots = bot_names(self.bots)
        # Every seat that a person has had. Giving one to a bot does not take them from the room.
        self._people = set(self.humans)

    def seat(self, seat: str, bot: str | Bot | None) -> None:
        """Put a bot in a seat, or None for a human."""
        if (bot is None) == (seat in self.bots):
            self._at_screen = None
        if bot is None:
            self.bots.pop(seat, None)
            self._people.add(seat)
        else:
            self.bots[seat] = make_bot(bot, rules_of(self.game))
        self.history.bots = bot_names(self.bots)

    @property
    def humans(self) -> list[str]:
        return [seat for seat in self.game.seats if seat not in self.bots]

    @property
    def _is_shared(self) -> bool:
        return len(self._people) > 1

    @property
    def watching(self) -> str:
        """Whose view was asked for. FOLLOW is that of whichever human must choose."""
        return self._watching

    @watching.setter
    def watching(self, viewer: str) -> None:
        check_viewer(viewer, (FOLLOW, *viewers(self.game.seats)))
        # Someone else may have taken the screen meanwhile.
        self._watching, self._at_screen = viewer, None

    @property
    def curtain(self) -> str | None:
        """The human who must take the screen before play goes on."""
        question, humans = self.game.question, self.humans
        if self._watching != FOLLOW or not self._is_shared or question is None:
            return None
        return (
            question.seat if question.seat in humans and question.seat != self._at_screen else None
        )

    def lift_curtain(self) -> None:
        self._at_screen = self.curtain or self._at_screen

    @property
    def viewer(self) -> str:
        """Whose view is on the screen."""
        if self._watching != FOLLOW:
            return self._watching
        humans = self.humans
        if humans and not self._is_shared:
            return humans[0]
        if self.curtain:
            self._at_screen = None
        return self._at_screen if self._at_screen in humans else SPECTATOR

    @property
    def may_answer(self) -> bool:
        question = self.game.question
        if question is None:
            return False
        return self.viewer in (question.seat, REFEREE) or question.seat == REFEREE

    @property
    def bot_is_asked(self) -> bool:
        return self.game.question is not None and self.game.question.seat in self.bots

    def play(self, choice: str) -> None:
        """A choice made at the screen."""
        self.mark_read()
        self.history.bots = bot_names(self.bots)
        self._play(choice)
        self.settle()

    def mark_read(self) -> None:
        self._news_from = self.history.head.number

    def _play(self, choice: str) -> None:
        self.game.play(choice)
        self.after_step()

    def settle(self) -> None:
        """Give the answers that humans need not be asked for."""
        while choice := self._automatic():
            self._play(choice)
            self._unasked.add(self.history.head)

    def _automatic(self) -> str | None:
        question = self.game.question
        if question is None or question.seat not in self.humans:
            return None
        seat, passing = question.seat, self._presentation.passes.get(question.kind)
        offer = self.offers[seat]
        if passing in question.choices and offer != ALWAYS:
            own_turn = self.game.view()["turn"] == question.actor
            return None if offer == OWN_TURN and own_turn else passing
        if self.give_usual and question.kind in self._presentation.usual:
            return self._presentation.usual[question.kind](self.game.view(seat))
        if not self.skip_forced or len(question.choices) > 1:
            return None
        # Others at the screen would learn from a skipped curtain that there was no choice.
        unwatched = not self._is_shared or self._at_screen == seat
        if unwatched or self._presentation.openly_forced(self.game.view()):
            return question.choices[0]
        return None

    def step(self) -> None:
        """Let bots make one choice, or a run of sealed ones that the viewer cannot tell apart."""
        while self.bot_is_asked:
            if self._noticed(self._bot_moves):
                break
        self.settle()

    @property
    def is_setting_up(self) -> bool:
        question = self.game.question
        return not table_of(self.game).is_set_up and bool(question and question.seat != REFEREE)

    def set_up(self) -> None:
        """Let a bot make the humans' set-up choices too."""
        stand_in = make_bot(usual_bot(rules_of(self.game)), rules_of(self.game))
        self.mark_read()
        while self.is_setting_up:
            self._bot_moves(stand_in)
        self.settle()

    def _bot_moves(self, stand_in: Bot | None = None) -> None:
        game = self.game
        assert game.question is not None
        seat = game.question.seat
        bot = self.bots.get(seat, stand_in)
        assert bot is not None
        # From the step, so that a bot plays the same again after an undo.
        rng = Random(f"table {game.seed} {game.steps}")
        self._play(bot.choose(game.view(seat), rng))

    def _noticed(self, change: Callable[[], None]) -> bool:
        question, viewer = self.game.question, self.viewer
        if question is None or not question.sealed or viewer == REFEREE:
            change()
            return True
        before = self.game.view(viewer)["question"]
        change()
        return bool(self.game.view(viewer)["question"] != before)

    def step_to_news(self) -> None:
        """Step until there is something in the log to read."""
        while self.bot_is_asked:
            start = self.history.head
            self.step()
            for step in self.history.head.lineage():
                if step is start:
                    break
                if step.events:
                    return

    def step_a_turn(self) -> None:
        turn = self.game.view()["turn_number"]
        while self.bot_is_asked and self.game.view()["turn_number"] == turn:
            self.step()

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
        self._wind_through_sealed()

    def _wind_through_sealed(self) -> None:
        while not self.humans and self.history.head.parent is not None:
            if self._noticed(self.game.undo):
                self.game.redo()
                break
        self.after_step()

    def redo(self) -> None:
        self._wind(self.game.redo, lambda: bool(self.history.undone))
        self.settle()

    def _wind(self, one_step: Callable[[], None], possible: Callable[[], bool]) -> None:
        while possible():
            noticed = self._noticed(one_step)
            if self._at_real_choice() if self.humans else noticed:
                break
        self.mark_read()
        self.after_step()

    def _at_real_choice(self) -> bool:
        undone = self.history.undone
        was_unasked = bool(undone) and undone[-1] in self._unasked
        return not (self.bot_is_asked or was_unasked or self._automatic())

    def newest_events(self) -> Iterator[tuple[Event, bool]]:
        """The log backwards, as the viewer saw it, marking what is new since they last acted."""
        viewer = self.viewer
        for step in self.history.head.lineage():
            for event in reversed(step.events):
                yield event.seen_by(viewer), step.number > self._news_from
