"""A stage that can be played on: choices by click, button or typing, and bots at a pace."""

import asyncio
from functools import partial
from itertools import zip_longest
from typing import Any

from tablebook_rules.engine.game import Game
from tablebook_rules.engine.language import N_, _
from tablebook_rules.engine.questions import Ask
from tablebook_rules.engine.views import View

from .pages import render
from .panel import set_choices, set_look, show
from .sitting import Sitting
from .stage import Stage

# Past this many choices, a menu takes the place of the buttons.
_BUTTONS = 14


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
        self._buttons = [
            self._button("", partial(self._press, place), "tb-choice") for place in range(_BUTTONS)
        ]
        self._many = self._menu(N_("Choice"), None, "tb-unlabelled", "tb-grow")
        self._go = self._button(N_("Choose"), lambda: self._pick(self._many.value), "tb-wide")
        self._pad = self._bar(*self._buttons, self._many, self._go)
        self._curtain_text = self._html()
        self._lift = self._button("", self._lift_curtain, "tb-main")
        self._curtain = self._column(self._curtain_text, self._lift, look="tb-curtain")

    @property
    def game(self) -> Game:
        return self._sitting.game

    def _press(self, place: int) -> None:
        if place < len(self._on_buttons):
            self._pick(self._on_buttons[place])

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
            self._say(_("The game had moved on. This is how it stands now."))
        elif question is not None and not self._sitting.may_answer:
            self._say(_("It is not your move."), "trouble", question.rule)
        elif reason := game.why_not(choice):
            self._say(reason.text, "trouble", reason.rule)
        else:
            if question is not None and question.kind not in self._staging.runs:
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
        with self._lock:
            if timer is self._timer:
                self._safely(self._tick, keep_notice=True)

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
        if self._notice and self._notice[2]:
            self._notice = None

    def _draw_curtain(self, seat: str | None) -> None:
        show(self._curtain, seat is not None)
        text = _("Pass the screen to {seat}").format(seat=seat) if seat else ""
        self._curtain_text.value = render("heading", text=text)
        self._lift.description = _("I am {seat}: show my cards").format(seat=seat) if seat else ""

    def _draw_choices(self, view: View, choices: tuple[str, ...]) -> None:
        usual = tuple(choice for choice in choices if not choice.startswith(self._staging.seldom))
        self._offered, self._on_buttons = choices, usual if len(usual) <= _BUTTONS else ()
        for button, choice in zip_longest(self._buttons, self._on_buttons):
            # Hidden buttons are blanked too, or the last seat's cards would stay in the page.
            with button.hold_sync():
                button.description = view.words.choice(choice) if choice else ""
                button.tooltip = choice
            show(button, choice is not None)
        rest = [choice for choice in choices if choice not in self._on_buttons]
        kept = self._many.value if self._many.value in rest else next(iter(rest), None)
        set_choices(self._many, [(view.words.choice(choice), choice) for choice in rest], kept)
        show(self._many, bool(rest))
        show(self._go, bool(rest))
        set_look(self._go, "tb-main", not self._on_buttons)
        self._keep_keyboard(self._buttons[0] if self._on_buttons else self._many if rest else None)

    def _keep_keyboard(self, first: Any) -> None:
        """A hidden button drops the focus, which would strand someone playing by keyboard."""
        target = self._lift if self._sitting.curtain else first
        if self._refocus and target is not None:
            self._refocus = False
            target.focus()
