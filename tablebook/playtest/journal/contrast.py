"""How people's games differ from bot games under the same rules."""

from collections.abc import Iterator
from math import hypot, isfinite, nan, sqrt
from typing import Any, NamedTuple

import numpy as np

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed

from ..report.charts import figure
from ..report.evidence import ENOUGH_GAMES, Evidence, luck, mark
from ..report.parts import Listing, Row, Section, span
from ..results import stats
from ..results.results import background_of
from ..results.stats import Estimate
from ..study.study import Study
from ..what_if import measures

# A sum and a count for each game.
Side = tuple[Any, Any]


class Gap(NamedTuple):
    people: Estimate
    bots: Estimate
    difference: Estimate


def gap(people: Side, bots: Side, is_share: bool) -> Gap:
    """People less bots. The two intervals combine as in Newcombe's method, and so stay lopsided."""
    sums, counts = (np.concatenate(pair) for pair in zip(people, bots, strict=True))
    whole = sums.sum() / counts.sum()
    spread = sqrt(whole * (1 - whole)) if is_share else float(sums[counts > 0].std())
    ours, theirs = (_estimate(side, is_share, spread) for side in (people, bots))
    value = ours.value - theirs.value
    low = value - hypot(ours.value - ours.low, theirs.high - theirs.value)
    high = value + hypot(ours.high - ours.value, theirs.value - theirs.low)
    is_ours = np.arange(len(sums)) < len(people[0])
    chance = luck(sums * is_ours, counts * is_ours, sums * ~is_ours, counts * ~is_ours, spread)
    return Gap(ours, theirs, Estimate(ours.n, value, low, high, 1 if low <= 0 <= high else chance))


def _estimate(side: Side, is_share: bool, spread: float) -> Estimate:
    """A few games may agree by luck, so Student's interval is never left narrower than a second.

    That is Wilson's for a share, and for a mean, the one that the spread of all the games gives.
    """
    n, value, low, high, _p = stats.mean(*side)
    if not isfinite(low):
        return Estimate(n, value, nan, nan)
    if is_share:
        wilson = stats.rate(*side)
        return Estimate(n, value, max(min(low, wilson.low), 0), min(max(high, wilson.high), 1))
    reach = max(high - value, 1.96 * spread / sqrt(n))
    return Estimate(n, value, value - reach, value + reach)


def contrast(people: Evidence, bots: Study, skipped: set[str]) -> Section:
    """`skipped` are measures that these games cannot give."""
    head = [_("People"), _("Bots"), _("Difference")]
    main = Listing([_("Measure"), *head], layout="wfff")
    chances = [_add(main, *each) for each in _measured(people.study, bots, skipped)]
    uses = Listing([_("Rule or card"), *head], layout="wfff", title=_("Times in play in a game"))
    games = len(people.games)
    # One game gives no interval, by which to tell its large gaps from its small ones.
    found = sorted(_uses(people, bots), key=_nearness) if games > 1 else []
    chances += [_add(uses, *each) for each in found]
    uses.fold(_("Show all {count} rules and cards"), 5)
    marked = [row.label for row in mark([*main.rows, *uses.rows], chances)]
    if games < ENOUGH_GAMES:
        verdict = _("There are too few games to tell a real difference from luck.")
    elif marked:
        verdict = _("People's games clearly differ from the bots' in: {names}.")
        verdict = verdict.format(names=listed([*marked[:6], *(["…"] if marked[6:] else [])]))
    else:
        verdict = _("Every difference between people's games and the bots' is within noise.")
    note = _(
        "People's finished games: {games}. Bot games played for this report, under the same rules: "
        "{bots}. The small figures are 95% intervals, and one game gives none. Among many rows, "
        "some gaps look large by luck."
    ).format(games=games, bots=f"{len(bots):,}")
    tables = [table for table in (main, uses) if table.rows]
    title = _("People and bots")
    return Section("people-and-bots", title, [verdict], [], tables, [note], notable=bool(marked))


def _measured(people: Any, bots: Study, skipped: set[str]) -> Iterator[tuple[str, Gap, bool]]:
    theirs = measures.figures(bots)
    for (measure, key), ours in measures.figures(people).items():
        if key or measure in skipped or (measure, key) not in theirs:
            continue
        one, other = (
            (f["sum"].to_numpy(), f["count"].to_numpy()) for f in (ours, theirs[measure, key])
        )
        if one[1].any() and other[1].any() and (one[0].any() or other[0].any()):
            is_share = measures.is_share(measure)
            yield (
                measures.title(measure, background_of(bots).words),
                gap(one, other, is_share),
                is_share,
            )


def _uses(people: Evidence, study: Study) -> Iterator[tuple[str, Gap, bool]]:
    sides = people, Evidence(study)
    ran = [(side.games["ending"] != "crashed").to_numpy(float) for side in sides]
    for measure in ("rule", "card") if ran[1].any() else ():
        facts = [dict(iter(side.facts(measure).groupby("key", observed=True))) for side in sides]
        for key in sorted({*facts[0], *facts[1]}, key=str):
            one, other = (
                (side.per_game(found[key], "hits") * counts if key in found else 0 * counts, counts)
                for side, found, counts in zip(sides, facts, ran, strict=True)
            )
            yield people.name(str(key)), gap(one, other, False), False


def _nearness(row: tuple[str, Gap, bool]) -> float:
    """The gaps that are largest for their intervals come first."""
    difference = row[1].difference
    width = difference.high - difference.low
    return -abs(difference.value) / (width if width > 0 else 1)


def _add(table: Listing, label: str, found: Gap, is_share: bool) -> float:
    def cell(estimate: Estimate) -> str:
        shown = f"({span(estimate, is_share)})" if isfinite(estimate.low) else ""
        return f"{figure(estimate.value, is_share)}\n{shown}"

    # No count is below nought, whatever Student's interval says.
    people, bots = (cell(Estimate(e.n, e.value, max(e.low, 0), e.high)) for e in found[:2])
    more = "+" if found.difference.value > 1e-9 else ""
    table.rows.append(Row(label, label, cells=[people, bots, more + cell(found.difference)]))
    return found.difference.p
