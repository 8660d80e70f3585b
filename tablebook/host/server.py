"""Serves a room from a thread of its own, so that play goes on while a notebook's cell runs."""

import asyncio
import traceback
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from socket import socket
from threading import Thread
from urllib.parse import urlsplit

from tornado.netutil import bind_sockets

from tablebook_rules.engine.records.files import os_cause
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _, speaking

from .addresses import OWN, chosen_address
from .gate import Allowance, Gate, Line
from .room import Room

OPEN_TO_NETWORK = N_(
    "The game is open to the local network, at {address}. Whoever has a link can play that seat. "
    "It is plain HTTP, which others on the network could read, so use a network that you trust."
)
CLOSED_TO_NETWORK = N_("These links work only on this computer, and not yet on a phone.")
# Seconds: how often to look for what a cell has done to the game, and how long the host waits.
_GLANCE, _HOST_LAG = 0.25, 0.15
_GOING_AWAY = 1001


class Server:
    """`on_change` is called, on the server's thread, soon after anything changes."""

    def __init__(self, room: Room, network: bool | str, port: int | None, url: str | None) -> None:
        self.room, self.url = room, url and _checked_url(url)
        self.lines: list[Line] = []
        self.allowances: dict[str, Allowance] = defaultdict(Allowance)
        self.on_change: Callable[[], None] = lambda: None
        self.address: str | None = None
        self._addresses, self._closing = [OWN], asyncio.Event()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        address = chosen_address(network) if network else None
        sockets = self._first_sockets(port)
        self.port = room.links.port = sockets[0].getsockname()[1]
        self._loop = asyncio.SelectorEventLoop()
        self._thread = Thread(target=self._run, args=[sockets], name="tablebook host", daemon=True)
        self._thread.start()
        if room.links.was_on_network and not address:
            room.say(_("The players' old links work once you open the game to the network again."))
        try:
            with room.lock:
                room.keep()
                if address:
                    self.open_to(address)
        except BaseException:
            self.close()
            raise

    def _first_sockets(self, port: int | None) -> list[socket]:
        if port is not None:
            if type(port) is not int or not 0 <= port <= 65535:
                text = _("A port is a whole number up to 65535, not {port!r:.40}.")
                raise TablebookError(text.format(port=port))
            return _bound(OWN, port)
        try:
            return _bound(OWN, self.room.links.port)
        except TablebookError as error:
            text = _("{cause} The game may still be running elsewhere. Here it has new links.")
            self.room.say(text.format(cause=error), "trouble")
            return _bound(OWN, 0)

    def open_to(self, address: str) -> None:
        """Listen on that address of the local network too."""
        if address not in self._addresses:
            sockets = _bound(address, self.port)
            self._loop.call_soon_threadsafe(lambda: self._gate.add_sockets(sockets))
            self._addresses.append(address)
        self.address, self.room.links.was_on_network = address, True
        self.room.keep()

    @property
    def links(self) -> dict[str, str]:
        base, keys = self.url or f"http://{self.address or OWN}:{self.port}", self.room.links.keys
        return {seat: f"{base}/seat/{keys[seat]}" for seat in sorted(keys)}

    @property
    def origins(self) -> set[str]:
        own = {f"http://{name}:{self.port}" for name in ("localhost", *self._addresses)}
        tunnel = urlsplit(self.url.lower()) if self.url else None
        return own | ({f"{tunnel.scheme}://{tunnel.netloc}"} if tunnel else set())

    @property
    def reach(self) -> str:
        """Who can come in, in words."""
        if self.address:
            return _(OPEN_TO_NETWORK).format(address=self.address)
        if self.url:
            text = _("The links lead through {url}. Point that tunnel at {own}.")
            return text.format(url=self.url, own=f"http://{OWN}:{self.port}")
        return _(CLOSED_TO_NETWORK)

    @property
    def joined(self) -> set[str]:
        return {line.seat for line in self.lines}

    def changed(self) -> None:
        """Have every page brought up to date. Any thread may call this."""
        with suppress(RuntimeError):  # The server has been closed.
            self._loop.call_soon_threadsafe(self._soon, "pages", 0, self._tell_pages)

    def failed(self, error: Exception) -> None:
        """A fault in the rules or a bot. Play stops, and the host alone is told what it was."""
        with self.room.lock, speaking(self.room.language):
            cause = traceback.format_exception_only(error)[-1].strip()
            self.room.say(_("Something went wrong: {cause}").format(cause=cause), "trouble")
            if not self.room.is_paused:
                self.room.pause(True)
                self.changed()

    def close(self) -> None:
        """The caller must not hold the room's lock."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    # On the server's thread

    def _run(self, sockets: list[socket]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            asyncio.set_event_loop(self._loop)
            self._gate = Gate(self)
            self._gate.add_sockets(sockets)
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._glance()
        self.changed()
        await self._closing.wait()
        self._gate.stop()
        for line in self.lines[:]:
            line.end(_GOING_AWAY)
        for stream in self._gate.streams:
            stream.close()
        await self._gate.close_all_connections()

    def _soon(self, name: str, delay: float, job: Callable[[], None]) -> None:
        """A job that is already waiting is not added again, so a burst has one repaint."""

        def do() -> None:
            del self._timers[name]
            with self.room.lock, speaking(self.room.language):
                try:
                    job()
                except Exception as error:
                    self.failed(error)

        if name not in self._timers and not self._closing.is_set():
            self._timers[name] = self._loop.call_later(delay, do)

    def _glance(self) -> None:
        self._soon("glance", _GLANCE, self._glance)
        if self.room.is_unsaved:
            self.room.match.settle()
            self._tell_pages()

    def _tell_pages(self) -> None:
        match = self.room.match
        self._soon("host", _HOST_LAG, lambda: self.on_change())
        self.room.keep()
        for line in self.lines[:]:
            line.update()
        if match.bot_is_asked and not self.room.is_paused:
            self._soon("bots", match.settings.pace if match.history.head.events else 0, self._step)

    def _step(self) -> None:
        if not self.room.is_paused:
            self.room.match.step_to_news()
            self._tell_pages()


def _bound(address: str, port: int) -> list[socket]:
    try:
        return bind_sockets(port, address)
    except OSError as error:
        text = _("Port {port} of {address} cannot be used ({cause}).")
        raise TablebookError(
            text.format(port=port, address=address, cause=os_cause(error))
        ) from None


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(str(url).strip().rstrip("/"))
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and not (parts.query or parts.fragment)
        ):
            return parts.geturl()
    text = _("A tunnel's address looks like https://games.example.org, not {url!r:.80}.")
    raise TablebookError(text.format(url=url))
