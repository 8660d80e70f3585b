"""Host a game from a terminal: print the links, and serve until Ctrl-C."""

import sys
from contextlib import suppress
from pathlib import Path
from threading import Event

import segno
import typer

from tablebook.host.room import Room
from tablebook.host.server import Server
from tablebook_rules.bots import Bots
from tablebook_rules.engine.core.seats import SPECTATOR
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed


def serve(
    game: Game | Record,
    bots: Bots,
    network: bool | str,
    port: int | None,
    url: str | None,
    again: str = "",
) -> None:
    """`again` holds any flags that carrying on will need."""
    # What a bot's fault paused, nobody here can resume, so the command ends.
    room, ended = Room(game, bots, True, lambda text, _tone: typer.echo(text, err=True)), Event()
    server = Server(room, network, port, url)
    try:
        with room.lock:
            _print_links(room, server)
            _print_help(server, room.autosaver.path, again)
            told = ""

        def follow() -> None:
            nonlocal told
            here = [room.match.called(seat) for seat in sorted(server.joined - {SPECTATOR})]
            news = _("Here: {seats}").format(seats=listed(here) or "—")
            news = news if room.game.question else _("The game is over. Players can still rate it.")
            if news != told:
                typer.echo(told := news)
            if room.is_paused:
                ended.set()

        server.on_change = follow
        with suppress(KeyboardInterrupt):
            while not ended.wait(0.5):  # On Windows, a wait with no end cannot be interrupted.
                pass
    finally:
        server.close()
    if ended.is_set():
        raise typer.Exit(1)


def _print_links(room: Room, server: Server) -> None:
    for seat, link in server.links.items():
        typer.echo(f"\n{_('Big screen') if seat == SPECTATOR else room.match.called(seat)}  {link}")
        segno.make(link, error="l").terminal(out=sys.stdout, compact=True, border=2)


def _print_help(server: Server, autosave: Path | None, again: str) -> None:
    typer.echo(f"\n{server.reach}")
    if not (server.address or server.url):
        typer.echo(_("Add --network to open the game to the local network."))
    if autosave:
        text = _("Every move is autosaved. Ctrl-C stops. To carry on with the same links, run")
        typer.echo(f"{text}\n  {_again(autosave, server)}{again}")


def _again(autosave: Path, server: Server) -> str:
    flags = f" --address {server.address}" * bool(server.address)
    flags += f" --url {server.url}" * bool(server.url)
    return f'tablebook host "{autosave}"{flags}'
