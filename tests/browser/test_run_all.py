"""Run All ends at a notebook's last cell, but a newcomer should be left looking at the board."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("name", ["start.ipynb", "zh/dragon-replay.ipynb"])
def test_run_all_leaves_the_first_board_in_sight(lab, name):
    board = lab.open(name).run_all().output(0).locator("canvas.tb-board").first
    expect(board).to_be_in_viewport(ratio=0.8)
