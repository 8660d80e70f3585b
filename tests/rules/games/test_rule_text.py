"""Every game's numbered rules: alike in both languages, with their options and rulings marked."""

import re

import pytest

from tablebook_rules.engine.core.options import describe
from tablebook_rules.engine.text.rulebook import packaged, read_rules
from tablebook_rules.library import find_rules
from tests.games import GAMES

MARKS = {"en": ("> **Ruling:** ", "> **Blank:** "), "zh": ("> **裁定：** ", "> **空白：** ")}

pytestmark = pytest.mark.parametrize("game", GAMES)


def source(game, language):
    return read_rules(packaged(f"tablebook_rules.games.{game}.text")(language), {})


def fields(text):
    """Those for options. A field such as {replaced.destination|…} is for a variant."""
    return re.findall(r"\{(?!replaced\.)([\w.]+)", text)


def test_both_languages_have_the_same_fields_and_rulings(game):
    pairs = zip(source(game, "en").values(), source(game, "zh").values(), strict=True)
    for english, chinese in pairs:
        assert sorted(fields(english.text)) == sorted(fields(chinese.text)), english.id
        assert len(english.rulings) == len(chinese.rulings), english.id


@pytest.mark.parametrize("language", MARKS)
def test_each_rule_has_a_field_for_each_of_its_options_and_no_other(game, language):
    options = describe(find_rules(game).options)
    for rule in source(game, language).values():
        own = {name for name, option in options.items() if option.rule == rule.id}
        assert set(fields(rule.text)) == own, rule.id


@pytest.mark.parametrize("language", MARKS)
def test_a_switch_is_a_ruling_that_names_it_and_words_every_value(game, language):
    rules = source(game, language)
    for name, option in describe(find_rules(game).options).items():
        # A dotted name is a cell in a table of components, which is the designer's.
        # One that is usually not set adds something, and is no reading of a rule.
        is_switch = option.values and option.default is not None
        if is_switch and option.rule in rules and "." not in name:
            (ruling,) = [text for text in rules[option.rule].rulings if f"`{name}`" in text]
            for value in option.values:
                assert f"|{value}=" in ruling, name


@pytest.mark.parametrize("language", MARKS)
def test_every_quote_is_a_marked_ruling_or_blank_in_its_own_paragraph(game, language):
    for rule in source(game, language).values():
        quotes = re.findall(r"^>.*", rule.text, re.MULTILINE)
        assert all(quote.startswith(MARKS[language]) for quote in quotes), rule.id
        assert sum(q.startswith(MARKS[language][0]) for q in quotes) == len(rule.rulings), rule.id
