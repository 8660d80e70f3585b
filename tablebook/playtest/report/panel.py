"""The report in a notebook, where a click opens the game behind a figure."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from tablebook_rules.engine.records.files import write_whole
from tablebook_rules.engine.text.language import N_, speaking
from tablebook_widgets.base.frame import Frame, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.replay.replay import Replay

from ..results.results import Results
from .document import Document, write_up
from .opinion_bar import OpinionBar
from .parts import Link
from .watching import close_replay, listening, warnings_told


class Report(Panel):
    """A study in charts and plain sentences. Click a row to watch a matching game."""

    def __init__(self, study: Results, language: str | None = None) -> None:
        super().__init__(language)
        self._study, self._ui.on_language = study, self._write_up
        self._replay: Replay | None = None
        self._watched: Link | None = None
        self._opinion: OpinionBar | None = None
        self._page, self._caption = self._ui.html(), self._ui.html()
        self._write_up()
        back = self._ui.button(N_("‹ Back to the report"), self._go_back, "tb-main", "tbr-back")
        self._top = self._ui.bar(back, self._caption)
        self._watching = self._ui.column().add_class("tbr-watching")
        self._wanted = self._ui.control(widgets.Text(), "", self._open)
        hidden = listening(self, self._ui, self._wanted)
        self.children = [self._watching, self._page, *hidden, self._ui.style]
        self.refresh()

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the report as one HTML file, which needs no network and runs no script."""
        return write_whole(path, file_of(self))

    def _file(self) -> bytes:
        with speaking(self._ui.language):
            return self._document.page().encode(errors="replace")

    def _offer_opinion(self, ask: Callable[..., Any], kinds: Sequence[str]) -> None:
        self._opinion = self._nest(OpinionBar(ask, kinds, self._ui.language))
        self.children = [self._opinion, *self.children]

    def _write_up(self) -> None:
        with speaking(self._ui.language):
            self._document = self._written()
            self._page.value = self._document.html(live=True)

    def _written(self) -> Document:
        return write_up(self._study)

    def _link(self, game: int, step: int) -> Link:
        return Link(game, int(self._study.games.set_index("game")["seed"].get(game, 0)), step)

    def _open(self, wanted: str) -> None:
        game, step = (int(part) for part in wanted.split(":")[:2])
        self._close_replay(self._ui)
        # Set first, so that a game that cannot be opened says why where the reader is looking.
        self._watched = self._link(game, step)
        self._draw()
        with warnings_told(self._ui):
            self._replay = self._nest(self._study.replay(game, step, language=self._ui.language))

    def _go_back(self) -> None:
        self._watched = None

    def _close_replay(self, teller: Frame) -> None:
        if (replay := self._replay) is not None:
            self._replay = None
            close_replay(replay, teller)

    def _draw(self) -> None:
        replay = [] if self._replay is None else [self._replay]
        self._watching.children = [self._top, self._ui.notice_box, *replay]
        self._caption.value = render("hint", text=str(self._watched or ""))
        show(self._watching, self._watched is not None)
        for part in filter(None, [self._opinion, self._page]):
            show(part, self._watched is None)

    def close(self) -> None:
        if getattr(self, "_replay", None) is not None:
            self._close_replay(self._ui)
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        with speaking(self._ui.language):
            return super()._repr_mimebundle_(**options) | {"text/html": self._document.html()}


def file_of(report: Report) -> bytes:
    return report._file()


def close_report(report: Report, teller: Frame) -> None:
    """`teller` says where the comments on a game that was being watched were kept."""
    report._close_replay(teller)
    report.close()


def offer_opinion(report: Report, ask: Callable[..., Any], kinds: Sequence[str]) -> None:
    """Put the button for a second opinion above the report."""
    report._offer_opinion(ask, kinds)
