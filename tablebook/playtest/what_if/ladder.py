"""Whether more thought wins more: ever stronger bots, each alone against the same opponents."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from threading import Event
from typing import Any

import pandas as pd

from tablebook_rules.bots import bot_title, make_bot, usual_bot
from tablebook_rules.bots.rollouts import checked_count
from tablebook_rules.bots.search import SearchBot
from tablebook_rules.engine.play.rules import Bot, Rules
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import OwnCards

from ..report.charts import Point
from ..report.parts import Listing, Section
from ..study import interrupts
from ..study.playing import Progress
from ..study.study import Study
from . import display, measures
from .series import Series, listed

_WINS = ("wins_by_bot", "")


class Ladder(display.Answer):
    """The `studies`, and a `table` of each rung's win rate and its gain on the rung below."""

    def __init__(self, series: Series, played: list[tuple[str, int | None, Study]]) -> None:
        self.studies = [study for _bot, _budget, study in played]
        super().__init__(series, self.studies)
        self._fair = [study.fair_share for study in self.studies]
        wins = [{_WINS: _climbers_wins(study)} for study in self.studies]
        rows = []
        for (bot, budget, _study), won in zip(played, wins, strict=True):
            e = measures.estimate(_WINS[0], won[_WINS])
            rows.append((bot, budget, e.n, e.value, e.low, e.high))
        table = pd.DataFrame(rows, columns=["bot", "budget", "n", "rate", "low", "high"])
        steps = [measures.contrast(below, above) for below, above in pairwise(wins)]
        rungs = {n: row for n, step in enumerate(steps, 1) for row in display.records(step)}
        gains = pd.DataFrame(rungs.values(), index=list(rungs), columns=["difference", "p"])
        gains = measures.judged(gains).rename(columns={"difference": "gain"})
        self.table = table.astype({"budget": "Int64"}).join(gains[["gain", "verdict"]])

    def _page(self) -> Section:
        page = Section("ladder", _("Does more thought win more?"))
        rows = display.records(self.table)
        page.sentences = [self._sentence()]
        head = [_("Bot"), _("Win rate"), _("Gain on the rung below"), _("Verdict")]
        listing, points = Listing(head), []
        for row in rows:
            name = bot_title(row["bot"])
            if not pd.isna(row["budget"]):
                name = _("Search, with a budget of {budget}").format(budget=row["budget"])
            step = ["–", "–"]
            if not pd.isna(row["gain"]):
                step = [display.gap(row["gain"], True), display.verdict(row["verdict"])]
            rate = (row["rate"], row["low"], row["high"])
            real = row["verdict"] in ("higher", "lower")
            listing.add(name, display.estimate(*rate, True, row["n"]), *step, marked=real)
            points.append(Point(name, *rate))
        if rows:
            fair = sum(self._fair) / len(self._fair)
            page.pictures, page.tables = [display.intervals(points, _("Win rate"), fair)], [listing]
        page.notes = [
            _("Each bot plays alone against the same opponents, from every seat in turn.")
        ]
        return page

    def _bots(self) -> list[str]:
        return list(dict.fromkeys([*self.table["bot"], self.studies[0].bots[-1]]))

    def _sentence(self) -> str:
        verdicts = list(self.table["verdict"].dropna())
        up, down = verdicts.count("higher"), verdicts.count("lower")
        if down:
            said = _("Not always: {down} of the {all} steps up the ladder won less, beyond luck.")
        elif not up:
            said = _("These games cannot tell: no step up the ladder won more than luck explains.")
        elif up == len(verdicts):
            said = _("Yes: every step up the ladder won more, beyond luck.")
        else:
            said = _(
                "In part: {up} of the {all} steps up the ladder won more, beyond luck. "
                "The rest are noise."
            )
        return said.format(up=up, down=down, all=len(verdicts))


class _Climber:
    """A bot under a name of its own, so that it is told apart from opponents of its kind."""

    name = "climber"

    def __init__(self, bot: Bot) -> None:
        self.choose = bot.choose


def _climbers_wins(study: Study) -> pd.DataFrame:
    won = study.seats[study.seats["bot"] == _Climber.name].set_index("game")["won"]
    return pd.DataFrame({"sum": won.astype(float), "count": 1.0})


@interrupts.guarded()
def ladder(
    game: str | Rules[Any],
    budgets: Iterable[int] = (16, 64),
    players: int | None = None,
    games: int = 200,
    bots: str | Bot | None = None,
    seed: int | None = 1,
    jobs: int = -1,
    *,
    options: Mapping[str, Any] | None = None,
    cards: OwnCards = None,
    progress: Progress = True,
    stop: Event | None = None,
) -> Ladder:
    """Seat a random bot, a heuristic one, and a search bot of each budget, against `bots`.

    The opponents are heuristic bots, or random ones if the game has no other.
    """
    series = Series(game, players, games, bots, seed, jobs, progress, stop, cards, options)
    usual = usual_bot(series.rules)
    opponent = usual if bots is None else bots
    make_bot(opponent, series.rules)
    rungs: list[tuple[str, int | None, Bot]] = [
        (name, None, make_bot(name, series.rules)) for name in dict.fromkeys(("random", usual))
    ]
    for size in sorted(checked_count("budget", size) for size in listed(budgets, "budgets")):
        rungs.append(("search", size, SearchBot(budget=size)))
    opponents = [opponent] * (series.players - 1)
    studies = series.play_all(
        series.plan({}, bots=[_Climber(bot), *opponents]) for *_rung, bot in rungs
    )
    played = [
        (name, budget, study)
        for (name, budget, _bot), study in zip(rungs, studies, strict=True)
        if len(study)
    ]
    return Ladder(series, played)
