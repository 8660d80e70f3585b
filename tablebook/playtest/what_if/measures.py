"""The figures by which studies are set side by side, each kept as a sum and a count per game."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import pandas as pd

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.packs import PACKS

from ..report.closer_look import Share, closer_look_at
from ..results import stats
from ..results.results import own_measures
from ..study.study import Study

# By measure and key: columns `sum` and `count`, indexed by game.
Figures: TypeAlias = dict[tuple[str, str], pd.DataFrame]

MEANS = {
    "turns": N_("Game length, in turns"),
    "lead_changes": N_("Lead changes in a game"),
    "deaths": N_("Deaths in a game"),
    "points": N_("Points"),
}
SHARES = {
    "unfinished": N_("Unfinished games"),
    "crashed": N_("Crashed games"),
    "comebacks": N_("Games won from last place"),
    "real_choices": N_("Questions with a real choice"),
}
WINS = "wins_by_"
IN_PLAY = "in_play"


def _noted() -> dict[str, Share]:
    """The shares that rest on an observer's facts. Any game may note what a pack has named."""
    shares = {"dry": Share(N_("Games in which a deck runs dry"), "dry", of_games=True)}
    for game in PACKS:
        shares |= closer_look_at(game).shares
    return shares


def names(traits: Iterable[str]) -> list[str]:
    return [*(WINS + by for by in ("seat", "bot", *traits)), *MEANS, *SHARES, *_noted()]


def is_share(measure: str) -> bool:
    return measure.startswith(WINS) or measure in SHARES or measure in _noted()


def title(measure: str, words: Words) -> str:
    if not is_share(measure) and measure not in (*MEANS, IN_PLAY):
        named = words.name(key := f"measure-{measure}")
        return measure if named == key else named
    noted = {name: share.title for name, share in _noted().items()}
    noted[IN_PLAY] = N_("Times in play in a game")
    return _((MEANS | SHARES | noted).get(measure, N_("Win rate")))


def who(key: str, words: Words) -> str:
    if len(key) == 1:
        return _("Seat {seat}").format(seat=key)
    return words.rules[key].heading if words.name(key) == key in words.rules else words.name(key)


def label(measure: str, key: str, words: Words) -> str:
    return f"{title(measure, words)} · {who(key, words)}" if key else title(measure, words)


def figures(study: Study) -> Figures:
    if not len(study):
        return {}
    return {
        (measure, key): pd.DataFrame({"sum": sums, "count": counts}).astype(float)
        for measure, key, sums, counts in _columns(study)
    }


def _columns(study: Study) -> Iterator[tuple[str, str, "pd.Series[float]", "pd.Series[float]"]]:
    games, seats, facts = study.games.set_index("game"), study.seats, study.facts
    once = pd.Series(1.0, index=games.index)
    # A crashed game has no length or story, but it still counts as a game that nobody won.
    ran = once * (games["ending"] != "crashed")

    def total(rows: pd.DataFrame, column: str) -> "pd.Series[float]":
        return rows.groupby("game")[column].sum().reindex(games.index, fill_value=0).astype(float)

    yield "turns", "", games["turns"] * ran, ran
    for ending in ("unfinished", "crashed"):
        yield ending, "", once * (games["ending"] == ending), once
    yield "lead_changes", "", games["lead_changes"] * ran, ran
    yield "comebacks", "", games["comeback"] * ran, ran
    yield "real_choices", "", total(seats, "real_choices"), total(seats, "questions")
    noted = {str(measure): rows for measure, rows in facts.groupby("measure", observed=True)}
    yield "deaths", "", total(noted.get("death", facts[:0]), "hits") * ran, ran
    for measure, share in _noted().items():
        rows = noted.get(share.fact, facts[:0])
        if share.of_games:
            yield measure, "", total(rows, "hits").clip(upper=1) * ran, ran
        elif len(rows):
            yield measure, "", total(rows, "hits"), total(rows, "trials")
    seats = seats.assign(once=1)
    mixed = ["bot"] if seats["bot"].nunique() > 1 else []
    for by in ("seat", *mixed, *study.traits):
        for key, rows in seats.groupby(by, observed=True):
            yield WINS + by, str(key), total(rows, "won"), total(rows, "once")
    for key, rows in seats.groupby("seat", observed=True):
        yield "points", str(key), total(rows, "points"), once
    for name in own_measures(study):
        values = {"": games[name]} if name in games else {}
        if name in study.seats:
            values |= dict(study.seats.pivot(index="game", columns="seat", values=name))
        for key, each in values.items():
            yield name, key, each.fillna(0), each.notna().astype(float)


def in_play(study: Study, key: str) -> pd.DataFrame:
    """How often a card was played or took effect, or the log cited a rule."""
    games, facts = study.games.set_index("game"), study.facts[study.facts["key"] == key]
    ran = games["ending"] != "crashed"
    rows = facts[facts["measure"] == ("card" if facts["measure"].eq("card").any() else "rule")]
    hits = rows.groupby("game")["hits"].sum().reindex(games.index, fill_value=0)
    return pd.DataFrame({"sum": hits * ran, "count": ran}).astype(float)


def estimate(measure: str, figure: pd.DataFrame) -> stats.Estimate:
    work = stats.rate if is_share(measure) else stats.mean
    return work(figure["sum"].to_numpy(), figure["count"].to_numpy())


def contrast(a: Figures, b: Figures, paired: bool = True) -> pd.DataFrame:
    """b less a: over the games that both have, or if not `paired`, all. `judged` adds verdicts."""
    rows = []
    # A thing that this game never does would only crowd the table.
    rare = ["crashed", "deaths", *(name for name, share in _noted().items() if share.of_games)]
    for (measure, key), before in a.items():
        if (measure, key) not in b:
            continue
        after = b[measure, key]
        if paired:
            before, after = before.align(after, join="inner", axis=0)
        games = min(len(before), len(after))
        if not paired:
            # No game has a partner, so each side's spread counts in full.
            before, after = pd.concat([before, 0 * after]), pd.concat([0 * before, after])
        if not before["count"].sum() or not after["count"].sum():
            continue
        if measure in rare and not before["sum"].any() and not after["sum"].any():
            continue
        sides = (side[part].to_numpy() for side in (before, after) for part in ("sum", "count"))
        gap = stats.difference(*sides)
        values = (side["sum"].sum() / side["count"].sum() for side in (before, after))
        rows.append((measure, key, games, *values, gap.value, gap.low, gap.high, gap.p))
    columns = ["measure", "key", "games", "a", "b", "difference", "low", "high", "p"]
    return pd.DataFrame(rows, columns=columns)


def judged(table: pd.DataFrame) -> pd.DataFrame:
    """Among many rows some look real by luck, so a verdict allows for how many there are."""
    real = stats.holm([1.0 if pd.isna(p) else p for p in table["p"]]) if len(table) else []
    verdicts = [
        "noise" if not is_real else "higher" if gap > 0 else "lower"
        for is_real, gap in zip(real, table["difference"], strict=True)
    ]
    return table.assign(verdict=pd.Series(verdicts, index=table.index, dtype=object))
