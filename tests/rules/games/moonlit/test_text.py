"""The rule text, and code that names no card. See also tests/rules/games/test_rule_text.py."""

import ast
import inspect
from pathlib import Path

import pytest

import tablebook as tb
from tablebook_rules.games import moonlit
from tablebook_rules.games.moonlit.cards import BUILT_IN

CODE = Path(moonlit.__file__).parent
CONDITIONS = [condition for card in BUILT_IN for condition in card.brings]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_rules_come_in_four_chapters_and_then_every_card(language):
    rules = list(tb.rulebook("moonlit", language).values())
    assert [rule.id for rule in rules[:22]] == [f"M{number}" for number in range(1, 23)]
    openings = {rule.chapter: rule.id for rule in reversed(rules[:22])}
    assert sorted(openings.values()) == ["M1", "M13", "M20", "M7"]
    assert sorted(rule.id for rule in rules[22:]) == sorted(card.id for card in BUILT_IN)
    assert [r.id for r in rules if not r.title or not r.text or {*"{}"} & {*r.text}] == []


def test_the_blanks_are_marked_and_the_death_rule_is_not_the_designers():
    rules = tb.rulebook("moonlit")
    blanks = {rule.id for rule in rules.values() if "> **Blank:**" in rule.text}
    assert blanks == {"M2", "M22", "match-girl", "cinderella", "virus", "the-end", "deity"}
    assert len(rules["M19"].rulings) == len(rules["M19"].text.split("\n\n"))


@pytest.mark.parametrize(
    ("language", "options", "rule", "usual", "changed"),
    [
        ("en", {"board_size": 11}, "M1", "12 for 4 or 5", "is 11 squares across"),
        ("en", {"draft": "free"}, "M2", "the medium way", "the easy way"),
        ("en", {"tokens.tree": 1}, "M3", "2 trees", "1 tree,"),
        ("en", {"hidden_rounds": 3}, "M5", "first round,", "first 3 rounds"),
        ("en", {"melee": "opposed"}, "M14", "makes one in return", "a tie hurts both"),
        ("en", {"characters.mulan.attack": 3}, "mulan", "Attack 8 ·", "Attack 3 ·"),
        ("zh", {"max_rounds": 30}, "M20", "满 100 轮", "满 30 轮"),
    ],
)
def test_a_house_rule_is_written_into_the_text(language, options, rule, usual, changed):
    texts = [tb.rulebook("moonlit", language, given)[rule].text for given in ({}, options)]
    assert [(usual in text, changed in text) for text in texts] == [(True, False), (False, True)]


def words_in(path):
    """Its strings and names, bar the rule id that an option is tied to."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    calls = [n for n in nodes if isinstance(n, ast.Call) and path.name == "options.py"]
    ties = [n.args[1] for n in calls if getattr(n.func, "id", "") in ("number", "switch")]
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in ties:
            yield node.value
        yield from (getattr(node, field, None) for field in ("id", "attr", "name"))


def test_the_turn_and_combat_code_names_no_card():
    cards = {name for card in (*BUILT_IN, *CONDITIONS) for name in (card.id, card.__name__)}
    with_cards = {inspect.getfile(card) for card in BUILT_IN}
    paths = [p for p in CODE.rglob("*.py") if p.parent.name != "bot" and str(p) not in with_cards]
    named = {p.relative_to(CODE).as_posix(): cards.intersection(words_in(p)) for p in paths}
    assert "talisman" in named.pop("referee/reasons.py")
    assert {name: ids for name, ids in named.items() if ids} == {}


def test_rules_and_cards_leave_a_real_table_to_the_verbs():
    paths = [*CODE.glob("rules/*.py"), *CODE.glob("cards/*.py")]
    aware = {path.name for path in paths if {"UNKNOWN", "typed"}.intersection(words_in(path))}
    assert aware == {"unknown_cards.py", "state.py", "views.py"}


def test_an_identity_s_bonuses_carry_their_signs():
    assert "attack +0 · speed +0 · max HP −1" in tb.rulebook("moonlit")["vampire"].text


def test_face_down_is_said_one_way_in_chinese():
    # 背面朝下, back down, would be face up.
    rules = tb.rulebook("moonlit", "zh")
    assert "背面朝上丢弃" in rules["landmine"].text
    assert [rule.id for rule in rules.values() if "朝下" in rule.text] == []


@pytest.mark.parametrize(
    ("card", "named"), [("pandoras-book", "Pandora's Book"), ("dagger", "the Dagger")]
)
def test_the_log_puts_no_article_before_a_name(card, named):
    seats = {
        "A": {"character": "alice", "identity": "noble", "square": "a1", "items": [{"card": card}]},
        "B": {"character": "mulan", "identity": "police", "square": "c3"},
    }
    game = tb.new_game("moonlit", 2, seed=1, position={"turn": "A", "seats": seats})
    game.play(f"use {card}")
    assert f"A uses {named}." in list(game.record().to_frame("event").text)
