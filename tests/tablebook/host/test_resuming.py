"""A hosted game outlasts its kernel, a rerun cell and the Lobby."""

import socket
import stat
from pathlib import Path

import pytest
from ipywidgets import Button

import tablebook as tb
from tablebook_widgets.base.saving import links_file
from tablebook_widgets.demo.visitor import VisitorLobby
from tests.tablebook.host.seats import Seat, fetch
from tests.widgets.screen import TO_DEPLOY, enter, labelled, live_widgets, notice, press, skirmish


def test_the_autosave_resumes_with_the_same_links_and_the_held_answers(hosting):
    host = hosting(skirmish(*TO_DEPLOY), {"C": "random"})
    links, path = host.links, host.autosave_path
    Seat(links["B"]).choose("deploy mage-7")
    assert stat.S_IMODE(links_file(path).stat().st_mode) == 0o600
    assert not any(link.rpartition("/")[2] in path.read_text() for link in links.values())
    host.close()
    again = hosting(path)
    assert (again.links, again.autosave_path) == (links, path)
    assert Seat(links["B"]).choices == ["deploy cavalry-2", "done"]


@pytest.mark.parametrize("given", ["game", "autosave_path"])
def test_a_rerun_cell_takes_over_from_the_host_that_is_running(hosting, given):
    host = hosting(skirmish(), {"C": "random"})
    links, path = host.links, host.autosave_path
    again = hosting(getattr(host, given))
    assert again.links == links
    Seat(links["A"]).choose("accept")
    assert list(path.parent.glob("*.jsonl")) == [path]
    assert len(tb.load(path)) == 1


def test_damaged_links_or_a_taken_port_cost_the_links_and_not_the_game(hosting):
    host = hosting(skirmish("accept"))
    path, port, old = host.autosave_path, host._server.port, host.links
    host.close()
    with socket.create_server(("127.0.0.1", port)):
        moved = hosting(path)
        assert "new links" in notice(moved)
        with pytest.raises(tb.TablebookError, match=f"Port {port} of 127.0.0.1"):
            hosting(skirmish(), port=port)
    moved.close()
    links_file(path).write_text('{"keys": {"A": "a"}}')
    fresh = hosting(path)
    assert "damaged" in notice(fresh)
    assert fresh.game.steps == 1
    assert fresh.links["A"][-32:] != old["A"][-32:]


def test_the_lobby_hosts_resumes_on_phones_and_leaves_nothing_behind():
    before = live_widgets()
    lobby = tb.Lobby("dragon", 3)
    (start,) = labelled(lobby, Button, "Play on phones")
    start.click()
    links = lobby.host.links
    start.click()
    assert lobby.host.links == links
    assert list(links) == ["A", "spectator"]
    press(lobby, "‹ New game")
    with pytest.raises(OSError, match="refused"):
        fetch(links["A"])
    (path,) = Path("saved-games").glob("*.jsonl")
    enter(lobby, "Path of a saved game", str(path))
    assert lobby.host.links == links
    assert len(list(Path("saved-games").glob("*.jsonl"))) == 1
    lobby.close()
    assert live_widgets() <= before


def test_the_demo_does_not_host():
    assert not labelled(VisitorLobby("dragon", print, "en"), Button, "Play on phones")


def test_a_game_that_cannot_be_hosted_says_why(hosting):
    with pytest.raises(tb.TablebookError, match="typed dice"):
        hosting(tb.new_game("dragon", dice="typed"))
    with pytest.raises(tb.TablebookError, match="record=False"):
        hosting(tb.new_game("dragon", record=False))


def test_the_lobby_s_next_game_keeps_the_links_and_the_names():
    lobby = tb.Lobby("dragon", 3)
    press(lobby, "Play on phones")
    links, seat = lobby.host.links, Seat(lobby.host.links["A"])
    seat.send("name", text="Mei")
    press(lobby, "‹ New game", "Play on phones")
    assert (lobby.host.links, lobby.host.game.names) == (links, {"A": "Mei"})
    assert Seat(links["A"]).parts["game"] != seat.parts["game"]

    rerun, game = tb.Lobby("dragon"), lobby.host.game
    press(rerun, "A game is still running on phones. Return to it")
    assert (rerun.host.game, rerun.host.links) == (game, links)
    rerun.close()
    lobby.close()
