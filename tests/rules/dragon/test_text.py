"""The rule text: whole in both languages, and right under house rules."""

import re

import pytest

import tablebook as tb
from tablebook_rules.dragon.options import DragonOptions
from tablebook_rules.dragon.phrases import PHRASES
from tablebook_rules.engine.options import describe
from tablebook_rules.engine.rulebook import read_rules

LANGUAGES = ["en", "zh"]
OPTIONS = describe(DragonOptions)


def source(language):
    return read_rules(PHRASES.rulebook(language), {})


def fields(text):
    return re.findall(r"\{([\w.]+)", text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_is_there_in_five_chapters(language):
    rules = tb.rulebook("dragon", language)
    assert list(rules) == [f"D{number}" for number in range(1, 24)]
    openings = {rule.chapter: rule.id for rule in reversed(rules.values())}
    assert sorted(openings.values()) == ["D1", "D12", "D22", "D5", "D8"]
    for rule in rules.values():
        assert rule.title
        assert rule.text
        assert not re.search(r"[{}]", rule.text)


def test_both_languages_have_the_same_fields_and_rulings():
    for english, chinese in zip(source("en").values(), source("zh").values(), strict=True):
        assert sorted(fields(english.text)) == sorted(fields(chinese.text)), english.id
        assert len(english.rulings) == len(chinese.rulings), english.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_rule_has_a_field_for_each_of_its_options_and_no_other(language):
    for rule in source(language).values():
        own = {name for name, option in OPTIONS.items() if option.rule == rule.id}
        assert set(fields(rule.text)) == own, rule.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_switch_is_a_ruling_that_names_it_and_words_every_value(language):
    rules = source(language)
    for name, option in OPTIONS.items():
        if option.values and option.rule != "D2":
            (ruling,) = [text for text in rules[option.rule].rulings if f"`{name}`" in text]
            for value in option.values:
                assert f"|{value}=" in ruling, name


@pytest.mark.parametrize(("language", "mark"), [("en", "> **Ruling:** "), ("zh", "> **裁定：** ")])
def test_every_quote_is_a_marked_ruling(language, mark):
    quotes = re.findall(r"^>.*", PHRASES.rulebook(language), re.MULTILINE)
    assert len(quotes) == sum(len(rule.rulings) for rule in source(language).values())
    assert all(quote.startswith(mark) for quote in quotes)


@pytest.mark.parametrize(
    ("language", "options", "rule", "usual", "changed"),
    [
        ("en", {"life": 7}, "D8", "takes 5 life", "takes 7 life"),
        ("en", {"draw": 2}, "D9", "Draw 1 card.", "Draw 2 cards."),
        ("en", {"loser_wounded": "hand"}, "D19", "are discarded", "go back to the loser's hand"),
        ("en", {"hermit_hunts": True}, "D21", "captures nothing", "anything but another Hermit"),
        ("en", {"locations.lair.prestige": -1}, "D2", "Lair | +1 |", "Lair | −1 |"),
        ("en", {"locations.swamp.ban": "mage"}, "D2", "| Infantry |", "| Mage |"),
        ("zh", {"points.winner": 9}, "D23", "得 5 分", "得 9 分"),
        ("zh", {"deployment": "attacker_first"}, "D14", "双方同时选牌", "进攻方先选牌"),
    ],
)
def test_the_text_follows_a_house_rule(language, options, rule, usual, changed):
    before = tb.rulebook("dragon", language)[rule].text
    after = tb.rulebook("dragon", language, options)[rule].text
    assert usual in before
    assert changed not in before
    assert changed in after
    assert usual not in after
