"""A board with its prompt, log, rules and inspector: a part of every panel that shows a game."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any, Protocol

import ipywidgets as widgets

from tablebook_rules.engine.core.seats import REFEREE, SEATS
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import sentences
from tablebook_widgets.base.frame import Frame, set_look, show, show_only
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.variants import changed_rules
from tablebook_widgets.drawing import Spot
from tablebook_widgets.plain.contents import entries

from .inspector import secrets_in
from .presentation import Presentation
from .rules_tab import RulesTab

LOG, SECRETS, _ASK = N_("Log"), N_("Secrets"), N_("Ask")
_LOG_TURNS = 6


class Logged(Protocol):
    """A line of the log: an event, or something that a player said."""

    @property
    def kind(self) -> str: ...


class Stage:
    """The panel sets `presentation` before it draws, and `on_click` to hear the board."""

    presentation: Presentation
    on_click: Callable[[Spot], None]

    def __init__(self, ui: Frame) -> None:
        self.ui = ui
        self.board = ui.surface(lambda spot: self.on_click(spot))
        ui.notice_html, ui.still = self._notice_html, lambda: self.board.scene
        self._words: Words | None = None
        self._rules_shown: object = None
        self._log_turns = _LOG_TURNS
        self._prompt, self._variant = ui.html(), ui.html()
        # Warnings about the variant's code. They stay, as a notice would not once a bot moves.
        self.cautions: Sequence[str] = ()
        self._rule_cards = ui.html("tb-aside")
        self._log, self._secrets = ui.html("tb-fill"), ui.html("tb-fill")
        self._earlier = ui.button(N_("Show earlier turns"), self._lengthen_log, "tb-tab")
        self._whole = ui.own(widgets.HBox(), "tb-stage")
        self.tabs: dict[str, tuple[Any, Any]] = {}
        self._asking: tuple[RulesTab, Callable[[], str]] | None = None
        self.open_tab = LOG
        self.add_tab(LOG, self._earlier, self._log)
        self.add_tab(SECRETS, self._secrets)

    def add_tab(self, title: str, *content: Any) -> None:
        button = self.ui.button(title, partial(self.open, title), "tb-tab")
        self.tabs[title] = (button, self.ui.column(*content, look="tb-page"))

    def add_rules_tab(self, game_id: Callable[[], str]) -> None:
        tab = RulesTab(self.ui)
        self._asking = (tab, game_id)
        self.add_tab(_ASK, *tab.parts)

    def open(self, title: str) -> None:
        self.open_tab = title

    def _lengthen_log(self) -> None:
        self._log_turns *= 4

    def lay_out(self, with_board: Sequence[Any], under_prompt: Sequence[Any]) -> Any:
        buttons, pages = zip(*self.tabs.values(), strict=True)
        felt = self.ui.column(self._variant, self.board.widget, *with_board, look="tb-felt")
        tabs = (
            self.ui.bar(*buttons).add_class("tb-tabs"),
            self.ui.column(*pages, look="tb-pane"),
        )
        # On a phone the dock stays at the foot of the screen while the board is in sight.
        self.dock = self.ui.column(self._prompt, self.ui.notice_box, *under_prompt, look="tb-dock")
        self.side = self.ui.column(self.dock, *tabs, look="tb-side")
        run_all = self.ui.page_script("run_all.js", files(__package__))
        self._whole.children = [felt, self.side, self._rule_cards, self.ui.style, run_all]
        return self._whole

    def draw_view(
        self, view: View, newest_first: Iterable[tuple[Logged, bool]], focus: str | None
    ) -> None:
        """Show a view, and its log: events as the viewer saw them, and whether each is new."""
        self.board.paint(self.presentation.board.draw(view, focus, self.ui.tall))
        set_look(self._whole, "tb-tall", self.ui.tall)
        self._words = view.words
        if self._rules_shown is not view.words.rules:
            self._rules_shown = view.words.rules
            self._rule_cards.value = render("rule_cards", **self.links())
        self._draw_variant(view.words)
        is_referee = view.viewer == REFEREE
        if self.open_tab == SECRETS and not is_referee:
            self.open_tab = LOG
        self._draw_secrets(view)
        if self._asking:
            tab, game_id = self._asking
            tab.draw(game_id(), view, self.open_tab == _ASK, self._rule_cards.model_id)
        for title, (button, _page) in self.tabs.items():
            show(button, title != SECRETS or is_referee)
            set_look(button, "tb-open", title == self.open_tab)
        show_only([page for _button, page in self.tabs.values()], self.tabs[self.open_tab][1])
        self._draw_log(newest_first)

    def _draw_variant(self, words: Words) -> None:
        show(self._variant, words.variant is not None)
        self._variant.value = ""
        if words.variant:
            about = {"credit": words.variant.credit, "changed": changed_rules(words)}
            self._variant.value = render("variant", cautions=self.cautions, **about, **self.links())

    def _draw_secrets(self, view: View) -> None:
        page = ""
        if self.open_tab == SECRETS:
            everyone = "".join(entries(view.get("seats")))
            page = render("inspector", groups=secrets_in(view), everyone=everyone)
        self._secrets.value = page

    def _draw_log(self, newest_first: Iterable[tuple[Logged, bool]]) -> None:
        lines, more = last_turns(newest_first, self._log_turns)
        self._log.value = render("log", lines=lines, **self.links())
        show(self._earlier, more)

    def draw_prompt(self, seat: str | None, heading: str, text: str, rule: str = "") -> None:
        badge = seat if seat in SEATS else None
        words = {"heading": heading, "text": text}
        self._prompt.value = render("prompt", seat=badge, rule=rule, **words, **self.links())

    def draw_question(
        self, view: View, may_answer: bool, name_of: Callable[[str], str] | None = None
    ) -> None:
        self.draw_prompt(*worded(self.presentation, view, may_answer, name_of))

    def links(self) -> dict[str, Any]:
        return {
            "rules": self._words.rules if self._words else {},
            "prefix": self._rule_cards.model_id,
        }

    def _notice_html(self, text: str, tone: str, rule: str) -> str:
        return render("notice", text=text, tone=tone, rule=rule, **self.links())


def last_turns(
    newest_first: Iterable[tuple[Logged, bool]], count: int
) -> tuple[list[tuple[Logged, bool]], bool]:
    """The log of so many turns, oldest first, and whether there is more."""
    lines, turns, more = [], 0, False
    for event, is_new in newest_first:
        if more := turns == count:
            break
        lines.append((event, is_new))
        turns += event.kind == "turn"
    return lines[::-1], more


def worded(
    shown: Presentation, view: View, may_answer: bool, name_of: Callable[[str], str] | None = None
) -> tuple[str | None, str, str, str]:
    """The question, or the result: its seat, heading, text and rule. `name_of` names a player."""
    question, result, words = view["question"], view["result"], view.words
    if question is None:
        points = [f"{seat} {worth:g}" for seat, worth in result["points"].items()]
        score = _("Points: {points}.").format(points=words.name(points)) if points else ""
        heading = _("Game over: you win") if view.viewer in result["winners"] else _("Game over")
        return None, heading, sentences(words.event("ended", result), score), ""
    seat, text = question["seat"], words.prompt(question)
    if seat is None:
        return (
            None,
            _("In secret"),
            _("The choices stay sealed until all are in."),
            question["rule"],
        )
    if may_answer and seat == view.viewer:
        heading = _("Your move")
    else:
        name = name_of(seat) if name_of and seat in SEATS else words.name(seat)
        heading = _("{seat} to choose").format(seat=name)
    heading, said = shown.prompt(view, heading, text)
    if said == text and not may_answer and seat != view.viewer:
        # Unquoted, "Choose your square" would read as an order to whoever is watching.
        said = _("They are asked: “{question}”").format(question=text)
    return seat, heading, said, question["rule"]


def viewer_choices(viewers: Sequence[str], words: Words) -> list[tuple[str, str]]:
    seat = _("Seat {seat}")
    return [(seat.format(seat=who) if who in SEATS else words.name(who), who) for who in viewers]
