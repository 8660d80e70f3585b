"""A Table that explains each rule the first time it applies."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from tablebook_rules.engine.play.history import Step
from tablebook_rules.engine.text.language import N_
from tablebook_widgets.base.frame import show
from tablebook_widgets.base.markup import render
from tablebook_widgets.table.table import Table

from . import banners


class FirstGame(Table):
    """The bots wait while a rule is shown. Making a move counts as having read it."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        self._met: set[str] = set()
        self._unread: list[str] = []
        self._explaining = True
        self._read_to: Step | None = None
        super().__init__(*arguments, **settings)

    def _lay_out(self, with_board: Sequence[Any], under_prompt: Sequence[Any]) -> Any:
        self._new_rule = self._ui.html()
        self._got_it = self._ui.button(N_("Got it"), self._go_on, "tb-main", "tb-grow")
        enough = self._ui.button(N_("Stop explaining"), self._stop_explaining)
        self._ui.add_style("lessons.css", files(__package__))
        self._explanation = self._ui.column(
            self._new_rule, self._ui.bar(self._got_it, enough), look="tb-explaining"
        )
        first, *rest = under_prompt
        return super()._lay_out(with_board, [first, self._explanation, *rest])

    def _is_holding(self) -> bool:
        """Note the rules that have newly applied, as far as the viewer could see."""
        if not self._explaining:
            return False
        head = self._sitting.history.head
        applied: list[str] = []
        # The set-up is not news, and nor is the past of a resumed game.
        for step in head.lineage() if self._read_to else ():
            if self._read_to and step.number <= self._read_to.number:
                break
            applied[:0] = [event.rule for event in step.events if event.kind != "turn"]
        self._read_to = head
        if self.game.question and self._sitting.may_answer:
            applied.append(self.game.question.rule)
        rules = self.game.view().words.rules
        for rule in applied:
            if rule not in self._met and rule in rules:
                self._met.add(rule)
                self._unread.append(rule)
        return bool(self._unread)

    def _go_on(self) -> None:
        del self._unread[:1]
        self._pace_bots()

    def _stop_explaining(self) -> None:
        self._explaining, self._unread = False, []
        self._pace_bots()

    def _play(self, choice: str) -> None:
        del self._unread[:1]
        super()._play(choice)

    def _skip_set_up(self) -> None:
        self._sitting.set_up()
        self._unread, self._read_to = [], None
        self._pace_bots()

    def _pace_bots(self) -> None:
        if self._is_holding():
            self._timer = None
        else:
            super()._pace_bots()

    def _finish_bots(self) -> None:
        while self._sitting.bot_is_asked and not self._is_holding():
            self._sitting.step()

    def _draw(self) -> None:
        super()._draw()
        show(self._explanation, self._is_holding())
        card = ""
        if self._unread:
            links = self._links()
            link = render("rule_link", rule=self._unread[0], **links)
            card = banners.rule_card(links["rules"][self._unread[0]], link)
        self._new_rule.value = card
