"""The button that asks for a second opinion, and the answer under it."""

from collections.abc import Callable, Sequence
from threading import Event, Thread
from typing import Any

import ipywidgets as widgets

from tablebook_rules.bots import bot_title
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel


class OpinionBar(Panel):
    """`ask` is a study's or a comparison's `second_opinion`, for any of these `kinds` of bot."""

    def __init__(self, ask: Callable[..., Any], kinds: Sequence[str], language: str) -> None:
        super().__init__(language)
        self._ask, self._kinds = ask, kinds
        self.opinion: Any = None
        self.worker: Thread | None = None
        self._stop: Event | None = None
        self._kind = self._ui.menu(N_("Played by"), None)
        self._go = self._ui.button(N_("Get a second opinion"), self._begin)
        self._cancel = self._ui.button(N_("Cancel"), self._halt)
        self._meter = self._ui.own(widgets.FloatProgress(max=1), "tb-grow")
        self._hint, self._page = self._ui.html("tb-grow"), self._ui.html()
        bar = self._ui.bar(self._kind, self._go, self._cancel, self._meter, self._hint)
        self.children = [bar, self._ui.notice_box, self._page]
        self.layout.border, self.layout.padding = "0", "0"
        self.refresh()

    def _begin(self) -> None:
        if self._stop is None:
            self._stop, self._meter.value = Event(), 0
            # On a thread, so that Cancel can be heard.
            self.worker = Thread(target=self._work, args=[self._kind.value], daemon=True)
            self.worker.start()

    def _work(self, kind: str) -> None:
        try:
            with speaking(self._ui.language):
                outcome = self._ask(kind, progress=self._advance, stop=self._stop)
        except Exception as error:
            outcome = error
        self._ui.safely(self._finish, outcome)

    def _advance(self, done: int, total: int) -> None:
        self._meter.value = round(done / total, 2)

    def _finish(self, outcome: Any) -> None:
        self._stop = None
        if isinstance(outcome, Exception):
            self.refresh()
            raise outcome
        self.opinion = outcome

    def _halt(self) -> None:
        if self._stop is not None:
            self._stop.set()

    def _draw(self) -> None:
        kinds = [(bot_title(kind), kind) for kind in self._kinds]
        set_choices(self._kind, kinds, self._kind.value or self._kinds[0])
        hint = _("Do the main findings hold with another kind of player?")
        self._hint.value = render("hint", text=hint)
        self._page.value = self.opinion._repr_html_() if self.opinion else ""
        busy = self._go.disabled = self._stop is not None
        for part in self._cancel, self._meter:
            show(part, busy)
        show(self._hint, not busy)
        show(self._page, self.opinion is not None)

    def close(self) -> None:
        if getattr(self, "_stop", None):
            self._halt()
        super().close()
