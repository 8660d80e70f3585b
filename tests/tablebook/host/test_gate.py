"""The server lets in only the players. All of this goes to the test's own host, on 127.0.0.1."""

import re
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import tablebook as tb
from tablebook.host import gate, server
from tests.tablebook.host.seats import Seat, fetch
from tests.widgets.screen import press, skirmish, text


@pytest.fixture
def host(hosting):
    return hosting(skirmish())


def closed_with(seat):
    with pytest.raises(ConnectionClosed) as closing:
        seat.until(lambda _seat: False)
    return closing.value.rcvd.code


def test_there_is_nothing_to_get_but_a_seat_s_page(host):
    base, _slash, key = host.links["A"].rpartition("/seat/")
    paths = ["/", f"/seat/{key[:-1]}", f"/seat/{key}x/line", "/seat/%ff", "/seat/%E5%BA%A7"]
    for path in (*paths, f"/{host.autosave_path}", f"/seat/{key}/../../api/kernels"):
        status, body, _headers = fetch(base + path)
        assert (status, "Ask for the link again" in body) == (404, True), path
    status, body, headers = fetch(host.links["A"])
    assert (status, headers["Referrer-Policy"]) == (200, "no-referrer")
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert not re.search(r"""(src|href)=["']?(?!["']?data:)""", body)


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}, "zh"),
        ({"Accept-Language": "fr, en-GB;q=0.8, zh;q=0.5"}, "en"),
        ({"Accept-Language": "en", "Cookie": "tablebook-language=zh"}, "zh"),
        ({"Accept-Language": "ZH-cn", "Cookie": "tablebook-language=EN"}, "en"),
        ({}, "en"),
    ],
)
def test_a_page_is_in_its_player_s_language(host, headers, language):
    assert f'<html lang="{language}">' in fetch(host.links["A"], **headers)[1]


def test_another_site_s_page_gets_no_line_but_a_tunnel_s_does(hosting):
    host = hosting(skirmish(), url="https://Games.example.org/")
    assert host.links["A"].startswith("https://Games.example.org/seat/")
    own = f"http://127.0.0.1:{host._server.port}/seat/{host.links['A'][-32:]}"
    assert Seat(own, "https://games.example.org").choices
    for origin in "https://other.example.org", "http://127.0.0.1:1", "null":
        with pytest.raises(InvalidStatus, match="403"):
            Seat(own, origin)
    with pytest.raises(tb.TablebookError, match="tunnel's address"):
        hosting(skirmish(), url="games.example.org")


def test_a_new_link_puts_out_whoever_had_the_old(host):
    old = host.links["A"]
    seat = Seat(old)
    host._cards["A"]._renew.click()
    assert closed_with(seat) == gate.REVOKED
    assert (fetch(old)[0], fetch(host.links["A"])[0]) == (404, 200)


def test_odd_messages_are_refused_and_change_nothing(host):
    seat = Seat(host.links["A"])
    odd = ["", "[]", '{"do": "undo"}', '{"do": "tap", "x": NaN}', '{"do": "say", "text": 1}']
    odd += [b"\xff", "[" * 4000, '{"do": "say", "text": "\\ud800"}', '{"do": "rate", "stars": 9}']
    odd += ['{"do": "say", "text": "hi", "to": "referee"}', '{"do": "flag", "text": "<b>"}']
    for message in odd:
        seat.socket.send(message)
        assert (seat.reply(), "tb-trouble" in seat.parts["notice"]) == ("nothing", True), message
    assert (host.game.steps, host.game.talk(tb.REFEREE), host._room.is_paused) == (0, [], False)


def test_a_message_that_is_too_large_closes_the_line(host):
    seat = Seat(host.links["A"])
    seat.socket.send("x" * (gate.MESSAGE_BYTES + 1))
    assert closed_with(seat) == 1009


def test_a_seat_that_floods_is_cut_off_and_the_others_play_on(host, monkeypatch):
    monkeypatch.setattr(gate, "RATE", 0)
    a, b = Seat(host.links["A"]), Seat(host.links["B"])
    for _ in range(gate.BURST):
        b.socket.send("ping")
    with pytest.raises(ConnectionClosed) as closing:
        list(iter(lambda: b.socket.recv(30), None))
    assert closing.value.rcvd.code == gate.TOO_FAST
    assert fetch(host.links["B"])[0] == 429
    a.choose("accept")
    assert host.game.steps == 1


def test_a_seat_s_oldest_page_makes_way(host):
    first, *others = (Seat(host.links["A"]) for _ in range(gate.PAGES_A_SEAT + 1))
    assert closed_with(first) == gate.CROWDED
    assert all(seat.catch_up().choices for seat in others)


def test_too_many_connections_are_refused_in_words(host, monkeypatch):
    monkeypatch.setattr(gate, "CONNECTIONS_A_DEVICE", 3)
    with ExitStack() as stack:
        place = ("127.0.0.1", host._server.port)
        *_open, extra = (stack.enter_context(socket.create_connection(place, 30)) for _ in range(4))
        assert b"Too many connections" in extra.recv(1000)


@pytest.fixture
def interfaces(monkeypatch):
    """A made-up network. What would be bound there is noted, and nothing is."""
    made_up = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "8.8.8.8", "wlan0": "10.0.0.7"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in made_up.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(made_up, SimpleNamespace(isup=True))
    )
    bound, bind = [], server.bind_sockets

    def note(port, address):
        bound.append(address)
        return bind(port, address) if address == "127.0.0.1" else []

    monkeypatch.setattr(server, "bind_sockets", note)
    return addresses, bound


def test_the_network_is_opened_only_when_asked_and_with_a_warning(hosting, interfaces):
    _addresses, bound = interfaces
    host = hosting(skirmish())
    assert (bound, "only on this computer" in text(host)) == (["127.0.0.1"], True)
    press(host, "Open to the local network")
    assert (bound, "plain HTTP" in text(host)) == (["127.0.0.1", "10.0.0.7"], True)
    links = host.links
    assert links["A"].startswith("http://10.0.0.7:")
    host.close()
    again = hosting(host.autosave_path)
    assert bound[2:] == ["127.0.0.1"]
    assert "open the game to the network again" in text(again)
    assert hosting(host.autosave_path, network=True).links == links


def test_only_an_address_on_a_local_network_is_opened(hosting, interfaces):
    addresses, bound = interfaces
    for address in "8.8.8.8", "0.0.0.0":
        with pytest.raises(tb.TablebookError, match=r"try 10\.0\.0\.7"):
            hosting(skirmish(), network=address)
    del addresses["wlan0"], addresses["docker0"]
    with pytest.raises(tb.TablebookError, match="no local network"):
        hosting(skirmish(), network=True)
    assert bound == []
