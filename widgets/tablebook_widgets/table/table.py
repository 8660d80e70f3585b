"""The Table: play a game by clicking, with any mix of humans and bots."""

from collections.abc import Callable
from functools import partial
from math import inf
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

import ipywidgets as widgets

from tablebook_rules.bots import BOT_NAMES, BOT_TITLES, Bots, bot_name, usual_bot
from tablebook_rules.bots.hints import hint
from tablebook_rules.engine.core.seats import REFEREE, viewers
from tablebook_rules.engine.play.game import Game, rules_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.record import Record, file_content, origin_of, rules_at_hand
from tablebook_rules.engine.records.tree import Tree
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.prose import listed, sentences
from tablebook_rules.library import load
from tablebook_widgets.base.frame import set_choices, set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.saving import FOLDER, Autosaver, FileSaver, autosave_name, is_autosave

from .playing import Playing
from .presentation import presentation_for
from .settings import TableSettings, saved_settings
from .sitting import ALWAYS, FOLLOW, NEVER, OWN_TURN, Sitting
from .stage import viewer_choices

HUMAN = "human"
PLAYERS = {HUMAN: N_("Human"), **BOT_TITLES}
_OFFERS = {ALWAYS: N_("Always"), OWN_TURN: N_("On my turn"), NEVER: N_("Never: auto-pass")}
_PACES = {1.5: N_("Slow"), 0.7: N_("Steady"), 0.2: N_("Quick"), 0.0: N_("At once")}


class Table(Playing):
    """Play a game, or resume a saved one. Seats without a bot are human.

    `viewer` fixes whose view is shown; by default it follows the humans, with a curtain between
    them. `autosave` is True (into saved-games/), a path, or False; it never replaces another
    game. `auto_pass` lets recurring prompts, such as rerolls, go by. `pace` is the seconds
    between bots' moves. A resumed game has the settings that it was saved with, except for those
    that are changed from their defaults here.
    """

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
        super().__init__(language, pace)
        if not (isinstance(pace, int | float) and 0 <= pace < inf):
            with speaking(self._ui.language):
                text = _("The pace must be a number of seconds, 0 or more, not {pace!r:.60}.")
            raise TablebookError(text.format(pace=pace))
        record = None
        if not isinstance(game, Game):
            record = game if isinstance(game, Record) else load(game)
            game, bots = record.branch(), saved_bots(record) if bots is None else bots
        self._presentation = presentation_for(game.id)
        self._sitting = sitting = Sitting(game, self._presentation, bots)
        sitting.watching = viewer or FOLLOW
        saved = saved_settings(record)
        self._pace = saved.pace if pace == TableSettings().pace else pace
        sitting.skip_forced = skip_forced and saved.skip_forced
        sitting.give_usual = saved.give_usual
        sitting.offers = {
            seat: NEVER if auto_pass else saved.offers.get(seat, ALWAYS) for seat in game.seats
        }
        self._running = bool(sitting.humans)
        opened = origin_of(record) if record else None
        self._autosaver = Autosaver(self._ui, autosave, partial(autosave_name, game.id), opened)
        self._saver, self._first_name = FileSaver(self._ui), ""
        if opened and not is_autosave(opened.path):
            self._first_name = opened.path.stem
            self._saver.opened(self._first_name, opened)
        self._is_resumed = record is not None
        # A Replay's table saves through the Replay, which knows the main line.
        self._save_as: Callable[[str], object] = self._save_game
        with speaking(self._ui.language):
            sitting.settle()
            if self._running:
                self._finish_bots()
        # Only from now, so that a table which nobody plays at leaves no file.
        sitting.after_step = self._keep_safe
        self._build()
        self.refresh()

    @property
    def viewer(self) -> str:
        """Whose view is on the screen. Set it to a seat, SPECTATOR, REFEREE, or None to follow."""
        return self._sitting.viewer

    @viewer.setter
    def viewer(self, viewer: str | None) -> None:
        with self._ui.changing():
            self._watch(viewer or FOLLOW)

    @property
    def autosave_path(self) -> Path | None:
        """The autosave's file, once there is one."""
        return self._autosaver.path

    def _build(self) -> None:
        sitting = self._sitting
        self._views = self._ui.menu(N_("View"), self._watch)
        self._undo = self._ui.button(N_("Undo"), partial(self._wind, sitting.undo))
        self._redo = self._ui.button(N_("Redo"), partial(self._wind, sitting.redo))
        self._steps = [
            self._ui.button(N_("Step"), partial(self._step, sitting.step)),
            self._ui.button(N_("Step a turn"), partial(self._step, sitting.step_a_turn)),
        ]
        self._autoplay = self._ui.button("", self._toggle_running)
        self._typed = self._ui.field(N_("Or type a move, then Enter"), self._type)
        self._build_settings()
        moves = (self._undo, self._redo, *self._steps, self._autoplay)
        toolbar = self._ui.bar(self._views, *moves, *self._build_saving(), self._ui.language_menu())
        self._hint = self._ui.button(N_("Hint"), self._give_hint)
        self._set_up = self._ui.button(N_("Set up for me"), self._skip_set_up)
        self._paused = self._ui.html()
        typing = self._ui.bar(self._typed, self._hint)
        stage = self._lay_out([self._curtain], [self._pad, self._set_up, self._paused, typing])
        self.children = [toolbar, stage]

    def _build_saving(self) -> list[Any]:
        self._name = self._ui.field(N_("Name for the saved game"), self._save)
        self._name.value = self._first_name
        return [self._name, self._ui.button(N_("Save"), self._save)]

    def _build_settings(self) -> None:
        seats = self.game.seats
        self._players = {s: self._ui.menu(s, partial(self._seat, s), "tb-grow") for s in seats}
        self._offers = {
            seat: self._ui.menu(
                self._presentation.passes_label, partial(self._offer, seat), "tb-grow"
            )
            for seat in seats
        }
        self._paces = self._ui.menu(N_("Bots' pace"), self._set_pace)
        forced = widgets.Checkbox(self._sitting.skip_forced, indent=False)
        self._ui.control(forced, N_("Make forced choices for me"), self._skip_forced)
        usual = widgets.Checkbox(self._sitting.give_usual, indent=False)
        self._ui.control(usual, self._presentation.usual_label, self._give_usual)
        show(usual, bool(self._presentation.usual))
        self._autosave_note = self._ui.html()
        rows = [self._ui.bar(self._players[seat], self._offers[seat]) for seat in seats]
        self._add_tab(N_("Players"), *rows, self._paces, forced, usual, self._autosave_note)

    def _watch(self, viewer: str) -> None:
        self._sitting.watching = viewer

    def _seat(self, seat: str, player: str) -> None:
        self._sitting.seat(seat, None if player == HUMAN else player)
        self._running = self._running and bool(self._sitting.humans)
        self._keep_settings()

    def _offer(self, seat: str, when: str) -> None:
        self._sitting.offers[seat] = when
        self._keep_settings()

    def _skip_forced(self, skip: bool) -> None:
        self._sitting.skip_forced = skip
        self._keep_settings()

    def _give_usual(self, give: bool) -> None:
        self._sitting.give_usual = give
        self._keep_settings()

    def _keep_settings(self) -> None:
        if self._is_resumed or self.autosave_path:
            self._keep_safe()
        self._carry_on()

    def _give_hint(self) -> None:
        """From the asked seat's own view, even when the referee is looking."""
        question = self.game.question
        if question is None or not self._sitting.may_answer:
            return
        view = self.game.view(question.seat)
        odds = _("{choice} (wins about {chance:.0%})")
        best, *others = (
            odds.format(choice=view.words.choice(choice), chance=chance)
            for choice, chance in hint(view, Random(0))[:3]
        )
        text = _("Hint: {best}.").format(best=best)
        if others:
            text = sentences(text, _("Or: {others}.").format(others=listed(others)))
        self._ui.say(text, rule=question.rule)

    def _skip_set_up(self) -> None:
        self._sitting.set_up()
        self._pace_bots()

    def _carry_on(self) -> None:
        self._sitting.settle()
        self._pace_bots()

    def _set_pace(self, pace: float) -> None:
        self._pace = pace
        self._keep_settings()

    def _type(self) -> None:
        self._attempt(self._typed.value)
        self._typed.value = self._typed.value if self._ui.notice else ""

    def _wind(self, wind: Callable[[], None]) -> None:
        wind()
        self._running = self._running and bool(self._sitting.humans)
        self._pace_bots()

    def _step(self, step: Callable[[], None]) -> None:
        self._running, self._timer = False, None
        self._sitting.mark_read()
        step()

    def _tick(self) -> None:
        if not self._sitting.humans:
            self._sitting.mark_read()
        super()._tick()

    def _toggle_running(self) -> None:
        self._running = not self._running
        self._carry_on()

    def _save(self) -> None:
        self._save_as(self._name.value)

    def _save_game(self, name: str) -> None:
        self._saver.save(name.strip() or self.game.id, self._content())

    def _keep_safe(self) -> None:
        self._autosaver.keep(self._content)

    def _content(self) -> bytes:
        return file_content(self._with_settings())

    def _record(self) -> Record:
        self._with_settings()
        return self.game.record()

    def _with_settings(self) -> Tree:
        sitting, tree = self._sitting, self.game._written()
        settings = TableSettings.model_construct(
            pace=self._pace,
            offers={seat: when for seat, when in sitting.offers.items() if when != ALWAYS},
            skip_forced=sitting.skip_forced,
            give_usual=sitting.give_usual,
        )
        tree.header = tree.header | {"table": settings.model_dump(exclude_defaults=True)}
        return tree

    def _draw(self) -> None:
        super()._draw()
        sitting, words = self._sitting, self.game.view().words
        views = [(_("Whoever plays"), FOLLOW), *viewer_choices(viewers(self.game.seats), words)]
        set_choices(self._views, views, sitting.watching)
        self._undo.disabled = not sitting.can_undo
        self._redo.disabled = not sitting.history.undone
        for button in self._steps:
            button.disabled = not sitting.bot_is_asked
        idle = self.game.question is None or not sitting.bots
        self._autoplay.description = _("Pause") if self._running and not idle else _("Autoplay")
        self._autoplay.disabled = idle
        stalled = sitting.bot_is_asked and not self._running
        set_look(self._autoplay, "tb-main", stalled)
        paused = _("The bots are paused. Press Autoplay to let them go on.")
        self._paused.value = render("hint", text=paused)
        show(self._paused, stalled)
        show(self._typed, bool(sitting.humans) or sitting.may_answer)
        question = self.game.question
        self._hint.disabled = not (question and sitting.may_answer and question.seat != REFEREE)
        show(self._set_up, sitting.is_setting_up)
        self._draw_settings()

    def _forget_viewer(self) -> None:
        super()._forget_viewer()
        self._typed.value = ""

    def _draw_settings(self) -> None:
        sitting = self._sitting
        players = players_of(rules_of(self.game))
        for seat, menu in self._players.items():
            player = bot_name(sitting.bots[seat]) if seat in sitting.bots else HUMAN
            labels = {player: player} if player not in players else {}
            set_choices(menu, [(_(v), k) for k, v in (players | labels).items()], player)
            offers = self._offers[seat]
            set_choices(offers, [(_(v), k) for k, v in _OFFERS.items()], sitting.offers[seat])
            show(offers, player == HUMAN and bool(self._presentation.passes))
        paces = {self._pace: f"{self._pace:g} s"} | _PACES
        set_choices(self._paces, [(_(paces[k]), k) for k in sorted(paces)[::-1]], self._pace)
        setting = self._autosaver.setting
        place = FOLDER if setting is True else self.autosave_path or setting
        note = _("Every move is autosaved. Look in: {place}") if place else _("Autosave is off.")
        self._autosave_note.value = render("hint", text=note.format(place=place))


def players_of(rules: Rules[Any]) -> dict[str, str]:
    """Who can take a seat at this game."""
    missing = "heuristic" if rules.heuristic_bot() is None else None
    return {player: label for player, label in PLAYERS.items() if player != missing}


def saved_bots(record: Record) -> dict[str, str]:
    """The bots that a file names. A designer's own is not in the file, so one stands in."""
    named = {seat: bot for seat, bot in record.bots.items() if seat in record.seats}
    usual = usual_bot(rules) if (rules := rules_at_hand(record)) else "random"
    known = {*BOT_NAMES} - {"heuristic"}
    return {seat: bot if bot in known else usual for seat, bot in named.items()}
