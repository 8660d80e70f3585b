"""Playing the games of one study or several, on every core."""

import os
import warnings
from collections.abc import Callable, Container, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import product
from threading import Event
from typing import Any, TypeVar

from joblib import Parallel, delayed, effective_n_jobs, parallel_config
from tqdm.auto import tqdm

from tablebook_rules.bots import bot_name
from tablebook_rules.bots.tempers import TEMPERS
from tablebook_rules.engine.core.options import whole
from tablebook_rules.engine.text.errors import BadOption, TablebookError
from tablebook_rules.engine.text.language import _, current_language
from tablebook_rules.summaries import CRASHED, CannotSend, Outing, Plan, Summary, play_batch

from ..results.background import Background
from ..results.collector import Collector
from ..results.results import Results, background_of
from . import interrupts
from . import precision as sizing
from .parcels import pack

Progress = bool | Callable[[int, int], object]

GAME_LIMIT = 1_000_000
_QUICK_BOTS = {"heuristic", "random", *TEMPERS}
# A warning names the line that called `simulate`.
_CALLER = 4

R = TypeVar("R", bound=Results)
_Batch = tuple[int, list[Summary]]


class _WorkerDied(Exception):
    pass


def piloted(
    plans: Sequence[Plan],
    precision: float,
    jobs: int,
    progress: Progress,
    stop: Event | None,
    backend: str | None = None,
) -> tuple[int, Event | None]:
    """The games that a precision takes, and what stops them: at once, if the pilot was stopped."""
    most, size = sizing.at_worst(precision, len(plans)), sizing.PILOT_GAMES
    # So few are sooner played than planned.
    if most <= 4 * size:
        return most, stop
    others = [replace(plan, seed=plan.seed ^ 1) for plan in plans]
    with reporter(progress, size * len(plans)) as report, warnings.catch_warnings():
        # The study itself gives any warning again, with game numbers that can be looked up.
        warnings.filterwarnings("ignore", category=UserWarning)
        pilots = play_studies(Results, others, size, jobs, report, stop, backend)
    if failure := background_of(pilots[0]).failure:
        raise TablebookError(failure)
    if any(pilot.interrupted for pilot in pilots):
        (stopped := Event()).set()
        return most, stopped
    return sizing.after(pilots, precision), stop


def is_quick(bot: str) -> bool:
    return bot in _QUICK_BOTS


def checked_size(games: int, jobs: int) -> tuple[int, int]:
    count, workers = whole(games), whole(jobs)
    if type(count) is not int or not 1 <= count <= GAME_LIMIT:
        text = _("A study has 1 to {limit:,} games, not {games!r:.40}.")
        raise BadOption(text.format(limit=GAME_LIMIT, games=games))
    if type(workers) is not int or workers == 0:
        text = _("jobs is a number of workers, or -1 for every core, not {jobs!r:.40}.")
        raise BadOption(text.format(jobs=jobs))
    return count, workers


def play_studies(
    kind: type[R],
    plans: Sequence[Plan],
    count: int,
    jobs: int,
    report: Callable[[int], object],
    stop: Event | None,
    backend: str | None = None,
) -> list[R]:
    """A study for each plan. They advance together, so an early stop leaves games to compare."""
    collectors, done, failure = [Collector() for _plan in plans], 0, ""
    batches = _play(plans, count, jobs, stop or Event(), backend, collectors)
    try:
        with suppress(KeyboardInterrupt), closing(batches):
            while True:
                with interrupts.allowed():
                    if done:
                        report(done)
                    place, batch = next(batches, (0, []))
                if not batch:
                    break
                for summary in batch:
                    collectors[place].add(summary)
                done += len(batch)
    except _WorkerDied as death:
        text = _(
            "A worker process died, perhaps for lack of memory ({cause}). "
            "The {games:,} games that had finished are kept."
        )
        failure = text.format(cause=death, games=done)
        warnings.warn(failure, stacklevel=_CALLER)
    studies = [
        kind(Background(plan, failure), collector.frames(), count)
        for plan, collector in zip(plans, collectors, strict=True)
    ]
    for study in studies:
        _warn_of_crashes(study)
    return studies


def _play(
    plans: Sequence[Plan],
    count: int,
    jobs: int,
    stop: Event,
    backend: str | None,
    played: Sequence[Container[int]],
) -> Generator[_Batch, None, None]:
    with _using(backend):
        if (workers := effective_n_jobs(jobs)) > 1:
            try:
                yield from _play_on_workers(plans, count, workers, stop)
                return
            except CannotSend as cause:
                text = _(
                    "These games are played on one core, since other processes might not play "
                    "the same rules ({cause})."
                )
                warnings.warn(text.format(cause=cause), stacklevel=_CALLER + 1)
    starts = [plan.start() for plan in plans]
    for number, place in product(range(count), range(len(plans))):
        if stop.is_set():
            return
        if number not in played[place]:
            yield place, [Outing(plans[place], starts[place], number).summary()]


def _play_on_workers(
    plans: Sequence[Plan], count: int, workers: int, stop: Event
) -> Iterator[_Batch]:
    parcels, language = pack(plans), current_language()
    # Batches are small enough for an interrupt to lose little, and to keep every worker busy.
    are_quick = all(is_quick(bot_name(bot)) for plan in plans for bot in plan.bots)
    size = max(1, min(20 if are_quick else 2, count // (4 * workers)))

    def batches() -> Iterator[Any]:
        for first, place in product(range(0, count, size), range(len(plans))):
            if stop.is_set():
                return
            numbers = range(first, min(first + size, count))
            yield delayed(play_batch)(place, parcels[place], numbers, language)

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*(have been cancelled|but not used)")
        try:
            yield from Parallel(workers, return_as="generator_unordered", batch_size=1)(batches())
        except CannotSend:
            raise
        except Exception as error:
            # A game's own errors are summed up as crashes. Each backend has its word for the rest.
            raise _WorkerDied(type(error).__name__) from error


@contextmanager
def _using(backend: str | None) -> Iterator[None]:
    if backend is None:
        yield
        return
    try:
        config = parallel_config(backend=backend)
    except (ImportError, ValueError) as error:
        text = _("The backend {backend!r} cannot be used ({cause}).")
        if backend == "dask":
            text = _("Dask needs the `dask` extra, and a running Client ({cause}).")
        raise TablebookError(text.format(backend=backend, cause=error)) from None
    with config:
        yield


@contextmanager
def reporter(progress: Progress, total: int) -> Iterator[Callable[[int], object]]:
    """A function to tell how many games are done."""
    if callable(progress):
        yield lambda done: progress(done, total)
    elif progress:
        # disable=None keeps the bar out of a file or a pipe.
        with tqdm(total=total, unit="game", leave=False, disable=None) as bar:
            yield lambda done: bar.update(done - bar.n)
    else:
        yield lambda done: None


def _warn_of_crashes(study: Results) -> None:
    if (has_crashed := study.games["ending"] == CRASHED).any():
        crashed = study.games[has_crashed]
        text = _(
            "{crashed} of {games} games crashed; see study.games.error. The first is "
            "game {game}, with seed {seed}. {error}"
        )
        first = crashed.iloc[0][["game", "seed", "error"]]
        warnings.warn(
            text.format(crashed=len(crashed), games=len(study), **first), stacklevel=_CALLER + 1
        )


def study_size(games: int) -> int:
    """This many games, or fewer if the environment variable TABLEBOOK_GAMES says so."""
    limit = os.environ.get("TABLEBOOK_GAMES", "")
    return min(games, int(limit)) if limit.isdecimal() else games
