"""The chart under a Replay's board: the seats' numbers or, on request, their win chances."""

from collections.abc import Callable, Mapping, Sequence

from tablebook_rules.engine.text.language import N_, _, current_language
from tablebook_rules.engine.text.prose import listed, sentences
from tablebook_widgets.base.frame import Frame, set_choices, show
from tablebook_widgets.base.variants import cautions

from .curves import Chart, Curves, chart_pages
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
        self._page = 0
        self._menu = ui.menu(N_("Chart"), self._turn_to, "tb-unlabelled")
        self.buttons = [self._menu, self._toggle, self._turning]

    def follow(self, timeline: Timeline) -> None:
        """Chances belong to one line and one viewer, so they are dropped."""
        self._timeline, self.chances = timeline, None

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _toggle_chances(self) -> None:
        with cautions() as warned:
            self.chances = None if self.chances else chance_curves(self._timeline)
        if self.chances:
            note = _("These are bots' estimates from this view. Numbers mark the biggest swings.")
            self._ui.say(sentences(note, *warned))

    def draw(self, stop: int, tracks: Mapping[str, str], flags: Sequence[int]) -> None:
        timeline, chances = self._timeline, self.chances
        basis = (timeline, current_language(), chances is None, self._page, self._ui.tall)
        if basis != self._charted:
            pages = [[chances]] if chances else chart_pages(timeline, tracks)
            page = self._page if self._page < len(pages) else 0
            titles = [listed(_(panel.title) for panel in panels) for panels in pages]
            set_choices(self._menu, [(title, n) for n, title in enumerate(titles)], page)
            show(self._menu, len(titles) > 1)
            self._charted, self._chart = basis, Chart(pages[page], timeline.last, self._ui.tall)
        self.surface.paint(self._chart.scene(stop, flags))
        self._toggle.description = _("Hide win chances") if chances else _("Win chances")
        marks = chances.marks if chances else ()
        show(self._turning, bool(marks))
        if marks:
            self._turning_point = next((mark for mark in marks if mark > stop), marks[0])
