"""One game of a study."""

import gc
import weakref

import pytest

from tablebook_rules.engine.play.game import table_of
from tablebook_rules.summaries import Outing, Plan
from tests.games import GAMES


@pytest.mark.parametrize("name", GAMES)
def test_a_finished_game_is_freed_without_the_garbage_collector(name):
    plan = Plan(name, 3, {}, None, ("heuristic",), False, 1)
    gc.disable()
    try:
        outing = Outing(plan, plan.start(), 0)
        table = weakref.ref(table_of(outing.game))
        assert table().result
        del outing
        assert table() is None
    finally:
        gc.enable()
