"""A designer's own measures, and how each card goes with winning."""

import json
import zipfile
from collections import Counter

import pandas as pd
import pytest

import tablebook as tb
from tablebook.dragon import Dragon
from tablebook.engine import Ask, Rules, measure
from tablebook.playtest.report.document import write_up
from tests.kuhn import Kuhn

QUIET = {"jobs": 1, "progress": False, "bots": "random"}


class Measured(Kuhn):
    @measure
    def said(self, table, events):
        """Things said
        zh: 发言次数"""
        return sum(event.kind == "said" for event in events)

    @measure
    def kings(self, table, events):
        return Counter(e.data["seat"] for e in events if e.data.get("card") == "king")


@pytest.fixture(scope="module")
def study():
    return tb.simulate(Measured(), games=300, **QUIET)


def test_a_measure_is_a_column_and_a_chart(study):
    assert list(study.games["said"]) == list(study.games["steps"])
    assert set(study.seats["kings"]) == {0, 1}
    assert study.traits == []
    sections = write_up(study).sections
    assert sections["measure-said"].title == "Things said"
    assert f"{study.games['steps'].mean():.2f}" in sections["measure-said"].sentences[0]
    assert len(sections["measure-kings-by-seat"].pictures) == 1


def test_cards_go_with_winning_as_the_odds_say(study):
    # At random, a fold gives A 1/4 of games and B 1/8. The higher card wins the other 5/8...
    rates = study.rates("held")
    kings = study.seats[study.seats["kings"] == 1]
    assert rates.loc["king", ["n", "rate"]].tolist() == [len(kings), kings["won"].mean()]
    # ...so the King wins 5/8 + 3/16 of its games.
    assert rates.loc["king", "low"] < 13 / 16 < rates.loc["king", "high"]
    section = write_up(study).sections["cards-held"]
    best, _queen, worst = section.tables[0].rows
    assert [(row.key, row.marked) for row in (best, worst)] == [("king", True), ("jack", True)]
    assert "not cause" in section.sentences[0]


def test_cards_that_no_seat_keeps_go_by_the_log():
    class Cut(Rules):
        id, players = "cut", 2

        def box(self, options):
            return {"high": 1, "low": 1}

        def take_turn(self, table):
            yield Ask("A", "cut", ["cut"])
            card = yield from table.pick(["high", "low"])
            table.announce("", "cut", seat="A", card=card)
            table.finish(["A" if card == "high" else "B"], {}, "cut")

    rates = tb.simulate(Cut(), games=20, **QUIET).rates("held")["rate"]
    assert rates.to_dict() == {"high": 1, "low": 0}


def test_a_saved_study_keeps_them_without_the_code(study, tmp_path):
    loaded = tb.load_study(path := study.save(tmp_path / "a.study"))
    pd.testing.assert_frame_equal(loaded.games, study.games)
    pd.testing.assert_frame_equal(loaded.seats, study.seats)
    assert write_up(loaded).sections["measure-said"].title == "Things said"
    with zipfile.ZipFile(path) as archive:
        header, facts = json.loads(archive.read("study.json")), archive.read("facts.csv")
    header["measured"].pop()
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("study.json", json.dumps(header))
        archive.writestr("facts.csv", facts)
    with pytest.raises(tb.BadFile, match="measured has 899 rows"):
        tb.load_study(path)


def test_they_are_rows_in_comparisons(study):
    other = tb.simulate(Measured(), games=30, seed=5, **QUIET)
    row = tb.compare(study, other).table.set_index(["measure", "key"]).loc["said", ""]
    assert [row["a"], row["b"]] == pytest.approx([s.games["steps"].mean() for s in (study, other)])
    alone = tb.compare(Kuhn(), b=Measured(), games=10, **QUIET)
    assert set(alone.table.query("measure == 'said'")["verdict"]) == {"only b"}
    assert "Things said" in alone._repr_html_()


def test_a_variant_measures_with_its_own_numbers_and_a_sweep_follows():
    class Counted(Dragon):
        weight = 1

        @measure
        def weighed(self, table, events):
            """Weighed"""
            return self.weight

    swept = tb.sweep(Counted(), {"weight": [2, 3]}, 3, games=2, measure="weighed", **QUIET)
    assert [set(study.games["weighed"]) for study in swept.studies] == [{2}, {3}]
    assert "Weighed" in swept._repr_html_()


@pytest.mark.parametrize("game", ["dragon", "moonlit"])
def test_the_built_in_games_report_their_cards(game):
    study = tb.simulate(game, 3, games=4, jobs=1, progress=False)
    assert study.rates("held")["n"].between(1, 12).all()
    assert write_up(study).sections["cards-held"].tables[0].rows


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda table: table.pott, "AttributeError"),
        (lambda table: "3", "not a number"),
        (lambda table: {"Z": 1}, "the seats are A, B"),
    ],
)
def test_a_measure_that_fails_is_named_and_the_games_are_kept(work, cause):
    class Faulty(Kuhn):
        @measure
        def odd(self, table, events):
            return work(table)

    study = tb.simulate(Faulty(), games=3, **QUIET)
    assert "measure odd failed in 3 of the games" in repr(study)
    assert cause in write_up(study).warnings[0]
    assert study.seats["won"].sum() == 3


def test_mistakes_in_writing_one_are_named():
    def turns(self, table, events): ...

    def short(self, table): ...

    def lose(self, table, events): ...

    for method, cause in (turns, "is taken"), (short, "self, table, events"), ("Title", "just @"):
        with pytest.raises(tb.TablebookError, match=cause):
            measure(method)
    with pytest.raises(tb.TablebookError, match="lose is taken"):
        type("Hiding", (Kuhn,), {"lose": measure(lose)})


def test_a_journal_takes_them_of_peoples_games(tmp_path):
    game = tb.new_game(Measured(), seed=1)
    for move in "check", "bet", "call":
        game.play(move)
    game.save(tmp_path / "one.jsonl")
    assert list(tb.Journal(tmp_path, game=Measured()).games["said"]) == [3]


def test_a_long_ranking_of_cards_shows_both_its_ends():
    study = tb.simulate("dragon", 4, 8, jobs=1, progress=False)
    (table,) = write_up(study).sections["cards-held"].tables
    rates = [row.estimate.value for row in table.rows]
    ranked = sorted(rates, reverse=True)
    assert rates[: table.shown] == ranked[:6] + ranked[-6:]
    assert rates[table.shown :] == ranked[6:-6]
