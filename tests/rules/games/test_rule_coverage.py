"""Every game's rules have text and tests, and all that happens in it has words."""

import ast
import re
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
import tablebook_rules
from tablebook_rules.engine.core.options import flatten
from tests.games import GAMES
from tests.rules.games.reach import unplayed, written_tests

CODE, TESTS = Path(tablebook_rules.__file__).parent / "games", Path(__file__).parent
# An unfilled field, a missing value, a raw id, or the prompt of last resort.
UNFINISHED = re.compile(r"[{}#]|an unseen card|None|True|False|[a-z]-\d|\w_\w|Make your choice")

pytestmark = pytest.mark.parametrize("game", GAMES)


def nodes(folder, kind):
    for path in folder.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        yield from (node for node in ast.walk(tree) if isinstance(node, kind))


def strings(folder):
    return {node.value for node in nodes(folder, ast.Constant) if isinstance(node.value, str)}


def is_blank(rule):
    return rule.text.startswith("> **Blank")


def playable(game):
    return [rule.id for rule in tb.rulebook(game).values() if not is_blank(rule)]


def test_every_rule_in_the_code_has_text(game):
    used = {text for text in strings(CODE / game) if re.fullmatch(r"[A-Z]\d+", text)}
    assert used
    assert used - {rule.id for rule in tb.rulebook(game).values() if rule.text} == set()


def test_every_rule_and_card_is_played_by_a_test_named_for_it(game):
    assert playable(game)
    assert unplayed(playable(game), list(written_tests(game))) == []


def test_a_rule_whose_tests_are_emptied_is_unplayed(game):
    emptied = [(name, lambda: None) for name, _test in written_tests(game)]
    assert unplayed(playable(game), emptied) == playable(game)


def test_a_test_that_plays_something_else_does_not_count(game):
    rules = {"dragon": ["D8", "D13", "D21"], "moonlit": ["M1", "M14", "pistol", "alice"]}[game]
    tests = [(f"test_{rule.lower()}", lambda: tb.new_game(game, 2, seed=1)) for rule in rules]
    assert unplayed(rules, tests) == rules[1:]


def test_blanks_have_a_test_named_for_them(game):
    """They cannot be played, so they share one."""
    names = [name for name, _test in written_tests(game) if re.search("_blanks?_", f"{name}_")]
    assert names or not any(map(is_blank, tb.rulebook(game).values()))


def test_every_option_is_named_in_a_test(game):
    """A card's number counts if the card and the number's name both appear."""
    named = {part for text in strings(TESTS / game) for part in text.split(".")}
    named |= {keyword.arg for keyword in nodes(TESTS / game, ast.keyword)}
    options = flatten(tb.new_game(game, players=4).options)
    assert [option for option in options if not named.issuperset(option.split(".")[-2:])] == []


@pytest.mark.parametrize("seed", range(12))
def test_every_event_and_question_has_a_phrase(game, seed):
    played, rng = tb.new_game(game, players=4, seed=seed), Random(seed)
    phrases = set()
    while question := played.question:
        for view in played.view(question.seat), played.view():
            phrases.add((question.kind, view.words.prompt(view["question"])))
        phrases |= {(choice, view.words.choice(choice)) for choice in question.choices}
        # Half the games favour the first choice, since even odds miss whole chapters of a game.
        played.play(
            question.choices[0] if rng.random() < seed % 2 * 0.8 else rng.choice(question.choices)
        )
    for viewer in "A", tb.SPECTATOR, tb.REFEREE:
        phrases |= {(event.kind, str(event)) for event in played.events(viewer)}
    fallbacks = [text for key, text in phrases if text.partition(":")[0] in (key, "")]
    assert fallbacks + [text for _, text in phrases if UNFINISHED.search(text)] == []
