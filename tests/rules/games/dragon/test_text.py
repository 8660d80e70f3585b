"""The rule text: whole in both languages, and right under house rules."""

import re

import pytest

import tablebook as tb
from tablebook_rules.engine.text.language import speaking

LANGUAGES = ["en", "zh"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_is_there_in_six_chapters(language):
    rules = tb.rulebook("dragon", language)
    assert list(rules) == [f"D{number}" for number in range(1, 25)]
    openings = {rule.chapter: rule.id for rule in reversed(rules.values())}
    assert sorted(openings.values()) == ["D1", "D12", "D22", "D24", "D5", "D8"]
    for rule in rules.values():
        assert rule.title
        assert rule.text
        assert not re.search(r"[{}]", rule.text)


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


@pytest.mark.parametrize(
    ("language", "options", "words"),
    [
        ("en", {"life": 7}, "A's life was 5, but now it is 7."),
        ("en", {"prestige": 2}, "A's prestige was 1, but now it is 2."),
        ("zh", {"life": 7}, "A 的生命"),
        ("zh", {"prestige": 2}, "A 的声望"),
    ],
)
def test_a_check_names_the_number_that_differs(language, options, words):
    record = tb.new_game("dragon", players=2, seed=1).record()
    with speaking(language):
        assert words in str(record.check(options))
