"""The Replay: step through a saved game from any seat, comment on it, and play on from it."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from tablebook_rules.bots import usual_bot
from tablebook_rules.engine.core.seats import REFEREE, SEATS, SPECTATOR
from tablebook_rules.engine.play.game import Game, rules_of
from tablebook_rules.engine.records.record import Record, content_of, origin_of, tree_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import load
from tablebook_widgets.base.frame import set_choices, set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.opener import Opener, Uploader
from tablebook_widgets.base.panel import Panel, frame_of
from tablebook_widgets.base.saving import Autosaver, FileSaver
from tablebook_widgets.base.variants import cautions
from tablebook_widgets.drawing import Spot
from tablebook_widgets.table.presentation import presentation_for
from tablebook_widgets.table.stage import Stage, viewer_choices
from tablebook_widgets.table.table import Table, caution, save_through, saved_bots, seated

from .chart import Graph
from .controls import Seeker
from .deductions import DeductionsTab
from .remarks import Remark
from .timeline import Timeline
from .unsaved import left_behind, place_for

_COMMENTS = N_("Comments")


class Replay(Panel):
    """Replay a record, a file or a game. With none of them, it offers to open a file."""

    _opener_type: type[Uploader] = Opener
    _table_type: type[Table] = Table
    _autosaves = True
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
        self._stage = Stage(self._ui)
        self._stage.on_click = self._click
        self._focus: str | None = None
        self._timeline: Timeline | None = None
        self._stop = 0
        self._table: Table | None = None
        self._build()
        if isinstance(record, Game):
            self._load(record.record(), viewer, step)
        elif isinstance(record, Record):
            self._load(record, viewer, step)
        elif record is not None:
            self._load(load(record), viewer, step)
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
        with self._ui.changing():
            self._follow(self.record, self.viewer, step)

    @property
    def viewer(self) -> str:
        """Whose view is on show: a seat, SPECTATOR or REFEREE."""
        return self._shown.viewer

    @viewer.setter
    def viewer(self, viewer: str) -> None:
        with self._ui.changing():
            self._watch(viewer)

    @property
    def _shown(self) -> Timeline:
        if self._timeline is None:
            raise TablebookError(_("No game is open yet."))
        return self._timeline

    def _build(self) -> None:
        ui = self._ui
        self._views = ui.menu(N_("View"), self._watch)
        self._lines = ui.menu(N_("Line of play"), self._switch_line, "tb-unlabelled")
        self._seeker, self._graph = Seeker(self._ui, self._seek), Graph(self._ui, self._seek)
        self._comments = ui.html("tb-fill")
        self._comment = ui.field(N_("Comment on this step"), self._add_comment)
        add = ui.button(N_("Add"), self._add_comment)
        self._stage.add_tab(_COMMENTS, self._comments, ui.bar(self._comment, add))
        self._deductions = DeductionsTab(self._stage)
        self._export = ui.button(N_("Export this view"), self._export_view, "tb-wide")
        self._name = ui.field(N_("Name for the saved game"), self._save)
        self._play_on = ui.button(N_("Play from here"), self._play_from_here, "tb-main", "tb-wide")
        self._opener = self._opener_type(self._ui, N_("Open"), self._load)
        self._restore = ui.button(
            N_("Bring back unsaved comments and branches"), self._bring_back, "tb-main", "tb-wide"
        )
        self._actions = [self._restore, self._play_on, *self._build_saving()]
        self._languages = ui.language_menu()
        self._bars = top, seeking, docked = ui.bar(), ui.bar(), ui.bar()
        self._watching = [
            top.add_class("tb-toolbar"),
            seeking.add_class("tb-toolbar"),
            self._stage.lay_out([self._graph.surface.widget], [docked]).add_class("tb-docked"),
            self._opener.widget,
        ]
        self._fill_bars()
        self._back = ui.bar(ui.button(N_("‹ Back to the replay"), self._leave_table))

    def _fill_bars(self) -> None:
        """On a phone the steps stay in sight, beside the prompt, and the rest goes below."""
        top, seeking, docked = self._bars
        moves, steps = self._seeker.buttons, self._seeker.steps
        slider = [self._seeker.slider, self._seeker.place]
        if tall := self._ui.tall:
            moves = [move for move in moves if move not in steps]
        top.children = [self._views, self._lines, *moves, self._languages]
        seeking.children = [*(self._actions if tall else slider), *self._graph.buttons]
        docked.children = [*steps, *slider] if tall else self._actions
        set_look(docked, "tb-steps", tall)

    def _build_saving(self) -> list[Any]:
        saving = self._ui.bar(self._name, self._ui.button(N_("Save"), self._save))
        return [self._export, saving.add_class("tb-row")]

    def _load(self, record: Record, viewer: str | None = None, step: int = 0) -> None:
        if self._timeline is not None:
            self._keep_everything()
        presentation = presentation_for(record.game)
        usual = SPECTATOR if SPECTATOR in record.viewers else record.viewers[0]
        self._follow(record, viewer or usual, step)
        self._stage.presentation = presentation
        self._main, self._branches = record, record.branches
        self._saver, self._lines_kept = FileSaver(self._ui), len(tree_of(record).lines)
        self._autosaver = Autosaver(self._ui, self._autosaves, partial(place_for, record))
        self._left_behind = left_behind(record) if self._autosaves else None
        opened = origin_of(record)
        self._name.value = opened.path.stem if opened else ""
        if opened:
            self._saver.opened(self._name.value, opened)

    def _keep_safe(self) -> None:
        self._autosaver.keep(partial(content_of, self._main))
        self._lines_kept = len(tree_of(self._main).lines)

    def _bring_back(self) -> None:
        if self._left_behind is not None:
            tree_of(self._main).absorb(self._left_behind)
            self._left_behind, self._branches = None, self._main.branches
            self._stage.open(_COMMENTS)

    def _follow(self, record: Record, viewer: str, step: int) -> None:
        record.view(step, viewer)
        shown = self._timeline
        if shown is None or shown.record is not record or shown.viewer != viewer:
            shown = self._timeline = Timeline(record, viewer)
            self._graph.follow(shown)
        self._seek(shown.stop_at(step))

    def _watch(self, viewer: str) -> None:
        self._follow(self.record, viewer, self.step)

    def _switch_line(self, place: int) -> None:
        line = [self._main, *self._branches][place]
        self._follow(line, self.viewer, min(self.step, line.parts_from(self.record)))

    def _seek(self, stop: int) -> None:
        self._stop, self._focus = stop, None

    def _click(self, spot: Spot) -> None:
        if spot.choice is None:
            self._focus = spot.focus
        else:
            self._ui.say(_("This is a replay. Press “Play from here” to try another move."))

    def _add_comment(self) -> None:
        self.record.comment(self.step, self._comment.value)
        self._comment.value = ""
        self._ui.say(_(self._commented))
        self._keep_safe()

    def _take_typed_comment(self) -> None:
        if self._comment.value.strip():
            self._add_comment()

    def _save(self) -> None:
        self._take_typed_comment()
        self._saver.save(self._name.value.strip() or self._main.game, content_of(self._main))

    def _export_view(self) -> None:
        name = f"{self._name.value.strip() or self.record.game}-{self.viewer}"
        remark = _("It holds nothing that this view does not show.")
        self._saver.save(name, content_of(self.record.seen_by(self.viewer)), remark)

    def _play_from_here(self) -> None:
        with cautions() as warned:
            game = self.record.branch(self.step)
        assert game.question is not None
        # The seat being watched plays on; otherwise the one that is asked.
        human = self.viewer if self.viewer in SEATS else game.question.seat
        bots = dict.fromkeys(game.seats, usual_bot(rules_of(game))) | saved_bots(self.record)
        bots.pop(human, None)
        self._table = table = self._nest(
            self._table_type(game, seated(bots, game), language=self._ui.language)
        )
        caution(table, warned)
        if self._autosaves:
            save_through(table, partial(self._save_branch, table), self._name.value)

    def _save_branch(self, table: Table, name: str) -> None:
        self._name.value = name
        self._add_branch(table)
        remark = _("What you played is a branch, beside the game as it really went.")
        self._saver.save(name.strip() or self._main.game, content_of(self._main), remark)
        frame_of(table).notice, self._ui.notice = self._ui.notice, None

    def _add_branch(self, table: Table) -> bool:
        before = len(tree_of(self._main).lines)
        self._main.add_branch(table.game)
        self._branches = self._main.branches
        return len(tree_of(self._main).lines) > before

    def _leave_table(self) -> None:
        if self._table is None:
            return
        table, self._table = self._table, None
        table.close()
        if self._add_branch(table):
            self._ui.say(_(self._branched))
            self._keep_safe()

    def _draw(self) -> None:
        if self._table is not None:
            self.children = [self._back, self._table]
        elif self._timeline is None:
            self.children = [self._opener.widget, self._ui.notice_box, self._ui.style]
            self._opener.draw()
        else:
            self._fill_bars()
            self.children = self._watching
            self._draw_stop(self._timeline, self._stop)

    def _draw_stop(self, timeline: Timeline, stop: int) -> None:
        view = timeline.view(stop)
        self._stage.draw_view(view, timeline.newest_events(stop), self._focus)
        self._stage.draw_question(view, may_answer=False)
        names = self.record.names
        views = [
            (f"{label} · {names[who]}" if who in names else label, who)
            for label, who in viewer_choices(self.record.viewers, view.words)
        ]
        set_choices(self._views, views, self.viewer)
        self._draw_lines()
        self._seeker.draw(timeline, stop, self._stage.presentation.jumps)
        noted = [
            (at, remark)
            for at, remarks in timeline.remarks().items()
            for remark in remarks
            if remark.kind not in ("talk", "whisper")
        ]
        self._graph.draw(stop, self._stage.presentation.tracks, [at for at, _remark in noted])
        self._draw_comments(noted)
        self._deductions.draw(self.record, self.step, self.viewer)
        show(self._restore, self._left_behind is not None)
        self._play_on.disabled = view["question"] is None
        show(self._export, self.viewer != REFEREE)

    def _draw_lines(self) -> None:
        lines = [self._main, *self._branches]
        labels = [_("Main line")]
        for number, line in enumerate(self._branches, 1):
            turn = line.view(line.parts_from(self._main), self.viewer)["turn_number"]
            labels.append(_("Branch {number}, turn {turn}").format(number=number, turn=turn))
        shown = self.record
        here = [
            n for n, line in enumerate(lines) if len(line) == line.parts_from(shown) == len(shown)
        ]
        set_choices(self._lines, [(label, n) for n, label in enumerate(labels)], (here or [0])[0])
        show(self._lines, len(lines) > 1)

    def _draw_comments(self, noted: list[tuple[int, Remark]]) -> None:
        place = _("Step {step}")
        notes = [(place.format(step=stop), note, stop == self._stop) for stop, note in noted]
        self._comments.value = render("comments", notes=notes)
        here = [note.text for stop, note in noted if stop == self._stop and note.kind == "comment"]
        if here and self._ui.notice is None and self._stage.open_tab != _COMMENTS:
            self._ui.say(" · ".join(here))

    def _keep_everything(self) -> None:
        """Even a comment that is still being typed, or that was made from code."""
        self._leave_table()
        self._take_typed_comment()
        if len(tree_of(self._main).lines) > self._lines_kept:
            self._keep_safe()

    def close(self) -> None:
        if self._timeline is not None:
            self._ui.safely(self._keep_everything)
        super().close()


def hide_opener(replay: Replay) -> None:
    """Keep a Replay to the game that it shows."""
    show(replay._opener.widget, False)


def autosave_of(replay: Replay) -> Path | None:
    """Where its unsaved comments and branches were kept, if there were any."""
    return replay._autosaver.path
