"""A journal's report in a notebook, and as a file whose links open replays."""

from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tablebook_rules.engine.play.upcalls import supplied
from tablebook_rules.engine.records.files import as_path, write_whole
from tablebook_rules.engine.text.language import speaking

from ..report import Report
from ..report.document import Document
from ..report.parts import Link
from .entry import Entry
from .write_up import Baseline, Contents, write_up

# A replay is slow to write, so older games get one only for a flag or a slow choice.
_NEWEST = 30


class JournalReport(Report):
    """A journal in tables and plain sentences. Click a row to watch that moment."""

    def __init__(
        self, journal: Any, contents: Contents, baseline: Baseline, language: str | None
    ) -> None:
        self._contents, self._baseline = contents, baseline
        super().__init__(journal, language)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the report as HTML, and the replays that it links to in a folder beside it.

        The replays show every secret.
        """
        file, entries = as_path(path), self._linked()
        pages = {e.number: f"{file.stem}-replays/game-{e.number}.html" for e in entries}
        with speaking(self._ui.language):
            html = self._document.page({game: quote(page) for game, page in pages.items()})
            written = write_whole(file, html.encode(errors="replace"))
            for entry in entries:
                html = supplied("replay_page")(entry.record(), entry.viewer)
                write_whole(file.parent / pages[entry.number], html.encode(errors="replace"))
        return written

    def _linked(self) -> list[Entry]:
        wanted = {entry.number for entry in self._contents.peoples[-_NEWEST:]}
        if slowest := self._document.sections.get("slowest"):
            wanted |= {row.link.game for row in slowest.tables[0].rows if row.link}
        return [entry for entry in self._contents.entries if entry.flags or entry.number in wanted]

    def _written(self) -> Document:
        return write_up(self._contents, self._baseline)

    def _link(self, game: int, step: int) -> Link:
        return self._contents.entries[game].link(step)
