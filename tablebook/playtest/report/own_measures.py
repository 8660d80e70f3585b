"""A section for each of the designer's own measures."""

from collections.abc import Iterator

import numpy as np

from tablebook_rules.engine.text.language import _

from ..results import stats
from ..results.results import own_measures
from . import charts
from .charts import figure
from .evidence import Evidence
from .parts import CHART_WIDTH, Listing, Row, Section, charted, estimates, span
from .winning import label


def sections(evidence: Evidence) -> Iterator[Section]:
    seats = evidence.study.seats
    for name in own_measures(evidence.study):
        title = evidence.words.name(f"measure-{name}")
        if name in evidence.games:
            yield _of_games(evidence, name, title)
        if name in seats:
            yield _of_seats(evidence, name, title)


def _of_games(evidence: Evidence, name: str, title: str) -> Section:
    values, key = evidence.games[name].dropna().sort_values(kind="stable"), f"measure-{name}"
    if values.empty:
        return Section(key, title, [_("This measure returned no number in any game.")])
    mean = stats.mean(values, np.ones(len(values)))
    sentence = _("The average is {mean} (95% interval {span}, n = {n}).")
    sentence = sentence.format(mean=figure(mean.value, False), span=span(mean, False), n=mean.n)
    table, places = Listing(["", title]), 2 * bool((values % 1).any())
    for what, at in (_("Lowest"), 0), (_("A typical game"), len(values) // 2), (_("Highest"), -1):
        table.add(
            what, figure(values.iloc[at], False, places), link=evidence.link(values.index[at])
        )
    picture = charts.histogram(
        values,
        mean.value,
        x_label=title,
        y_label=_("Games"),
        reference_label=_("Average {figure}").format(figure=figure(mean.value, False)),
        width=CHART_WIDTH,
    )
    return Section(key, title, [sentence], [picture], [table])


def _of_seats(evidence: Evidence, name: str, title: str) -> Section:
    seats = evidence.study.seats.dropna(subset=name)
    groups = [(label(evidence.words, "seat", str(s)), rows) for s, rows in seats.groupby("seat")]
    groups += [(_("Winners"), seats[seats["won"]]), (_("The others"), seats[~seats["won"]])]
    rows = [
        Row(
            who,
            who,
            stats.mean(evidence.per_game(group, name), evidence.per_game(group)),
            evidence.link(group["game"].iloc[int(group[name].to_numpy().argmax())]),
        )
        for who, group in groups
        if len(group)
    ]
    table = estimates("", _("Average"), _("Times played"), rows)
    table.percent = False
    mean = stats.mean(evidence.per_game(seats, name), evidence.per_game(seats))
    sentence = _("The average for a player is {mean} (95% interval {span}).")
    sentence = sentence.format(mean=figure(mean.value, False), span=span(mean, False))
    note = _("A gap between the winners and the others does not show which is the cause.")
    return charted(f"measure-{name}-by-seat", title, sentence, table, note)
