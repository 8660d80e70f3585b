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


def names_of_tests(game):
    names = [node.name for node in nodes(TESTS / game, ast.FunctionDef)]
    return [name for name in names if name.startswith("test_")]


def test_every_rule_in_the_code_has_text(game):
    used = {text for text in strings(CODE / game) if re.fullmatch(r"[A-Z]\d+", text)}
    assert used
    assert used - {rule.id for rule in tb.rulebook(game).values() if rule.text} == set()


def test_every_rule_has_a_test_named_for_it(game):
    """The blanks share one test, which has "blank" or "blanks" in its name."""
    names = "".join(f"{name}_ " for name in names_of_tests(game))
    wanted = {
        rule.id: "blanks?" if rule.text.startswith("> **Blank") else rule.id.replace("-", "_")
        for rule in tb.rulebook(game).values()
    }
    assert wanted
    assert [rule for rule, word in wanted.items() if not re.search(f"(?i)_{word}_", names)] == []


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
