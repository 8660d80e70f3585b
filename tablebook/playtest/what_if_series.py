"""Several studies that answer one question, under one progress bar and one way to stop."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event
from typing import Any

from tqdm.auto import tqdm

from tablebook_rules.bots import Bots
from tablebook_rules.engine.errors import BadOption
from tablebook_rules.engine.options import describe, flatten, whole
from tablebook_rules.engine.rules import Rules
from tablebook_rules.engine.start import checked_start
from tablebook_rules.library import find_rules

from . import simulation
from .study import Study


def count(value: Any, what: str) -> int:
    number = whole(value)
    if type(number) is not int or number < 1:
        raise BadOption(f"{what} must be a whole number, 1 or more, not {value!r:.60}.")
    return number


def listed(values: Any, what: str) -> list[Any]:
    """Values to try, each once, in the order given."""
    if isinstance(values, str | Mapping) or not hasattr(values, "__iter__"):
        raise BadOption(f"{what} needs a list of values to try, not {values!r:.60}.")
    found: dict[str, Any] = {}
    for place, value in enumerate(values):
        if place == 10_000:
            raise BadOption(f"{what} has too many values to try.")
        found.setdefault(repr(whole(value)), whole(value))
    if not found:
        raise BadOption(f"{what} has no values to try.")
    return sorted(found.values(), key=repr) if isinstance(values, set) else list(found.values())


class Series:
    """What the studies have in common. Nothing is played until `play`."""

    def __init__(
        self,
        game: str | Rules[Any],
        players: int | None,
        games: int,
        bots: Bots,
        seed: int | None,
        jobs: int,
        progress: simulation.Progress,
        stop: Event | None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        plan = simulation.make_plan(game, players, bots, seed, options, None)
        self.game, self.rules, self.bots = game, find_rules(game), bots
        self.players, self.seed, self.options = plan.players, plan.seed, dict(plan.options)
        self.games = count(games, "games")
        self.words = self.rules.kit(options).words
        self.interrupted = False
        self._jobs, self._progress, self._stop = jobs, progress, stop
        self._tell: Callable[[int], object] = lambda done: None
        self._done = 0

    def check(self, changes: Mapping[str, Any] | None) -> dict[str, Any]:
        """These changes on top of the common ones, or BadOption."""
        if changes is not None and not isinstance(changes, Mapping):
            self.rules.kit(changes)
        options = self.options | flatten(changes or {})
        checked_start(self.rules, self.players, 0, options, None, None)
        return options

    def axes(self, grid: Mapping[str, Any]) -> dict[str, list[Any]]:
        """The values to try for each option, each of them possible alone."""
        if not isinstance(grid, Mapping) or not flatten(grid):
            raise BadOption(
                f"Give a dict of options, each with a list of values, not {grid!r:.60}."
            )
        axes = {name: listed(v, f"The option {name!r}") for name, v in flatten(grid).items()}
        for name, values in axes.items():
            for value in values:
                self.rules.kit({name: value})
        return axes

    def usual(self, name: str) -> Any:
        return self.options.get(name, describe(self.rules.options)[name].default)

    def traits(self) -> list[str]:
        """What seats can be grouped by, which only a game that has ended can tell."""
        return simulation.simulate(
            self.game, self.players, 1, "random", 0, self.options, 1, progress=False
        ).traits

    @contextmanager
    def playing(self, studies: int) -> Iterator[None]:
        """Play up to this many studies in the block. Ctrl-C leaves it quietly."""
        total, progress = studies * self.games, self._progress
        bar = tqdm(total=total, unit="game", leave=False) if progress is True else None
        if bar is not None:
            self._tell = lambda done: bar.update(done - bar.n)
        elif callable(progress):
            self._tell = lambda done: progress(done, total)
        try:
            yield
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            if bar is not None:
                bar.close()

    def play(self, changes: Mapping[str, Any], seed: int | None = None, bots: Bots = None) -> Study:
        """One study. Once the series has been interrupted, it has no games."""
        stop = self._stop
        if self.interrupted:
            stop = Event()
            stop.set()
        study = simulation.simulate(
            self.game,
            self.players,
            self.games,
            self.bots if bots is None else bots,
            self.seed if seed is None else seed,
            self.check(changes),
            self._jobs,
            progress=lambda done, total: self._tell(self._done + done),
            stop=stop,
        )
        self._done += len(study)
        self.interrupted |= study.interrupted
        return study
