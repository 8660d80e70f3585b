"""Intervals are checked where the truth is known."""

import numpy as np
import pytest

import tablebook as tb
from tablebook.playtest.results import stats
from tests.tablebook.coins import Coins


def test_independent_games_get_wilsons_interval():
    # Wilson's interval for 81 of 263, as Newcombe (1998) tabulates it.
    estimate = stats.rate([1] * 81 + [0] * 182, [1] * 263)
    assert (estimate.low, estimate.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert stats.share(81, 263)[:4] == pytest.approx(estimate[:4])


def test_seats_that_always_win_together_count_as_one():
    once, twice = stats.rate([1, 0] * 50, [1] * 100), stats.rate([2, 0] * 50, [2] * 100)
    assert (twice.n, twice.low, twice.high) == pytest.approx((200, once.low, once.high))


def test_a_few_games_that_happen_to_agree_are_worth_no_more_than_their_trials():
    # One win in three battles, and none in one: Wilson's interval for 1 of 4.
    estimate = stats.rate([1, 0], [3, 1])
    assert (estimate.low, estimate.high) == pytest.approx((0.0456, 0.6994), abs=1e-4)


def test_never_and_always_still_have_width():
    assert stats.rate([0] * 20, [3] * 20).high == pytest.approx(3.8415 / 23.8415, abs=1e-4)
    assert stats.rate([1] * 20, [1] * 20).low == pytest.approx(20 / 23.8415, abs=1e-4)


def test_a_studys_intervals_cover_the_truth_95_times_in_100():
    # The pair has 2 winners on 1 or 2, and 1 on a 3: 5 wins in 12 seats.
    truths = {"A": 2 / 6, "B": 3 / 6, "C": 1 / 6, "pair": 5 / 12, "points": 6 * 5 / 12}
    covered, studies = dict.fromkeys(truths, 0), 300
    for seed in range(studies):
        study = tb.simulate(Coins(), games=80, seed=seed, jobs=1, progress=False)
        rows = dict(study.win_rates().iterrows()) | dict(study.win_rates("team").iterrows())
        rows["points"] = study.points("team").loc["pair"]
        for name, truth in truths.items():
            covered[name] += rows[name]["low"] <= truth <= rows[name]["high"]
    # Three standard errors of 95% over 300 studies is under 4 points.
    assert all(0.91 <= count / studies <= 0.99 for count in covered.values()), covered


def test_a_paired_difference_covers_the_truth_95_times_in_100():
    rng, covered, ones = np.random.default_rng(1), 0, np.ones(200)
    for _ in range(2000):
        luck = rng.random(200)
        other = np.where(rng.random(200) < 0.5, luck, rng.random(200))
        estimate = stats.difference(luck < 0.3, ones, other < 0.4, ones)
        covered += estimate.low <= 0.1 <= estimate.high
    assert 0.935 <= covered / 2000 <= 0.965


def test_holm_stops_at_the_first_that_fails():
    assert stats.holm([0.04, 0.01, 0.03, 0.012]) == [False, True, False, True]
