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
from tablebook_rules.library import OwnCards, find_rules
from tablebook_rules.packs import PACKS
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.option_rows import value_choices
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.saving import FileSaver
from tablebook_widgets.table.seating import HUMAN, players_of

from .report.panel import Report, close_report, file_of
from .rule_sets import USUAL, RuleSets
from .study.simulation import simulate
from .study.study import Study
from .what_if import comparison
from .what_if.pairs import SIDES, PairOpener, close_opener

_SIZES = (100, 500, 2000, 10_000)
_PRECISIONS = (0.05, 0.03, 0.02, 0.01)


class Playtest(Panel):
    """Choose a game, players, bots and rules, and run. `result` is the last study or comparison."""

    def __init__(
        self,
        game: str | Rules[Any] | None = None,
        *,
        language: str | None = None,
        cards: OwnCards = None,
    ) -> None:
        super().__init__(language)
        self.result: Any = None
        self._is_free = game is None
        if cards and game is None:
            text = _('Name the game that the cards are for, as in Playtest("{game}", cards=[…]).')
            raise TablebookError(text.format(game=next(iter(PACKS))))
        self._turn_to(next(iter(PACKS)) if game is None else game, cards)
        self._stop: Event | None = None
        self._worker: Thread | None = None
        self._report: Report | None = None
        self._pairs: PairOpener | None = None
        self._build()
        self.refresh()

    def _turn_to(self, game: str | Rules[Any], cards: OwnCards = None) -> None:
        self._sets = RuleSets(game, cards)
        self._chosen = [USUAL, USUAL]
        self._changes: dict[str, Any] = {}
        self._choose(1, self._sets.first)

    def _choose(self, side: int, key: str) -> None:
        """Further changes are made to side b, so the menus of options follow its rules."""
        rules, options = self._sets.read(key)
        self._chosen[side] = key
        if side:
            self._rules, self._options = rules, describe(rules.options)
            self._usual = {name: o.default for name, o in self._options.items()} | options
            self._changes = {n: v for n, v in self._changes.items() if self._usual.get(n, v) != v}

    def _build(self) -> None:
        self._title, self._summary = self._ui.html(), self._ui.html("tb-grow")
        self._game = self._ui.menu(N_("Game"), self._turn_to)
        self._sides = [
            self._ui.menu(label, partial(self._choose, n)) for n, label in enumerate(SIDES)
        ]
        again = self._ui.button(N_("Look for new ones"), lambda: self._choose(1, self._chosen[1]))
        self._chapter = self._ui.menu(N_("Chapter"), lambda _place: None)
        self._players = self._ui.menu(N_("Players"), None)
        self._games = self._ui.menu(N_("Games"), None)
        self._bots = self._ui.menu(N_("Bots"), None)
        self._option = self._ui.menu(N_("Change a rule"), lambda _name: None)
        self._value = self._ui.menu(N_("New value"), self._change, "tb-unlabelled")
        self._clear = self._ui.button(N_("Undo these changes"), lambda: self._changes.clear())
        self._study = self._ui.button(N_("Run a study"), partial(self._begin, False), "tb-main")
        self._compare = self._ui.button("", partial(self._begin, True), "tb-main")
        self._cancel = self._ui.button(N_("Cancel"), self._halt)
        self._keep = self._ui.button(N_("Save the report"), self._save)
        self._meter = self._ui.own(widgets.FloatProgress(max=1), "tb-grow")
        self._form = [
            self._ui.bar(self._title, self._ui.language_menu()),
            self._ui.bar(self._game, self._players, self._games, self._bots),
            self._ui.bar(*self._sides, again),
            self._ui.bar(self._chapter, self._option, self._value),
            self._ui.bar(self._summary, self._clear),
            self._ui.bar(self._study, self._compare, self._cancel, self._meter, self._keep),
            self._ui.notice_box,
            self._ui.style,
        ]

    def _change(self, value: Any) -> None:
        option = self._options[self._option.value]
        self._changes[option.name] = value[0]
        if value[0] == self._usual[option.name]:
            del self._changes[option.name]

    def _begin(self, comparing: bool) -> None:
        if self._stop is not None:
            return
        before, (rules, options) = map(self._sets.read, self._chosen)
        options |= self._changes
        self._stop, self._meter.value = Event(), 0
        how = {"players": self._players.value, "bots": self._bots.value}
        how["precision" if self._games.value in _PRECISIONS else "games"] = self._games.value
        how |= {"stop": self._stop, "progress": self._advance}
        run: Any = partial(simulate, rules, options=options)
        if comparing:
            run = partial(comparison.compare, self._sets.usual, before, (rules, options))
        # On a thread, so that Cancel can be heard.
        self._worker = Thread(target=self._work, args=[partial(run, **how)], daemon=True)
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
        if isinstance(outcome, Study):
            self._report = self._nest(outcome.report(self._ui.language))
        else:
            self._pairs = self._nest(comparison.panel_of(outcome, self._ui.language))
        if was_cancelled:
            cancelled = _("Cancelled. These results are from the games that had finished.")
            self._ui.say(sentences(cancelled, self._ui.notice[0] if self._ui.notice else ""))

    def _halt(self) -> None:
        if self._stop is not None:
            self._stop.set()

    def _save(self) -> None:
        if self.result is None:
            raise TablebookError(_("Run a study first."))
        # Each language has its own file, so that one report never replaces the other.
        ending = "" if self._ui.language == "en" else f"-{self._ui.language}"
        if self._report is not None:
            self._saver.save(f"{self.result.game}-report{ending}", file_of(self._report))
        else:
            name = f"{self.result.b.game}-comparison{ending}"
            self._saver.save(name, comparison.file_of(self.result))

    def _draw(self) -> None:
        rules, words = self._rules, self._sets.usual.kit().words
        self._title.value = render("heading", text=_("Playtest: {title}").format(title=words.title))
        if self._is_free:
            games = [(find_rules(game).kit().words.title, game) for game in PACKS]
            set_choices(self._game, games, rules.id)
        show(self._game, self._is_free)
        count = min(rules.players, key=lambda n: abs(n - (self._players.value or 4)))
        set_choices(self._players, [(str(n), n) for n in rules.players], count)
        sizes: list[tuple[str, float]] = [(f"{n:,}", n) for n in _SIZES]
        sizes += [(_("Enough for ±{share:.0%}").format(share=p), p) for p in _PRECISIONS]
        set_choices(self._games, sizes, self._games.value or _SIZES[1])
        bots = [(_(label), name) for name, label in players_of(rules).items() if name != HUMAN]
        bot = self._bots.value if self._bots.value in players_of(rules) else usual_bot(rules)
        set_choices(self._bots, bots, bot)
        self._draw_sides()
        self._draw_changes()
        busy, (a, b) = self._stop is not None, self._chosen
        self._study.disabled, self._compare.disabled = busy, busy or (a == b and not self._changes)
        self._compare.description = (
            _("Compare b with a") if a else _("Compare with the usual rules")
        )
        show(self._cancel, busy)
        show(self._meter, busy)
        show(self._keep, self.result is not None and not busy)
        self.children = [*self._form, *filter(None, [self._report, self._pairs])]

    def _draw_sides(self) -> None:
        offered = self._sets.menu()
        for side, menu in enumerate(self._sides):
            if self._chosen[side] not in [key for _label, key in offered]:
                self._choose(side, USUAL)
            set_choices(menu, offered, self._chosen[side])

    def _draw_changes(self) -> None:
        words = self._rules.kit().words
        chapters: dict[str, list[str]] = {rule.chapter: [] for rule in words.rules.values()}
        for name, each in self._options.items():
            rule = words.rules.get(each.rule)
            chapters.setdefault(rule.chapter if rule else "", []).append(name)
        parts = [(_("All chapters"), list(self._options))]
        parts += [(title or _("Rules"), names) for title, names in chapters.items() if names]
        place = self._chapter.value if self._chapter.value in range(len(parts)) else 0
        set_choices(self._chapter, [(title, n) for n, (title, _names) in enumerate(parts)], place)
        shown = parts[place][1]
        names = [(words.option(name), name) for name in shown]
        chosen = self._option.value if self._option.value in shown else ""
        set_choices(self._option, [(_("Choose…"), ""), *names], chosen)
        option = self._options.get(chosen)
        show(self._value, option is not None)
        if option is not None:
            # Wrapped, because a dropdown takes None for no value, and 1 for True.
            now = self._changes.get(option.name, self._usual[option.name])
            values = [(label, (value,)) for label, value in value_choices(option, words, now)]
            set_choices(self._value, values, (now,))
        changes = [f"{words.option(n)} → {words.setting(v)}" for n, v in self._changes.items()]
        text = _("Also changed in b: {changes}").format(changes="; ".join(changes))
        hint = _("Choose house rules or a variant as b, or change a rule. A study plays b.")
        self._summary.value = render("remark", text=text if changes else hint)
        show(self._clear, bool(changes))

    def _close_report(self) -> None:
        if self._report is not None:
            close_report(self._report, self._ui)
        if self._pairs is not None:
            close_opener(self._pairs, self._ui)
        self._report = self._pairs = None

    def close(self) -> None:
        if getattr(self, "_form", None):
            self._halt()
            self._close_report()
        super().close()
