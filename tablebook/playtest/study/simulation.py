"""Running a study: many bot games under one set of rules."""

from collections.abc import Mapping
from threading import Event
from typing import Any

from tablebook_rules.bots import Bots
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.library import OwnCards, find_rules

from . import interrupts
from .planning import make_plan
from .playing import Progress, checked_size, piloted, play_studies, reporter
from .precision import checked_precision
from .study import Study


@interrupts.guarded()
def simulate(
    game: str | Rules[Any],
    players: int | None = None,
    games: int = 1000,
    bots: Bots = None,
    seed: int | None = 1,
    options: Mapping[str, Any] | None = None,
    jobs: int = -1,
    *,
    precision: float | None = None,
    cards: OwnCards = None,
    position: Mapping[str, Any] | None = None,
    progress: Progress = True,
    stop: Event | None = None,
    backend: str | None = None,
) -> Study:
    """Let bots play many games, and keep a summary of each.

    `bots` is one bot (the heuristic one by default), a list that is rotated through the seats, or a
    dict by seat. The results depend on `seed`, never on `jobs` or on joblib's `backend`, such as
    "dask". Interrupting, setting `stop`, or the death of a worker keeps the finished games.

    In place of `games`, `precision=0.02` plays enough to know each seat's win rate within 2 points.
    """
    plan = make_plan(
        find_rules(game, cards) if cards else game, players, bots, seed, options, position
    )
    count, jobs = checked_size(games, jobs)
    if precision is not None:
        wanted = checked_precision(precision, count)
        count, stop = piloted([plan], wanted, jobs, progress, stop, backend)
    with reporter(progress, count) as report:
        return play_studies(Study, [plan], count, jobs, report, stop, backend)[0]
