"""A journal's games as DataFrames, and as a study."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import UNKNOWN
from tablebook_rules.summaries import Plan, Summary

from ..results.background import Background
from ..results.collector import Collector, Frames
from ..study.study import Study
from .entry import Entry
from .versions import Version

# A spreadsheet would round a longer seed.
_LONG_SEED = 10**15


def collected(entries: Sequence[Entry]) -> Frames:
    collector = Collector()
    for entry in entries:
        game, seats, traits, facts, tallies, own = entry.summary
        known = [{name: None if v == UNKNOWN else v for name, v in t.items()} for t in traits]
        rows = [(entry.number, *row[1:]) for row in seats]
        collector.add(Summary((entry.number, *game[1:]), rows, [*known], facts, tallies, own))
    return collector.frames()


def games_table(games: pd.DataFrame, entries: Sequence[Entry], versions: list[Version]) -> Any:
    def column(values: list[Any], kind: Any) -> Any:
        return pd.Series(values, dtype=kind)

    version_of = {entry.number: each.number for each in versions for entry in each.entries}
    seeds = [None if entry.is_real_table else entry.seed for entry in entries]
    are_short = all((seed or 0) < _LONG_SEED for seed in seeds)
    observed = column([entry.is_observed for entry in entries], bool)
    return games.assign(
        seed=column(seeds, "Int64") if are_short else column([s and str(s) for s in seeds], object),
        lead_changes=games["lead_changes"].astype("Int64").where(observed),
        comeback=games["comeback"].astype("boolean").where(observed),
        file=column([entry.file for entry in entries], "str"),
        date=column([entry.date for entry in entries], "datetime64[s]"),
        title=column([entry.game for entry in entries], "str"),
        players=column([len(entry.seats) for entry in entries], int),
        version=column([version_of[entry.number] for entry in entries], int),
        rules=column([entry.rules_name for entry in entries], "str"),
        played_by=column([entry.played_by for entry in entries], "str"),
        over=column([entry.result is not None for entry in entries], bool),
    )


def seats_table(seats: pd.DataFrame, entries: Sequence[Entry]) -> Any:
    kinds = {"name": "str", "human": "bool", "seconds": "float64", "stars": "Int64", "note": "str"}
    rows, is_seen = [], []
    for entry in entries:
        for seat in entry.seats:
            times = [each.seconds for each in entry.times if each.seat == seat]
            rating = entry.ratings.get(seat)
            said = (rating.stars, rating.note) if rating else (None, "")
            spent = round(sum(times), 2) if times else None
            rows.append((entry.names.get(seat, ""), seat in entry.humans, spent, *said))
            is_seen.append(entry.is_whole or seat == entry.viewer)
    seen = pd.Series(is_seen, dtype=bool)
    counts = {c: seats[c].astype("Int64").where(seen) for c in ("questions", "real_choices")}
    more = pd.DataFrame(rows, columns=list(kinds)).astype(kinds)
    return seats.assign(**counts, **{name: more[name] for name in kinds})


def flags_table(entries: Sequence[Entry]) -> pd.DataFrame:
    rows = [
        (e.number, flag.step, flag.seat, e.names.get(flag.seat, ""), flag.kind, e.moment(flag.step))
        for e in entries
        for flag in e.flags
    ]
    return pd.DataFrame(rows, columns=["game", "step", "seat", "name", "kind", "moment"])


def as_study(entries: Sequence[Entry]) -> Study:
    """Games of one version and one number of players, for the parts of a study's report."""
    first, frames = entries[0], collected(entries)
    start, bots = first.start, tuple(sorted({bot for e in entries for bot in e.bots.values()}))
    game = start.rules if start else first.game
    plan = Plan(game, len(first.seats), first.options, first.position, bots, False, 0)
    background = Background(plan)
    if start is None:
        background.rules, background.words = None, first.words
    is_human = [seat in entry.humans for entry in entries for seat in entry.seats]
    frames.seats["bot"] = frames.seats["bot"].mask(pd.Series(is_human), _("Human"))
    return Study(background, frames, len(entries))
