"""The Scribe: enter a game from a real table, by clicking or as typed notation."""

import glob
import re
from collections.abc import Mapping
from datetime import date, datetime
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.core.seats import REFEREE, SEATS
from tablebook_rules.engine.core.tabletop import Habits
from tablebook_rules.engine.play.game import Game, set_heading, table_of
from tablebook_rules.engine.play.people import checked_names, heading_for
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.real_table.notation import Notation
from tablebook_rules.engine.real_table.transcript import (
    LIMIT_MB,
    Transcript,
    follow,
    read_notes,
    real_start,
)
from tablebook_rules.engine.records.files import as_path, decode, read_bytes
from tablebook_rules.engine.records.kept_file import Opened
from tablebook_rules.engine.records.record import content_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.library import OwnCards, find_rules
from tablebook_widgets.base.file_menu import FileMenu, files_in
from tablebook_widgets.base.frame import show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.saving import FOLDER, Autosaver, FileSaver

from .card_namer import CardNamer
from .match import Match
from .pad import Pad
from .presentation import presentation_for
from .screen import Screen
from .stage import Stage

_UNSEEN = f"card {UNKNOWN}"
_CRIB = N_(
    "Notes read like this: {example}. A card that nobody saw is “?”. "
    "To correct a line, change it and click outside the notes."
)
_PLAIN_CRIB = N_(
    "Notes read like this: {example}. To correct a line, change it and click outside the notes."
)


class Scribe(Panel):
    """Enter a real game. Clicks are written down in the notes, and the notes can be edited.

    `text` is notes to go on from, or their file. `autosave` is True (into saved-games/), a path,
    or False; it never replaces another file. `names`, by seat, and `started_at`, if the game was
    not played just now, go into the saved game.
    """

    def __init__(
        self,
        game: str | Rules[Any],
        players: int | None = None,
        text: str | PathLike[str] = "",
        *,
        options: Mapping[str, Any] | None = None,
        position: Mapping[str, Any] | None = None,
        cards: OwnCards = None,
        names: Mapping[str, str] | None = None,
        started_at: date | str | None = None,
        autosave: bool | str | PathLike[str] = True,
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        self._stage, self._screen = Stage(self._ui), Screen()
        self._pad = Pad(self._stage, self._screen, self._play)
        self._start = real_start(find_rules(game, cards), players, options, position)
        self._heading = heading_for(SEATS[: self._start.players], names, options, started_at)
        self._stage.presentation = presentation_for(self._start.rules.id)
        self._undoable: list[str] = []
        self._redoable: list[str] = []
        usual = FOLDER / f"notes-{self._start.rules.id}.txt"
        self._notes_place = usual if isinstance(autosave, bool) else as_path(autosave)
        self._saver = FileSaver(self._ui)
        self._autosaver = Autosaver(self._ui, autosave, lambda: usual)
        with speaking(self._ui.language):
            self._follow(read_notes(text))
            if autosave and any(map(_describe, self._earlier_notes())):
                self._ui.say(
                    _("To go on with notes from before, choose them under “Earlier notes…”.")
                )
        self._notation = Notation(table_of(self.game))
        self._build()
        self.refresh()

    @property
    def game(self) -> Game:
        return self._screen.match.game

    @property
    def transcript(self) -> Transcript:
        """The notes, the game as far as they could be followed, and any fault."""
        return self._transcript

    def _build(self) -> None:
        area = widgets.Textarea(self._transcript.text, continuous_update=False)
        ui = self._ui
        self._notes = ui.control(area, N_("Notes"), self._rewrite, "tb-notes", "tb-unlabelled")
        ui.labelled(area, N_("What you click is written here."), "placeholder")
        self._flag, self._crib = ui.html(), ui.html()
        self._typed = ui.field("", self._type)
        self._nobody = self._pad.button(N_("Nobody reacts"), lambda: self._write("ok"), "tb-main")
        self._unseen = self._pad.button(
            N_("Nobody saw it"), lambda: self._write(_UNSEEN), "tb-main"
        )
        self._undo = ui.button(N_("Undo"), lambda: self._turn(self._undoable, self._redoable))
        self._redo = ui.button(N_("Redo"), lambda: self._turn(self._redoable, self._undoable))
        # Two buttons take turns, so that a double click on a flagged line spares the last entry.
        self._strike = ui.button(N_("Strike out the last entry"), self._strike_out, "tb-strike")
        self._unflag = ui.button("", self._strike_flagged, "tb-strike")
        self._name = ui.field(N_("Name for the saved game"), self._save)
        self._names = ui.field(N_("Players' names in seat order, with commas"), self._rename)
        given = [self.game.names.get(seat, "") for seat in self.game.seats]
        self._names.value = self._names_shown = ", ".join(given).rstrip(", ")
        save = ui.button(N_("Save"), self._save)
        ui.add_style("scribe.css", files(__package__))
        self._margin = ui.html("tb-margin")
        sheet = ui.column(self._margin, self._notes, look="tb-notesheet")
        notes = ui.column(sheet, look="tb-notepad")
        self._namer = CardNamer(ui, self._write)
        stage = self._pad.lay_out(
            [self._namer.widget, self._crib, ui.bar(self._names)],
            [self._flag, self._pad.widget, self._nobody, self._unseen, ui.bar(self._typed), notes],
        )
        labels = N_("Earlier notes"), N_("Earlier notes…")
        self._notes_menu = FileMenu(
            self._ui, *labels, self._earlier_notes, _describe, self._go_back_to
        )
        show(self._notes_menu.widget, bool(self._autosaver.setting))
        mending = (self._undo, self._redo, self._strike, self._unflag, self._notes_menu.widget)
        self.children = [ui.bar(*mending, self._name, save, ui.language_menu()), stage]
        self.add_class("tb-scribe")

    def _follow(self, text: str) -> None:
        self._transcript = follow(self._start, text, to_the_end=False)
        set_heading(self._transcript.game, self._heading)
        self._screen.join(Match(self._transcript.game, self._stage.presentation), REFEREE)

    def _rewrite(self, text: str) -> None:
        before = self._transcript.text
        self._follow(text)
        self._undoable.append(before)
        self._redoable.clear()
        self._keep_safe()

    def _turn(self, source: list[str], other: list[str]) -> None:
        """Undo or redo: take the notes from one pile, and put today's on the other."""
        if source:  # A second click can arrive before the button is disabled.
            other.append(self._transcript.text)
            self._follow(source.pop())
            self._keep_safe()

    def _lines(self) -> list[str]:
        text = self._transcript.text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
        return text.split("\n") if text else []

    def _write(self, statement: str) -> None:
        """Add a line at the end, or else just before the flagged one."""
        lines, fault = self._lines(), self._transcript.fault
        place = fault.line - 1 if fault else len(lines)
        verb, _space, rest = statement.partition(" ")
        if verb in ("roll", "pick") and place and lines[place - 1].startswith(f"{verb} "):
            before = lines[place - 1]
            if not set(before) & set("#;/"):
                lines[place - 1] = f"{before} {rest}"
                statement = ""
        lines[place:place] = [statement] if statement else []
        self._rewrite(_joined(lines))

    def _play(self, choice: str) -> None:
        question = self.game.question
        assert question is not None
        if question.seat != REFEREE:
            self._write(f"{question.actor}: {choice}")
        else:
            self._write(choice.replace("die ", "roll ") if question.kind == "die" else choice)

    def _type(self) -> None:
        """What is typed gets a line of its own, so that a slip in it flags nothing else."""
        if not (typed := self._typed.value.strip()):
            return
        lines, fault = self._lines(), self._transcript.fault
        place = fault.line - 1 if fault else len(lines)
        lines.insert(place, typed)
        if fault and not self._leads_up(typed, lines[: place + 2]):
            text = _("Line {line} was “{text}”. Undo brings it back.")
            self._ui.say(text.format(line=fault.line, text=lines.pop(place + 1).strip()[:60]))
        self._rewrite(_joined(lines))
        self._typed.value = ""

    def _leads_up(self, typed: str, lines: list[str]) -> bool:
        """Whether it is an edit, or what was missing before the last line, and so no retyping."""
        if all(each.words[0] == "edit" for each in self._notation.statements(typed)):
            return True
        return follow(self._start, _joined(lines), to_the_end=False).fault is None

    def _last_entry(self) -> int | None:
        """The place of the last line that is more than a comment."""
        lines = self._lines()
        places = reversed(range(len(lines)))
        return next((n for n in places if any(self._notation.statements(lines[n]))), None)

    def _strike_out(self) -> None:
        lines = self._lines()
        if (place := self._last_entry()) is not None:
            rest = self._notation.without_last(lines[place])
            lines[place : place + 1] = [rest] if rest else []
            self._rewrite(_joined(lines))

    def _strike_flagged(self) -> None:
        lines = self._lines()
        if fault := self._transcript.fault:
            del lines[fault.line - 1]
            self._rewrite(_joined(lines))

    def _rename(self) -> None:
        if self._names.value == self._names_shown:  # A name given in code may have a comma.
            return
        names, seats = re.split("[,，、]", self._names.value.rstrip(",，、 ")), self.game.seats
        if len(names) > len(seats):
            text = _("There are {names} names for {seats} seats.")
            raise TablebookError(text.format(names=len(names), seats=len(seats)))
        self._heading["names"] = checked_names(dict(zip(seats, names, strict=False)), seats)
        self._names_shown = self._names.value
        set_heading(self.game, self._heading)
        self._ui.say(_("The names will be saved with the game."))

    def _save(self) -> None:
        self._rename()
        fault = self._transcript.fault
        game = self.game if fault else follow(self._start, self._transcript.text).game
        set_heading(game, self._heading)
        remark = _("It stops before line {line}.").format(line=fault.line) if fault else ""
        self._saver.save(self._name.value.strip() or game.id, content_of(game.record()), remark)

    def _keep_safe(self) -> None:
        self._autosaver.keep(lambda: self._transcript.text.encode("utf-8", "replace"))

    def _earlier_notes(self) -> list[Path]:
        place = self._notes_place
        found = files_in(f"{glob.escape(place.stem)}*{glob.escape(place.suffix)}", place.parent)
        return [path for path in found if path != self._autosaver.path]

    def _go_back_to(self, name: str) -> None:
        """The notes on screen stay in their own autosave, and these go on in theirs."""
        if name:
            file = Opened(Path(name), read_bytes(name, LIMIT_MB))
            self._follow(decode(file.content, name))
            self._undoable, self._redoable = [], []
            self._saver = FileSaver(self._ui)
            self._autosaver = Autosaver(self._ui, name, lambda: file.path, file)
            self._keep_safe()

    def _draw(self) -> None:
        self._pad.draw()
        fault, question = self._transcript.fault, self.game.question
        self._notes.value = self._transcript.text
        self._notes.rows = len(self._lines()) + 1  # for browsers that cannot fit it to its text
        self._margin.value = _numbered(self._lines(), fault.line if fault else None)
        show(self._flag, fault is not None)
        self._flag.value = ""
        if fault:
            text = _("Line {line}, “{text}”: {reason}").format(
                line=fault.line,
                text=self._lines()[fault.line - 1].strip()[:60],
                reason=fault.reason,
            )
            self._flag.value = self._ui.notice_html(text, "trouble", fault.rule)
        self._draw_mending()
        self._notes_menu.draw()
        habits = table_of(self.game).habits or Habits()
        kind = question.kind if question and question.seat != REFEREE else ""
        show(self._nobody, bool(habits.unspoken.get(kind)))
        show(self._unseen, self._pad.hides(_UNSEEN))
        self._namer.draw(self.game)
        crib = _(_CRIB if table_of(self.game).habits else _PLAIN_CRIB).format(
            example=habits.example
        )
        kept = _("The notes are kept in {path}.").format(path=self._autosaver.path)
        self._crib.value = render(
            "hint", text=sentences(crib, kept if self._autosaver.path else "")
        )

    def _draw_mending(self) -> None:
        self._undo.disabled, self._redo.disabled = not self._undoable, not self._redoable
        self._strike.disabled = self._last_entry() is None
        fault = self._transcript.fault
        show(self._strike, not fault)
        show(self._unflag, bool(fault))
        if fault:
            self._unflag.description = _("Strike out line {line}").format(line=fault.line)
            self._typed.placeholder = _("Retype line {line}, then Enter").format(line=fault.line)
        else:
            self._typed.placeholder = _("Or type a move, then Enter")


def _describe(path: Path) -> str | None:
    try:
        lines, changed = read_notes(path).strip().splitlines(), path.stat().st_mtime
    except (TablebookError, OSError):
        return path.name  # Opening it says why.
    if not lines:
        return None
    extent = _("to line {line}, “{text}”").format(line=len(lines), text=lines[-1][:30])
    return f"{datetime.fromtimestamp(changed):%Y-%m-%d %H:%M} · {extent} · {path.name}"


def _joined(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _numbered(lines: list[str], flagged: int | None) -> str:
    """An unseen copy of the notes. It wraps as they do, so each number stays beside its line."""
    rows = []
    for number, line in enumerate(lines, 1):
        look = ' class="tb-flagged"' if number == flagged else ""
        rows.append(f'<div data-line="{number}"{look}>{escape(line)}</div>')
    return f'<div aria-hidden="true">{"".join(rows)}</div>'
