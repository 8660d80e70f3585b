"""The pad of choices on a stage: answers by click, button or typing, and the curtain."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from itertools import zip_longest
from typing import Any

from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import set_choices, set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.drawing import Spot

from .match import MOVED_ON, NOT_ASKED
from .open_questions import open_refusal
from .screen import Screen
from .stage import Stage

# Past this many choices, a menu takes the place of the buttons.
_BUTTONS = 14
# What gestures.js reports for the second half of a double click.
_AGAIN = "again"
_TAP = N_("Tap what is lit on the board.")


class Pad:
    """Shows a screen's match on a stage. `play` is handed each choice that is in order."""

    def __init__(
        self, stage: Stage, screen: Screen, play: Callable[[str], None] | None = None
    ) -> None:
        self._ui, self._stage, self._screen = stage.ui, stage, screen
        self._play = play or self.answer
        stage.on_click = self.click
        # Hears every choice, even one that will be refused.
        self.on_choice: Callable[[str], None] = self.attempt
        self.on_lift: Callable[[], None] = lambda: None
        self.on_new_viewer: Callable[[], None] = lambda: None
        self._offered: tuple[str, ...] = ()
        self._on_buttons: tuple[str, ...] = ()
        self._occasion: tuple[str, str | None, str | None] | None = None
        self._refocus = False
        # The seat asked when this was last drawn, and its ticket.
        self._asked = self._ticket = ""
        # The page is stamped with that ticket. Each click comes with the stamp that it began under.
        self._stamp, self._stamp_box = "", self._ui.html("tb-aside")
        self._clicked_under: str | None = None
        stage.board.on_report(self._hear)
        # What may be clicked under each stamp that still counts: see `_stamp_question`.
        self._targets: dict[str, set[object]] = {}
        self._run: object = None
        self._buttons = [
            self._ui.button("", partial(self._press, place), "tb-choice")
            for place in range(_BUTTONS)
        ]
        self._many = self._ui.menu(N_("Choice"), None, "tb-unlabelled", "tb-grow")
        self._go = self.button(N_("Choose"), lambda: self._pick(self._many.value), "tb-wide")
        # What a tall board offers by a tap is here too, out of sight until the keyboard reaches it.
        self._tapped = self._ui.menu(N_("Choice"), None, "tb-unlabelled", "tb-grow")
        self._go_tapped = self.button(N_("Choose"), lambda: self._pick(self._tapped.value))
        self._by_keys = self._ui.bar(self._tapped, self._go_tapped).add_class("tb-by-keys")
        self._tap = self._ui.html("tb-row")
        parts = (*self._buttons, self._many, self._go, self._tap, self._by_keys)
        self.widget = self._ui.bar(*parts)
        self.widget.add_class("tb-pad")
        self._curtain_text = self._ui.html()
        self._lift = self.button("", self._lift_curtain, "tb-main")
        self._curtain_keys = self._ui.html("tb-keys")
        self._hands = self.button(N_("Or vote by a show of hands"), self._show_hands, "tb-quiet")
        parts = (self._curtain_text, self._lift, self._curtain_keys, self._hands)
        self.curtain = self._ui.column(*parts, look="tb-curtain")
        self.look = self.button("", self._toggle_look, "tb-look")

    def lay_out(self, with_board: Sequence[Any], under_prompt: Sequence[Any]) -> Any:
        stage = self._stage.lay_out(with_board, under_prompt)
        stage.add_class("tb-docked")
        stage.children += (self._stamp_box, self._ui.page_script("gestures.js", files(__package__)))
        return stage

    def button(self, label: str, action: Callable[[], None], *classes: str) -> Any:
        """A button for the stage that answers the question on screen, and no later one."""
        return self._ui.button(label, lambda: action() if self._counts() else None, *classes)

    def _hear(self, report: str) -> None:
        self._clicked_under = report

    def is_second_click(self) -> bool:
        """Whether this is the second half of a double click. What the first half said stays up."""
        if self._clicked_under != _AGAIN:
            return False
        self._clicked_under, self._ui.notice = None, self._ui.notice_shown
        return True

    def _counts(self, target: object = None) -> bool:
        """Whether the click that is being handled was meant for the question now asked."""
        if self.is_second_click():
            return False
        stamp, self._clicked_under = self._clicked_under or self._stamp, None
        if stamp != self._stamp and target not in self._targets.get(stamp, ()):
            self._ui.say(_(MOVED_ON))
            return False
        for targets in self._targets.values():
            targets.discard(target)
        return True

    def click(self, spot: Spot) -> None:
        if spot.choice is None:
            self._screen.focus = spot.focus
        elif self._counts(spot):
            self.on_choice(spot.choice)

    def _press(self, place: int) -> None:
        choice = self._on_buttons[place] if place < len(self._on_buttons) else None
        if self._counts((place, choice)):
            self._pick(choice)

    def _pick(self, choice: str | None) -> None:
        if choice is not None:
            self._refocus = True
            self.on_choice(choice)

    def _lift_curtain(self) -> None:
        self._refocus = True
        self._screen.lift_curtain()
        self.on_lift()

    def _show_hands(self) -> None:
        self._refocus = self._screen.match.settings.show_hands = True

    def _toggle_look(self) -> None:
        self._refocus = True
        self._screen.toggle_look()

    def attempt(self, choice: str) -> None:
        """Have a choice played, or say why it cannot be."""
        match = self._screen.match
        question, tidied = match.game.question, " ".join(choice.lower().split())
        is_another_s = question is not None and question.seat != self._asked
        if is_another_s or self._ticket != match.ticket(self._asked):
            self._ui.say(_(MOVED_ON))
        elif question is not None and not self._screen.may_answer:
            self._ui.say(_(NOT_ASKED), "trouble", question.rule)
        elif self._screen.in_the_open and tidied not in map(str.lower, self._screen.open_choices):
            text, rule = open_refusal(match.game, tidied)
            self._ui.say(text, "trouble", rule)
        elif reason := match.game.why_not(choice):
            self._ui.say(reason.text, "trouble", reason.rule)
        else:
            if question is not None and question.kind not in self._stage.presentation.runs:
                self._screen.focus = None
            self._play(choice)

    def answer(self, choice: str) -> None:
        self._screen.mark_read()
        self._screen.match.answer(self._asked, self._ticket, choice)

    def hides(self, choice: str) -> bool:
        """Whether a choice is on offer, but somewhere in a long menu."""
        return choice in self._offered and len(self._offered) > _BUTTONS

    def draw(self, prompt: tuple[str, str] | None = None) -> None:
        """Draw the stage too. `prompt` is a heading and a text to show in the question's place."""
        screen = self._screen
        view = screen.view()
        asked = view.question if screen.may_answer else None
        # What is being browsed lasts through one seat's run of like choices, and no longer.
        occasion = (view.viewer, screen.in_the_open, asked.kind if asked else None)
        if self._occasion and occasion[:2] != self._occasion[:2]:
            self._forget_viewer()
        if occasion != self._occasion:
            self._occasion, screen.focus = occasion, None
        self._stage.draw_view(view, screen.newest_events(), screen.focus)
        if prompt:
            self._stage.draw_prompt(None, *prompt)
        elif asked and asked.sealed and screen.in_the_open:
            heading = _("Enter the vote of {seat}").format(seat=screen.match.called(asked.seat))
            text = _("Everyone points to a side on the count of three. Then enter each vote.")
            self._stage.draw_prompt(asked.seat, heading, text, asked.rule)
        else:
            self._stage.draw_question(view, screen.may_answer, screen.match.called)
        self._draw_curtain(screen.curtain)
        self._draw_look()
        self.draw_choices(view, asked.choices if asked else ())

    def _forget_viewer(self) -> None:
        """A refusal or a hint, which cites a rule, may name the last viewer's cards."""
        if self._ui.notice and self._ui.notice[2]:
            self._ui.notice = None
        self.on_new_viewer()

    def _draw_curtain(self, seat: str | None) -> None:
        show(self.curtain, seat is not None)
        who = self._screen.match.called(seat) if seat else ""
        text = _("Pass the screen to {seat}").format(seat=who) if seat else ""
        self._curtain_text.value = render("heading", text=text)
        self._lift.description = _("I am {seat}: show my cards").format(seat=who) if seat else ""
        self._curtain_keys.value = _("By keyboard: Tab, then Enter.") if seat else ""
        question = self._screen.match.game.question
        is_vote = question and (question.kind, question.rule) in self._stage.presentation.hands
        show(self._hands, bool(seat and is_vote and not self._screen.match.settings.show_hands))

    def _draw_look(self) -> None:
        screen = self._screen
        show(self.look, bool(screen.open_choices))
        label = _("Look at my cards") if screen.in_the_open else _("Answer in the open")
        self.look.description = label

    def draw_choices(self, view: View, choices: tuple[str, ...]) -> None:
        presentation = self._stage.presentation
        verbs = presentation.verbs.get(view["question"]["kind"], ()) if choices else ()
        board = self._stage.board
        on_board = board.scene.on_cards | {spot.choice for spot in board.scene.spots}
        on_board = board.scene.on_map | (on_board if board.is_tall else frozenset())
        tapped = [choice for choice in choices if choice in on_board]
        verbs = tuple(verb for verb in verbs if verb not in tapped)
        untapped = [choice for choice in choices if choice not in on_board]
        usual = verbs + tuple(
            c for c in untapped if not (c in verbs or c.startswith(presentation.seldom))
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
        rest = [choice for choice in untapped if choice not in self._on_buttons]
        for menu, listed in (self._many, rest), (self._tapped, tapped):
            kept = menu.value if menu.value in listed else next(iter(listed), None)
            set_choices(menu, [(view.words.choice(choice), choice) for choice in listed], kept)
        show(self._by_keys, bool(tapped))
        pointer = self._pointer(view, tapped) if untapped else tapped and _(_TAP)
        self._tap.value = render("hint", text=pointer) if pointer else ""
        show(self._tap, bool(pointer))
        show(self._many, bool(rest))
        show(self._go, bool(rest))
        set_look(self._go, "tb-main", not self._on_buttons)
        lit = [spot.y for spot in board.scene.spots if spot.choice in tapped and not verbs]
        self._stamp_question(min(lit) / board.scene.width if lit else None)
        # With the first verb spent the focus goes to the last, End turn, and never to Reveal.
        ends = (self._buttons[0], self._buttons[max(len(verbs) - 1, 0)], *self._buttons)
        live = (button for button in ends if button.tooltip in choices)
        self.keep_keyboard(next(live, self._many if rest else self._go_tapped if tapped else None))

    def _pointer(self, view: View, tapped: list[str]) -> str:
        """Buttons draw the eye, and what the board offers beside them may be out of sight."""
        named = [
            view.words.choice(c)
            for c in tapped
            if not c.startswith(self._stage.presentation.seldom)
        ]
        text = _("Or tap on the board: {choices}")
        return text.format(choices=" · ".join(named[:3]) + "…" * (len(named) > 3)) if named else ""

    def _stamp_question(self, lit: float | None) -> None:
        """Tell the page which question it shows. Call this once the board and buttons show it.

        Quick hands get ahead of the screen in a run of like choices, such as deploying or noting
        dice. There an older stamp still counts, for a target that has neither moved nor been used.

        `lit` is how far down a tall board, in its widths, the first thing to tap lies.
        """
        screen, match = self._screen, self._screen.match
        asked, run = match.game.question, None
        if asked and not match.bot_is_asked:
            in_run = asked.seat == REFEREE or asked.kind in self._stage.presentation.runs
            run = (screen.viewer, asked.seat, asked.kind) if in_run else None
        if run is None or run != self._run:
            self._run, self._targets = run, {}
        self._asked = asked.seat if asked else SPECTATOR
        self._ticket = match.ticket(self._asked)
        # With the viewer, since a question behind the curtain has the ticket that it has in front.
        self._stamp = f"{self._ticket} {screen.viewer} {screen.may_answer:d}"
        where = "" if lit is None else f' data-tb-lit="{lit:.2f}"'
        where += f' data-tb-sharer="{screen.sharer}"' if screen.sharer else ""
        self._stamp_box.value = f'<i data-tb-question="{self._stamp}"{where}></i>'
        self._targets[self._stamp] = {*self._stage.board.scene.spots, *enumerate(self._on_buttons)}

    def keep_keyboard(self, first: Any) -> None:
        """A hidden button drops the focus, which would strand someone playing by keyboard."""
        # Not the curtain's button, or one more Enter would show the next seat's cards.
        target = self.curtain if self._screen.curtain else first
        if self._refocus and target is not None:
            self._refocus = False
            target.focus()
