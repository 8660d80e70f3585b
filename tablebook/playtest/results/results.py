"""The summaries of many bot games, and the way back to each game."""

import warnings
from collections.abc import Iterable
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from tablebook.spreadsheets.writing import write_csv, write_excel
from tablebook_rules.bots import bot_name, bot_title
from tablebook_rules.bots.tempers import PACTS, idle_negotiators
from tablebook_rules.engine.core.options import whole
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.records.record import Record, record_of
from tablebook_rules.engine.text.errors import TablebookError, VariantWarning, unknown
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words, with_names
from tablebook_rules.engine.text.prose import listed, sentences
from tablebook_rules.summaries import CRASHED, HELD, MEASURE_FAULT, SEAT_COLUMNS, Outing

from . import stats
from .background import Background
from .collector import Frames

if TYPE_CHECKING:
    from tablebook_widgets.replay.replay import Replay

# With pacts on, `seats` has a column for each of these facts, whose keys are seats.
PACT_COUNTS = ("pacts_made", "pacts_broken")


class Results:
    """All of a `Study` that a report or a file is made from."""

    def __init__(self, background: Background, frames: Frames, requested: int) -> None:
        self._background, self._plan = background, background.plan
        self.games, self.seats = frames.games, frames.seats
        # Who held which card is kept out of `facts`, whose rows programs may add up as released.
        is_held, self.tallies = frames.facts["measure"] == HELD, frames.tallies
        self._held, facts = frames.facts[is_held], frames.facts[~is_held].reset_index(drop=True)
        self.facts = facts.assign(
            **{name: facts[name].cat.remove_unused_categories() for name in ("measure", "key")}
        )
        self.requested, self._measures = requested, frames.measures
        if self._measures:
            background.words = with_measures(background.words, [self])
        if background.changes.get(PACTS):
            self.seats = self.seats.assign(**{name: by_seat(self, name) for name in PACT_COUNTS})

    @property
    def game(self) -> str:
        return self._background.game

    @property
    def players(self) -> int:
        return self._plan.players

    @property
    def options(self) -> dict[str, Any]:
        """The changes from the usual rules, by dotted name."""
        return dict(self._plan.options)

    @property
    def bots(self) -> list[str]:
        return [bot_name(bot) for bot in self._plan.bots]

    @property
    def seed(self) -> int:
        return self._plan.seed

    @property
    def interrupted(self) -> bool:
        return len(self) < self.requested

    @property
    def traits(self) -> list[str]:
        """What results can be grouped by, besides seat and bot."""
        figures = (*SEAT_COLUMNS, *PACT_COUNTS, *self._measures)
        return [name for name in self.seats.columns if name not in figures]

    @property
    def fair_share(self) -> float:
        """The win rate that all would have if equal, given these shared wins and unwon games."""
        return float(self.seats["won"].mean())

    def __len__(self) -> int:
        return len(self.games)

    def win_rates(self, by: str | list[str] = "seat") -> pd.DataFrame:
        """n, rate and a 95% interval. A shared win counts in full; an unfinished game is no win."""
        return stats.by_group(self.seats, self._groups(by), "won")

    def points(self, by: str | list[str] = "seat") -> pd.DataFrame:
        """n, mean points and a 95% interval."""
        return stats.by_group(self.seats, self._groups(by), "points", estimate=stats.mean)

    def rates(self, measure: str) -> pd.DataFrame:
        """Hits for each trial of a measure in `facts`, by its key."""
        return stats.by_group(self._facts(measure), "key", "hits", "trials")

    def frequency(self, measure: str) -> pd.DataFrame:
        """The share of games with a hit, by key. Rules and cards that never fired are there too."""
        facts = self._facts(measure)
        counts = facts[facts["hits"] > 0].groupby("key", observed=True).size().to_dict()
        keys = list(dict.fromkeys([*self._background.coverable.get(measure, ()), *counts]))
        rows = [stats.share(counts.get(key, 0), len(self))[:4] for key in keys]
        return pd.DataFrame(rows, pd.Index(keys, name="key"), ["n", "rate", "low", "high"])

    def _groups(self, by: str | list[str]) -> str | list[str]:
        known = ["seat", "bot", *self.traits]
        for name in by if isinstance(by, list | tuple) and by else [by]:
            if name not in known:
                raise TablebookError(unknown(N_("way to group this study by"), name, known))
        return by

    def _facts(self, measure: str) -> pd.DataFrame:
        return self._held if measure == HELD else self.facts[self.facts["measure"] == measure]

    def record(self, game: int) -> Record:
        """Play a game again from its seed. If it goes differently today, that is an error."""
        number = whole(game)
        row = self.games[self.games["game"] == (number if type(number) is int else -1)]
        if row.empty:
            text = _("This study has no game {game!r:.40}. Games count from 0.")
            raise TablebookError(text.format(game=game))
        plan, new_code = self._background.playable(), self._background.change_of_code()
        outing = Outing(plan, plan.start(), number, record=True)
        if outing.game is None or outing.digest() != row["digest"].iloc[0]:
            changed = _(
                "Game {game} cannot be shown: the rules or the bots have changed since the study."
            )
            why = new_code or self._background.change_of_bots()
            raise TablebookError(sentences(changed.format(game=game), why, outing.error))
        if new_code:
            same = _("This game has the same choices and result, and is shown by today's code.")
            warnings.warn(sentences(new_code, same), VariantWarning, stacklevel=2)
        return record_of(outing.game)

    def replay(self, game: int, step: int = 0, language: str | None = None) -> "Replay":
        """That game in a Replay, at a step, as the referee sees it."""
        from tablebook_widgets.replay.replay import Replay

        record = self.record(game)
        # Anything but a whole number is left for the Replay to refuse.
        step = min(step, len(record)) if type(whole(step)) is int else step
        return Replay(record, step=step, viewer="referee", language=language)

    def to_csv(self, folder: str | PathLike[str]) -> list[Path]:
        """Write games.csv and seats.csv in a folder."""
        return [write_csv(frame, as_path(folder) / f"{name}.csv") for name, frame in self._sheets()]

    def to_excel(self, path: str | PathLike[str]) -> Path:
        """Write a workbook with the sheets games and seats."""
        return write_excel(dict(self._sheets()), path)

    def _sheets(self) -> list[tuple[str, pd.DataFrame]]:
        return [("games", self.games), ("seats", self.seats)]

    def __repr__(self) -> str:
        endings = self.games["ending"]
        text = _("{games} bot games of {title} for {players} players ({bots}).").format(
            games=f"{len(self):,}",
            title=self._background.words.title or self.game,
            players=self.players,
            bots=listed(map(bot_title, dict.fromkeys(self.bots))),
        )
        counts = _("{unfinished} unfinished, {crashed} crashed.").format(
            unfinished=(endings == "unfinished").sum(), crashed=(endings == CRASHED).sum()
        )
        early = _("It was stopped before all {games} were played.").format(
            games=f"{self.requested:,}"
        )
        variant, failure = self._background.variant, self._background.failure
        under = _("Variant: {credit}.").format(credit=variant.about.credit) if variant else ""
        idle = idle_negotiators(self.bots, self._background.changes)
        troubles = (early if self.interrupted else "", idle, failure, *measure_faults(self))
        return sentences(text, under, counts, *troubles)

    def _repr_html_(self) -> str:
        return f"<p>{escape(repr(self))}</p>"


def all_facts(study: Results) -> pd.DataFrame:
    """As a file keeps them."""
    held = study._held
    return pd.concat([study.facts.astype(held.dtypes.to_dict()), held], ignore_index=True)


def cards_held(study: Results) -> pd.DataFrame:
    return study._held


def background_of(results: Results) -> Background:
    return results._background


def own_measures(results: Results) -> dict[str, str]:
    """The designer's titles, by name. Each name is a column of `games` or of `seats`."""
    return results._measures


def with_measures(words: Words, studies: Iterable[Results]) -> Words:
    """The words, with each title as the name of "measure-NAME"."""
    titles = [each for study in studies for each in study._measures.items()]
    return with_names(words, {f"measure-{name}": title for name, title in titles})


def measure_faults(results: Results) -> list[str]:
    """For each of the designer's measures that failed: how often, and the first cause."""
    facts = results._facts(MEASURE_FAULT).sort_values("game", kind="stable")
    failures: dict[str, list[tuple[int, str]]] = {}
    for game, key in zip(facts["game"], facts["key"], strict=True):
        name, _colon, cause = key.partition(": ")
        failures.setdefault(name, []).append((game, cause))
    text = _("The measure {name} failed in {count:,} of the games, first in game {game}: {cause}")
    return [
        text.format(name=name, count=len(found), game=found[0][0], cause=found[0][1])
        for name, found in failures.items()
    ]


def by_seat(results: Results, measure: str, column: str = "hits") -> Any:
    """A number for each row of `seats`, from a fact whose keys are seats."""
    facts = results._facts(measure).astype({"key": str}).set_index(["game", "key"])[column]
    rows = pd.MultiIndex.from_frame(results.seats[["game", "seat"]])
    return facts.reindex(rows, fill_value=0).to_numpy("int64")
