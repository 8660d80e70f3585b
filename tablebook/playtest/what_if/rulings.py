"""The rulings that have a switch, and what each of the other readings would change."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from threading import Event
from typing import Any

import pandas as pd

from tablebook_rules.bots import Bots
from tablebook_rules.engine.core.options import Option, describe
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import BadOption
from tablebook_rules.engine.text.language import _, current_language
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.engine.text.rulebook import read_rules
from tablebook_rules.library import OwnCards

from ..report.charts import Point
from ..report.parts import Listing, Section
from ..study import interrupts
from ..study.playing import Progress
from ..study.study import Study
from . import display, measures
from .comparison import COLUMNS
from .series import Series

_FIELD = re.compile(r"\{([\w.-]+)")
_NAMED = re.compile(r"`([\w.-]+)`")


def _switches(series: Series) -> Iterator[tuple[str, Option, str]]:
    """Each ruling's options. A designer's number that a ruling only quotes is not one."""
    known = describe(series.rules.options)
    # A ruling that a variant has replaced is no longer there to be read another way.
    rewrites = series.words.variant.rewrites if series.words.variant else ()
    worded = [each.model_copy(update={"text": _(each.text)}) for each in rewrites]
    unfilled = read_rules(series.rules.phrases.rulebook(current_language()), {}, worded)
    for rule in unfilled.values():
        plain = [part for part in rule.text.split("\n\n") if part[2:] not in rule.rulings]
        printed, seen = _FIELD.findall(" ".join(plain)), set()
        for source, text in zip(rule.rulings, series.words.rules[rule.id].rulings, strict=True):
            fields = [name for name in _FIELD.findall(source) if name not in printed]
            for name in _NAMED.findall(source) + fields:
                if name in known and name not in seen:
                    seen.add(name)
                    yield rule.id, known[name], _plain(text)


def _plain(markdown: str) -> str:
    text = re.sub(r"^\*\*.*?\*\* *| *[(（][^()（）]*`[^()（）]*[)）]", "", markdown)
    return re.sub("[*`]", "", text)


def _alternatives(series: Series, option: Option) -> list[Any]:
    """A switch's other values; for a number, half and double, as far as it can go."""
    values, playable = option.values, []
    if not values and option.default is None:
        values = ((option.low + option.high) // 2, option.high)
    elif not values:
        steps = (option.default // 2, option.default * 2 or 1)
        values = tuple(min(max(step, option.low), option.high) for step in steps)
    for value in dict.fromkeys(values):
        with suppress(BadOption):
            series.check({option.name: value})
            playable.append(value)
    return [value for value in playable if value != option.default]


class Rulings(display.Answer):
    """A `table` with a row for each other reading, and what it changes.

    `differences` has every measure of each, against the `baseline`; `studies` are by
    (option, value).
    """

    def __init__(
        self,
        series: Series,
        listing: pd.DataFrame,
        baseline: Study,
        studies: Mapping[tuple[str, Any], Study],
    ) -> None:
        super().__init__(series, [baseline, *studies.values()])
        self.baseline, self.studies = baseline, dict(studies)
        before, rows = measures.figures(baseline), []
        for (option, value), study in studies.items():
            found = display.records(measures.contrast(before, measures.figures(study)))
            rows += [{"option": option, "alternative": value} | row for row in found]
        heads = ["option", "alternative"]
        frame = pd.DataFrame(rows, columns=[*heads, *COLUMNS[:-1], "p"], dtype=object)
        frame = measures.judged(frame.astype(dict.fromkeys(COLUMNS[3:-1], float) | {"games": int}))
        self.differences = frame[[*heads, *COLUMNS]]
        self._rows: dict[tuple[str, Any], list[dict[str, Any]]] = {}
        for row in display.records(frame):
            self._rows.setdefault((row["option"], row["alternative"]), []).append(row)
        table = listing.explode("alternatives").dropna(subset="alternatives")
        table = table.rename(columns={"alternatives": "alternative"}).reset_index(drop=True)
        readings = list(zip(table["option"], table["alternative"], strict=True))
        self.table = table.assign(
            games=[len(studies.get(reading, ())) for reading in readings],
            changes=pd.Series(
                [
                    [f"{row['measure']} {row['key']}".strip() for row in self._real(reading)]
                    for reading in readings
                ],
                dtype=object,
            ),
        )

    def _real(self, reading: tuple[str, Any]) -> list[dict[str, Any]]:
        return [row for row in self._rows.get(reading, []) if row["verdict"] != "noise"]

    def _page(self) -> Section:
        page, points = Section("rulings", _("What the rulings change")), []
        listing = Listing([_("Rule"), _("Other reading"), _("What it changes")], prose=True)
        for row in display.records(self.table):
            reading = (row["option"], row["alternative"])
            name, real = display.changes(dict([reading]), self._words), self._real(reading)
            said = sentences(*(display.moved(found, self._words) for found in real))
            if not said:
                said = _("Nothing beyond noise.") if reading in self._rows else _("Not measured.")
            listing.add(self._words.name(row["rule"]), name, said, marked=bool(real))
            points += [
                Point(name, r["difference"], r["low"], r["high"], r["verdict"] != "noise")
                for r in self._rows.get(reading, [])
                if r["measure"] == "turns"
            ]
        page.sentences = [
            _(
                "Other readings measured: {all}. Those that change something by more than luck "
                "explains: {real}."
            ).format(all=len(self._rows), real=sum(bool(self._real(r)) for r in self._rows))
        ]
        if points:
            page.pictures = [
                display.differences(points, _("Change in game length, in turns"), places=2)
            ]
        page.tables = [listing]
        return page


@interrupts.guarded()
def rulings(
    game: str | Rules[Any],
    measure: bool = False,
    players: int | None = None,
    games: int = 1000,
    bots: Bots = None,
    seed: int | None = 1,
    jobs: int = -1,
    *,
    cards: OwnCards = None,
    progress: Progress = True,
    stop: Event | None = None,
) -> pd.DataFrame | Rulings:
    """List the rulings that have a switch. With `measure=True`, play each other reading too."""
    series = Series(game, players, games, bots, seed, jobs, progress, stop, cards)
    rows = [
        (rule, option.name, option.default, _alternatives(series, option), text)
        for rule, option, text in _switches(series)
        # A rule that is added, and off, is no reading of the designer's words.
        if option.name not in series.rules.optional_rules
    ]
    columns = ["rule", "option", "default", "alternatives", "ruling"]
    listing = pd.DataFrame(rows, columns=columns, dtype=object)
    if not measure:
        return listing
    readings = [(name, value) for _rule, name, _usual, values, _text in rows for value in values]
    changes = [{}, *({name: value} for name, value in readings)]
    baseline, *others = series.play_all(map(series.plan, changes))
    studies = {each: study for each, study in zip(readings, others, strict=True) if len(study)}
    return Rulings(series, listing, baseline, studies)
