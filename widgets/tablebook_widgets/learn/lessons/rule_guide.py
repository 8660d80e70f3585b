"""The part of a first game's Table that explains each rule the first time it applies."""

from collections.abc import Iterable
from importlib.resources import files

from tablebook_rules.engine.play.history import Step
from tablebook_rules.engine.text.language import N_
from tablebook_widgets.base.frame import show
from tablebook_widgets.base.markup import render
from tablebook_widgets.table.pacer import Pacer
from tablebook_widgets.table.screen import Screen
from tablebook_widgets.table.stage import Stage

from . import banners


class RuleGuide:
    """The bots wait while a rule is shown. Making a move counts as having read it."""

    def __init__(
        self,
        stage: Stage,
        screen: Screen,
        pacer: Pacer,
        met: Iterable[str] | None = (),
        unread: Iterable[str] = (),
    ) -> None:
        """`met` and `unread` are an earlier guide's `progress`."""
        self._stage, self._screen, self._match, self._pacer = stage, screen, screen.match, pacer
        pacer.is_held = self._is_holding
        self._met: set[str] = set(met or ())
        rules = self._match.game.view().words.rules
        self._unread = [rule for rule in unread if rule in rules]
        self._explaining = met is not None
        # How to win would otherwise be explained last of all.
        self._aim = stage.presentation.aim
        if self._explaining and self._aim in rules and self._aim not in self._met:
            self._met.add(self._aim)
            self._unread.insert(0, self._aim)
        self._read_to: Step | None = None
        ui = stage.ui
        ui.add_style("lessons.css", files(__package__))
        self._new_rule = ui.html()
        got_it = ui.button(N_("Got it"), self._go_on, "tb-main", "tb-grow")
        enough = ui.button(N_("Stop explaining"), self._stop_explaining)
        self._widget = ui.column(self._new_rule, ui.bar(got_it, enough), look="tb-explaining")
        dock = stage.dock.children
        under_pad = dock.index(ui.notice_box) + 2
        stage.dock.children = (*dock[:under_pad], self._widget, *dock[under_pad:])

    def _is_holding(self) -> bool:
        """Note the rules that have newly applied, as far as the viewer could see."""
        if not self._explaining:
            return False
        head = self._match.history.head
        applied: list[str] = []
        # The set-up is not news, and nor is the past of a resumed game.
        for step in head.lineage() if self._read_to else ():
            if self._read_to and step.number <= self._read_to.number:
                break
            applied[:0] = [event.rule for event in step.events if event.kind != "turn"]
        self._read_to = head
        if self._match.game.question and self._screen.may_answer:
            applied.append(self._match.game.question.rule)
        rules = self._match.game.view().words.rules
        for rule in applied:
            if rule not in self._met and rule in rules:
                self._met.add(rule)
                self._unread.append(rule)
        return bool(self._unread)

    def _go_on(self) -> None:
        self.moved()
        self._pacer.go_on()

    def _stop_explaining(self) -> None:
        self._explaining, self._unread = False, []
        self._pacer.go_on()

    def progress(self) -> tuple[list[str] | None, list[str]]:
        """The rules met so far, or None once it has been stopped, and those yet to be read."""
        return sorted(self._met) if self._explaining else None, self._unread[:]

    def moved(self) -> None:
        del self._unread[:1]

    def skipped(self) -> None:
        self._unread, self._read_to = [rule for rule in self._unread if rule == self._aim], None

    def draw(self) -> None:
        show(self._widget, self._is_holding())
        card = ""
        if self._unread:
            links = self._stage.links()
            link = render("rule_link", rule=self._unread[0], **links)
            rule = links["rules"][self._unread[0]]
            card = banners.rule_card(rule, link, is_aim=rule.id == self._aim)
        self._new_rule.value = card
