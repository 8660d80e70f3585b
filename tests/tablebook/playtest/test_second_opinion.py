"""Second opinions, and a precision in place of a number of games, on games with known odds."""

from threading import Event

import pytest

import tablebook as tb
from tablebook.playtest.study.second_opinion import other_players
from tablebook_rules.engine.core.questions import Ask
from tests.tablebook.playtest.test_what_if import LUCK, RACE, Careful, Race

QUIET = {"jobs": 1, "progress": False}


class Fork(Race):
    """A wins `luck` times in 6 if it stays, 3 if it dithers, and 6 less `luck` if it jumps."""

    def heuristic_bot(self):
        return Careful()

    def take_turn(self, table):
        table.begin_turn("A", "R1")
        luck = table.kit.options.characters.hare.luck
        ways = {"stay": luck, "dither": 3, "jump": 6 - luck}
        odds = ways[(yield Ask("A", "fork", list(ways), "R1"))]
        winner = "AB"[(yield from table.roll("A", "R1")) > odds]
        table.finish([winner], dict.fromkeys("AB", 0), "won", "R1")


class Always:
    def __init__(self, choice):
        self.name = choice

    def choose(self, view, rng):
        return self.name


@pytest.mark.parametrize(
    ("way", "verdict", "gap"),
    [("stay", "holds", 1 / 3), ("jump", "reverses", -1 / 3), ("dither", "unclear", 0)],
)
def test_a_finding_holds_reverses_or_is_unclear(way, verdict, gap):
    study = tb.simulate(Fork(), games=200, **QUIET)
    change = tb.compare(Fork(), {LUCK: 3}, {}, games=200, **QUIET)
    for first, played in (study, study), (change, change.a):
        opinion = first.second_opinion(Always(way), **QUIET)
        row = opinion.table.set_index("key").loc["A"]
        assert set(opinion.table["verdict"]) == {verdict}
        assert row["low"] <= gap <= row["high"]
        assert set(opinion.studies[0].games["seed"]).isdisjoint(played.games["seed"])
        assert verdict.title() in repr(opinion)


def test_with_no_finding_nothing_is_played():
    opinion = tb.simulate(Fork(), games=50, options={LUCK: 3}, **QUIET).second_opinion(**QUIET)
    assert (opinion.studies, len(opinion.table)) == ([], 0)
    assert "nothing to check" in repr(opinion)


def test_a_second_opinion_stopped_at_once_settles_nothing():
    (stop := Event()).set()
    opinion = tb.simulate(Fork(), games=100, **QUIET).second_opinion(stop=stop, **QUIET)
    assert opinion.interrupted
    assert set(opinion.table["verdict"]) == {"unclear"}
    assert "stopped early" in opinion._repr_html_()


def test_negotiators_are_asked_first_and_are_allowed_to_deal():
    change = tb.compare("dragon", {"life": 1}, {"life": 3}, players=3, games=8, **QUIET)
    assert other_players([change.a])[0] == "negotiator"
    assert "heuristic" not in other_players([change.a])
    opinion = change.second_opinion(games=1, **QUIET)
    assert [each.options for each in opinion.studies] == [
        {"life": life, "pacts": True} for life in (1, 3)
    ]


def test_one_click_on_a_report_asks_once():
    report = tb.simulate(Fork(), games=100, **QUIET).report()
    bar = report._opinion
    bar._ask = lambda *kind, ask=bar._ask, **how: ask(*kind, jobs=1, **how)
    with bar._ui.lock:
        bar._go.click()
        worker = bar.worker
        bar._go.click()
    worker.join()
    assert bar.worker is worker
    assert bar.opinion.bot == "random"
    assert "A second opinion" in bar._page.value


def test_a_precision_sets_the_number_of_games():
    # A rate of 5/6 takes 1.96² × 5/36 ÷ 0.03² = 593 games, and one of a half takes 1,068.
    study = tb.simulate(RACE, precision=0.03, **QUIET)
    rates = study.win_rates()
    assert 593 <= len(study) < 1068
    assert ((rates["high"] - rates["low"]) / 2).max() <= 0.03
    assert study.games.equals(tb.simulate(RACE, games=len(study), **QUIET).games)


def test_a_comparison_needs_few_games_where_its_pairs_agree():
    # The winner differs only on a 5, so the variance is 5/36 again, and not the worst, 1.
    change = tb.compare(RACE, {}, {LUCK: 4}, precision=0.04, **QUIET)
    row = change.table.set_index(["measure", "key"]).loc["wins_by_seat", "A"]
    assert 333 <= len(change.a) == len(change.b) < 1000
    assert (row["high"] - row["low"]) / 2 <= 0.04


@pytest.mark.parametrize("precision", [0, -0.1, 1e-9, 2, float("nan"), "0.02", True])
def test_an_absurd_precision_is_refused(precision):
    for ask in tb.simulate, tb.compare:
        with pytest.raises(tb.BadOption, match="precision is a share"):
            ask(RACE, precision=precision)


def test_games_and_a_precision_are_not_both_taken():
    with pytest.raises(tb.BadOption, match="not both"):
        tb.simulate(RACE, games=50, precision=0.1)


def test_stopping_the_pilot_stops_the_study():
    def interrupt(done, total):
        raise KeyboardInterrupt

    study = tb.simulate(RACE, precision=0.01, jobs=1, progress=interrupt)
    assert (len(study), study.interrupted) == (0, True)
