"""Search some options for the least change that meets a target, and check it on fresh seeds."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isfinite
from numbers import Real
from threading import Event
from typing import Any, TypeAlias

import pandas as pd

from tablebook_rules.bots import Bots
from tablebook_rules.bots.rollouts import checked_count
from tablebook_rules.engine.core.options import whole
from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import BadOption, TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import OwnCards

from ..report.charts import Point
from ..report.parts import Listing, Section
from ..study import interrupts
from ..study.playing import Progress
from ..study.study import Study
from . import display, measures
from .balance_search import Gaps, Search, miss
from .series import Series, combinations

MOST_SETTINGS = 20_000
Target: TypeAlias = str | Callable[[Study], float] | None
# A setting, how large a change it is, its study, and how far that was from the target.
Try: TypeAlias = tuple[dict[str, Any], float, Study, Gaps]


class Balance(display.Answer):
    """The `options` found, and whether they were `confirmed` by the `confirmation` study.

    `table` has a row, and `studies` a study, for each setting tried.
    """

    def __init__(
        self,
        series: Series,
        target: Target,
        tolerance: float,
        tries: list[Try],
        answer: dict[str, Any] | None,
        confirmation: Study | None,
    ) -> None:
        self.studies = [study for _setting, _cost, study, _gaps in tries]
        super().__init__(series, [*self.studies, *([confirmation] if confirmation else [])])
        self._target, self._tolerance, self._answer = target, tolerance, answer
        self._settings = [setting for setting, *_rest in tries]
        self.options = series.options | (answer or {})
        self.confirmation = confirmation
        self.table = pd.DataFrame(
            [
                setting | {"change": cost, "miss": miss(gaps), "within": miss(gaps) <= tolerance}
                for setting, cost, _study, gaps in tries
            ],
            columns=[*(answer or {}), "change", "miss", "within"],
        )
        self._found = bool(self.table["within"].any())
        self._fresh = miss(_gaps(confirmation, target)) if confirmation else None
        self.confirmed = self._found and self._fresh is not None and self._fresh <= tolerance

    def _amount(self, value: float) -> str:
        if callable(self._target):
            return f"{value:.3g}"
        return _("{number} percentage points").format(number=f"{100 * value:.1f}")

    def _page(self) -> Section:
        page = Section("balance", _("A search for balance"))
        if self._answer is None:
            page.sentences = [_("No setting was played to the end.")]
            return page
        page.terms = [
            (_("Target"), self._aim()),
            (
                _("Answer") if self._found else _("Closest"),
                display.changes(self._answer, self._words),
            ),
        ]
        found = (
            _("Settings tried: {tries}. This is the least change among those that met the target.")
            if self._found
            else _("Settings tried: {tries}. None met the target: try wider ranges or more trials.")
        )
        page.sentences = [found.format(tries=len(self.studies)), self._outcome()]
        if self.confirmation and not callable(self._target):
            rates = _rates(self.confirmation, self._target)
            points = [
                Point(measures.who(str(key), self._words), row["rate"], row["low"], row["high"])
                for key, row in rates.iterrows()
            ]
            axis = _("Win rate on fresh seeds")
            page.pictures = [display.intervals(points, axis, self.confirmation.fair_share)]
            margin = ((rates["high"] - rates["low"]) / 2).max()
            if margin > self._tolerance:
                doubt = _(
                    "Luck alone can move these win rates by {margin}, which is more than the "
                    "tolerance. Play more games before you rely on this."
                )
                page.sentences.append(doubt.format(margin=self._amount(margin)))
        else:
            points = [
                Point(" / ".join(map(self._words.setting, setting.values())), off, off, off)
                for setting, off in zip(self._settings, self.table["miss"], strict=True)
            ]
            page.pictures = [display.intervals(points, _("Miss"), None, not callable(self._target))]
        page.tables = [self._listing()]
        return page

    def _aim(self) -> str:
        target, tolerance = self._target, self._amount(self._tolerance)
        if callable(target):
            return _("Your own measure, within {tolerance} of zero").format(tolerance=tolerance)
        keys = _rates(self.studies[0], target).index
        return _("Wins within {tolerance} of the fair share, for: {who}").format(
            tolerance=tolerance, who=listed(measures.who(key, self._words) for key in keys)
        )

    def _outcome(self) -> str:
        if self._fresh is None:
            return _("It was not checked on fresh seeds.")
        if self.confirmed:
            said = _("It held on fresh seeds, where the miss was {miss}.")
        elif self._found:
            said = _("It did not hold on fresh seeds, where the miss was {miss}.")
        else:
            said = _("On fresh seeds, the closest setting missed by {miss}.")
        return said.format(miss=self._amount(self._fresh))

    def _listing(self) -> Listing:
        head = [display.short(name, self._words) for name in self._settings[0]]
        listing = Listing([*head, _("Miss"), _("Meets the target")])
        for setting, row in zip(self._settings, display.records(self.table), strict=True):
            listing.add(
                *map(self._words.setting, setting.values()),
                self._amount(row["miss"]),
                _("Yes") if row["within"] else _("No"),
                marked=setting == self._answer,
            )
        return listing


def _rates(study: Study, target: str | None) -> pd.DataFrame:
    """The win rates that the target is about."""
    groups = ["seat", *study.traits]
    if target is None:
        return study.win_rates("character" if "character" in groups else "seat")
    if target in groups:
        return study.win_rates(target)
    for by in groups:
        if target in (rates := study.win_rates(by)).index:
            return rates.loc[[target]]
    text = _("Nobody played as {target!r} in these {games} games.")
    raise TablebookError(text.format(target=target, games=len(study)))


def _gaps(study: Study, target: Target) -> Gaps:
    if callable(target):
        value = target(study)
        if not isinstance(value, Real) or not isfinite(value):
            text = _("The target must return a finite number, not {value!r:.60}.")
            raise TablebookError(text.format(value=value))
        return {"": float(value)}
    rates = _rates(study, target)["rate"]
    # If nobody ever wins, everyone has the same share, but that is no balance.
    fair = study.fair_share or 1.0
    return {str(key): rate - fair for key, rate in rates.items()}


def _check_target(series: Series, target: Any) -> None:
    seats = ["seat", *SEATS[: series.players]]
    if target is None or callable(target) or target in seats:
        return
    cards = [rule.id for rule in series.words.rules.values() if not rule.is_numbered]
    if target not in cards and target not in (traits := series.traits()):
        raise BadOption(unknown(N_("target"), target, [*seats, *traits, *cards]))


def _cost(series: Series, setting: Mapping[str, Any]) -> float:
    """Each number's change as a share of its usual value. Any other change counts as 1."""
    pairs = [(series.usual(name), value) for name, value in setting.items()]
    return sum(
        abs(new - old) / max(abs(old), 1) if type(old) is type(new) is int else float(new != old)
        for old, new in pairs
    )


def _playable(series: Series, axes: Mapping[str, list[Any]]) -> list[dict[str, Any]]:
    """Every combination that the game allows, the least change first."""
    every = combinations(axes, MOST_SETTINGS)
    settings = []
    for setting in every:
        with suppress(BadOption):
            series.check(setting)
            settings.append(setting)
    if not settings:
        series.check(every[0])
    return sorted(settings, key=lambda setting: _cost(series, setting))


@interrupts.guarded()
def balance(
    game: str | Rules[Any],
    ranges: Mapping[str, Any],
    players: int | None = None,
    games: int = 1000,
    bots: Bots = None,
    seed: int | None = 1,
    jobs: int = -1,
    *,
    target: Target = None,
    tolerance: float = 0.05,
    trials: int = 12,
    options: Mapping[str, Any] | None = None,
    cards: OwnCards = None,
    progress: Progress = True,
    stop: Event | None = None,
) -> Balance:
    """Try up to `trials` settings from `ranges`, then play the best again on fresh seeds.

    The `target` is whose wins must lie within `tolerance` of the fair share: every "character"
    (the default, if the game has them), every "seat", or one, such as "mulan". Or it is a
    function from a Study to a number that should be zero; a signed one guides the search best.
    """
    series = Series(game, players, games, bots, seed, jobs, progress, stop, cards, options)
    axes, trials = series.axes(ranges), checked_count("trials", whole(trials))
    if not isinstance(tolerance, int | float) or not 0 <= tolerance < float("inf"):
        text = _("The tolerance must be a number, 0 or more, not {tolerance!r:.60}.")
        raise BadOption(text.format(tolerance=tolerance))
    if tolerance >= 1 and not callable(target):
        text = _("The tolerance is a share: write 0.05 for 5 points, not {tolerance!r}.")
        raise BadOption(text.format(tolerance=tolerance))
    _check_target(series, target)
    axes = {n: sorted(v) if all(type(x) is int for x in v) else v for n, v in axes.items()}
    settings = _playable(series, axes)
    costs = [_cost(series, setting) for setting in settings]
    spots = [[v.index(s[n]) / max(len(v) - 1, 1) for n, v in axes.items()] for s in settings]
    search, confirmation = Search(spots, costs, tolerance), None
    tries: list[Try] = []
    with series.playing(min(trials, len(settings)) + 1):
        while len(tries) < trials and (place := search.next()) is not None:
            study = series.play(series.plan(settings[place]))
            if series.interrupted:
                break
            tries.append((settings[place], costs[place], study, gaps := _gaps(study, target)))
            search.tried[place] = gaps
        if not series.interrupted:
            # The best of many tries was partly lucky, so its own games cannot vouch for it.
            study = series.play(series.plan(settings[search.best()], seed=series.seed + 1))
            confirmation = None if series.interrupted else study
    answer = settings[search.best()] if search.tried else None
    return Balance(series, target, tolerance, tries, answer, confirmation)
