"""Running a study: many bot games, on every core."""

import os
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from copy import deepcopy
from threading import Event
from typing import Any

from joblib import Parallel, delayed, effective_n_jobs, parallel_config
from tqdm.auto import tqdm

from tablebook_rules.bots import Bots, bot_name, make_bot, seat_bots, usual_bot
from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.options import flatten, whole
from tablebook_rules.engine.rules import Rules
from tablebook_rules.engine.seats import SEATS
from tablebook_rules.engine.start import checked_start
from tablebook_rules.library import OwnCards, find_rules
from tablebook_rules.studying import CRASHED, Plan, Summary, play_batch

from .collector import Collector
from .study import Study

Progress = bool | Callable[[int, int], object]

GAME_LIMIT = 1_000_000
_QUICK_BOTS = {"heuristic", "random"}


def simulate(
    game: str | Rules[Any],
    players: int | None = None,
    games: int = 1000,
    bots: Bots = None,
    seed: int | None = 1,
    options: Mapping[str, Any] | None = None,
    jobs: int = -1,
    *,
    cards: OwnCards = None,
    position: Mapping[str, Any] | None = None,
    progress: Progress = True,
    stop: Event | None = None,
    backend: str | None = None,
) -> Study:
    """Let bots play many games, and keep a summary of each.

    `bots` is one bot (the heuristic one by default), a list that is rotated through the seats, or a
    dict by seat. The results depend on `seed`, never on `jobs` or on joblib's `backend`, such as
    "dask". Interrupting, or setting `stop`, keeps the games that have finished.
    """
    plan = make_plan(
        find_rules(game, cards) if cards else game, players, bots, seed, options, position
    )
    count, jobs = whole(games), whole(jobs)
    if type(count) is not int or not 1 <= count <= GAME_LIMIT:
        raise TablebookError(f"A study has 1 to {GAME_LIMIT:,} games, not {games!r:.40}.")
    if type(jobs) is not int or jobs == 0:
        raise TablebookError(
            f"jobs is a number of workers, or -1 for every core, not {jobs!r:.40}."
        )
    collector = Collector()
    try:
        with (
            _reporter(progress, count) as report,
            closing(_play(plan, count, jobs, stop, backend)) as batches,
        ):
            for batch in batches:
                for summary in batch:
                    collector.add(summary)
                report(len(collector))
    except KeyboardInterrupt:
        pass
    study = Study(plan, collector.frames(), count)
    _warn_of_crashes(study)
    return study


def make_plan(
    game: str | Rules[Any],
    players: int | None,
    bots: Bots,
    seed: int | None,
    options: Mapping[str, Any] | None,
    position: Mapping[str, Any] | None,
) -> Plan:
    """Check everything now, so that a mistake is one error and not a thousand crashes."""
    rules = find_rules(game)
    start = checked_start(rules, players, seed, options, position, None)
    if position is not None:
        start.run()
    seats = SEATS[: start.players]
    if isinstance(bots, Mapping):
        if missing := [seat for seat in seats if seat not in seat_bots(bots, rules, seats)]:
            raise TablebookError(f"A study needs a bot in every seat, and {missing[0]} has none.")
        listed: list[Any] = [bots[seat] for seat in seats]
    else:
        listed = list(bots) if isinstance(bots, list | tuple) else [bots or usual_bot(rules)]
    if not listed:
        raise TablebookError("The list of bots is empty.")
    for bot in listed:
        make_bot(bot, rules)
    changes = {name: whole(value) for name, value in flatten(options or {}).items()}
    rotate = not isinstance(bots, Mapping)
    return Plan(
        game, start.players, changes, start.position, deepcopy(tuple(listed)), rotate, start.seed
    )


def _play(
    plan: Plan, count: int, jobs: int, stop: Event | None, backend: str | None
) -> Generator[list[Summary], None, None]:
    with _using(backend), warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*(have been cancelled|but not used)")
        workers = effective_n_jobs(jobs)
        # Batches are small enough for an interrupt to lose little, and to keep every worker busy.
        is_quick = {bot_name(bot) for bot in plan.bots} <= _QUICK_BOTS
        size = 1 if workers == 1 else max(1, min(20 if is_quick else 2, count // (4 * workers)))
        start = plan.start() if workers == 1 else None

        def batches() -> Iterator[Any]:
            for first in range(0, count, size):
                if stop is None or not stop.is_set():
                    yield delayed(play_batch)(plan, range(first, min(first + size, count)), start)

        yield from Parallel(jobs, return_as="generator_unordered", batch_size=1)(batches())


@contextmanager
def _using(backend: str | None) -> Iterator[None]:
    if backend is None:
        yield
        return
    try:
        config = parallel_config(backend=backend)
    except (ImportError, ValueError) as error:
        hint = " Dask needs the `dask` extra, and a running Client." if backend == "dask" else ""
        raise TablebookError(f"The backend {backend!r} cannot be used.{hint} ({error})") from None
    with config:
        yield


@contextmanager
def _reporter(progress: Progress, total: int) -> Iterator[Callable[[int], object]]:
    if callable(progress):
        yield lambda done: progress(done, total)
    elif progress:
        with tqdm(total=total, unit="game", leave=False) as bar:
            yield lambda done: bar.update(done - bar.n)
    else:
        yield lambda done: None


def _warn_of_crashes(study: Study) -> None:
    crashed = study.games[study.games["ending"] == CRASHED]
    if len(crashed):
        first = crashed.iloc[0]
        warnings.warn(
            f"{len(crashed)} of {len(study)} games crashed; see study.games.error. The first is "
            f"game {first['game']}, with seed {first['seed']}. {first['error']}",
            stacklevel=3,
        )


def study_size(games: int) -> int:
    """This many games, or fewer if the environment variable TABLEBOOK_GAMES says so."""
    limit = os.environ.get("TABLEBOOK_GAMES", "")
    return min(games, int(limit)) if limit.isdecimal() else games
