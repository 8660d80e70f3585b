"""Who wins: by seat, by bot, and by whatever else the game tells apart."""

from collections.abc import Iterator

from tablebook_rules.bots import bot_title
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import sentences

from ..results import stats
from .charts import figure
from .evidence import ENOUGH_GAMES, Evidence, luck, mark
from .parts import Row, Section, dots, estimates, quoted, ranked, value_of

_GROUPS = {
    "seat": (N_("Seat"), N_("Wins by seat"), N_("Points by seat")),
    "bot": (N_("Bot"), N_("Wins by bot"), N_("Points by bot")),
    "character": (N_("Character"), N_("Wins by character"), N_("Points by character")),
    "identity": (N_("Identity"), N_("Wins by identity"), N_("Points by identity")),
}


def sections(evidence: Evidence) -> Iterator[Section]:
    seats = evidence.study.seats
    scored = seats["points"].any() and (seats["points"] != seats["won"]).any()
    notes = []
    if abs(evidence.study.fair_share * evidence.study.players - 1) > 1e-9:
        notes.append(
            _(
                "The fair share is the win rate that all would have if they were equal. "
                "Shared wins raise it, and games that nobody wins lower it."
            )
        )
    if seats["points"].any() and not scored:
        notes.append(_("Each win scores one point here, so points tell the same story."))
    for by in ("seat", "bot", *evidence.study.traits):
        if seats[by].nunique() > 1:
            section = compared(evidence, by, "won")
            section.notes = [sentences(*notes)] if by == "seat" else []
            yield section
            if scored:
                yield compared(evidence, by, "points")


def compared(evidence: Evidence, by: str, column: str) -> Section:
    seats, wins = evidence.study.seats, column == "won"
    whole = evidence.per_game(seats, column), evidence.per_game(seats)
    fair, spread = float(seats[column].mean()), float(seats[column].std())
    rows, chances = [], []
    for key, group in seats[[by, "game", column]].groupby(by, observed=True):
        sums, counts = evidence.per_game(group, column), evidence.per_game(group)
        estimate = (stats.rate if wins else stats.mean)(sums[counts > 0], counts[counts > 0])
        best = group["game"].iloc[int(group[column].to_numpy().argmax())]
        rows.append(
            Row(str(key), label(evidence.words, by, str(key)), estimate, evidence.link(best))
        )
        chances.append(luck(sums, counts, *whole, spread))
    notable = bool(mark(rows, chances))
    subject, *titles = _headings(by)
    value = _("Wins") if wins else _("Points a game")
    table = estimates(subject, value, _("Times played"), rows if by == "seat" else ranked(rows))
    table.percent = wins
    line = _("Fair share {figure}") if wins else _("Average {figure}")
    return Section(
        f"{column}-{by}",
        titles[not wins],
        [_verdict(rows, fair, wins, len(evidence.games))],
        [dots(table, fair, line.format(figure=figure(fair, wins)))],
        [table],
        notable=notable and wins,
    )


def gaps(evidence: Evidence, by: str) -> dict[str, stats.Estimate]:
    """Each group's win rate less the fair share, with the p-value by which `compared` marks it."""
    seats, found = evidence.study.seats, {}
    whole, spread = (evidence.per_game(seats, "won"), evidence.per_game(seats)), seats["won"].std()
    for key, group in seats.groupby(by, observed=True):
        part = evidence.per_game(group, "won"), evidence.per_game(group)
        gap = stats.difference(*whole, *part)
        found[str(key)] = stats.Estimate(*gap[:4], luck(*part, *whole, float(spread)))
    return found


def _headings(by: str) -> list[str]:
    if by in _GROUPS:
        return [_(heading) for heading in _GROUPS[by]]
    return [by, _("Wins by {trait}").format(trait=by), _("Points by {trait}").format(trait=by)]


def label(words: Words, by: str, key: str) -> str:
    if by == "seat":
        return _("Seat {seat}").format(seat=key)
    return bot_title(key) if by == "bot" else words.name(key)


def _verdict(rows: list[Row], fair: float, wins: bool, games: int) -> str:
    if games < ENOUGH_GAMES:
        return _("There are too few games to tell a real difference from luck.")
    order = ranked(rows)
    above = [row for row in order if row.marked and value_of(row) > fair]
    below = [row for row in reversed(order) if row.marked and value_of(row) < fair]
    if not (above or below):
        low, high = figure(value_of(order[-1]), wins), figure(value_of(order[0]), wins)
        return _(
            "The figures run from {low} to {high}, which is within noise: "
            "none is clearly different from {fair}."
        ).format(low=low, high=high, fair=figure(fair, wins))
    if wins:
        more = _("Clearly above the fair share of {fair}: {names}.")
        less = _("Clearly below the fair share of {fair}: {names}.")
    else:
        more = _("Clearly above the average of {fair}: {names}.")
        less = _("Clearly below the average of {fair}: {names}.")
    claims = [
        claim.format(fair=figure(fair, wins), names=quoted(group, wins))
        for claim, group in ((more, above), (less, below))
        if group
    ]
    rest = len(above) + len(below) < len(rows)
    return sentences(*claims, _("Any other gap is within noise.") if rest else "")
