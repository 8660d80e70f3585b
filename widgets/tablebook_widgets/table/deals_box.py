"""A Table's deals, under the board: those that stand, and buttons to offer and answer."""

from functools import partial
from importlib.resources import files
from itertools import zip_longest

import ipywidgets as widgets

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render

from .dealing import Deal, Desk
from .pad import Pad
from .screen import Screen
from .stage import Stage

_QUEUED = N_("goes out as a turn begins")
_ROWS, _ANSWERS, _TERMS = 6, 2, 3


class DealsBox:
    def __init__(self, stage: Stage, screen: Screen, pad: Pad) -> None:
        self._stage, self._screen, self._pad = stage, screen, pad
        ui = stage.ui
        ui.add_style("deals.css", files(__package__))
        self._seat: str | None = None
        self._desk, self._viewer = Desk(), ""
        # The choice of each button, by its row and place. The offers' row is None.
        self._on_buttons: dict[tuple[int | None, int], str] = {}
        self._heading, self._standing = ui.html(), ui.html()
        self._from, self._to = ui.menu(N_("From"), _redraw), ui.menu(N_("Offer to"), _redraw)
        self._private = ui.control(widgets.Checkbox(indent=False), N_("In private"), _redraw)
        self._offers = [ui.button("", partial(self._press, None, n)) for n in range(_TERMS)]
        self._offering = ui.bar(self._from, self._to, self._private, *self._offers)
        self._rows = [
            ui.bar(
                ui.html("tb-deal-text"),
                *(ui.button("", partial(self._press, row, n)) for n in range(_ANSWERS)),
            )
            for row in range(_ROWS)
        ]
        parts = (self._heading, self._offering, *self._rows, self._standing)
        self.widget = ui.column(*parts, look="tb-deals")

    def _speaker(self) -> str | None:
        screen, humans = self._screen, self._screen.match.humans
        is_referee = screen.viewer == REFEREE
        picked = self._from.value if self._from.value in humans else next(iter(humans), None)
        set_choices(self._from, [(screen.match.called(seat), seat) for seat in humans], picked)
        show(self._from, is_referee)
        seat = picked if is_referee else screen.in_the_open or screen.viewer
        return seat if seat in humans else None

    def _press(self, row: int | None, place: int) -> None:
        match, choice = self._screen.match, self._on_buttons.get((row, place))
        if self._pad.is_second_click() or not (self._seat and choice):
            return
        if row is not None and choice in self._desk.queued:
            match.deals.remove(self._seat, choice)
        else:
            match.deals.add(match.game.view(self._viewer), self._seat, choice)

    def draw(self) -> None:
        screen, dealing = self._screen, self._stage.presentation.dealing
        view, seat = screen.match.game.view(screen.viewer), self._speaker()
        desk = screen.match.deals.desk(view, seat)
        show(self.widget, desk is not None)
        if desk is None or dealing is None:
            return
        if seat != self._seat or screen.in_the_open:
            # How the last player left them would tell of a private offer.
            self._private.value = False
        if seat != self._seat or view.viewer != self._viewer:
            self._to.value = None
        self._seat, self._viewer, self._desk, self._on_buttons = seat, view.viewer, desk, {}
        hint = desk.hint
        if screen.in_the_open and desk.terms:
            hint = _("For private deals, look at your cards first.")
        words = {"title": _(dealing.title), "hint": hint, "rule": dealing.rule}
        self._heading.value = render("deals_heading", **words, **self._stage.links())
        self._draw_offers(desk)
        self._draw_deals(desk, view)

    def _draw_offers(self, desk: Desk) -> None:
        show(self._offering, bool(desk.terms))
        show(self._private, not self._screen.in_the_open)
        to = self._to.value if self._to.value in desk.terms else next(iter(desk.terms), None)
        set_choices(self._to, [(self._screen.match.called(seat), seat) for seat in desk.terms], to)
        offers = desk.terms[to] if to else ()
        for place, (button, terms) in enumerate(zip_longest(self._offers, offers)):
            choice = terms and (terms.privately if self._private.value else terms.openly)
            self._on_buttons[None, place] = choice
            button.description = terms.label if terms else ""
            button.disabled = not (terms and desk.can_queue(choice))
            show(button, terms is not None)

    def _draw_deals(self, desk: Desk, view: View) -> None:
        deals = with_queued(desk, view, self._seat)
        live = [deal for deal in deals if deal.answers][:_ROWS]
        for row, (bar, deal) in enumerate(zip_longest(self._rows, live)):
            text, *buttons = bar.children
            show(bar, deal is not None)
            text.value = render("deals", deals=[deal]) if deal else ""
            answers = deal.answers.items() if deal else ()
            for place, (button, answer) in enumerate(zip_longest(buttons, answers)):
                button.description, self._on_buttons[row, place] = answer or ("", "")
                show(button, answer is not None)
        self._standing.value = render("deals", deals=[d for d in deals if d not in live])


def with_queued(desk: Desk, view: View, seat: str | None) -> list[Deal]:
    """What is queued, then the deals, less the offers whose answers are queued."""
    queued = [
        Deal((seat or "",), view.words.choice(choice), _(_QUEUED), {_("Take back"): choice})
        for choice in desk.queued
    ]
    rest = [d for d in desk.deals if not any(c in desk.queued for c in d.answers.values())]
    return [*queued, *rest]


def _redraw(_value: object) -> None:
    """The frame draws after every action."""
