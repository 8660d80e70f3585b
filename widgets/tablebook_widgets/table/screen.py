"""What one screen shows of a match: whose view, the curtain, what is news, and the focus."""

from collections.abc import Iterator
from itertools import islice

from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR, check_viewer, viewers

from .match import Match

FOLLOW = "follow"


class Screen:
    """A panel keeps one screen, even if it goes from match to match."""

    holder: str | None
    # The page of the board that is being browsed.
    focus: str | None = None
    # Whether a human's news dates from their own last choice, and not from the screen's last.
    is_personal = False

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
    def curtain(self) -> str | None:
        """The human who must take the screen before play goes on."""
        match, question = self.match, self.match.game.question
        if self.watching != FOLLOW or len(match.people) < 2 or question is None:
            return None
        is_away = question.seat in match.humans and question.seat != self.holder
        return question.seat if is_away else None

    def lift_curtain(self) -> None:
        self.holder = self.curtain or self.holder

    @property
    def viewer(self) -> str:
        """Whose view is on the screen."""
        if self.watching != FOLLOW:
            return self.watching
        humans = self.match.humans
        if humans and len(self.match.people) < 2:
            return humans[0]
        if self.curtain:
            self.holder = None
        return self.holder if self.holder in humans else SPECTATOR

    @property
    def may_answer(self) -> bool:
        question = self.match.game.question
        if question is None:
            return False
        return self.viewer in (question.seat, REFEREE) or question.seat == REFEREE

    def mark_read(self) -> None:
        self.news_from = self.match.game.steps

    def newest_events(self) -> Iterator[tuple[Event, bool]]:
        """The log backwards, as the viewer saw it, marking what is new since they last acted."""
        viewer, news_from = self.viewer, self.news_from
        if self.is_personal and viewer in self.match.humans:
            news_from = self.match.last_choice(viewer) - 1
        # Whoever sits out, as the dead may, hears only of the last round.
        turns_left = len(self.match.game.seats) + 1
        for step in self.match.history.head.lineage():
            for event in reversed(step.events):
                yield event.seen_by(viewer), step.number > news_from and turns_left > 0
                turns_left -= event.kind == "turn"

    @property
    def sits_out(self) -> bool:
        """Whether a whole round has gone by with no choice for any human."""
        match = self.match
        last = max((match.last_choice(seat) for seat in match.humans), default=match.game.steps)
        since = islice(match.history.head.lineage(), match.game.steps - last)
        return sum(e.kind == "turn" for step in since for e in step.events) > len(match.game.seats)
