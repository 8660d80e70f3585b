"""The public names: one list, each name loaded on first use."""

import subprocess
import sys
from random import Random

import pytest

import tablebook as tb
from tablebook_rules.bots import hints


def test_every_listed_name_loads_and_nothing_else_is_listed():
    everything = {}
    exec("from tablebook import *", everything)
    assert sorted(everything.keys() - {"__builtins__"}) == dir(tb) == tb.__all__
    assert not [name for name in tb.__all__ if name.startswith("_")]
    with pytest.raises(AttributeError, match="'new_gaem'"):
        _ = tb.new_gaem


def test_hints_and_win_chances_are_public():
    assert (tb.hint, tb.win_chances) == (hints.hint, hints.win_chances)
    game = tb.new_game("dragon", 2, seed=1)
    advice = dict(tb.hint(game.view(game.question.seat), Random(1), budget=8))
    assert set(game.question.choices) >= advice.keys() != set()
    assert sum(tb.win_chances(game, rollouts=2).values()) == pytest.approx(1)


def test_the_rules_package_works_as_a_programs_first_and_only_import():
    code = """
from tablebook_rules.bots.hints import hint, win_chances
from tablebook_rules.games.dragon.definition import RULES
from tablebook_rules.library import new_game
import sys
game = new_game(RULES, 2, seed=1)
win_chances(game, rollouts=1), game.run("random"), game.record()
print(game.question, "tablebook" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "None False\n"
