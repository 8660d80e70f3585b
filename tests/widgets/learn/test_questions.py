"""Questions in a player's own words, in look-up and at the table."""

import re
from pathlib import Path

import pytest

import tablebook as tb
from tablebook.moonlit import Item
from tablebook_rules.engine.text.rulebook import players_words
from tablebook_widgets.search.sentences import sentences_of
from tests.bench.lookup import index, missed, read_questions
from tests.widgets.screen import enter, html, pick, press, text

QUESTIONS = read_questions(Path(__file__).with_name("model_written_questions.tsv"))
BOX, ASK = "A question, a card or a rule's number", "Ask about the rules"


def marks(panel):
    return [re.sub("<.*?>", "", part) for part in re.findall("<mark>(.*?)</mark>", html(panel))]


def test_nine_model_written_questions_in_ten_have_their_rule_in_the_first_three():
    assert len(missed(QUESTIONS)) <= len(QUESTIONS) / 10


def test_the_commonest_questions_have_their_rule_first():
    assert missed(QUESTIONS[:14], first=1) == []


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("game", ["dragon", "moonlit"])
def test_players_words_point_at_a_sentence_and_are_never_shown(game, language):
    book = tb.rulebook(game, language)
    questions = players_words(f"tablebook_rules.games.{game}.text", language).questions
    assert {rule.id for rule in book.values() if rule.is_numbered} <= questions.keys()
    for rule_id, quotes in questions.items():
        for quote in quotes:
            assert any(quote in each.text for each in sentences_of(book[rule_id])), quote
    assert not [rule.id for rule in book.values() if "<!--" in rule.text]


@pytest.mark.parametrize(
    "typed",
    ['"', 'a" OR "b', "NEAR(", "title:*", "vote AND NOT", "\0", "\ud800", "ꙮ²½", "龙" * 999],
)
def test_anything_may_be_typed(typed):
    assert set(index("dragon").search(typed)) <= index("dragon").books["en"].keys()
    index("dragon").suggest(typed)


def test_the_sentence_that_answers_is_marked():
    lookup = tb.RuleLookup("dragon")
    enter(lookup, BOX, "who goes first")
    assert marks(lookup) == ["Seat A starts."]
    enter(lookup, BOX, "swamp")
    assert re.search('<tr class="tb-answer">\n<td>3, 9', html(lookup))
    pick(lookup, "Language", "zh")
    enter(lookup, "输入问题、牌名或规则编号", "可以弃权吗")
    assert marks(lookup) == ["不能弃权。"]


def test_a_designers_card_is_found_at_the_table_and_its_text_stays_text():
    class Kettle(Item):
        name, text = "Kettle", "It whistles <b>loudly</b>. Brew tea to feel warmer."

    table = tb.Table(tb.new_game("moonlit", 2, seed=1, cards=[Kettle]))
    press(table, "Ask")
    enter(table, ASK, "how is tea brewed?")
    assert marks(table)[0] == "Brew tea to feel warmer."
    enter(table, ASK, "whistle")
    assert "&lt;b&gt;loudly" in marks(table)[0]


def test_the_table_answers_under_its_house_rules_and_forgets_for_the_next_viewer():
    table = tb.Table(tb.new_game("dragon", 3, seed=1, options={"life": 9}), viewer="A")
    press(table, "Ask")
    enter(table, ASK, "how much life do I start with")
    assert "9 life" in marks(table)[0]
    enter(table, ASK, "swamp")
    assert marks(table) == ["No. 3, 9 · Location Swamp · Ban Infantry"]
    enter(table, ASK, "qqqq")
    assert "Nothing found" in text(table)
    table.viewer = "B"
    assert "Nothing found" not in text(table)


def test_a_lesson_answers_too():
    lessons = tb.Lessons("dragon")
    press(lessons, "Ask")
    enter(lessons, ASK, "how do I win")
    assert marks(lessons)[0].startswith("The last player alive wins")
