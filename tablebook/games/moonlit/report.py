"""The sections that only Strange Tales of the Moonlit Night has."""

import numpy as np
import pandas as pd

from tablebook.playtest.report import charts
from tablebook.playtest.report.charts import figure
from tablebook.playtest.report.closer_look import CloserLook, Share
from tablebook.playtest.report.evidence import Evidence, luck, mark
from tablebook.playtest.report.parts import (
    CHART_WIDTH,
    Grid,
    Row,
    Section,
    charted,
    quoted,
    ranked,
    shaded,
    shares_of_games,
    value_of,
)
from tablebook.playtest.results import stats
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences

_QUESTIONS = {
    "character": N_("Which character to play"),
    "start": N_("Where to start"),
    "identity": N_("Which identity to pick"),
    "keep": N_("Which card to keep"),
    "turn": N_("What to do on a turn"),
    "destination": N_("Where to go"),
    "heading": N_("Which way to face"),
    "aim": N_("Where to aim"),
    "target": N_("Whom to target"),
    "fight": N_("Whether to fight on"),
    "encounter": N_("Whether to use an encounter"),
    "offer": N_("What to offer"),
    "request": N_("What to ask for"),
    "trade": N_("Whether to trade"),
    "vote": N_("How to vote"),
    "duel": N_("Whether to duel for an item"),
    "swap": N_("Whether to shuffle items"),
    "drop_all": N_("Whether to drop all items"),
    "challenge": N_("Whether to duel for a die"),
    "which_die": N_("Which die to duel for"),
    "replace": N_("Whether to replace a die"),
    "boost": N_("Which stat to raise"),
    "look": N_("Which card to look at"),
    "turn_up": N_("Whether to turn a card up"),
    "destroy": N_("Whether to destroy a trap"),
    "give": N_("Which item to give up"),
}


def _matchups(evidence: Evidence) -> Section | None:
    """How often the row's character wins, in games that have the column's."""
    if "character" not in evidence.study.traits:
        return None
    seats = evidence.study.seats[["game", "character", "won"]]
    groups = {str(key): group for key, group in seats.groupby("character", observed=True)}
    if len(groups) < 2:
        return None
    names = {key: evidence.words.name(key) for key in groups}
    order = sorted(groups, key=lambda key: (-groups[key]["won"].mean(), key))
    played = {key: evidence.per_game(groups[key]) for key in order}
    grid = Grid(_("Wins for ↓ with →"), [names[key] for key in order], [])
    tested, chances = [], []
    for one in order:
        games = np.flatnonzero(played[one])
        wins, counts = evidence.per_game(groups[one], "won")[games], played[one][games]
        spread = float(groups[one]["won"].std())
        cells: list[Row | None] = []
        for other in order:
            met = played[other][games] > 0
            if one == other or not met.any():
                cells.append(None)
                continue
            label = _("{one} with {other}").format(one=names[one], other=names[other])
            link = evidence.link(evidence.games.index[games[met][wins[met].argmax()]])
            tested.append(Row(f"{one} {other}", label, stats.rate(wins[met], counts[met]), link))
            chances.append(luck(wins * met, counts * met, wins, counts, spread))
            cells.append(tested[-1])
        grid.rows.append((names[one], cells))
    if marked := mark(tested, chances):
        sentence = _(
            "These pairings clearly change how often the first character wins: {names}. "
            "Any other pairing is within noise."
        ).format(names=quoted(ranked(marked)))
    else:
        sentence = _(
            "No pairing clearly changes how often a character wins: "
            "the differences along each row are within noise."
        )
    note = _(
        "Each cell shows how often the row's character wins in games that also have the column's, "
        "as friend or foe, with its 95% interval and n. Orange is above the fair share and blue "
        "below. With so many cells, a few are tinted by luck."
    )
    grid = shaded(grid, evidence.study.fair_share)
    return Section(
        "matchups", _("Matchups"), [sentence], grid=grid, notes=[note], notable=bool(marked)
    )


def _board(evidence: Evidence) -> Section | None:
    tallies = evidence.study.tallies
    tallies = tallies[tallies["key"].astype(str).str.fullmatch(r"[a-z]\d+")]
    if tallies.empty:
        return None
    size = max(max(ord(key[0]) - ord("a") + 1, int(key[1:])) for key in tallies["key"])
    files, ranks = [chr(ord("a") + x) for x in range(size)], range(size, 0, -1)
    maps = {
        "turns": (
            _("Turns begun"),
            _("Turns begun on a square average {mean}, and reach {most} at {square}."),
        ),
        "deaths": (
            _("Deaths"),
            _("Deaths on a square average {mean}, and reach {most} at {square}."),
        ),
    }
    pictures, claims = [], []
    for measure, (label, claim) in maps.items():
        counts = tallies[tallies["measure"] == measure].set_index("key")["count"]
        if counts.empty:
            continue
        board = [[counts.get(f"{file}{rank}", 0) for file in files] for rank in ranks]
        frame = pd.DataFrame(board, index=ranks, columns=files)
        width = max(CHART_WIDTH, 60 + size * (16 + 7 * len(f"{counts.max():,}")))
        pictures.append(charts.heat(frame, label=label, width=width))
        mean, most = f"{counts.sum() / size**2:,.1f}", f"{counts.max():,}"
        claims.append(claim.format(mean=mean, most=most, square=counts.idxmax()))
    note = _("These are counts over all the games. With so many squares, some stand out by luck.")
    return Section("board", _("The board"), [sentences(*claims)], pictures, notes=[note])


def _scenarios(evidence: Evidence) -> Section | None:
    rows = ranked(evidence.frequencies("scenario", evidence.words.name))
    if not rows:
        return None
    table = shares_of_games(_("Scenario"), rows)
    sentence = _("Each of these scenarios began in {low} to {high} of games.")
    sentence = sentence.format(low=figure(value_of(rows[-1])), high=figure(value_of(rows[0])))
    return charted("scenarios", _("Scenarios"), sentence, table)


REPORT = CloserLook(
    sections=(_matchups, _board, _scenarios),
    lead=N_("The leader is the player with the most HP."),
    questions=_QUESTIONS,
    shares={"scenario": Share(N_("Games with a scenario"), "scenario", of_games=True)},
)
