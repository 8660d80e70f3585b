"""A folder of saved games, as its user has it."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from tablebook.spreadsheets.writing import write_csv, write_excel
from tablebook_rules.engine.core.options import whole
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.library import OwnCards, find_rules
from tablebook_widgets.replay.replay import Replay

from ..report import Report
from ..report.document import section_html
from ..report.parts import Section
from ..study.playing import checked_size, study_size
from ..study.simulation import simulate
from ..study.study import Study
from . import evenings, tables
from .entry import Entry
from .folder import read_folder
from .panel import JournalReport
from .versions import versions_of
from .write_up import Contents


class Journal:
    """Every saved game in a folder and below, each counted once.

    `games` and `seats` are as a study's, with more columns. `flags` has the moments that players
    marked, and `unreadable` each file that was left out, with the reason. Give your own `game` or
    variant, or a list of them, and your own `cards`, to have their games read in full.
    """

    def __init__(
        self,
        folder: str | PathLike[str] = "saved-games",
        *,
        game: Rules[Any] | Sequence[Rules[Any]] | None = None,
        cards: OwnCards = None,
    ) -> None:
        root = as_path(folder)
        given: Any = game if isinstance(game, list | tuple) else [] if game is None else [game]
        entries, unreadable = read_folder(root, [find_rules(each) for each in given], cards)
        versions, frames = versions_of(entries), tables.collected(entries)
        self._contents = Contents(root, not root.exists(), entries, versions, unreadable)
        self._studies: dict[tuple[str, int, int], Study] = {}
        self.games: pd.DataFrame = tables.games_table(frames.games, entries, versions)
        self.seats: pd.DataFrame = tables.seats_table(frames.seats, entries)
        self.flags = tables.flags_table(entries)
        self.unreadable = pd.DataFrame(list(unreadable.items()), columns=["file", "reason"])

    def __len__(self) -> int:
        return len(self._contents.entries)

    def report(self, language: str | None = None, *, bot_games: int = 200) -> Report:
        """Tables and sentences, which show in a notebook and `save` as HTML.

        Bots play `bot_games` under each version of the rules that people played, to compare with.
        """
        count = bot_games and study_size(checked_size(bot_games, 1)[0])
        return JournalReport(self, self._contents, lambda e: self._baseline(e, count), language)

    def _baseline(self, entry: Entry, count: int) -> Study | None:
        if not count or entry.start is None:
            return None
        key = entry.version_key, len(entry.seats), count
        if key not in self._studies:
            self._studies[key] = simulate(
                entry.start.rules,
                len(entry.seats),
                count,
                options=entry.options,
                jobs=1,
                position=entry.position,
                progress=False,
            )
        return self._studies[key]

    def record(self, game: int) -> Record:
        """A game by its number in `games`, as its file was when the journal read it."""
        number = whole(game)
        if type(number) is not int or not 0 <= number < len(self):
            text = _("This journal has no game {game!r:.40}. Games count from 0.")
            raise TablebookError(text.format(game=game))
        return self._contents.entries[number].record()

    def replay(self, game: int, step: int = 0, language: str | None = None) -> Replay:
        """That game in a Replay, at a step, with all that its file shows."""
        record = self.record(game)
        return Replay(record, step=step, viewer=record.viewers[-1], language=language)

    def to_csv(self, folder: str | PathLike[str]) -> list[Path]:
        """Write games.csv, seats.csv and flags.csv in a folder."""
        sheets = self._sheets().items()
        return [write_csv(frame, as_path(folder) / f"{name}.csv") for name, frame in sheets]

    def to_excel(self, path: str | PathLike[str]) -> Path:
        """Write a workbook with the sheets games, seats and flags."""
        return write_excel(self._sheets(), path)

    def _sheets(self) -> dict[str, pd.DataFrame]:
        return {"games": self.games, "seats": self.seats, "flags": self.flags}

    def _overview(self) -> Section:
        contents, ours = self._contents, len(self._contents.peoples)
        counts = _("People's games: {people}. Bot games: {bots}. Flags: {flags}.")
        counts = counts.format(people=ours, bots=len(self) - ours, flags=len(self.flags))
        left_out = _("{file} could not be read. {reason}")
        return Section(
            "journal",
            _("Playtest journal"),
            [sentences(counts if len(self) else "", contents.caution())],
            findings=[left_out.format(file=f, reason=r) for f, r in contents.unreadable.items()],
            tables=evenings.versions(contents.versions).tables if len(self) else [],
        )

    def __repr__(self) -> str:
        overview, versions = self._overview(), []
        line = _("{title} · {rules}: {people} by people, {bots} by bots")
        for row in overview.tables[0].rows if overview.tables else ():
            rules, people, bots, *_averages = row.cells
            rules = rules.strip().replace("\n", " · ")
            versions.append(line.format(title=row.label, rules=rules, people=people, bots=bots))
        return "\n".join([*overview.sentences, *versions, *overview.findings])

    def _repr_html_(self) -> str:
        return section_html(self._overview())
