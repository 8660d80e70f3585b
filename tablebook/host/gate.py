"""What a browser can reach: a seat's page and its line. There is no other route, and no file."""

import json
from base64 import b64encode
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from time import monotonic
from typing import Any, Protocol

from pydantic import ValidationError
from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tablebook_rules.engine.core.seats import SPECTATOR
from tablebook_rules.engine.text.language import LANGUAGES, _, speaking

from . import page
from .room import Room
from .visit import Message, Refused, Visit

MESSAGE_BYTES = 8192
# Messages: a seat may send a burst of so many, and then so many a second.
BURST, RATE = 60, 20
PAGES_A_SEAT, SPECTATORS = 4, 16
CONNECTIONS, CONNECTIONS_A_DEVICE = 256, 96
# Why a line is closed. line.js knows these numbers.
CROWDED, REVOKED, TOO_FAST = 4001, 4004, 4008
_COOKIE = "tablebook-language"
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n"
    b"Content-Type: text/plain; charset=utf-8\r\n\r\n"
) + "Too many connections. Close a tab and try again.\n连接过多，请关闭一个页面后重试。\n".encode()


class Allowance:
    """A bucket of turns to speak, which fills at RATE."""

    def __init__(self) -> None:
        self._left, self._when = float(BURST), monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._left, self._when = min(BURST, self._left + RATE * (now - self._when)), now
        has_one = self._left >= 1
        self._left -= has_one
        return has_one


class House(Protocol):
    """What the handlers need of the server."""

    room: Room
    lines: list["Line"]
    allowances: dict[str, Allowance]

    @property
    def origins(self) -> set[str]: ...

    def changed(self) -> None: ...

    def failed(self, error: Exception) -> None: ...


class _Door(RequestHandler):
    house: House

    def initialize(self, house: House) -> None:
        self.house = house

    def set_default_headers(self) -> None:
        digest = b64encode(sha256(page.script().encode()).digest()).decode()
        self.clear_header("Server")
        self.set_header(
            "Content-Security-Policy",
            f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
            "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'",
        )
        # The address is the key, so it must go nowhere else.
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        self.key = self.path_args[0] if self.path_args else ""
        self.seat = self.house.room.seat_with(self.key) or ""
        if not self.seat:
            self.set_status(404)
            self.finish(page.wrong_link())
        elif not self.house.allowances[self.seat].take():
            self.set_status(429)
            with speaking(self.language):
                self.finish(_("Too much at once. Wait a moment, and try again."))

    def decode_argument(self, value: bytes, name: str | None = None) -> str:
        return value.decode(errors="replace")

    def log_exception(self, *_cause: Any) -> None:
        """Tornado would print the address, and with it the key."""
        if isinstance(error := _cause[1], Exception) and not hasattr(error, "status_code"):
            self.house.failed(error)

    @property
    def language(self) -> str:
        liked = self.request.headers.get("Accept-Language", "").split(",")
        wanted = (tag.strip()[:2].lower() for tag in (self.get_cookie(_COOKIE, ""), *liked))
        return next((code for code in wanted if code in LANGUAGES), self.house.room.language)


class _SeatPage(_Door):
    def get(self, _key: str) -> None:
        with self.house.room.lock, speaking(self.language):
            self.write(page.shell(self.house.room, self.seat))


class Line(_Door, WebSocketHandler):
    """The socket of one open page."""

    visit: Visit | None = None

    def check_origin(self, origin: str) -> bool:
        return origin.lower() in self.house.origins

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1}

    def open(self, *_key: str, **_more: str) -> None:
        house, most = self.house, SPECTATORS if self.seat == SPECTATOR else PAGES_A_SEAT
        self.set_nodelay(True)
        # A phone that comes back must get in, though its old line may not yet have timed out.
        for old in [line for line in house.lines if line.seat == self.seat][: 1 - most]:
            old.end(CROWDED)
        language = self.get_query_argument("language", "")
        language = language if language in LANGUAGES else self.language
        with house.room.lock:
            is_tall = self.get_query_argument("shape", "") != "wide"
            self.visit = Visit(house.room, self.seat, language, is_tall)
            house.lines.append(self)
        house.changed()

    def on_message(self, text: str | bytes) -> None:
        if not (visit := self.visit):
            return
        if not self.house.allowances[self.seat].take():
            self.end(TOO_FAST)
            return
        if text == "ping":
            self._send("pong")
            return
        with visit.room.lock, speaking(visit.language):
            if self.is_revoked:
                self.end(REVOKED)
                return
            done, is_news = self._heed(visit, text)
            visit.room.keep()
            self.update(done=done)
        if is_news:
            self.house.changed()

    def _heed(self, visit: Visit, text: str | bytes) -> tuple[str, bool]:
        """What was done, if anything, and whether the other pages should hear of it."""
        visit.page.tell("")
        try:
            message = Message.model_validate_json(text)
            return message.do, visit.hear(message)
        except ValidationError:
            visit.page.tell(_("The page sent something odd. Reload it."), "trouble")
        except Refused as error:
            visit.page.tell(str(error), "trouble")
        except Exception as error:
            visit.page.tell(_("Something went wrong. The host has been told."), "trouble")
            self.house.failed(error)
        return "nothing", False

    @property
    def is_revoked(self) -> bool:
        return self.house.room.seat_with(self.key) != self.seat

    def update(self, **reply: str) -> None:
        if self.is_revoked:
            self.end(REVOKED)
        elif self.visit:
            with speaking(self.visit.language):
                news = self.visit.news() | reply
            if news:
                self._send(json.dumps(news, ensure_ascii=False).encode(errors="replace"))

    def _send(self, text: str | bytes) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(lambda sent: sent.exception())

    def end(self, why: int) -> None:
        self.close(why)
        self.on_close()

    def on_close(self) -> None:
        with self.house.room.lock:
            if visit := self.visit:
                self.visit = None
                visit.page.close()
                self.house.lines.remove(self)
                self.house.changed()


class Gate(HTTPServer):
    def initialize(self, house: House) -> None:  # type: ignore[override]
        given = {"house": house}
        routes: Any = [("/seat/([^/]+)", _SeatPage, given), ("/seat/([^/]+)/line", Line, given)]
        application = Application(
            routes,
            default_handler_class=_Door,
            default_handler_args=given,
            compress_response=True,
            websocket_max_message_size=MESSAGE_BYTES,
            websocket_ping_interval=20,
            log_function=lambda _request: None,
        )
        super().initialize(
            application,
            max_header_size=32_768,
            max_body_size=MESSAGE_BYTES,
            idle_connection_timeout=15,
            body_timeout=15,
        )
        self.streams: dict[IOStream, str] = {}

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.streams = {each: device for each, device in self.streams.items() if not each.closed()}
        own = Counter(self.streams.values())[address[0]]
        if len(self.streams) >= CONNECTIONS or own >= CONNECTIONS_A_DEVICE:
            stream.write(_FULL).add_done_callback(lambda _sent: stream.close())
        else:
            self.streams[stream] = address[0]
            super().handle_stream(stream, address)
