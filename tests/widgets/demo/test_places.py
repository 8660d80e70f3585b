"""What a browser keeps of the demo, with a dict for the browser."""

import json
import re
import zlib
from base64 import b64encode
from html import unescape

import ipywidgets as widgets
import pytest

import tablebook as tb
from tablebook._demo import page
from tablebook_rules.library import load_bytes
from tablebook_widgets.learn.lessons import lessons_of
from tablebook_widgets.learn.lessons.gentle_bot import GentleBot
from tests.widgets.demo.test_demo import download
from tests.widgets.screen import (
    bot_game,
    enter,
    labelled,
    live_widgets,
    pick,
    press,
    text,
    upload,
    visible,
)


class Tab:
    def __init__(self):
        self.demo, self.kept = None, {}

    def open(self, address, languages=("en-GB",)):
        """Come to an address on a new kernel."""
        if self.demo:
            self.demo.close()
        self.demo = page()
        visit = {"number": 1, "address": address, "languages": languages, "kept": self.kept}
        self.demo._browser.widget.children[0].value = json.dumps(visit)
        return self.demo

    def _told(self, pattern):
        told = " ".join(part.value for part in self.demo._browser.widget.children[1:])
        return re.findall(pattern, told)

    @property
    def address(self):
        return self._told('data-address="(.*?)"')[0]

    def reload(self):
        items = self._told('data-key="([^"]*)" data-text="(.*?)"')
        self.kept |= {key: unescape(item) for key, item in items}
        return self.open(self.address)


@pytest.fixture
def tab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before, tab = live_widgets(), Tab()
    yield tab
    tab.demo.close()
    assert list(tmp_path.iterdir()) == []
    assert live_widgets() <= before


def game_on_show(demo):
    record = load_bytes(download(demo), "game")
    return record.choices, record.bots, record.view(len(record), tb.REFEREE).to_dict()


def move(demo, times=1):
    (table,) = [part for part in visible(demo) if isinstance(part, tb.Table)]
    for _ in range(times):
        table._ui.safely(table._play, table.game.question.choices[0])


@pytest.mark.parametrize("game", ["dragon", "moonlit"])
def test_a_game_comes_back_with_its_seats_and_is_kept_small(tab, game):
    demo = tab.open(f"{game}/play")
    pick(demo, "Players", 3)
    pick(demo, "C", "random")
    press(demo, "Start the game")
    move(demo, 3)
    # Bots that are due to move must not do so on the way back.
    press(demo, "Pause")
    move(demo)
    before = game_on_show(demo)
    assert before[1] == {"B": "heuristic", "C": "random"}
    assert game_on_show(tab.reload()) == before
    assert len(tab.kept[f"{game}/play"]) < 2000


def test_redo_outlasts_a_reload(tab):
    demo = tab.open("dragon/play")
    press(demo, "Start the game")
    move(demo, 2)
    before = game_on_show(demo)
    press(demo, "Undo")
    assert game_on_show(demo) != before
    demo = tab.reload()
    press(demo, "Redo")
    assert game_on_show(demo) == before


def test_an_upload_lands_under_its_own_game_and_is_kept_there(tab):
    file = bot_game("moonlit", 20).record()._encoded()
    upload(tab.open("dragon/play"), "game.jsonl", file)
    assert tab.address == "moonlit/play"
    press(tab.demo, "Undo", "Undo", "Step")
    before = game_on_show(tab.demo)
    assert game_on_show(tab.reload()) == before

    # It replaces a game in play only at the second asking.
    press(tab.demo, "‹ Tablebook", tb.new_game("dragon").view().words.title, "Play against bots")
    upload(tab.demo, "game.jsonl", file)
    assert "would be lost" in text(tab.demo)
    assert tab.address == "dragon/play"
    upload(tab.demo, "game.jsonl", file)
    assert len(game_on_show(tab.demo)[0]) == 20


def test_a_replay_comes_back_with_its_comments_and_the_game_played_from_it(tab):
    demo = tab.open("moonlit/watch")
    upload(demo, "game.jsonl", bot_game("dragon", 20).record()._encoded())
    assert tab.address == "dragon/watch"
    demo._opened["dragon", "watch"].step = 7
    press(demo, "Comments")
    enter(demo, "Comment on this step", "Bold!")
    demo = tab.reload()
    assert demo._opened["dragon", "watch"].step == 7
    assert "Bold!" in text(demo)
    press(demo, "Play from here")
    move(demo)
    before = game_on_show(demo)
    assert game_on_show(tab.reload()) == before


def test_a_lesson_comes_back_half_done_and_then_solved(tab):
    place, lesson = next((n, x) for n, x in enumerate(lessons_of("dragon")) if x.solution[1:])
    course = tab.open(f"dragon/learn/{place + 1}")._opened["dragon", "learn"]
    course._ui.safely(course._attempt, lesson.solution[0])
    course = tab.reload()._opened["dragon", "learn"]
    for choice in lesson.solution[1:]:
        course._ui.safely(course._attempt, choice)
    assert "Well done!" in text(tab.reload())
    assert tab.open("dragon/learn/first-game")._opened["dragon", "learn"]._solved == {place}


def test_back_and_forward_find_a_lesson_half_done(tab):
    place, lesson = next((n, x) for n, x in enumerate(lessons_of("dragon")) if x.solution[1:])
    course = tab.open(f"dragon/learn/{place + 1}")._opened["dragon", "learn"]
    course._ui.safely(course._attempt, lesson.solution[0])
    course.turn_to("first-game")
    course.turn_to(str(place + 1))
    assert list(course._now.made) == [lesson.solution[0]]


def assert_gentle(table):
    press(table, "Players")
    assert labelled(table, widgets.Dropdown, "B")[0].label == "Gentle bot"
    bots = table._match.bots.values()
    assert [(isinstance(bot, GentleBot), bot.learner) for bot in bots] == [(True, "A")] * 3


def test_a_first_game_stays_gentle_wherever_it_is_resumed(tab):
    demo = tab.open("dragon/learn/first-game")
    press(demo, "Stop explaining")
    move(demo, 2)
    before, file = game_on_show(demo), download(demo)
    demo = tab.reload()
    assert game_on_show(demo) == before
    assert not labelled(demo, widgets.Button, "Got it")
    assert_gentle(demo._opened["dragon", "learn"]._table)
    press(demo, "New game")
    assert "will be lost" in text(demo)
    press(demo, "New game")
    assert game_on_show(demo) != before

    lobby = tb.Lobby("dragon")
    upload(lobby, "first.jsonl", file)
    assert_gentle(lobby.table)
    lobby.close()


def test_the_language_is_the_browsers_and_is_then_kept(tab):
    assert tab.open("", ["fr", "zh-TW", "en"])._ui.language == "zh"
    assert tab.reload()._ui.language == "zh"


def test_a_link_opens_a_rule(tab):
    assert tb.rulebook("moonlit")["M16"].title in text(tab.open("moonlit/rules/m16"))
    assert tab.address == "moonlit/rules/M16"


@pytest.mark.parametrize("address", ["chess", "dragon/shop", "dragon/learn/99", "dragon/rules/<b>"])
def test_a_wrong_address_is_said_to_be(tab, address):
    assert "That link leads to nothing here." in text(tab.open(address))


GAME = {"players": 2, "seed": 1, "choices": [], "bots": {}, "watching": "A", "is_running": True}
HUGE = b64encode(zlib.compress(b" " * 11 * 2**20)).decode()


@pytest.mark.parametrize(
    ("key", "address", "item"),
    [
        ("play", "play", "{"),
        ("play", "play", GAME | {"choices": ["fly"]}),
        ("play", "play", GAME | {"bots": {"B": "os.system"}}),
        ("play", "play", GAME | {"watching": "Z"}),
        ("play", "play", GAME | {"file": "samples/dragon-bot-game.jsonl"}),
        ("play", "play", GAME | {"file": HUGE}),
        ("first-game", "learn/first-game", GAME | {"players": 99}),
        ("learn", "learn", {"lesson": 1, "made": ["fly"]}),
        ("watch", "watch", {"step": 10**6, "viewer": "A"}),
    ],
)
def test_a_damaged_place_gives_a_word_and_a_fresh_start(tab, key, address, item):
    tab.kept = {f"dragon/{key}": json.dumps(item)}
    assert "starts afresh" in text(tab.open(f"dragon/{address}"))
    assert tab.address.startswith(f"dragon/{address}")
    assert "starts afresh" not in text(tab.reload())
