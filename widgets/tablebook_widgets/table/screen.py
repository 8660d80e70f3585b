"""What one screen shows of a match: whose view, the curtain, what is news, and the focus."""

from collections.abc import Iterator
from itertools import islice

from tablebook_rules.engine.core.events import Event, as_seen
from tablebook_rules.engine.core.questions import Choices
from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR, check_viewer, viewers
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import _

from .match import Match
from .open_questions import open_choices, open_view

FOLLOW = "follow"


class Screen:
    """A panel keeps one screen, even if it goes from match to match."""

    holder: str | None
    # The page of the board that is being browsed.
    focus: str | None = None
    # Whether a human's news dates from their own last choice, and not from the screen's last.
    is_personal = False
    # The ticket of an open question, if its seat wants to see their cards before answering.
    _look_under: str | None = None

    def join(self, match: Match, watching: str = FOLLOW) -> None:
        self.match = match
        match.screens.append(self)
        self.watch(watching)
        self.mark_read()

    def watch(self, viewer: str) -> None:
        """FOLLOW is the view of whichever human must choose."""
        check_viewer(viewer, (FOLLOW, *viewers(self.match.game.seats)))
        # Someone else may have taken the screen meanwhile.
        self.watching, self.holder = viewer, None

    @property
    def sharer(self) -> str | None:
        """The human who is asked, if several share this screen."""
        match, question = self.match, self.match.game.question
        if self.watching != FOLLOW or len(match.people) < 2 or question is None:
            return None
        return question.seat if question.seat in match.humans else None

    @property
    def open_choices(self) -> Choices:
        """What that human could answer with everyone looking."""
        match = self.match
        return open_choices(match.game, match.settings.show_hands) if self.sharer else ()

    @property
    def in_the_open(self) -> str | None:
        """The human who is asked in the spectator's view."""
        seat = self.sharer
        if seat is None or seat == self.holder or self._look_under == self.match.ticket(seat):
            return None
        return seat if self.open_choices else None

    @property
    def curtain(self) -> str | None:
        """The human who must take the screen before play goes on."""
        seat = self.sharer
        return None if seat == self.holder or self.in_the_open else seat

    def lift_curtain(self) -> None:
        self.holder, self._look_under = self.curtain or self.holder, None

    def toggle_look(self) -> None:
        """Bring the curtain down on an open question, or go back to answering it in the open."""
        seat = self.in_the_open
        self.holder, self._look_under = None, self.match.ticket(seat) if seat else None

    @property
    def viewer(self) -> str:
        """Whose view is on the screen."""
        if self.watching != FOLLOW:
            return self.watching
        humans = self.match.humans
        if humans and len(self.match.people) < 2:
            return humans[0]
        if self.sharer not in (None, self.holder):
            self.holder = None
        return self.holder if self.holder in humans else SPECTATOR

    def view(self) -> View:
        game, viewer = self.match.game, self.viewer
        return open_view(game, self.open_choices) if self.in_the_open else game.view(viewer)

    @property
    def may_answer(self) -> bool:
        question = self.match.game.question
        if question is None:
            return False
        is_shown = self.viewer in (question.seat, REFEREE) or question.seat == REFEREE
        return is_shown or self.in_the_open is not None

    def mark_read(self) -> None:
        self.news_from = self.match.game.steps

    def last_choice(self, seat: str) -> int:
        """The step of a human's last choice. In the open, whether it was forced must not show."""
        if not self.in_the_open:
            return self.match.last_choice(seat)
        return next((s.number for s in self.match.history.head.lineage() if s.seat == seat), 0)

    def newest_events(self) -> Iterator[tuple[Event, bool]]:
        """The log backwards, as the viewer saw it, marking what is new since they last acted."""
        viewer, news_from = self.viewer, self.news_from
        reader = self.in_the_open or viewer
        if self.is_personal and reader in self.match.humans:
            news_from = self.last_choice(reader) - 1
        # Whoever sits out, as the dead may, hears only of the last round.
        turns_left = len(self.match.game.seats) + 1
        for step in self.match.history.head.lineage():
            for event in reversed(as_seen(step.events, viewer)):
                yield event, step.number > news_from and turns_left > 0
                turns_left -= event.kind == "turn"

    @property
    def news_heading(self) -> str:
        reader = self.in_the_open or self.viewer
        if reader not in self.match.humans or not self.last_choice(reader) or self.sits_out:
            return _("Just now")
        since = _("Since {seat} last chose") if self.in_the_open else _("Since you last chose")
        return since.format(seat=self.match.called(reader))

    @property
    def sits_out(self) -> bool:
        """Whether a whole round has gone by with no choice for any human."""
        match = self.match
        last = max((match.last_choice(seat) for seat in match.humans), default=match.game.steps)
        since = islice(match.history.head.lineage(), match.game.steps - last)
        return sum(e.kind == "turn" for step in since for e in step.events) > len(match.game.seats)
