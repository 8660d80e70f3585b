"""The Scribe: enter a game from a real table, by clicking or as typed notation."""

from collections.abc import Mapping
from contextlib import suppress
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from tablebook_rules.engine.cards import UNKNOWN
from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.files import as_path, write_whole
from tablebook_rules.engine.language import N_, _, speaking
from tablebook_rules.engine.rules import Rules
from tablebook_rules.engine.seats import REFEREE
from tablebook_rules.engine.transcript import Transcript, follow, read_notes, real_start
from tablebook_rules.engine.wording import sentences

from .pages import render
from .panel import show
from .playing import Playing
from .saving import FOLDER, Saver, free_name
from .sitting import Sitting
from .staging import staging_for

_UNSEEN = f"card {UNKNOWN}"
_CRIB = N_(
    "Notes read like this: roll 3 4; A: attack B; card hermit. A card that nobody saw is “?”. "
    "To correct a line, change it and click outside the notes."
)


class Scribe(Playing):
    """Enter a real game. Clicks are written down in the notes, and the notes can be edited.

    `text` is notes to go on from, or their file. `autosave` is True (into saved-games/), a path,
    or False; it never replaces another file.
    """

    def __init__(
        self,
        game: str | Rules[Any],
        players: int | None = None,
        text: str | PathLike[str] = "",
        *,
        options: Mapping[str, Any] | None = None,
        position: Mapping[str, Any] | None = None,
        autosave: bool | str | PathLike[str] = True,
        language: str | None = None,
    ) -> None:
        super().__init__(language, pace=0)
        self._start = real_start(game, players, options, position)
        self._staging = staging_for(self._start.rules.id)
        self._autosave_to = autosave
        self._autosaved: Path | None = None
        self._saver = Saver()
        with speaking(self._language):
            self._follow(read_notes(text))
        self._build()
        self.refresh()

    @property
    def transcript(self) -> Transcript:
        """The notes, the game as far as they could be followed, and any fault."""
        return self._transcript

    def _build(self) -> None:
        area = widgets.Textarea(self._transcript.text, continuous_update=False)
        self._notes = self._control(area, N_("Notes"), self._rewrite, "tb-notes", "tb-unlabelled")
        self._labelled(area, N_("What you click is written here."), "placeholder")
        self._flag, self._crib = self._html(), self._html()
        self._typed = self._field(N_("Or type a move, then Enter"), self._type)
        self._nobody = self._button(N_("Nobody reacts"), lambda: self._write("ok"), "tb-main")
        self._unseen = self._button(N_("Nobody saw it"), lambda: self._write(_UNSEEN), "tb-main")
        self._undo = self._button(N_("Strike out the last line"), self._strike_out)
        self._name = self._field(N_("Name for the saved game"), self._save)
        save = self._button(N_("Save"), self._save)
        self._add_style("scribe.css")
        self._margin = self._html("tb-margin")
        sheet = self._column(self._margin, self._notes, look="tb-notesheet")
        notes = self._column(sheet, look="tb-notepad")
        stage = self._lay_out(
            [self._crib],
            [self._flag, self._pad, self._nobody, self._unseen, self._bar(self._typed), notes],
        )
        self.children = [self._bar(self._undo, self._name, save, self._language_menu()), stage]
        self.add_class("tb-scribe")

    def _follow(self, text: str) -> None:
        self._transcript = follow(self._start, text, to_the_end=False)
        self._sitting = Sitting(self._transcript.game, self._staging)
        self._sitting.watching = REFEREE

    def _rewrite(self, text: str) -> None:
        self._keep_safe(text)
        self._follow(text)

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
        self._rewrite("\n".join(lines) + "\n")

    def _play(self, choice: str) -> None:
        question = self.game.question
        assert question is not None
        if question.seat != REFEREE:
            self._write(f"{question.actor}: {choice}")
        else:
            self._write(choice.replace("die ", "roll ") if question.kind == "die" else choice)

    def _type(self) -> None:
        if typed := self._typed.value.strip():
            self._write(typed)
            self._typed.value = ""

    def _strike_out(self) -> None:
        self._rewrite("".join(f"{line}\n" for line in self._lines()[:-1]))

    def _save(self) -> None:
        fault = self._transcript.fault
        game = self.game if fault else follow(self._start, self._transcript.text).game
        path = self._saver.save(game.record(), self._name.value)
        text = _("Saved as {path}, up to line {line}.") if fault else _("Saved as {path}.")
        self._say(text.format(path=path, line=fault and fault.line))

    def _keep_safe(self, text: str) -> None:
        wanted = self._autosave_to
        if wanted is False:
            return
        try:
            if self._autosaved is None:
                usual = FOLDER / f"notes-{self.game.id}.txt"
                self._autosaved = usual if wanted is True else as_path(wanted)
                with suppress(OSError):  # Saving reports the cause.
                    self._autosaved = free_name(self._autosaved)
            write_whole(self._autosaved, text.encode("utf-8", "replace"))
        except TablebookError as error:
            self._say(_("The game is not being autosaved. {cause}").format(cause=error), "trouble")

    def _draw(self) -> None:
        super()._draw()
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
            self._flag.value = self._notice_html(text, "trouble", fault.rule)
        habits = self.game._run.table.habits
        kind = question.kind if question and question.seat != REFEREE else ""
        show(self._nobody, bool(habits and habits.unspoken.get(kind)))
        # It would be the last of a long menu.
        show(self._unseen, _UNSEEN in self._offered and len(self._offered) > len(self._buttons))
        self._undo.disabled = not self._lines()
        kept = _("The notes are kept in {path}.").format(path=self._autosaved)
        self._crib.value = render("hint", text=sentences(_(_CRIB), kept if self._autosaved else ""))


def _numbered(lines: list[str], flagged: int | None) -> str:
    """An unseen copy of the notes. It wraps as they do, so each number stays beside its line."""
    rows = []
    for number, line in enumerate(lines, 1):
        look = ' class="tb-flagged"' if number == flagged else ""
        rows.append(f'<div data-line="{number}"{look}>{escape(line)}</div>')
    return f'<div aria-hidden="true">{"".join(rows)}</div>'
