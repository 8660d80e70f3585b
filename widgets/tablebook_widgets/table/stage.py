"""A board with its prompt, log, rules and inspector: the part that Table and Replay share."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.core.seats import REFEREE, SEATS
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import sentences
from tablebook_widgets.base.frame import set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.drawing import Scene, Spot
from tablebook_widgets.plain.contents import entries

from .inspector import secrets_in
from .presentation import Presentation

LOG, SECRETS = N_("Log"), N_("Secrets")
_LOG_TURNS = 6


class Stage(Panel):
    _presentation: Presentation

    def __init__(self, language: str | None) -> None:
        super().__init__(language)
        self._ui.notice_html = self._notice_html
        self._focus: str | None = None
        self._words: Words | None = None
        self._rules_shown: object = None
        self._log_turns = _LOG_TURNS
        self._board = self._ui.surface(self._click)
        self._prompt = self._ui.html()
        self._rule_cards = self._ui.html("tb-aside")
        self._log, self._secrets = self._ui.html("tb-fill"), self._ui.html("tb-fill")
        self._earlier = self._ui.button(N_("Show earlier turns"), self._lengthen_log, "tb-tab")
        self._tabs: dict[str, tuple[Any, Any]] = {}
        self._open_tab = LOG
        self._add_tab(LOG, self._earlier, self._log)
        self._add_tab(SECRETS, self._secrets)

    def _add_tab(self, title: str, *content: Any) -> None:
        button = self._ui.button(title, partial(self._open, title), "tb-tab")
        self._tabs[title] = (button, self._ui.column(*content, look="tb-page"))

    def _open(self, title: str) -> None:
        self._open_tab = title

    def _lengthen_log(self) -> None:
        self._log_turns *= 4

    def _lay_out(self, with_board: Sequence[Any], under_prompt: Sequence[Any]) -> Any:
        buttons, pages = zip(*self._tabs.values(), strict=True)
        felt = self._ui.column(self._board.widget, *with_board, look="tb-felt")
        tabs = (
            self._ui.bar(*buttons).add_class("tb-tabs"),
            self._ui.column(*pages, look="tb-pane"),
        )
        side = self._ui.column(
            self._prompt, self._ui.notice_box, *under_prompt, *tabs, look="tb-side"
        )
        parts = [felt, side, self._rule_cards, self._ui.style]
        return self._ui.own(widgets.HBox(parts), "tb-stage")

    def _click(self, spot: Spot) -> None:
        if spot.choice is None:
            self._focus = spot.focus
        else:
            self._attempt(spot.choice)

    def _attempt(self, choice: str) -> None:
        raise NotImplementedError

    def _draw_view(self, view: View, newest_first: Iterable[tuple[Event, bool]]) -> None:
        """Show a view, and its log: events as the viewer saw them, and whether each is new."""
        self._board.paint(self._presentation.board.draw(view, self._focus))
        self._words = view.words
        if self._rules_shown is not view.words.rules:
            self._rules_shown = view.words.rules
            self._rule_cards.value = render("rule_cards", **self._links())
        is_referee = view.viewer == REFEREE
        if self._open_tab == SECRETS and not is_referee:
            self._open_tab = LOG
        self._draw_secrets(view)
        for title, (button, page) in self._tabs.items():
            show(button, title != SECRETS or is_referee)
            show(page, title == self._open_tab)
            set_look(button, "tb-open", title == self._open_tab)
        self._draw_log(newest_first)

    def _draw_secrets(self, view: View) -> None:
        page = ""
        if self._open_tab == SECRETS:
            everyone = "".join(entries(view.get("seats")))
            page = render("inspector", groups=secrets_in(view), everyone=everyone)
        self._secrets.value = page

    def _draw_log(self, newest_first: Iterable[tuple[Event, bool]]) -> None:
        lines, turns, more = [], 0, False
        for event, is_new in newest_first:
            if more := turns == self._log_turns:
                break
            lines.append((event, is_new))
            turns += event.kind == "turn"
        self._log.value = render("log", lines=lines[::-1], **self._links())
        show(self._earlier, more)

    def _draw_prompt(self, seat: str | None, heading: str, text: str, rule: str = "") -> None:
        badge = seat if seat in SEATS else None
        words = {"heading": heading, "text": text}
        self._prompt.value = render("prompt", seat=badge, rule=rule, **words, **self._links())

    def _draw_question(self, view: View, may_answer: bool) -> None:
        question, result, words = view["question"], view["result"], view.words
        if question is None:
            points = [f"{seat} {worth:g}" for seat, worth in result["points"].items()]
            score = _("Points: {points}.").format(points=words.name(points)) if points else ""
            self._draw_prompt(None, _("Game over"), sentences(words.event("ended", result), score))
            return
        seat, text = question["seat"], words.prompt(question)
        if seat is None:
            heading, text = _("In secret"), _("The choices stay sealed until all are in.")
        elif may_answer and seat == view.viewer:
            heading = _("Your move")
        else:
            heading = _("{seat} to choose").format(seat=words.name(seat))
        self._draw_prompt(seat, heading, text, question["rule"])

    def _links(self) -> dict[str, Any]:
        return {"rules": self._words.rules if self._words else {}, "prefix": self.model_id}

    def _notice_html(self, text: str, tone: str, rule: str) -> str:
        return render("notice", text=text, tone=tone, rule=rule, **self._links())

    def _still(self) -> Scene | None:
        return self._board.scene


def viewer_choices(viewers: Sequence[str], words: Words) -> list[tuple[str, str]]:
    seat = _("Seat {seat}")
    return [(seat.format(seat=who) if who in SEATS else words.name(who), who) for who in viewers]
