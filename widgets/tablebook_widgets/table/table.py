"""The Table: play a game by clicking, with any mix of humans and bots."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Protocol

from tablebook_rules.bots import (
    Bots,
)
from tablebook_rules.bots.hints import hint
from tablebook_rules.engine.core.seats import REFEREE, viewers
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.records.record import Record, origin_of
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.prose import listed, sentences
from tablebook_rules.library import load
from tablebook_widgets.base.frame import set_choices, set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.saving import Autosaver, FileSaver, autosave_name, is_autosave
from tablebook_widgets.base.variants import cautions

from .deals_box import DealsBox
from .feedback import Feedback
from .match import Match
from .news import sum_up
from .pacer import Pacer
from .pad import Pad
from .players_tab import PlayersTab
from .presentation import presentation_for
from .screen import FOLLOW, Screen
from .seating import HUMAN as HUMAN
from .seating import players_of as players_of
from .seating import saved_bots as saved_bots
from .seating import seated as seated
from .seating import tell_of_idle_bots
from .settings import ALWAYS, NEVER, TableSettings, checked_pace, saved_settings
from .stage import Stage, viewer_choices

# A chance that would show as 0%.
_NO_HOPE = 0.005


class Guide(Protocol):
    """Something under the pad that follows the game, and may have the bots wait."""

    def moved(self) -> None: ...

    def skipped(self) -> None: ...

    def draw(self) -> None: ...


class Table(Panel):
    """Play a game, or resume a saved one. Seats without a bot are human.

    `viewer` fixes whose view is shown; by default it follows the humans, with a curtain between
    them. `autosave` is True (into saved-games/), a path, or False; it never replaces another
    game. `auto_pass` lets recurring prompts, such as rerolls, go by. `pace` is the seconds
    between bots' moves. A resumed game has the settings that it was saved with, except for those
    that are changed from their defaults here.
    """

    # Whether it asks for names, flags and ratings.
    _keeps_journal = True

    def __init__(
        self,
        game: Game | Record | str | PathLike[str],
        bots: Bots = None,
        *,
        viewer: str | None = None,
        autosave: bool | str | PathLike[str] = True,
        auto_pass: bool = False,
        skip_forced: bool = True,
        pace: float = 0.7,
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        with speaking(self._ui.language):
            checked_pace(pace)
        record = None
        self._stage, self._screen = Stage(self._ui), Screen()
        if not isinstance(game, Game):
            record = game if isinstance(game, Record) else load(game)
            with speaking(self._ui.language), cautions() as self._stage.cautions:
                game = record.branch()
                bots = seated(saved_bots(record), game) if bots is None else bots
        self._stage.presentation = presentation_for(game.id)
        self._match = match = Match(game, self._stage.presentation, bots)
        self._screen.is_personal = True
        self._screen.join(match, viewer or FOLLOW)
        self._pad = Pad(self._stage, self._screen, self._play)
        self._pacer = Pacer(self._ui, self._screen)
        self._pad.on_lift, self._pad.on_new_viewer = self._pacer.go_on, self._clear_typed
        self._guide: Guide | None = None
        match.settings = settings = saved_settings(record)
        settings.pace = settings.pace if pace == TableSettings().pace else pace
        settings.skip_forced = skip_forced and settings.skip_forced
        settings.offers = {
            seat: NEVER if auto_pass else settings.offers.get(seat, ALWAYS) for seat in game.seats
        }
        opened = origin_of(record) if record else None
        self._autosaver = Autosaver(self._ui, autosave, partial(autosave_name, game.id), opened)
        self._saver, self._first_name = FileSaver(self._ui), ""
        if opened and not is_autosave(opened.path):
            self._first_name = opened.path.stem
            self._saver.opened(self._first_name, opened)
        self._is_resumed = record is not None
        self._save_as: Callable[[str], object] = self._save_game
        with speaking(self._ui.language):
            self._begin()
            tell_of_idle_bots(self._ui, match.bots, game)
        # Only from now, so that a table which nobody plays at leaves no file.
        match.autosaver = self._autosaver
        self._build()
        self.refresh()

    def _begin(self) -> None:
        self._match.settle()
        self._pacer.hurry()

    @property
    def game(self) -> Game:
        return self._match.game

    @property
    def viewer(self) -> str:
        """Whose view is on the screen. Set it to a seat, SPECTATOR, REFEREE, or None to follow."""
        return self._screen.viewer

    @viewer.setter
    def viewer(self, viewer: str | None) -> None:
        with self._ui.changing():
            self._screen.watch(viewer or FOLLOW)

    @property
    def autosave_path(self) -> Path | None:
        """The autosave's file, once there is one."""
        return self._autosaver.path

    def _build(self) -> None:
        match = self._match
        ui = self._ui
        self._views = ui.menu(N_("View"), self._screen.watch)
        self._undo = ui.button(N_("Undo"), partial(self._wind, match.undo))
        self._redo = ui.button(N_("Redo"), partial(self._wind, match.redo))
        self._steps = [
            ui.button(N_("Step"), partial(self._step, match.step)),
            ui.button(N_("Step a turn"), partial(self._step, match.step_a_turn)),
        ]
        self._autoplay = ui.button("", self._toggle_running)
        self._typed = ui.field(N_("Or type a move, then Enter"), self._type)
        self._stage.add_rules_tab(lambda: self.game.id)
        self._players = PlayersTab(
            self._stage, match, self._pacer, self._keep_settings, self._keeps_journal
        )
        moves = (self._undo, self._redo, *self._steps, self._autoplay)
        toolbar = ui.bar(self._views, *moves, *self._build_saving(), ui.language_menu())
        has_deals = match.deals.desk(self.game.view(), None) is not None
        self._deals = DealsBox(self._stage, self._screen, self._pad) if has_deals else None
        self._hint = ui.button(N_("Hint"), self._give_hint)
        self._set_up = ui.button(N_("Set up for me"), self._skip_set_up)
        self._skip = ui.button(N_("Skip ahead"), self._skip_ahead)
        self._paused, self._summary = ui.html(), ui.html("tb-summary-box")
        ui.add_style("news.css", files(__package__))
        typing = ui.bar(self._typed, self._pad.look, self._hint).add_class("tb-aids")
        self.children = [
            toolbar.add_class("tb-toolbar"),
            self._lay_out(
                self._pad.widget, self._set_up, self._skip, self._paused, self._summary, typing
            ),
        ]
        self._feedback = Feedback(self._stage, self._screen) if self._keeps_journal else None

    def _lay_out(self, *under_prompt: Any) -> Any:
        deals = [self._deals.widget] if self._deals else []
        return self._pad.lay_out([*deals, self._pad.curtain], under_prompt)

    def _build_saving(self) -> list[Any]:
        self._name = self._ui.field(N_("Name for the saved game"), self._save)
        self._name.value = self._first_name
        return [self._name, self._ui.button(N_("Save"), self._save)]

    def _play(self, choice: str) -> None:
        if self._guide:
            self._guide.moved()
        self._pad.answer(choice)
        self._pacer.go_on()

    def _keep_settings(self) -> None:
        if self._is_resumed or self.autosave_path:
            self._match.keep_safe()
        self._carry_on()

    def _give_hint(self) -> None:
        """From the asked seat's own view, even when the referee is looking."""
        question = self.game.question
        if question is None or not self._screen.may_answer or self._screen.in_the_open:
            return
        view = self.game.view(question.seat)
        ranked = [(view.words.choice(c), chance) for c, chance in hint(view, Random(0))[:3]]
        odds = _("{choice} (wins about {chance:.0%})")
        hopeful = [
            odds.format(choice=c, chance=chance) for c, chance in ranked if chance > _NO_HOPE
        ]
        best, *others = hopeful or [ranked[0][0]]
        text = _("Hint: {best}.").format(best=best)
        if not hopeful:
            lost = _("The bot sees next to no chance of a win, but this is how it would play on.")
            back = _("Undo goes back to an earlier choice.") if self._match.can_undo else ""
            text = sentences(text, lost, back)
        if others:
            text = sentences(text, _("Or: {others}.").format(others=listed(others)))
        self._ui.say(text, rule=question.rule)

    def _skip_set_up(self) -> None:
        self._screen.mark_read()
        self._match.set_up()
        if self._guide:
            self._guide.skipped()
        self._pacer.go_on()

    def _skip_ahead(self) -> None:
        while self._match.bot_is_asked:
            self._match.step()
        if self._guide:
            self._guide.skipped()

    def _carry_on(self) -> None:
        self._match.settle()
        self._pacer.go_on()

    def _type(self) -> None:
        self._pad.attempt(self._typed.value)
        if not self._ui.notice:
            self._clear_typed()

    def _clear_typed(self) -> None:
        self._typed.value = ""

    def _wind(self, wind: Callable[[], None]) -> None:
        wind()
        self._pacer.is_running &= bool(self._match.humans)
        self._pacer.go_on()

    def _step(self, step: Callable[[], None]) -> None:
        self._pacer.pause()
        self._screen.mark_read()
        step()

    def _toggle_running(self) -> None:
        self._pacer.is_running = not self._pacer.is_running
        self._carry_on()

    def _save(self) -> None:
        self._save_as(self._name.value)

    def _save_game(self, name: str) -> None:
        self._saver.save(name.strip() or self.game.id, self._match.content())

    def _draw(self, prompt: tuple[str, str] | None = None) -> None:
        self._pad.draw(prompt)
        match, screen, words = self._match, self._screen, self.game.view().words
        views = [(_("Whoever plays"), FOLLOW), *viewer_choices(viewers(self.game.seats), words)]
        set_choices(self._views, views, screen.watching)
        self._undo.disabled = not match.can_undo
        self._redo.disabled = not match.history.undone
        for button in self._steps:
            button.disabled = not match.bot_is_asked
        idle = self.game.question is None or not match.bots
        self._autoplay.description = (
            _("Pause") if self._pacer.is_running and not idle else _("Autoplay")
        )
        self._autoplay.disabled = idle
        stalled = match.bot_is_asked and not self._pacer.is_running
        set_look(self._autoplay, "tb-main", stalled)
        paused = _("The bots are paused. Press Autoplay to let them go on.")
        self._paused.value = render("hint", text=paused)
        show(self._paused, stalled)
        show(self._typed, bool(match.humans) or screen.may_answer)
        question = self.game.question
        self._hint.disabled = not (question and screen.may_answer and question.seat != REFEREE)
        # A hint rests on the seat's secrets.
        show(self._hint, not screen.in_the_open)
        show(self._set_up, match.is_setting_up)
        show(self._skip, match.bot_is_asked and screen.sits_out)
        self._draw_summary()
        self._players.draw(self._autosaver)
        if self._deals:
            self._deals.draw()
        if self._feedback:
            self._feedback.draw(is_wanted=self._guide is None)
        if self._guide:
            self._guide.draw()

    def _draw_summary(self) -> None:
        screen, humans, shown = self._screen, self._match.humans, self._stage.presentation
        view = self.game.view(screen.viewer)
        lines, more = sum_up(
            shown.digest, shown.tracks, view, screen.newest_events(), self._ui.tall
        )
        self._summary.value = render("summary", heading=screen.news_heading, lines=lines, more=more)
        show(self._summary, bool(humans))


def save_through(table: Table, save: Callable[[str], object], name: str) -> None:
    """Have another panel do a table's saving. `name` is what the table offers to save as."""
    table._save_as, table._name.value = save, name


def caution(table: Table, texts: list[str]) -> None:
    """Show the warnings that came with a table's game."""
    if texts:
        table._stage.cautions = texts
        table.refresh()


def add_guide(table: Table, make: Callable[[Stage, Screen, Pacer], Guide]) -> None:
    with table._ui.lock, speaking(table._ui.language):
        table._guide = make(table._stage, table._screen, table._pacer)
        table.refresh()
