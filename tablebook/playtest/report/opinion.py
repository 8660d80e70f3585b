"""A second opinion: whether findings hold when another kind of player plays fresh games."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import nan
from typing import NamedTuple

import pandas as pd

from tablebook_rules.bots import bot_title
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import listed

from ..results import stats
from ..results.results import Results
from .charts import figure
from .document import section_html
from .parts import Listing, Section

# More would only blunt the test of each.
MOST_FINDINGS = 8
_VERDICTS = {"holds": N_("Holds"), "reverses": N_("Reverses"), "unclear": N_("Unclear")}
_COLUMNS = ["measure", "key", "first", "second", "low", "high", "verdict"]
UNMEASURED = stats.Estimate(0, nan, nan, nan, 1)


class Finding(NamedTuple):
    """A gap beyond luck: from the fair share in a study, or from a to b in a comparison."""

    measure: str
    key: str
    gap: float
    is_share: bool = True


@dataclass
class Hearing:
    """Who played again, and what was changed to let them."""

    bot: str
    studies: Sequence[Results]
    options: Sequence[str]
    words: Words


class Claims(ABC):
    """The findings of a study or a comparison, and how to measure them again."""

    studies: Sequence[Results]
    findings: Sequence[Finding]

    @abstractmethod
    def claim(self, finding: Finding) -> str:
        """In words."""

    @abstractmethod
    def measured_in(self, studies: Sequence[Results]) -> list[stats.Estimate]:
        """Each finding's gap in these studies, with its p-value."""


class SecondOpinion:
    """`table` has a row a finding, with its gap at `first`, the `second` gap, and a `verdict`.

    That is "holds", "reverses" or "unclear". `studies` are the new games, played by `bot`.
    """

    def __init__(self, claims: Claims, hearing: Hearing) -> None:
        self._claims, self._hearing = claims, hearing
        self.bot, self.studies = hearing.bot, list(hearing.studies)
        self.interrupted = any(study.interrupted for study in self.studies)
        has_games = self.studies and all(map(len, self.studies))
        found = claims.findings
        gaps = claims.measured_in(self.studies) if has_games else [UNMEASURED] * len(found)
        rows = [
            (each.measure, each.key, each.gap, *gap[1:4], _verdict(each.gap, gap.value, is_real))
            for each, gap, is_real in zip(found, gaps, stats.holm([g.p for g in gaps]), strict=True)
        ]
        self.table = pd.DataFrame(rows, columns=_COLUMNS)

    def _page(self) -> Section:
        page, hearing = Section("second-opinion", _("A second opinion")), self._hearing
        if self.table.empty:
            page.sentences = [_("Nothing was found beyond luck, so there is nothing to check.")]
            return page
        first = listed(dict.fromkeys(bot_title(b) for s in self._claims.studies for b in s.bots))
        lead = _(
            "{bot} played {games:,} new games. Findings that hold: {holds}. "
            "That reverse: {reverses}. Unclear: {unclear}."
        )
        counts = {name: int(self.table["verdict"].eq(name).sum()) for name in _VERDICTS}
        games = sum(map(len, self.studies))
        page.sentences = [lead.format(bot=bot_title(self.bot), games=games, **counts)]
        if hearing.options:
            text = _("So that they could deal, this option was turned on: {options}.")
            names = listed(map(hearing.words.option, hearing.options))
            page.sentences.append(text.format(options=names))
        if self.interrupted:
            page.sentences.append(_("This was stopped early, and shows only what had finished."))
        head = [_("Finding"), first, bot_title(self.bot), _("95% interval"), _("Verdict")]
        page.tables = [table := Listing(head)]
        for each, row in zip(self._claims.findings, self.table.to_dict("records"), strict=True):
            before, now, low, high = (_signed(row[n], each.is_share) for n in _COLUMNS[2:6])
            span = "–" if pd.isna(row["low"]) else _("{low} to {high}").format(low=low, high=high)
            cells = (
                before,
                now,
                span.replace(" ", "\N{NO-BREAK SPACE}"),
                _(_VERDICTS[row["verdict"]]),
            )
            table.add(self._claims.claim(each), *cells, marked=row["verdict"] != "unclear")
        page.notes = [
            _(
                "The figures are gaps, in percentage points for shares. A finding holds if the new "
                "gap is beyond luck in the same direction, whatever its size, and reverses if it "
                "is beyond luck the other way. Unclear means that the gap is gone, or that it "
                "takes more games to see: look at its interval."
            )
        ]
        if self.bot == "random":
            page.notes.append(
                _(
                    "Random players show whether a finding needs any skill. One that fails here "
                    "may still be true of people who try to win."
                )
            )
        return page

    def __repr__(self) -> str:
        page = self._page()
        rows = [row for table in page.tables for row in table.rows]
        lines = [_("{name}: {value}").format(name=r.label, value=r.cells[-1]) for r in rows]
        return "\n".join([*page.sentences, *lines])

    def _repr_html_(self) -> str:
        return section_html(self._page())


def _verdict(first: float, second: float, is_real: bool) -> str:
    return "unclear" if not is_real else "holds" if first * second > 0 else "reverses"


def _signed(gap: float, is_share: bool) -> str:
    if pd.isna(gap):
        return "–"
    value, places = (100 * gap, 1) if is_share else (gap, 2)
    return ("+" if round(value, places) > 0 else "") + figure(value, False, places)
