"""Several studies that answer one question, under one progress bar and one way to stop."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from math import prod
from threading import Event
from typing import Any

from tablebook_rules.bots import Bots
from tablebook_rules.engine.core.options import describe, flatten, whole
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.start import checked_start
from tablebook_rules.engine.text.errors import BadOption
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.library import OwnCards, find_rules
from tablebook_rules.summaries import Outing, Plan

from ..results.background import Background
from ..results.collector import Collector
from ..results.results import background_of
from ..study import playing
from ..study.planning import make_plan
from ..study.precision import checked_precision
from ..study.study import Study

_MOST_VALUES = 10_000


def listed(values: Any, name: str) -> list[Any]:
    """Values to try, each once, in the order given."""
    if isinstance(values, str | Mapping) or not hasattr(values, "__iter__"):
        text = _("{name} needs a list of values to try, not {values!r:.60}.")
        raise BadOption(text.format(name=name, values=values))
    found: dict[str, Any] = {}
    for place, value in enumerate(values):
        if place == _MOST_VALUES:
            raise BadOption(_("{name} has too many values to try.").format(name=name))
        found.setdefault(repr(whole(value)), whole(value))
    if not found:
        raise BadOption(_("{name} has no values to try.").format(name=name))
    return sorted(found.values(), key=repr) if isinstance(values, set) else list(found.values())


def combinations(axes: Mapping[str, list[Any]], most: int) -> list[dict[str, Any]]:
    if (size := prod(map(len, axes.values()))) > most:
        text = _("That makes {size:,} settings, and the most is {most:,}.")
        raise BadOption(text.format(size=size, most=most))
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


@dataclass
class Common:
    """What an answer says of all its studies."""

    words: Words
    options: dict[str, Any] = field(default_factory=dict)
    interrupted: bool = False
    failure: str = ""


class Series(Common):
    """What the studies have in common. Every mistake is found before a game is played."""

    def __init__(
        self,
        game: str | Rules[Any],
        players: int | None,
        games: int,
        bots: Bots,
        seed: int | None,
        jobs: int,
        progress: playing.Progress,
        stop: Event | None,
        cards: OwnCards,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        game = find_rules(game, cards) if cards else game
        plan = make_plan(game, players, bots, seed, options, None)
        self.game, self.rules, self.bots = plan.game, find_rules(plan.game), bots
        self.players, self.seed = plan.players, plan.seed
        self.games, self._jobs = playing.checked_size(games, jobs)
        super().__init__(self.rules.kit(options).words, dict(plan.options))
        self._progress, self._stop = progress, stop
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
            text = _("Give a dict of options, each with a list of values, not {grid!r:.60}.")
            raise BadOption(text.format(grid=grid))
        axes = {name: listed(values, name) for name, values in flatten(grid).items()}
        for name, values in axes.items():
            for value in values:
                self.rules.kit({name: value})
        return axes

    def usual(self, name: str) -> Any:
        return self.options.get(name, describe(self.rules.options)[name].default)

    def traits(self) -> list[str]:
        """What seats can be grouped by, which only a game that has ended can tell."""
        plan, collector = self.plan(None, seed=0, bots="random"), Collector()
        collector.add(Outing(plan, plan.start(), 0).summary())
        return Study(Background(plan), collector.frames(), 1).traits

    def plan(
        self, changes: Mapping[str, Any] | None, seed: int | None = None, bots: Bots = None
    ) -> Plan:
        """One study of the series, checked. Its `seed` and `bots` default to the common ones."""
        bots, seed = self.bots if bots is None else bots, self.seed if seed is None else seed
        return make_plan(self.game, self.players, bots, seed, self.check(changes), None)

    def plan_under(self, rules: Rules[Any], options: Mapping[str, Any]) -> Plan:
        """One study under other rules of the same game."""
        return make_plan(rules, self.players, self.bots, self.seed, options, None)

    def aim_at(self, precision: float, plans: list[Plan]) -> None:
        """Let a pilot of these two plans set the number of games."""
        wanted = checked_precision(precision, self.games)
        how = self._jobs, self._progress, self._stop
        self.games, self._stop = playing.piloted(plans, wanted, *how)

    def play_all(self, plans: Iterable[Plan]) -> list[Study]:
        """The whole series at once, for a question that knows its studies beforehand."""
        every = list(plans)
        with self.playing(len(every)):
            return self._play(every)

    @contextmanager
    def playing(self, studies: int) -> Iterator[None]:
        """`play` up to this many studies in the block."""
        with playing.reporter(self._progress, studies * self.games) as self._tell:
            yield

    def play(self, plan: Plan) -> Study:
        return self._play([plan])[0]

    def _play(self, plans: list[Plan]) -> list[Study]:
        studies = playing.play_studies(
            Study, plans, self.games, self._jobs, lambda n: self._tell(self._done + n), self._stop
        )
        self._done += sum(map(len, studies))
        self.interrupted |= any(study.interrupted for study in studies)
        self.failure = self.failure or background_of(studies[0]).failure
        return studies
