"""A study as its user has it: the results, with their report and their file."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from tablebook_rules.bots import Bots
from tablebook_rules.engine.play.rules import Bot, Rules
from tablebook_rules.library import OwnCards

from ..results.file import read_study, save_study
from ..results.results import Results
from .planning import make_plan
from .playing import Progress

# These bring in matplotlib and the widgets, so they load on first use.
if TYPE_CHECKING:
    from ..report import Report
    from ..report.opinion import SecondOpinion
    from ..report.standings import Standings


class Study(Results):
    """Make one with `simulate`. `games` has a row a game, and `seats` a row a game and seat.

    `facts` has what happened in each game, and at which step; `tallies` has totals.
    """

    def standings(self, by: str = "seat") -> "Standings":
        """The win rates to read: a sentence and a chart in a notebook, a table when printed."""
        from ..report.standings import Standings

        self._groups([by])
        return Standings(self, by)

    def report(self, language: str | None = None) -> "Report":
        """Charts and sentences, which show in a notebook and `save` as one HTML file."""
        from ..report.panel import Report, offer_opinion
        from .second_opinion import other_players

        report = Report(self, language)
        if len(self) and (kinds := other_players([self])):
            offer_opinion(report, self.second_opinion, kinds)
        return report

    def second_opinion(
        self,
        bot: str | Bot | None = None,
        games: int | None = None,
        jobs: int = -1,
        *,
        progress: Progress = True,
        stop: Event | None = None,
    ) -> "SecondOpinion":
        """Whether the report's findings on who wins hold when another kind of `bot` plays."""
        from .second_opinion import WinClaims, second_opinion

        return second_opinion(WinClaims(self), bot, games, jobs, progress, stop)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the study to one file, for `load_study`."""
        return save_study(self, path)


def load_study(
    path: str | PathLike[str],
    *,
    game: Rules[Any] | None = None,
    bots: Bots = None,
    cards: OwnCards = None,
) -> Study:
    """Open a saved study. To see its games, pass your own `game` or variant, `bots` and `cards`."""
    background, frames, requested = read_study(path, game, cards)
    if bots is not None:
        old = background.plan
        new = make_plan(old.game, old.players, bots, old.seed, None, None)
        background.plan = replace(old, bots=new.bots, rotate=new.rotate)
    return Study(background, frames, requested)
