"""A comparison's main findings, for a second opinion."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from tablebook_rules.engine.text.language import _

from ..report.evidence import ENOUGH_GAMES
from ..report.opinion import MOST_FINDINGS, UNMEASURED, Claims, Finding
from ..results.results import Results
from ..results.stats import Estimate
from . import display, measures


class ChangeClaims(Claims):
    """`real` has the rows that moved, the main ones first. `rows_of` compares two other studies."""

    def __init__(
        self,
        studies: Sequence[Results],
        real: pd.DataFrame,
        label: Callable[[dict[str, Any]], str],
        rows_of: Callable[..., pd.DataFrame],
    ) -> None:
        self.studies, self._label, self._rows_of = studies, label, rows_of
        # One kind of bot plays the second time, so there is none to set against another.
        rows = display.records(real[real["measure"] != measures.WINS + "bot"])[:MOST_FINDINGS]
        self.findings = [
            Finding(
                row["measure"], row["key"], row["difference"], measures.is_share(row["measure"])
            )
            for row in rows
        ]

    def claim(self, finding: Finding) -> str:
        text = _("{measure}: higher in b") if finding.gap > 0 else _("{measure}: lower in b")
        return text.format(measure=self._label(finding._asdict()))

    def measured_in(self, studies: Sequence[Results]) -> list[Estimate]:
        gaps = {
            (row["measure"], row["key"]): Estimate(
                row["games"],
                row["difference"],
                row["low"],
                row["high"],
                p=row["p"] if row["games"] >= ENOUGH_GAMES else 1,
            )
            for row in display.records(self._rows_of(*studies))
            if pd.notna(row["difference"])
        }
        return [gaps.get((each.measure, each.key), UNMEASURED) for each in self.findings]
