import re
import subprocess
import sys
from base64 import b64decode

import ipywidgets as widgets
import pytest

from tablebook._demo import page
from tablebook_rules.library import load_bytes
from tests.widgets.screen import (
    bot_game,
    enter,
    html,
    labelled,
    live_widgets,
    pick,
    press,
    text,
    upload,
    visible,
)

MOONLIT = "Strange Tales of the Moonlit Night"


@pytest.fixture
def demo(tmp_path, monkeypatch):
    """No test may leave a file, or a widget."""
    monkeypatch.chdir(tmp_path)
    before = live_widgets()
    demo = page()
    yield demo
    demo.close()
    assert list(tmp_path.iterdir()) == []
    assert live_widgets() <= before


def download(demo):
    press(demo, "Download the game")
    return b64decode(re.search('base64,([^"]+)', html(demo))[1])


def assert_no_way_to_the_disk(demo):
    for widget in visible(demo):
        label = getattr(widget, "description", "") + getattr(widget, "placeholder", "")
        assert not re.search("Save|saved game|Export", label)


def test_the_first_screen_credits_each_games_designer(demo):
    assert "怕鼠的猫" in text(demo)
    press(demo, MOONLIT)
    assert "unfinished first draft" in text(demo)
    assert "怕鼠的猫" not in text(demo)


def test_a_game_outlasts_a_look_at_the_rules_and_its_link_does_not_go_stale(demo):
    press(demo, "Play against bots")
    assert_no_way_to_the_disk(demo)
    press(demo, "Start the game", "Accept")
    assert_no_way_to_the_disk(demo)
    saved = download(demo)
    press(demo, "Rules", "See it in play")
    assert_no_way_to_the_disk(demo)
    press(demo, "Play")
    assert download(demo) == saved
    press(demo, "Undo")
    assert "base64" not in html(demo)


def test_only_a_game_that_a_reload_would_lose_says_so(demo):
    press(demo, "Play against bots", "Start the game")
    assert "loses the game" not in text(demo)
    press(demo, "Rules", "See it in play", "Play from here")
    assert "Reloading or closing this page loses the game." in text(demo)


def test_a_replay_opens_once_the_board_is_set_up(demo):
    press(demo, MOONLIT, "Watch a replay")
    assert "Turn 1: " in text(demo)


def test_leaving_a_game_takes_two_presses(demo):
    press(demo, "Play against bots", "Start the game", "‹ New game")
    assert "will be lost" in text(demo)
    press(demo, "‹ New game", "Start the game")


def test_a_bad_upload_is_refused_and_a_good_one_resumes(demo):
    press(demo, "Play against bots")
    upload(demo, "shopping.txt", b"eggs")
    assert "shopping.txt" in text(demo)
    record = bot_game("dragon", 20).record()
    upload(demo, "game.jsonl", record._encoded())
    resumed = load_bytes(download(demo), "game")
    assert resumed.view(20, "A").to_dict() == record.view(20, "A").to_dict()


def test_a_comment_on_a_sample_leaves_by_download_only(demo):
    press(demo, "Watch a replay", "Comments")
    enter(demo, "Comment on this step", "Bold!")
    saved = download(demo)
    assert "Bold!" in [comment.text for comment in load_bytes(saved, "game").comments]
    upload(demo, "game.jsonl", saved)
    press(demo, "Play from here", "Accept")
    assert_no_way_to_the_disk(demo)


def test_the_lessons_end_in_a_game_that_can_be_downloaded(demo):
    press(demo, "Learn to play")
    while labelled(demo, widgets.Button, "Next lesson ›"):
        press(demo, "Next lesson ›")
    press(demo, "Play a first game ›", "Accept")
    assert_no_way_to_the_disk(demo)
    assert len(load_bytes(download(demo), "game")) >= 1


def test_the_language_reaches_a_game_in_progress(demo):
    press(demo, "Play against bots", "Start the game")
    pick(demo, "Language", "zh")
    press(demo, "下载对局")
    assert "Your move" not in text(demo)


def test_the_page_loads_no_data_libraries():
    code = "import sys, tablebook._demo as d; d.page(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tablebook_widgets.demo.page" in loaded
    assert not {"pandas", "matplotlib", "scipy"} & set(loaded)
