"""The Replay: step through a saved game from any seat, comment on it, and play on from it."""

from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from tablebook_rules.bots import usual_bot
from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.game import Game
from tablebook_rules.engine.language import N_, _
from tablebook_rules.engine.record import Record
from tablebook_rules.engine.seats import REFEREE, SEATS, SPECTATOR
from tablebook_rules.library import load

from .chances import chance_curves
from .chart import Chart, Curves, seat_curves
from .deducing import deductions_page
from .drawing import Spot
from .opener import Opener, Uploader
from .pages import render
from .panel import Panel, set_choices, show
from .rewinder import Rewinder
from .saving import Saver, autosave_name
from .stage import Stage, viewer_choices
from .staging import staging_for
from .table import Table, saved_bots
from .timeline import Timeline

_COMMENTS = N_("Comments")
_DEDUCTIONS = N_("Deductions")
_JUMPS = 2


class Replay(Stage):
    """Replay a record, a file or a game. With none of them, it offers to open a file."""

    _opener_type: type[Uploader] = Opener
    _table_type: type[Table] = Table
    _commented = N_("Comment added. Press Save to keep it.")
    _branched = N_("What you played is now a branch of this game. Press Save to keep it.")

    def __init__(
        self,
        record: Record | Game | str | PathLike[str] | None = None,
        *,
        step: int = 0,
        viewer: str | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        self._timeline: Timeline | None = None
        self._stop = self._lines_saved = 0
        self._table: Table | None = None
        self._chart: tuple[object, Chart] | None = None
        self._rewinder: Rewinder | None = None
        self._chances: tuple[Timeline, Curves] | None = None
        self._build()
        if isinstance(record, Game):
            self._load(record.record(), None, viewer, step)
        elif isinstance(record, Record):
            self._load(record, None, viewer, step)
        elif record is not None:
            self._load(load(record), record, viewer, step)
        self._opener.draw()
        self.refresh()

    @property
    def record(self) -> Record:
        """The line of play on show, with any comments and branches added here."""
        return self._shown.record

    @property
    def step(self) -> int:
        """The step on show. Set it to seek."""
        return self._shown.steps[self._stop]

    @step.setter
    def step(self, step: int) -> None:
        with self._changing():
            self._follow(self.record, self.viewer, step)

    @property
    def viewer(self) -> str:
        """Whose view is on show: a seat, SPECTATOR or REFEREE."""
        return self._shown.viewer

    @viewer.setter
    def viewer(self, viewer: str) -> None:
        with self._changing():
            self._watch(viewer)

    @property
    def _shown(self) -> Timeline:
        if self._timeline is None:
            raise TablebookError(_("No game is open yet."))
        return self._timeline

    def _build(self) -> None:
        self._views = self._menu(N_("View"), self._watch)
        self._lines = self._menu(N_("Line of play"), self._switch_line, "tb-unlabelled")
        moves: dict[str, Callable[[], int | None]] = {
            N_("Start"): lambda: 0,
            N_("‹‹ Turn"): lambda: self._shown.before(self._stop, "turn") or 0,
            N_("‹ Step"): lambda: max(self._stop - 1, 0),
            N_("Step ›"): lambda: min(self._stop + 1, self._shown.last),
            N_("Turn ››"): lambda: self._shown.after(self._stop, "turn") or self._shown.last,
            N_("End"): lambda: self._shown.last,
        }
        self._moves = [(self._mover(label, target), target) for label, target in moves.items()]
        jumps: list[Callable[[], int | None]] = [
            partial(self._jump_target, place) for place in range(_JUMPS)
        ]
        self._jumps = [(self._mover("", target), target) for target in jumps]
        self._chances_button = self._button("", self._toggle_chances)
        self._turning = self._mover(N_("Next turning point"), self._next_turning_point)
        slider = widgets.IntSlider(readout=False)
        self._slider = self._control(slider, N_("Step"), self._seek, "tb-unlabelled", "tb-grow")
        self._place = self._html()
        self._graph = self._surface(self._seek_spot)
        self._comments = self._html("tb-fill")
        self._comment = self._field(N_("Comment on this step"), self._add_comment)
        add = self._button(N_("Add"), self._add_comment)
        self._add_tab(_COMMENTS, self._comments, self._bar(self._comment, add))
        self._deducer = self._menu(N_("As seen by"), lambda _seat: None)
        self._deductions = self._html("tb-fill")
        self._add_tab(_DEDUCTIONS, self._deducer, self._deductions)
        self._export = self._button(N_("Export this view"), self._export_view)
        self._name = self._field(N_("Name for the saved game"), self._save)
        self._play_on = self._button(N_("Play from here"), self._play_from_here, "tb-main")
        self._opener = self._opener_type(self, N_("Open"), self._open_another)
        buttons = [button for button, _target in (*self._moves, *self._jumps)]
        actions = self._bar(self._play_on, *self._build_saving())
        self._watching = [
            self._bar(self._views, self._lines, *buttons, self._language_menu()),
            self._bar(self._slider, self._place, self._chances_button, self._turning),
            self._lay_out([self._graph.widget], [actions]),
            self._opener.widget,
        ]
        self._back = self._bar(self._button(N_("‹ Back to the replay"), self._leave_table))

    def _build_saving(self) -> list[Any]:
        return [self._export, self._name, self._button(N_("Save"), self._save)]

    def _mover(self, label: str, target: Callable[[], int | None]) -> widgets.Button:
        return self._button(label, lambda: self._seek(target()))

    def _jump_target(self, place: int) -> int | None:
        kinds = list(self._staging.jumps)
        return self._shown.after(self._stop, kinds[place]) if place < len(kinds) else None

    def _toggle_chances(self) -> None:
        if self._chances:
            self._chances = None
            return
        self._chances = (self._shown, chance_curves(self._shown))
        self._say(_("These are bots' estimates from this view. Numbers mark the biggest swings."))

    def _next_turning_point(self) -> int | None:
        marks = self._chances[1].marks if self._chances else ()
        return next((stop for stop in marks if stop > self._stop), marks[0] if marks else None)

    def _open_another(self, record: Record, path: str | None) -> None:
        self._keep_unsaved(self)
        self._load(record, path)

    def _keep_unsaved(self, teller: Panel) -> None:
        """Put comments and branches that were never saved somewhere safe, and say where."""
        self._leave_table()
        if self._timeline is not None and len(self._main._tree.lines) > self._lines_saved:
            kept = self._main.save(autosave_name(self._main.game))
            self._lines_saved = len(self._main._tree.lines)
            teller._say(_("Your comments and branches were kept in {path}.").format(path=kept))

    def _load(
        self,
        record: Record,
        path: str | PathLike[str] | None,
        viewer: str | None = None,
        step: int = 0,
    ) -> None:
        staging = staging_for(record.game)
        usual = SPECTATOR if SPECTATOR in record.viewers else record.viewers[0]
        self._follow(record, viewer or usual, step)
        self._staging, self._main, self._saver = staging, record, Saver()
        self._branches, self._lines_saved = record.branches, len(record._tree.lines)
        self._name.value = Path(path).stem if path else ""

    def _follow(self, record: Record, viewer: str, step: int) -> None:
        record.view(step, viewer)
        shown = self._timeline
        if shown is None or shown.record is not record or shown.viewer != viewer:
            shown = self._timeline = Timeline(record, viewer)
        self._seek(shown.stop_at(step))

    def _watch(self, viewer: str) -> None:
        self._follow(self.record, viewer, self.step)

    def _switch_line(self, place: int) -> None:
        line = [self._main, *self._branches][place]
        self._follow(line, self.viewer, min(self.step, line.parts_from(self.record)))

    def _seek(self, stop: int | None) -> None:
        if stop is not None:
            self._stop, self._focus = stop, None

    def _seek_spot(self, spot: Spot) -> None:
        self._seek(int(spot.focus or 0))

    def _attempt(self, choice: str) -> None:
        self._say(_("This is a replay. Press “Play from here” to try another move."))

    def _add_comment(self) -> None:
        self.record.comment(self.step, self._comment.value)
        self._comment.value = ""
        self._say(_(self._commented))

    def _save(self) -> None:
        path = self._saver.save(self._main, self._name.value)
        self._lines_saved = len(self._main._tree.lines)
        self._opener.draw()
        self._say(_("Saved as {path}.").format(path=path))

    def _export_view(self) -> None:
        name = f"{self._name.value.strip() or self.record.game}-{self.viewer}"
        path = self._saver.save(self.record.seen_by(self.viewer), name)
        self._say(
            _("Saved as {path}, with nothing that this view does not show.").format(path=path)
        )

    def _play_from_here(self) -> None:
        game = self.record.branch(self.step)
        assert game.question is not None
        # The seat being watched plays on; otherwise the one that is asked.
        human = self.viewer if self.viewer in SEATS else game.question.seat
        bots = dict.fromkeys(game.seats, usual_bot(game._start.rules)) | saved_bots(self.record)
        bots.pop(human, None)
        self._table = self._table_type(game, bots, language=self._language)

    def _leave_table(self) -> None:
        if self._table is None:
            return
        table, self._table = self._table, None
        table.close()
        before = len(self._main._tree.lines)
        self._main.add_branch(table.game)
        if len(self._main._tree.lines) > before:
            self._branches = self._main.branches
            self._say(_(self._branched))

    def _draw(self) -> None:
        if self._table is not None:
            self.children = [self._back, self._table]
        elif self._timeline is None:
            self.children = [self._opener.widget, self._notice_box, self._style]
            self._opener.draw()
        else:
            self.children = self._watching
            view = self._timeline.view(self._stop)
            self._draw_view(view, self._timeline.newest_events(self._stop))
            self._draw_question(view, may_answer=False)
            self._draw_controls(self._timeline)
            self._draw_chart(self._timeline)
            self._draw_deductions()

    def _draw_controls(self, timeline: Timeline) -> None:
        view, stop = timeline.view(self._stop), self._stop
        set_choices(self._views, viewer_choices(self.record.viewers, view.words), self.viewer)
        self._draw_lines()
        for (button, _target), label in zip(
            self._jumps, self._staging.jumps.values(), strict=False
        ):
            button.description = _(label)
        for button, destination in (*self._moves, *self._jumps):
            button.disabled = destination() in (None, stop)
            show(button, bool(button.description))
        with self._slider.hold_trait_notifications():
            self._slider.max, self._slider.value = timeline.last, stop
        place = _("Turn {turn} · step {step} of {steps}")
        text = place.format(turn=view["turn_number"], step=stop, steps=timeline.last)
        self._place.value = render("hint", text=text)
        self._play_on.disabled = view["question"] is None

    def _draw_deductions(self) -> None:
        seats = viewer_choices(self.record.seats, self.record._words)
        set_choices(
            self._deducer,
            seats,
            self._deducer.value if self._deducer.value in self.record.seats else SEATS[0],
        )
        show(self._deducer, self.viewer == REFEREE)
        show(self._export, self.viewer != REFEREE)
        page = ""
        try:
            if self._open_tab == _DEDUCTIONS:
                if self._rewinder is None or self._rewinder.record is not self.record:
                    self._rewinder = Rewinder(self.record)
                viewer = self._deducer.value if self.viewer == REFEREE else self.viewer
                page = deductions_page(self._rewinder.at(self.step), viewer)
        except TablebookError as error:
            page = render("hint", text=str(error))
        self._deductions.value = page

    def _draw_lines(self) -> None:
        lines = [self._main, *self._branches]
        labels = [_("Main line")]
        for number, line in enumerate(self._branches, 1):
            turn = line.view(line.parts_from(self._main), self.viewer)["turn_number"]
            labels.append(_("Branch {number}, turn {turn}").format(number=number, turn=turn))
        here = [place for place, line in enumerate(lines) if line._ids[-1] == self.record._ids[-1]]
        set_choices(self._lines, [(label, n) for n, label in enumerate(labels)], (here or [0])[0])
        show(self._lines, len(lines) > 1)

    def _draw_chart(self, timeline: Timeline) -> None:
        if self._chances and self._chances[0] is not timeline:
            self._chances = None
        self._chances_button.description = (
            _("Hide win chances") if self._chances else _("Win chances")
        )
        basis = (timeline, self._language, self._chances is None)
        if self._chart is None or self._chart[0] != basis:
            tracks = self._staging.tracks
            panels = [self._chances[1]] if self._chances else seat_curves(timeline, tracks)
            self._chart = (basis, Chart(panels, timeline.last))
        show(self._turning, self._next_turning_point() is not None)
        noted = [(timeline.stop_at(comment.step), comment) for comment in self.record.comments]
        self._graph.paint(self._chart[1].scene(self._stop, [stop for stop, _comment in noted]))
        place = _("Step {step}")
        notes = [(place.format(step=stop), note, stop == self._stop) for stop, note in noted]
        self._comments.value = render("comments", notes=notes)
        here = [comment.text for stop, comment in noted if stop == self._stop]
        if here and self._notice is None and self._open_tab != _COMMENTS:
            self._say(" · ".join(here))

    def close(self) -> None:
        if table := getattr(self, "_table", None):
            table.close()
        super().close()
