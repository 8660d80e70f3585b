"""The Playtest panel: run a study or a comparison without writing any code."""

from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import Any

import ipywidgets as widgets

from tablebook_rules.bots import usual_bot
from tablebook_rules.engine.core.options import describe
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.library import find_rules
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.option_rows import value_choices
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.saving import FileSaver
from tablebook_widgets.table.table import HUMAN, PLAYERS

from .report.panel import Report, close_report, file_of
from .study.simulation import simulate
from .study.study import Study
from .what_if.comparison import compare

_SIZES = (100, 500, 2000, 10_000)


class Playtest(Panel):
    """Choose players, bots and house rules, and run. `result` is the last study or comparison."""

    def __init__(self, game: str | Rules[Any], *, language: str | None = None) -> None:
        super().__init__(language)
        self._ui.on_language = self._write_up
        self.result: Any = None
        self._rules = find_rules(game)
        self._options = describe(self._rules.options)
        self._changes: dict[str, Any] = {}
        self._stop: Event | None = None
        self._worker: Thread | None = None
        self._report: Report | None = None
        self._build()
        self.refresh()

    def _build(self) -> None:
        self._title, self._summary, self._outcome = (
            self._ui.html(),
            self._ui.html("tb-grow"),
            self._ui.html(),
        )
        self._players = self._ui.menu(N_("Players"), None)
        self._games = self._ui.menu(N_("Games"), None)
        self._bots = self._ui.menu(N_("Bots"), None)
        self._option = self._ui.menu(N_("Change a rule"), lambda _name: None)
        self._value = self._ui.menu(N_("New value"), self._change, "tb-unlabelled")
        self._clear = self._ui.button(N_("Back to the usual rules"), self._changes.clear)
        self._study = self._ui.button(N_("Run a study"), partial(self._begin, False), "tb-main")
        self._compare = self._ui.button(
            N_("Compare with the usual rules"), partial(self._begin, True), "tb-main"
        )
        self._cancel = self._ui.button(N_("Cancel"), self._halt)
        self._keep = self._ui.button(N_("Save the report"), self._save)
        self._meter = self._ui.own(widgets.FloatProgress(max=1), "tb-grow")
        self._form = [
            self._ui.bar(self._title, self._ui.language_menu()),
            self._ui.bar(self._players, self._games, self._bots),
            self._ui.bar(self._option, self._value),
            self._ui.bar(self._summary, self._clear),
            self._ui.bar(self._study, self._compare, self._cancel, self._meter, self._keep),
            self._ui.notice_box,
            self._outcome,
            self._ui.style,
        ]

    def _change(self, value: Any) -> None:
        option = self._options[self._option.value]
        self._changes[option.name] = value[0]
        if value[0] == option.default:
            del self._changes[option.name]

    def _begin(self, comparing: bool) -> None:
        if self._stop is not None:
            return
        self._stop, self._meter.value = Event(), 0
        how = {"players": self._players.value, "games": self._games.value, "bots": self._bots.value}
        how |= {"stop": self._stop, "progress": self._advance}
        changes = dict(self._changes)
        run = partial(compare, a={}, b=changes) if comparing else partial(simulate, options=changes)
        # On a thread, so that Cancel can be heard.
        self._worker = Thread(
            target=self._work, args=[partial(run, self._rules, **how)], daemon=True
        )
        self._worker.start()

    def _advance(self, done: int, total: int) -> None:
        self._meter.value = round(done / total, 2)

    def _work(self, run: Any) -> None:
        try:
            with speaking(self._ui.language):
                outcome = run()
        except Exception as error:
            outcome = error
        self._ui.safely(self._finish, outcome)

    def _finish(self, outcome: Any) -> None:
        was_cancelled, self._stop = self._stop is not None and self._stop.is_set(), None
        if isinstance(outcome, Exception):
            self.refresh()
            raise outcome
        self._close_report()
        self.result, self._saver = outcome, FileSaver(self._ui, Path(), ".html")
        is_study = isinstance(outcome, Study)
        self._report = self._nest(outcome.report(self._ui.language)) if is_study else None
        self._write_up()
        if was_cancelled:
            cancelled = _("Cancelled. These results are from the games that had finished.")
            self._ui.say(sentences(cancelled, self._ui.notice[0] if self._ui.notice else ""))

    def _write_up(self) -> None:
        with speaking(self._ui.language):
            is_shown = self.result is not None and self._report is None
            self._outcome.value = self.result._repr_html_() if is_shown else ""

    def _halt(self) -> None:
        if self._stop is not None:
            self._stop.set()

    def _save(self) -> None:
        if self._report is None:
            raise TablebookError(_("Run a study first."))
        # Each language has its own file, so that one report never replaces the other.
        ending = "" if self._ui.language == "en" else f"-{self._ui.language}"
        self._saver.save(f"{self._rules.id}-report{ending}", file_of(self._report))

    def _draw(self) -> None:
        rules, words = self._rules, self._rules.kit().words
        self._title.value = render("heading", text=_("Playtest: {title}").format(title=words.title))
        counts = [(str(count), count) for count in rules.players]
        set_choices(
            self._players,
            counts,
            self._players.value or min(rules.players, key=lambda n: abs(n - 4)),
        )
        set_choices(self._games, [(f"{n:,}", n) for n in _SIZES], self._games.value or _SIZES[1])
        missing = {HUMAN} if rules.heuristic_bot() else {HUMAN, "heuristic"}
        bots = [(_(label), name) for name, label in PLAYERS.items() if name not in missing]
        set_choices(self._bots, bots, self._bots.value or usual_bot(rules))
        self._draw_changes()
        busy = self._stop is not None
        self._study.disabled, self._compare.disabled = busy, busy or not self._changes
        show(self._cancel, busy)
        show(self._meter, busy)
        show(self._keep, self._report is not None and not busy)
        self.children = [*self._form, *([self._report] if self._report else [])]

    def _draw_changes(self) -> None:
        words = self._rules.kit().words
        names = [(words.option(name), name) for name in self._options]
        set_choices(self._option, [(_("Choose…"), ""), *names], self._option.value or "")
        option = self._options.get(self._option.value)
        show(self._value, option is not None)
        if option is not None:
            # Wrapped, because a dropdown takes None for no value, and 1 for True.
            now = self._changes.get(option.name, option.default)
            values = [(label, (value,)) for label, value in value_choices(option, words, now)]
            set_choices(self._value, values, (now,))
        changes = [f"{words.option(n)} → {words.setting(v)}" for n, v in self._changes.items()]
        self._summary.value = render(
            "remark", text="; ".join(changes) or _("The usual rules. Change one to compare.")
        )
        show(self._clear, bool(changes))

    def _close_report(self) -> None:
        if self._report is not None:
            close_report(self._report, self._ui)

    def close(self) -> None:
        if getattr(self, "_form", None):
            self._halt()
            self._close_report()
        super().close()
