"""People's names, talk and flags, in a Replay, its export, the Scribe and the list of games."""

import ipywidgets as widgets
import pytest

import tablebook as tb
from tablebook_widgets.base.panel import frame_of
from tablebook_widgets.base.saved_games import describe
from tests.rules.engine.records.test_people import evening


def html_in(widget):
    own = widget.value if isinstance(widget, widgets.HTML) else ""
    return own + "".join(map(html_in, getattr(widget, "children", ())))


@pytest.mark.parametrize(
    ("viewer", "hidden"),
    [
        (tb.REFEREE, []),
        ("B", []),
        ("A", ["Confusing", "Better at the end"]),
        (tb.SPECTATOR, ["Back me", "Confusing", "Better at the end"]),
    ],
)
def test_each_viewer_reads_what_they_heard(viewer, hidden):
    game = evening()
    game.say("C", "</script><b>bold")
    record = game.record()
    record.comment(1, "Too early?")
    replay = html_in(tb.Replay(record, step=3, viewer=viewer))
    for page in replay, tb.write_replay(record, "game.html", viewer).read_text("utf-8"):
        texts = ["Good luck", "Mei (A)", "Too early?", "Back me", "Confusing", "Better at the end"]
        assert [text for text in texts if text not in page] == hidden
        assert "bold" in page
        assert "<b>bold" not in page


def test_a_replay_tells_talk_only_once_it_is_said():
    page = html_in(tb.Replay(evening(), step=1, viewer="B"))
    assert "Good luck" in page
    assert "Back me" not in page


def test_the_list_of_games_has_names_and_counts_no_talk():
    line = describe(evening().save("night.jsonl"))
    assert "Short game" in line
    assert "3 players · Mei, 小林" in line
    assert "comments" not in line


def test_the_scribe_saves_the_names_typed_and_the_date():
    scribe = tb.Scribe("dragon", 3, names={"A": "Mei"}, started_at="2026-03-14 19:30")
    assert scribe.game.names == {"A": "Mei"}
    scribe._names.value = "Mei，, 小林"
    frame_of(scribe).safely(scribe._save)
    record = tb.load("saved-games/dragon.jsonl")
    assert record.names == {"A": "Mei", "C": "小林"}
    assert f"{record.started_at:%d %H:%M}" == "14 19:30"


def test_the_lobby_names_its_house_rules():
    lobby = tb.Lobby("dragon", options=tb.HouseRules("dragon", {"life": 4}, "Short game"))
    frame_of(lobby).safely(lobby._start)
    assert lobby.table.game.record().rules_name == "Short game"
