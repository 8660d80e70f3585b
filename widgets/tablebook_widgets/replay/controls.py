"""The Replay's place in a game, and the buttons and slider that move it."""

from collections.abc import Callable, Mapping
from functools import partial

import ipywidgets as widgets

from tablebook_rules.engine.play.moments import moment_of
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import Frame, show
from tablebook_widgets.base.markup import render

from .timeline import Timeline

# Where a button leads from a stop. None is nowhere.
_Target = Callable[[Timeline, int], int | None]

_MOVES: dict[str, _Target] = {
    N_("Start"): lambda timeline, stop: 0,
    N_("‹‹ Turn"): lambda timeline, stop: timeline.before(stop, "turn") or 0,
    N_("‹ Step"): lambda timeline, stop: max(stop - 1, 0),
    N_("Step ›"): lambda timeline, stop: min(stop + 1, timeline.last),
    N_("Turn ››"): lambda timeline, stop: timeline.after(stop, "turn") or timeline.last,
    N_("End"): lambda timeline, stop: timeline.last,
}
_JUMPS = 2


class Seeker:
    """`seek` hears each stop that is asked for."""

    def __init__(self, ui: Frame, seek: Callable[[int], None]) -> None:
        self._seek = seek
        self._targets: list[int | None] = []
        labels = [*_MOVES, *[""] * _JUMPS]
        self.buttons = [ui.button(label, partial(self._go, n)) for n, label in enumerate(labels)]
        self.steps = self.buttons[1 : len(_MOVES) - 1]
        slider = widgets.IntSlider(readout=False)
        self.slider = ui.control(slider, N_("Step"), seek, "tb-unlabelled", "tb-grow")
        self.place = ui.html("tb-moment")

    def _go(self, button: int) -> None:
        if (stop := self._targets[button]) is not None:
            self._seek(stop)

    def draw(self, timeline: Timeline, stop: int, jumps: Mapping[str, str]) -> None:
        """`jumps` labels the kinds of event that this game can jump to."""
        self._targets = [target(timeline, stop) for target in _MOVES.values()]
        spare = [("", "")] * _JUMPS
        for button, (kind, label) in zip(
            self.buttons[len(_MOVES) :], [*jumps.items(), *spare], strict=False
        ):
            self._targets.append(timeline.after(stop, kind))
            button.description = _(label) if label else ""
            show(button, bool(label))
        for button, target in zip(self.buttons, self._targets, strict=True):
            button.disabled = target in (None, stop)
        with self.slider.hold_trait_notifications():
            self.slider.max, self.slider.value = timeline.last, stop
        place = _("{moment} · step {step} of {steps}").format(
            moment=moment_of(timeline.view(stop)), step=stop, steps=timeline.last
        )
        self.place.value = render("hint", text=place)
