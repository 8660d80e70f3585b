"""A stage that can be played on: choices by click, button or typing, and bots at a pace."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from itertools import zip_longest
from typing import Any
from uuid import uuid4

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import set_choices, set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.drawing import Spot

from .sitting import Sitting
from .stage import Stage

# Past this many choices, a menu takes the place of the buttons.
_BUTTONS = 14
# What gestures.js reports for the second half of a double click.
_AGAIN = "again"
_MOVED_ON = N_("The game had moved on. This is how it stands now.")


class Playing(Stage):
    _sitting: Sitting

    def __init__(self, language: str | None, pace: float) -> None:
        super().__init__(language)
        self._pace = pace
        self._running = True
        self._timer: object = None
        self._asked: Ask | None = None
        self._offered: tuple[str, ...] = ()
        self._on_buttons: tuple[str, ...] = ()
        self._occasion: tuple[str, str | None] | None = None
        self._refocus = False
        # Each question shown has a stamp, and each click comes with the one that it began under.
        self._stamp, self._stamp_box = "", self._ui.html("tb-aside")
        self._stamped: object = None
        self._clicked_under: str | None = None
        self._board.on_report(self._hear)
        # What may be clicked under each stamp that still counts: see `_stamp_question`.
        self._targets: dict[str, set[object]] = {}
        self._run: object = None
        self._buttons = [
            self._ui.button("", partial(self._press, place), "tb-choice")
            for place in range(_BUTTONS)
        ]
        self._many = self._ui.menu(N_("Choice"), None, "tb-unlabelled", "tb-grow")
        self._go = self._answer(N_("Choose"), lambda: self._pick(self._many.value), "tb-wide")
        self._pad = self._ui.bar(*self._buttons, self._many, self._go)
        self._curtain_text = self._ui.html()
        self._lift = self._answer("", self._lift_curtain, "tb-main")
        self._curtain_keys = self._ui.html("tb-keys")
        parts = (self._curtain_text, self._lift, self._curtain_keys)
        self._curtain = self._ui.column(*parts, look="tb-curtain")

    @property
    def game(self) -> Game:
        return self._sitting.game

    def _lay_out(self, with_board: Sequence[Any], under_prompt: Sequence[Any]) -> Any:
        stage = super()._lay_out(with_board, under_prompt)
        stage.children += (self._stamp_box, self._ui.page_script("gestures.js", files(__package__)))
        return stage

    def _answer(self, label: str, action: Callable[[], None], *classes: str) -> Any:
        """A button for the stage that answers the question on screen, and no later one."""
        return self._ui.button(label, lambda: action() if self._counts() else None, *classes)

    def _hear(self, report: str) -> None:
        self._clicked_under = report

    def _is_second_click(self) -> bool:
        """Whether this is the second half of a double click. What the first half said stays up."""
        if self._clicked_under != _AGAIN:
            return False
        self._clicked_under, self._ui.notice = None, self._ui.notice_shown
        return True

    def _counts(self, target: object = None) -> bool:
        """Whether the click that is being handled was meant for the question now asked."""
        if self._is_second_click():
            return False
        stamp, self._clicked_under = self._clicked_under or self._stamp, None
        if stamp != self._stamp and target not in self._targets.get(stamp, ()):
            self._ui.say(_(_MOVED_ON))
            return False
        for targets in self._targets.values():
            targets.discard(target)
        return True

    def _click(self, spot: Spot) -> None:
        if spot.choice is None or self._counts(spot):
            super()._click(spot)

    def _press(self, place: int) -> None:
        choice = self._on_buttons[place] if place < len(self._on_buttons) else None
        if self._counts((place, choice)):
            self._pick(choice)

    def _pick(self, choice: str | None) -> None:
        if choice is not None:
            self._refocus = True
            self._attempt(choice)

    def _lift_curtain(self) -> None:
        self._refocus = True
        self._sitting.lift_curtain()
        self._pace_bots()

    def _attempt(self, choice: str) -> None:
        game, question = self.game, self.game.question
        if question != self._asked:
            self._ui.say(_(_MOVED_ON))
        elif question is not None and not self._sitting.may_answer:
            self._ui.say(_("It is not your move."), "trouble", question.rule)
        elif reason := game.why_not(choice):
            self._ui.say(reason.text, "trouble", reason.rule)
        else:
            if question is not None and question.kind not in self._presentation.runs:
                self._focus = None
            self._play(choice)

    def _play(self, choice: str) -> None:
        self._sitting.play(choice)
        self._pace_bots()

    def _pace_bots(self) -> None:
        """Have the bots move, one piece of news at a time. A newer timer cancels an older."""
        self._timer = timer = object()
        if not (self._running and self._sitting.bot_is_asked):
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # Outside a kernel nobody is watching.
            self._finish_bots()
            return
        delay = self._pace if self._sitting.history.head.events else 0.02
        loop.call_later(delay, self._on_timer, timer)

    def _on_timer(self, timer: object) -> None:
        with self._ui.lock:
            if timer is self._timer:
                self._ui.safely(self._tick, keep_notice=True)

    def _tick(self) -> None:
        # If a bot fails, play stays paused.
        self._running = False
        self._sitting.step_to_news()
        self._running = True
        self._pace_bots()

    def _finish_bots(self) -> None:
        while self._sitting.bot_is_asked:
            self._sitting.step()

    def _draw(self) -> None:
        sitting = self._sitting
        view = self.game.view(sitting.viewer)
        self._asked = asked = self.game.question
        # What is being browsed lasts through one seat's run of like choices, and no longer.
        occasion = (view.viewer, asked.kind if asked and sitting.may_answer else None)
        if self._occasion and view.viewer != self._occasion[0]:
            self._forget_viewer()
        if occasion != self._occasion:
            self._occasion, self._focus = occasion, None
        self._draw_view(view, sitting.newest_events())
        self._draw_question(view, sitting.may_answer)
        self._draw_curtain(sitting.curtain)
        self._draw_choices(view, self._asked.choices if self._asked and sitting.may_answer else ())

    def _forget_viewer(self) -> None:
        """A refusal or a hint, which cites a rule, may name the last viewer's cards."""
        if self._ui.notice and self._ui.notice[2]:
            self._ui.notice = None

    def _draw_curtain(self, seat: str | None) -> None:
        show(self._curtain, seat is not None)
        text = _("Pass the screen to {seat}").format(seat=seat) if seat else ""
        self._curtain_text.value = render("heading", text=text)
        self._lift.description = _("I am {seat}: show my cards").format(seat=seat) if seat else ""
        self._curtain_keys.value = _("By keyboard: Tab, then Enter.") if seat else ""

    def _draw_choices(self, view: View, choices: tuple[str, ...]) -> None:
        presentation = self._presentation
        verbs = presentation.verbs.get(view["question"]["kind"], ()) if choices else ()
        usual = verbs + tuple(
            c for c in choices if not (c in verbs or c.startswith(presentation.seldom))
        )
        self._offered, self._on_buttons = choices, usual if len(usual) <= _BUTTONS else verbs
        for button, choice in zip_longest(self._buttons, self._on_buttons):
            # Hidden buttons are blanked too, or the last seat's cards would stay in the page.
            with button.hold_sync():
                button.description = view.words.choice(choice) if choice else ""
                button.tooltip = choice
                button.disabled = choice in verbs and choice not in choices
                set_look(button, "tb-verb", choice in verbs)
            show(button, choice is not None)
        rest = [choice for choice in choices if choice not in self._on_buttons]
        kept = self._many.value if self._many.value in rest else next(iter(rest), None)
        set_choices(self._many, [(view.words.choice(choice), choice) for choice in rest], kept)
        show(self._many, bool(rest))
        show(self._go, bool(rest))
        set_look(self._go, "tb-main", not self._on_buttons)
        self._stamp_question()
        # With the first verb spent the focus goes to the last, End turn, and never to Reveal.
        ends = (self._buttons[0], self._buttons[max(len(verbs) - 1, 0)], *self._buttons)
        live = (button for button in ends if button.tooltip in choices)
        self._keep_keyboard(next(live, self._many if rest else None))

    def _stamp_question(self) -> None:
        """Tell the page which question it shows. Call this once the board and buttons show it.

        Quick hands get ahead of the screen in a run of like choices, such as deploying or noting
        dice. There an older stamp still counts, for a target that has neither moved nor been used.
        """
        sitting, asked = self._sitting, self.game.question
        run = None
        if asked and not sitting.bot_is_asked:
            in_run = asked.seat == REFEREE or asked.kind in self._presentation.runs
            run = (sitting.viewer, asked.seat, asked.kind) if in_run else None
        if run is None or run != self._run:
            self._run, self._targets = run, {}
        shown = (sitting.history.head, sitting.viewer, sitting.curtain)
        if shown != self._stamped:
            # Not a count, which would tell how many sealed choices were made.
            self._stamped, self._stamp = shown, uuid4().hex
            self._stamp_box.value = f'<i data-tb-question="{self._stamp}"></i>'
        self._targets[self._stamp] = {*self._board.scene.spots, *enumerate(self._on_buttons)}

    def _keep_keyboard(self, first: Any) -> None:
        """A hidden button drops the focus, which would strand someone playing by keyboard."""
        # Not the curtain's button, or one more Enter would show the next seat's cards.
        target = self._curtain if self._sitting.curtain else first
        if self._refocus and target is not None:
            self._refocus = False
            target.focus()
