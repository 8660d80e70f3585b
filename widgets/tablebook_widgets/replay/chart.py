"""The chart under a Replay's board: the seats' numbers or, on request, their win chances."""

from collections.abc import Callable, Mapping, Sequence

from tablebook_rules.engine.text.language import N_, _, current_language
from tablebook_widgets.base.frame import Frame, show

from .curves import Chart, Curves, seat_curves
from .timeline import Timeline
from .win_chances import chance_curves


class Graph:
    """`seek` hears each stop that is asked for."""

    _timeline: Timeline
    _chart: Chart

    def __init__(self, ui: Frame, seek: Callable[[int], None]) -> None:
        self._ui = ui
        self.chances: Curves | None = None
        self._charted: object = None
        self._turning_point = 0
        self.surface = ui.surface(lambda spot: seek(int(spot.focus or 0)))
        self._toggle = ui.button("", self._toggle_chances)
        self._turning = ui.button(N_("Next turning point"), lambda: seek(self._turning_point))
        self.buttons = [self._toggle, self._turning]

    def follow(self, timeline: Timeline) -> None:
        """Chances belong to one line and one viewer, so they are dropped."""
        self._timeline, self.chances = timeline, None

    def _toggle_chances(self) -> None:
        self.chances = None if self.chances else chance_curves(self._timeline)
        if self.chances:
            note = _("These are bots' estimates from this view. Numbers mark the biggest swings.")
            self._ui.say(note)

    def draw(self, stop: int, tracks: Mapping[str, str], flags: Sequence[int]) -> None:
        timeline, chances = self._timeline, self.chances
        basis = (timeline, current_language(), chances is None)
        if basis != self._charted:
            panels = [chances] if chances else seat_curves(timeline, tracks)
            self._charted, self._chart = basis, Chart(panels, timeline.last)
        self.surface.paint(self._chart.scene(stop, flags))
        self._toggle.description = _("Hide win chances") if chances else _("Win chances")
        marks = chances.marks if chances else ()
        show(self._turning, bool(marks))
        if marks:
            self._turning_point = next((mark for mark in marks if mark > stop), marks[0])
