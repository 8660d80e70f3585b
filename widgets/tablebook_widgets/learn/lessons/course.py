"""The course widget: lessons one after another on a live board, and then a first game."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from os import PathLike
from typing import Any, cast

from tablebook_rules.bots import make_bot, usual_bot
from tablebook_rules.engine.play.game import Game, rules_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.library import find_rules, new_game
from tablebook_rules.packs import part_of
from tablebook_widgets.base.frame import show
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.variants import StandardNote
from tablebook_widgets.table.match import Match
from tablebook_widgets.table.pad import Pad
from tablebook_widgets.table.presentation import presentation_for
from tablebook_widgets.table.screen import Screen
from tablebook_widgets.table.stage import Stage
from tablebook_widgets.table.table import Table, add_guide

from . import banners
from .attempts import Attempt
from .exercise import id_of
from .gentle_bot import gentle_bot
from .lesson import Lesson
from .rule_guide import RuleGuide
from .syllabus import lessons_of

_LEARNER = "A"


def _said(text: str) -> str:
    """Built-in text is translated. A teacher's is in no catalogue, and stays as it is."""
    return text and _(text)


class Lessons(Panel):
    """Learn a game, by id or definition, or go through a list of lessons. A first game follows.

    That game is saved only if `autosave` says so, as for a Table. `first_table` is a Table
    subclass to play it at, or a function of `(game, bots, autosave=…, language=…)`.
    """

    def __init__(
        self,
        lessons: str | Rules[Any] | Lesson | Sequence[Lesson],
        language: str | None = None,
        *,
        autosave: bool | str | PathLike[str] = False,
        first_table: Callable[..., Table] = Table,
    ) -> None:
        super().__init__(language)
        self._table: Table | None = None
        self._stage, self._screen = Stage(self._ui), Screen()
        self._pad = Pad(self._stage, self._screen, self._play)
        self._pad.on_choice = self._attempt
        self._stage.add_rules_tab(lambda: self.game.id)
        with speaking(self._ui.language):
            self._lessons = _listed(lessons)
            taught = lessons if isinstance(lessons, str | Rules) else self._lessons[-1].game
            self._taught = id_of(taught) if find_rules(taught).built_in else taught
            self._note = StandardNote(self._ui, None if self._taught is lessons else lessons)
        self._autosave, self._first_table = autosave, first_table
        self._solved: set[int] = set()
        self._progress, self._card = self._ui.html("tb-grow"), self._ui.html()
        self._hint = self._ui.button(N_("Hint"), self._give_hint, "tb-wide")
        self._reset = self._ui.button(N_("Reset"), partial(self._turn, 0), "tb-wide")
        self._back = self._ui.button(N_("‹ Previous"), partial(self._turn, -1))
        self._next = self._ui.button("", partial(self._turn, 1))
        self._languages = self._ui.language_menu()
        self._ui.add_style("lessons.css", files(__package__))
        buttons = (self._back, self._next, self._languages)
        self._top = self._ui.own(self._ui.bar(self._progress, *buttons), "tb-course-top")
        self._onward = self._ui.button(N_("Carry on ›"), self._carry_on, "tb-main")
        aids = self._ui.bar(self._hint, self._reset).add_class("tb-aids")
        self._practice = self._pad.lay_out([], [self._pad.widget, self._onward, aids])
        self._place = 0
        with speaking(self._ui.language):
            self._turn(0)
        self.refresh()

    @property
    def game(self) -> Game:
        return self._screen.match.game if self._lessons or not self._table else self._table.game

    @property
    def _is_playing(self) -> bool:
        return self._place == len(self._lessons)

    def _turn(self, pages: int) -> None:
        place = max(0, min(self._place + pages, len(self._lessons)))
        if place < len(self._lessons):
            lesson = self._lessons[place]
            self._stage.presentation = presentation_for(id_of(lesson.game))
            self._misses, self._screen.focus = 0, None
            # The last position from which the goal is known to be in reach.
            self._safe = Attempt(lesson)
            self._show(self._safe)
        elif self._table is None:
            self._table = self._nest(self._deal_first_game())
        self._place = place
        board = self._table if self._is_playing else self._practice
        self.children = [self._top, *self._note.widgets, self._card, board]

    def _carry_on(self) -> None:
        self._turn(1)
        # On a small screen the next task is above the window, and this scrolls to it.
        self._back.disabled = False
        self._back.focus()

    def _deal_first_game(self) -> Table:
        game = new_game(self._taught)
        rules = rules_of(game)
        gentle = gentle_bot(game.id, make_bot(usual_bot(rules), rules), _LEARNER)
        bots = {seat: gentle for seat in game.seats if seat != _LEARNER}
        table = self._first_table(game, bots, autosave=self._autosave, language=self._ui.language)
        if isinstance(self._first_table, type) and isinstance(table, Table):
            add_guide(table, RuleGuide)
        return table

    def _show(self, attempt: Attempt) -> None:
        self._now = attempt
        self._screen.join(Match(attempt.game, self._stage.presentation), attempt.lesson.seat)

    def _attempt(self, choice: str) -> None:
        if self._now.is_solved:
            self._ui.say(_("This step is done. Go on to the next, or reset it to try again."))
        elif reason := self.game.why_not(choice):
            self._miss(reason.text, reason.rule)
        else:
            self._pad.attempt(choice)

    def _play(self, choice: str) -> None:
        later = self._now.after(choice)
        verdict = later.can_succeed()
        if verdict is False:
            lesson = later.lesson
            why = _said(lesson.why) or _("That is allowed, but it does not reach the goal.")
            is_one_move = self._now is self._safe
            back = _("Your move is taken back.") if is_one_move else _("Your moves are taken back.")
            self._show(self._safe)
            self._miss(sentences(why, back), lesson.rule)
            return
        news_from = self.game.steps
        self._show(later)
        self._screen.news_from = news_from
        if verdict:
            self._safe = later
        if later.is_solved:
            self._solved.add(self._place)

    def _miss(self, reason: str, rule: str) -> None:
        self._misses += 1
        self._ui.say(
            sentences(reason, self._hint_text() if self._misses > 1 else ""), "trouble", rule
        )

    def _hint_text(self) -> str:
        lesson = self._now.lesson
        if lesson.hint:
            return _("Hint: {hint}").format(hint=_said(lesson.hint))
        return _("Hint: {best}.").format(best=self.game.view().words.choice(lesson.solution[0]))

    def _give_hint(self) -> None:
        self._ui.say(self._hint_text(), rule=self._now.lesson.rule)

    def _draw(self) -> None:
        self._note.draw()
        count, playing = len(self._lessons), self._is_playing
        if playing and part_of(id_of(self._taught), "gentle_bot"):
            label = _("Your first game: you are A, and the bots go easy on you.")
        elif playing:
            label = _("Your first game: you are A. Each rule is shown when it first applies.")
        else:
            lesson = self._now.lesson
            self._hint.disabled = self._now.is_solved
            step = (
                _("Puzzle: lesson {n} of {count}") if lesson.puzzle else _("Lesson {n} of {count}")
            )
            label = step.format(n=self._place + 1, count=count)
            self._card.value = banners.lesson_card(_said(lesson.title), _said(lesson.text))
            self._draw_lesson()
        self._progress.value = banners.progress(self._place, count, self._solved, label)
        # The first game needs the room, and has a language menu of its own.
        for control in (self._card, self._next, self._languages):
            show(control, not playing)
        self._back.disabled = self._place == 0
        show(self._back, count > 0)
        is_last = self._place == count - 1
        self._next.description = _("Play a first game ›") if is_last else _("Next lesson ›")

    def _draw_lesson(self) -> None:
        show(self._onward, self._now.is_solved)
        if not self._now.is_solved:
            self._pad.draw()
            return
        lesson = self._now.lesson
        view = self.game.view(lesson.seat)
        # With no question, nothing on the board is lit.
        still = View(view.viewer, view.to_dict() | {"question": None}, view.words)
        self._stage.draw_view(still, self._screen.newest_events(), self._screen.focus)
        self._stage.draw_prompt(None, "✓ " + _("Well done!"), _said(lesson.success), lesson.rule)
        self._pad.draw_choices(view, ())
        self._pad.keep_keyboard(self._onward)


def _listed(lessons: object) -> tuple[Lesson, ...]:
    if isinstance(lessons, str | Rules | type):
        return lessons_of(cast(Any, lessons))
    listed = tuple(lessons) if isinstance(lessons, list | tuple) else (lessons,)
    if not listed or not all(isinstance(lesson, Lesson) for lesson in listed):
        text = _("Give a game's id or a list of lessons, not {lessons!r:.60}.")
        raise TablebookError(text.format(lessons=lessons))
    for lesson in listed:
        lesson.check()
    return listed
