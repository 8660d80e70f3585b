"""A Table's Players tab: who sits where, their names, and how they like the table to run."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from tablebook_rules.bots import bot_name, bot_names, bot_title
from tablebook_rules.engine.play.game import name_seat, rules_of
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.saving import FOLDER, Autosaver

from .match import Match
from .pacer import Pacer
from .seating import GENTLE, HUMAN, players_of, seated, tell_of_idle_bots
from .settings import OFFERS, Offer, pace_choices
from .stage import Stage


class PlayersTab:
    def __init__(
        self, stage: Stage, match: Match, pacer: Pacer, on_change: Callable[[], None], named: bool
    ) -> None:
        self._stage, self._match, self._pacer, self._on_change = stage, match, pacer, on_change
        ui, seats, presentation = stage.ui, match.game.seats, stage.presentation
        is_gentle = GENTLE in bot_names(match.bots).values()
        self._more_players = {GENTLE: N_("Gentle bot")} if is_gentle else {}
        self._players = {s: ui.menu(s, partial(self._seat, s), "tb-grow") for s in seats}
        self._names = {seat: self._name_field(seat) for seat in seats if named}
        self._names_shown: dict[str, str] = {}
        self._offers = {
            seat: ui.menu(presentation.passes_label, partial(self._offer, seat), "tb-grow")
            for seat in seats
        }
        self._paces = ui.menu(N_("Bots' pace"), partial(self._set, "pace"))
        labels = {
            "skip_forced": N_("Make forced choices for me"),
            "give_usual": presentation.usual_label,
            "show_hands": N_("Vote by a show of hands"),
        }
        self._boxes = {
            setting: ui.control(widgets.Checkbox(indent=False), label, partial(self._set, setting))
            for setting, label in labels.items()
        }
        self._autosave_note = ui.html()
        columns = (self._players, self._names, self._offers)
        rows = [ui.bar(*(each[seat] for each in columns if each)) for seat in seats]
        for row in rows:
            row.add_class("tb-player")
        stage.add_tab(N_("Players"), *rows, self._paces, *self._boxes.values(), self._autosave_note)

    def _name_field(self, seat: str) -> Any:
        ui, field = self._stage.ui, widgets.Text(continuous_update=False)
        ui.labelled(field, N_("Player's name"), "placeholder")
        return ui.control(field, "", partial(self._name, seat), "tb-grow")

    def _seat(self, seat: str, player: str) -> None:
        match = self._match
        bots = bot_names(match.bots) | {seat: player}
        match.seat(seat, None if player == HUMAN else seated(bots, match.game)[seat])
        self._pacer.is_running &= bool(match.humans)
        self._on_change()
        tell_of_idle_bots(self._stage.ui, match.bots, match.game)

    def _name(self, seat: str, name: str) -> None:
        name_seat(self._match.game, seat, name)
        self._on_change()

    def _offer(self, seat: str, when: Offer) -> None:
        self._match.settings.offers[seat] = when
        self._on_change()

    def _set(self, setting: str, value: object) -> None:
        setattr(self._match.settings, setting, value)
        self._on_change()

    def draw(self, autosaver: Autosaver) -> None:
        match, settings, presentation = self._match, self._match.settings, self._stage.presentation
        players = players_of(rules_of(match.game)) | self._more_players
        for seat, menu in self._players.items():
            player = bot_name(match.bots[seat]) if seat in match.bots else HUMAN
            labels = {player: bot_title(player)} if player not in players else {}
            set_choices(menu, [(_(v), k) for k, v in (players | labels).items()], player)
            offers = self._offers[seat]
            set_choices(offers, [(_(v), k) for k, v in OFFERS.items()], settings.offers[seat])
            show(offers, player == HUMAN and bool(presentation.passes))
        self._draw_names()
        set_choices(self._paces, pace_choices(settings.pace), settings.pace)
        for setting, box in self._boxes.items():
            box.value = getattr(settings, setting)
        show(self._boxes["give_usual"], bool(presentation.usual))
        show(self._boxes["show_hands"], bool(presentation.hands) and len(match.people) > 1)
        place = FOLDER if autosaver.setting is True else autosaver.path or autosaver.setting
        note = _("Every move is autosaved. Look in: {place}") if place else _("Autosave is off.")
        self._autosave_note.value = render("hint", text=note.format(place=place))

    def _draw_names(self) -> None:
        names = self._match.game.names
        for seat, field in self._names.items():
            # A name that was refused stays in its field, to be mended.
            if names.get(seat) != self._names_shown.get(seat):
                field.value = names.get(seat, "")
            show(field, seat in self._match.humans)
        self._names_shown = names
