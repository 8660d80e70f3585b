"""Looking a rule up, and finding it in play."""

import pytest

import tablebook as tb
from tablebook_rules.library import find_rules
from tablebook_widgets.learn.lookup.spotter import Spotter
from tests.bench.lookup import index
from tests.widgets.screen import enter, html, live_widgets, notice, pick, press, text, visible

BOX = "A question, a card or a rule's number"
BLANKS = {"match-girl", "cinderella", "virus", "the-end", "deity"}
# These make no log line of their own, so each is known by what it bears on.
SILENT = {"D1": "ring_laid", "D3": "attacked", "M6": "triggered", "mulan": "struck"}
SILENT |= dict.fromkeys(["dagger", "werewolf"], "backstabbed")
SILENT |= {"police": "struck", "pogo-stick": "rolled_move"}


@pytest.mark.parametrize(
    ("game", "words", "best"),
    [
        ("dragon", "d14", "D14"),
        ("dragon", " Ｄ１４ ", "D14"),
        ("dragon", "d 1", "D1"),
        ("dragon", "RED dragon", "red-dragon"),
        ("dragon", "红龙", "red-dragon"),
        ("dragon", "mage 7", "mage-7"),
        ("dragon", "votes", "D13"),
        ("dragon", "how do I hunt?", "D21"),
        ("dragon", "swamp", "D2"),
        ("moonlit", "背刺", "M16"),
        ("moonlit", "地雷怎么用", "landmine"),
        ("moonlit", "lava", "eruption"),
        ("moonlit", "pandora’s book", "pandoras-book"),
        ("moonlit", "The End", "the-end"),
        ("moonlit", "花木兰", "mulan"),
        ("moonlit", "Black Swan", "ugly-duckling"),
    ],
)
def test_the_best_match_is_first(game, words, best):
    assert index(game).search(words)[0] == best


def test_a_near_miss_is_suggested_or_mended():
    assert index("moonlit").search("bakstab") == []
    assert "backstab" in index("moonlit").suggest("bakstab")
    assert "M16" in index("moonlit").search("被刺")[:3]
    assert "M16" in index("moonlit").search("bakstab damage")[:3]


def test_the_function_answers_in_one_language_whatever_was_asked_in():
    assert tb.search_rules("moonlit", "backstab", language="zh")[0].title == "背刺"
    assert tb.search_rules("moonlit", "(*[") == []
    assert "9 life" in tb.search_rules("dragon", "d8", options={"life": 9})[0].text
    with pytest.raises(tb.TablebookError, match="Search for text"):
        tb.search_rules("dragon", 14)


@pytest.mark.parametrize("game", ["dragon", "moonlit"])
def test_everything_written_is_in_play_at_its_example(game):
    spotter, missed = Spotter(find_rules(game), None), []
    for wanted in index(game).books["en"].keys() - BLANKS:
        played, step, _is_prepared = spotter.find(wanted)
        (shown,) = [s for s in played._history.head.lineage() if s.number == step]
        if not any(
            wanted == event.rule
            or SILENT.get(wanted) == event.kind
            or str(event.data.get("card")).startswith(wanted)
            for event in shown.events
        ):
            missed.append(wanted)
    assert missed == []


def test_a_misspelt_rule_is_found_read_and_watched():
    before = live_widgets()
    lookup = tb.RuleLookup("moonlit")
    enter(lookup, BOX, "bakstab")
    press(lookup, "backstab")
    assert "M16 · Backstab" in text(lookup)
    assert "Ruling:" in text(lookup)
    press(lookup, "See it in play")
    assert "This is a bot game" in text(lookup)
    press(lookup, "‹ Back to the rules")
    pick(lookup, "Language", "zh")
    assert "M16 · 背刺" in text(lookup)
    lookup.close()
    assert live_widgets() <= before


def test_a_blank_says_why_it_has_no_example():
    lookup = tb.RuleLookup("moonlit")
    enter(lookup, BOX, "cinderella")
    assert "left this card blank" in text(lookup)
    assert lookup._watch not in visible(lookup)
    enter(lookup, BOX, "<script>alert(1)</script>")
    assert "<script" not in html(lookup)


def test_a_card_that_house_rules_leave_out_has_no_example():
    lookup = tb.RuleLookup("dragon", {"hermits": 0})
    enter(lookup, BOX, "d7")
    press(lookup, "See it in play")
    assert "did not come into play" in notice(lookup)
