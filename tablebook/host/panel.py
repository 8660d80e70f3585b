"""The Host: the designer's side of a game that is played on phones."""

from collections.abc import Mapping
from functools import lru_cache, partial
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import segno

from tablebook_rules.bots import Bots, bot_name, bot_title
from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR
from tablebook_rules.engine.play.game import Game, ratings_of, rules_of
from tablebook_rules.engine.records.record import Record, origin_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import load
from tablebook_widgets.base.frame import Frame, set_choices, set_look, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.saving import FileSaver
from tablebook_widgets.base.variants import cautions
from tablebook_widgets.drawing import Spot
from tablebook_widgets.table.screen import Screen
from tablebook_widgets.table.seating import HUMAN, players_of, tell_of_idle_bots
from tablebook_widgets.table.settings import checked_pace, pace_choices
from tablebook_widgets.table.stage import Stage, worded

from .addresses import chosen_address, local_addresses
from .page import part
from .room import Room
from .server import Server

_SERVING: list["Host"] = []


class Host(Panel):
    """Serve a game to the players' phones. Seats without a bot get a link each.

    It listens on 127.0.0.1. `network=True` opens it to the local network, as does one of this
    computer's addresses there. `url` is the address of a tunnel of your own. Given its autosave,
    or the same game again, it carries on with the same links. `after` is the host of the last
    game, whose links and names then lead on to this one.
    """

    _room: Room
    _server: Server

    def __init__(
        self,
        game: Game | Record | str | PathLike[str],
        bots: Bots = None,
        *,
        network: bool | str = False,
        port: int | None = None,
        url: str | None = None,
        after: "Host | None" = None,
        autosave: bool | str | PathLike[str] = True,
        pace: float | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        ui = self._ui
        self._stage, self._screen = Stage(ui), Screen()
        with speaking(ui.language), cautions() as self._stage.cautions:
            game = game if isinstance(game, Game | Record) else load(game)
            pace = None if pace is None else checked_pace(pace)
            if not isinstance(after, Host | None):
                raise TablebookError(_("`after` takes the Host of the last game."))
            if same := next((host for host in _SERVING if host._is_hosting(game)), None):
                same._server.close()
                game, bots = same.game, same._room.match.bots if bots is None else bots
            earlier = same or after
            try:
                self._room = room = Room(game, bots, autosave, ui.say, earlier and earlier._room)
            finally:
                if same:
                    same.close()
            if earlier:
                earlier.close()
                network = network or earlier._server.address or False
                url = url or earlier._server.url
            room.match.settings.pace = room.match.settings.pace if pace is None else pace
            self._screen.join(room.match, SPECTATOR)
            self._server = Server(room, network, port, url)
            tell_of_idle_bots(ui, room.match.bots, room.game)
        _SERVING.append(self)
        ui.lock, ui.on_change, ui.on_language = room.lock, self._server.changed, self._speak
        self._stage.presentation, self._stage.on_click = room.presentation, self._browse
        self._build()
        self.refresh()
        self._server.on_change = self._follow

    def _is_hosting(self, game: Game | Record) -> bool:
        if isinstance(game, Game):
            return game is self.game
        opened, path = origin_of(game), self.autosave_path
        return bool(opened and path and opened.path.resolve() == path.resolve())

    @property
    def game(self) -> Game:
        return self._room.game

    @property
    def links(self) -> dict[str, str]:
        """A URL for each human seat, and for "spectator"."""
        return self._server.links

    @property
    def autosave_path(self) -> Path | None:
        return self._room.autosaver.path

    def close(self) -> None:
        """Stop serving. The autosave stays, and resumes with the same links."""
        if self in _SERVING:
            _SERVING.remove(self)
            self._server.close()
            with self._room.lock:
                self._room.keep()
        super().close()

    def _follow(self) -> None:
        if self._ui.is_open:
            self.refresh()

    def _speak(self) -> None:
        self._room.language = self._ui.language

    def _browse(self, spot: Spot) -> None:
        if spot.choice is None:
            self._screen.focus = spot.focus

    def _build(self) -> None:
        ui, room = self._ui, self._room
        for sheet in "host.css", "talk.css":
            ui.add_style(sheet, files(__package__) / "templates")
        self._reach, self._talk, self._kept = ui.html("tb-grow"), ui.html("tb-fill"), ui.html()
        self._open = ui.button(N_("Open to the local network"), self._open_up, "tb-main")
        self._addresses = ui.menu(N_("Address"), self._open_up)
        self._cards = {seat: _SeatCard(ui, room, seat) for seat in (*room.game.seats, SPECTATOR)}
        self._folded = False
        self._fold = ui.button("", lambda: setattr(self, "_folded", not self._folded))
        self._pause = ui.button("", lambda: room.pause(not room.is_paused))
        self._undo = ui.button(N_("Undo"), self._take_back)
        self._referee = ui.button("", self._turn_view)
        self._paces = ui.menu(N_("Bots' pace"), partial(setattr, room.match.settings, "pace"))
        self._saver, self._name = FileSaver(ui), ui.field(N_("Name for the saved game"), self._save)
        self._stage.add_tab(N_("Talk"), self._talk)
        tools = (self._pause, self._undo, self._referee, self._fold, self._paces, self._name)
        self._seats = ui.bar(*(card.widget for card in self._cards.values())).add_class("tb-seats")
        self.children = [
            ui.bar(self._reach, self._open, self._addresses, ui.language_menu()),
            self._seats,
            ui.bar(*tools, ui.button(N_("Save"), self._save)),
            self._stage.lay_out([], []),
            self._kept,
        ]

    def _open_up(self, address: str | None = None) -> None:
        self._server.open_to(chosen_address(address or True))

    def _take_back(self) -> None:
        if self._room.match.can_undo:
            self._room.undo()

    def _turn_view(self) -> None:
        self._screen.watch(SPECTATOR if self._screen.viewer == REFEREE else REFEREE)
        self._screen.focus = None

    def _save(self) -> None:
        self._saver.save(self._name.value.strip() or self.game.id, self._room.match.content())

    def _draw(self) -> None:
        room, server, screen = self._room, self._server, self._screen
        is_referee = screen.viewer == REFEREE
        view = self.game.view(REFEREE) if is_referee else room.seen_by(SPECTATOR)[0]
        screen.mark_read()
        self._stage.draw_view(view, screen.newest_events(), screen.focus)
        awaited = room.awaited
        seat, heading, text, rule = worded(room.presentation, view, False, room.match.called)
        if room.is_paused and self.game.question:
            heading = _("Paused")
        elif awaited:
            heading = _("Waiting for {seats}").format(seats=listed(map(room.match.called, awaited)))
        if room.match.is_offer_to_all:
            text = view.words.prompt(view["question"])
        self._stage.draw_prompt(seat, heading, text, rule)
        self._talk.value = part(
            "talk", lines=self.game.talk(screen.viewer), me=None, names=self.game.names
        )
        self._draw_reach()
        for seat, card in self._cards.items():
            card.draw(server.links, seat in server.joined, seat in awaited, self._folded)
        self._fold.description = _("Show the links") if self._folded else _("Hide the links")
        self._pause.description = _("Carry on") if room.is_paused else _("Pause")
        set_look(self._pause, "tb-main", room.is_paused)
        self._undo.disabled = not room.match.can_undo
        self._referee.description = _("Hide the secrets") if is_referee else _("Referee's view")
        pace = room.match.settings.pace
        set_choices(self._paces, pace_choices(pace), pace)
        show(self._paces, bool(room.match.bots))
        kept = _("Every move is autosaved in {path}. Resume that file, and the same links work.")
        note = kept.format(path=self.autosave_path) if self.autosave_path else _("Autosave is off.")
        self._kept.value = render("hint", text=note)

    def _draw_reach(self) -> None:
        server = self._server
        self._reach.value = render("notice", text=server.reach, tone="news")
        show(self._open, server.address is None)
        found = list(dict.fromkeys([server.address, *local_addresses()])) if server.address else []
        set_choices(self._addresses, [(str(each), each) for each in found], server.address)
        show(self._addresses, len(found) > 1)


def hosted_game(game_id: str) -> Game | None:
    """The latest game of this title that is being served and is not over."""
    games = (host.game for host in reversed(_SERVING))
    return next((game for game in games if game.id == game_id and game.question), None)


class _SeatCard:
    """A seat's link, who has it, and the means to hand it on."""

    def __init__(self, ui: Frame, room: Room, seat: str) -> None:
        self._ui, self._room, self._seat = ui, room, seat
        self._state, self._link = ui.html(), ui.html()
        self._player = ui.menu(seat, self._hand_over, "tb-unlabelled", "tb-grow")
        self._renew = ui.button(N_("New link"), self._new_link)
        show(self._player, seat != SPECTATOR)
        controls = ui.bar(self._player, self._renew)
        self.widget: Any = ui.column(self._state, self._link, controls, look="tb-seat-card")

    def _hand_over(self, player: str) -> None:
        self._room.hand_over(self._seat, None if player == HUMAN else player)
        tell_of_idle_bots(self._ui, self._room.match.bots, self._room.game)

    def _new_link(self) -> None:
        self._room.hand_over(self._seat, None)
        self._ui.say(_("The old link no longer works."))

    def draw(
        self, links: Mapping[str, str], has_joined: bool, is_awaited: bool, folded: bool
    ) -> None:
        game, seat, bots = self._room.game, self._seat, self._room.match.bots
        link = None if folded else links.get(seat)
        self._state.value = part(
            "seat_state",
            seat=None if seat == SPECTATOR else seat,
            name=game.names.get(seat, ""),
            is_bot=seat in bots,
            has_joined=has_joined,
            is_awaited=is_awaited,
            has_rated=seat in ratings_of(game),
        )
        self._link.value = part("link", url=link, code=_qr_code(link)) if link else ""
        set_look(self.widget, "tb-awaited", is_awaited)
        show(self._renew, seat in links)
        player = bot_name(bots[seat]) if seat in bots else HUMAN
        players = {player: bot_title(player)} | players_of(rules_of(game))
        options = [(_(label), name) for name, label in sorted(players.items())]
        set_choices(self._player, options, player)


@lru_cache(maxsize=32)
def _qr_code(link: str) -> str:
    return str(segno.make(link, error="l").svg_data_uri(light="#fff", border=3, omitsize=True))
