"""Moonlit's last lesson has one plan, and needs every part of it."""

import pytest

import tablebook as tb
from tablebook_widgets.games.moonlit.lessons import LESSONS
from tablebook_widgets.learn.lessons.attempts import Attempt

PLAN = ["reveal", "drop talisman up", "use dagger", "move", "to f4", "heading north", "attack B"]


def test_the_dagger_may_be_drawn_after_the_move():
    assert Attempt(LESSONS[-1]).following([*PLAN[:2], *PLAN[3:6], PLAN[2], PLAN[6]]).is_solved


@pytest.mark.parametrize("left_out", PLAN[:2])
def test_her_back_is_out_of_reach_to_the_hidden_or_the_laden(left_out):
    with pytest.raises(tb.IllegalChoice, match="f4"):
        Attempt(LESSONS[-1]).following([choice for choice in PLAN if choice != left_out])


@pytest.mark.parametrize(
    "plan",
    [[*PLAN[:2], *PLAN[3:]], [*PLAN[:4], "to e3", *PLAN[5:]]],
    ids=["no dagger", "from the side"],
)
def test_a_lesser_blow_is_fatal_to_alice(plan):
    attempt = Attempt(LESSONS[-1]).following(plan)
    assert not attempt.is_solved
    assert not attempt.game.view()["seats"]["A"]["alive"]
