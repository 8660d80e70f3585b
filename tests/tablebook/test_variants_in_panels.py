"""The panels, look-up and print-outs follow a variant."""

import re
import sys
from html import unescape
from pathlib import Path
from types import ModuleType

import ipywidgets as widgets
import pytest

import tablebook as tb
from tablebook.dragon import Dragon
from tests.kuhn import run
from tests.widgets.screen import enter, html, labelled, notice, pick, press, text

CELL = '''
from tablebook.dragon import Dragon, change_life

class Strolling(Dragon):
    author = "<b>Mei</b>"
    stride = 2
    player_numbers = {"miles": 0}
    table_numbers = {"traffic": 0}

    def destination(self, table, player):
        """Amble {stride} places <script>onwards</script>."""
        player.miles += self.stride
        table.traffic += 1
        here = table.ring.index(player.location or 7)
        return table.ring[(here + self.stride) % len(table.ring)]
'''
CREDIT = "Strolling, by <b>Mei</b>"
REPLACED = "Roll two dice"


@pytest.fixture
def notebook(monkeypatch):
    module = ModuleType("a_notebook")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(CELL, vars(module))
    return module


@pytest.fixture
def saved(notebook):
    game = tb.new_game(notebook.Strolling(), 3, seed=1, options={"stride": 3})
    for _choice in range(6):
        game.play(game.question.choices[-1])
    return str(game.save("stroll.jsonl"))


def change_code(notebook):
    exec(CELL.replace("table.traffic += 1", "table.traffic -= -1"), vars(notebook))


def is_folded(page):
    new, _tag, old = page.partition("Amble")[2].partition("<details")
    return REPLACED not in new and REPLACED in old and "<script>onwards" not in page


def test_the_lobby_offers_the_notebook_s_variants(notebook):
    lobby = tb.Lobby("dragon", 3, options={"life": 3})
    pick(lobby, "Rules", "Strolling")
    assert CREDIT in text(lobby)
    press(lobby, "Start the game")
    assert (lobby.table.game.options["life"], lobby.table.game.options["stride"]) == (3, 2)
    assert f"Variant: {CREDIT}" in text(lobby.table)
    assert is_folded(lobby.table._stage._rule_cards.value)
    lobby = tb.Lobby(notebook.Strolling(), options={"stride": 4})
    pick(lobby, "Rules", "")
    press(lobby, "Start the game")
    assert "Variant" not in text(lobby.table)


def test_a_game_with_no_variants_has_no_menu():
    # A class of its own, since other tests vary the shared one.
    assert not labelled(tb.Lobby(run()["Kuhn"]()), widgets.Dropdown, "Rules")


def test_the_lobby_resumes_with_the_class_at_hand_and_says_if_it_has_changed_or_gone(
    notebook, saved
):
    lobby = tb.Lobby("dragon")
    assert "Variant: Strolling" in labelled(lobby, widgets.Dropdown, "Saved games")[0].options[1][0]
    enter(lobby, "Path of a saved game", saved)
    assert lobby.table.game.options["stride"] == 3
    assert "has changed" not in text(lobby)
    press(lobby, "‹ New game")
    change_code(notebook)
    press(lobby, "Resume")
    assert "The code of Strolling has changed" in text(lobby)
    press(lobby, "‹ New game")
    del notebook.Strolling
    press(lobby, "Resume")
    assert lobby.table is None
    assert "Run the cell that defines Strolling" in notice(lobby)


def test_a_replay_names_its_variant_charts_its_numbers_and_needs_it_to_play_on(notebook, saved):
    replay = tb.Replay(saved)
    assert CREDIT in text(replay)
    pick(replay, "Chart", 1)
    assert replay._graph.surface.scene.caption == "Miles, Traffic"
    press(replay, "Play from here")
    assert "game=Strolling()" in notice(replay)
    change_code(notebook)
    record = tb.load(saved, game=notebook.Strolling())
    replay = tb.Replay(record)
    press(replay, "Play from here")
    for panel in replay, tb.Table(record), tb.Editor(record):
        assert "The code of Strolling has changed" in text(panel)
    press(replay, "‹ Back to the replay")
    assert CREDIT in text(replay)


def test_look_up_finds_the_new_words_and_plays_the_variant(notebook):
    assert [rule.id for rule in tb.search_rules(notebook.Strolling(), "amble")] == ["D10"]
    assert [rule.id for rule in tb.search_rules("dragon", "straight")] == ["D10"]
    assert not tb.search_rules(notebook.Strolling(), "straight")
    assert tb.search_rules(notebook.Strolling(), "how do I move")[0].id == "D10"
    lookup = tb.RuleLookup(notebook.Strolling(), {"max_turns": 8})
    enter(lookup, "A question, a card or a rule's number", "amble")
    assert is_folded(html(lookup))
    press(lookup, "See it in play")
    assert f"Variant: {CREDIT}" in text(lookup)


def test_print_outs_name_the_variant_and_never_state_the_replaced_rule(notebook, saved):
    paths = tb.export_game(notebook.Strolling(), options={"stride": 5}, players=2)
    book, crib, *_sheets = pages = [path.read_text("utf-8") for path in paths]
    assert all(CREDIT in unescape(page) and CREDIT not in page for page in pages)
    assert "Amble 5 places" in crib
    assert REPLACED not in crib
    assert re.search(f"Amble 5 places.*?for comparison only.*?{REPLACED}", book, re.DOTALL)
    assert "<b>Example</b>" not in book
    page = tb.write_replay(saved, "replay.html").read_text("utf-8")
    assert CREDIT in unescape(page)
    assert is_folded(page)


def test_house_rules_take_a_variant_s_options(notebook, saved):
    variant = notebook.Strolling()
    tb.HouseRules(variant, {"stride": 4, "life": 3}).save("ours.toml")
    assert "game=Strolling()" in Path("ours.toml").read_text("utf-8")
    rules = tb.read_house_rules("ours.toml", game=variant)
    assert dict(rules) == {"stride": 4, "life": 3}
    assert dict(tb.HouseRules.of(tb.load(saved, game=variant))) == {"stride": 3}
    assert not tb.HouseRules.of(saved)
    form = tb.HouseRulesForm(variant, rules)
    press(form, "Play with these rules")
    assert form._lobby.table.game.options["stride"] == 4
    tb.write_cards(variant, "locations", "cards.csv", options=rules)
    assert tb.read_cards("cards.csv", variant)["locations"]["spring"]["life"] == 1


def test_the_editor_and_the_scribe_take_a_variant(notebook):
    variant = notebook.Strolling()
    for panel in tb.Editor(variant, players=3), tb.Scribe(variant, 3, options={"stride": 4}):
        assert f"Variant: {CREDIT}" in text(panel)
    assert tb.enter(variant, "", 3, options={"stride": 4}).game.options["stride"] == 4


def test_lessons_teach_the_standard_game_and_say_so(notebook):
    for panel in tb.Lessons(notebook.Strolling()), tb.example(notebook.Strolling(), "duel"):
        assert "This teaches the standard game, and not the variant Strolling." in text(panel)
    assert "standard game" not in text(tb.Lessons("dragon"))


def test_a_printed_card_does_not_say_whom_it_beats_once_that_is_rewritten():
    class Upset(Dragon):
        def type_beats(self, table, card, other):
            """The weaker type wins."""
            return super().type_beats(table, other, card)

    _book, crib, cards, _pieces = (path.read_text("utf-8") for path in tb.export_game(Upset()))
    assert "Beats:" not in cards
    assert "See house rule D5" in cards
    assert "Infantry › Spearman" not in crib
