"""What if? Checked on a game whose odds can be worked out by hand."""

from threading import Event
from typing import Literal

import pytest

import tablebook as tb
from tablebook.playtest.what_if.balance_search import Search
from tablebook_rules.engine.core.observer import Observer
from tablebook_rules.engine.core.options import Options, group, number, switch
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.tabletop import Tabletop
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.language import speaking
from tablebook_rules.engine.text.phrases import Phrases

RULEBOOK = """# Race

## R1 Roll

After {turns} turns, the hare wins if a die shows {characters.hare.luck} or less.

> **Ruling:** The {turns} turns are {colour|red=red|blue=blue}.

> **Ruling:** The die is read {upside_down|False=upright|True=upside down} (`upside_down`).

## hare Hare

Sits first.
"""


class Hare(Options):
    luck: int = number(5, "R1", "Luck", high=6)


class Characters(Options):
    hare: Hare = group(Hare(), "Hare")


class RaceOptions(Options):
    characters: Characters = group(Characters(), "Characters")
    turns: int = number(1, "R1", "<b>Turns</b>", low=1, high=9)
    colour: Literal["red", "blue"] = switch("red", "R1", "Colour")
    upside_down: bool = switch(False, "R1", "Upside down")


class Cast(Observer):
    def traits(self, seat):
        return {"character": {"A": "hare", "B": "tortoise"}[seat]}


class Race(Rules):
    """A, the hare, wins `luck` times in 6."""

    id = "race"
    players = range(2, 3)
    table = Tabletop
    options = RaceOptions
    phrases = Phrases("Race", rulebook=lambda language: RULEBOOK)

    def box(self, options):
        return {}

    def set_up(self, table):
        pass

    def observer(self):
        return Cast()

    def take_turn(self, table):
        options = table.kit.options
        table.begin_turn("A", "R1")
        if table.turn_number == options.turns:
            die = yield from table.roll("A", "R1")
            winner = "AB"[(die > options.characters.hare.luck) != options.upside_down]
            table.finish([winner], {seat: int(seat == winner) for seat in "AB"}, "won", "R1")


class Careful:
    def choose(self, view, rng):
        return "stay"


class Cliff(Race):
    """Whoever jumps loses. If both or neither do, a die decides evenly."""

    def heuristic_bot(self):
        return Careful()

    def take_turn(self, table):
        table.begin_turn("A", "R1")
        safe = []
        for seat in "AB":
            if (yield Ask(seat, "cliff", ["jump", "stay"], "R1")) == "stay":
                safe.append(seat)
                table.announce("R1", "stayed", seat=seat)
        if len(safe) != 1:
            safe = ["AB"[(yield from table.roll("A", "R1")) % 2]]
        table.finish(safe, dict.fromkeys("AB", 0), "won", "R1")


RACE = Race()
LUCK = "characters.hare.luck"
QUICK = {"games": 1000, "jobs": 1, "progress": False}
QUESTIONS = {
    "compare": lambda **how: tb.compare(RACE, {}, {LUCK: 2}, **how),
    "sweep": lambda **how: tb.sweep(RACE, {LUCK: [1, 2], "colour": ["red", "blue"]}, **how),
    "balance": lambda **how: tb.balance(RACE, {LUCK: range(7)}, **how),
    "rulings": lambda **how: tb.rulings(RACE, measure=True, **how),
    "ladder": lambda **how: tb.ladder(Cliff(), [4], **how),
}


def near(truth):
    """Within four standard errors of a share of 1,000 games. An interval misses one time in 20."""
    return pytest.approx(truth, abs=4 * 0.5 / 1000**0.5)


def rows(table):
    return table.set_index(["measure", "key"])


def test_a_comparison_finds_the_true_difference_and_no_other():
    table = rows(tb.compare(RACE, {}, {LUCK: 2}, **QUICK).table)
    hare = table.loc["wins_by_character", "hare"]
    assert hare.difference == near(2 / 6 - 5 / 6)
    # Half of the games change hands, so the interval is 1.96 × 0.5 / √1000 each way.
    assert hare.high - hare.low == pytest.approx(0.062, abs=0.002)
    assert hare.difference == pytest.approx(hare.b - hare.a)
    assert hare.verdict == "lower"
    assert table.loc["wins_by_seat", "B"].verdict == "higher"
    assert table.loc["turns", ""].verdict == "noise"


def test_a_comparison_pairs_its_games():
    comparison = tb.compare(RACE, {}, {"turns": 3}, **QUICK | {"games": 30})
    table = rows(comparison.table)
    assert list(comparison.a.games.seed) == list(comparison.b.games.seed)
    assert list(table.loc["turns", ""][["a", "b", "verdict"]]) == [1, 3, "higher"]
    assert list(table.loc["wins_by_seat", "A"][["low", "high"]]) == [0, 0]


@pytest.mark.parametrize("game", [RACE, "dragon", "moonlit"])
def test_rules_against_themselves_find_nothing(game):
    comparison = tb.compare(game, games=5, jobs=1, progress=False)
    assert set(comparison.table.verdict) == {"noise"}
    assert not comparison.table.difference.any()
    assert "none of the" in comparison._repr_html_()


def test_a_sweep_watches_the_character_whose_number_it_varies():
    sweep = tb.sweep(RACE, {LUCK: [1, 3, 6]}, **QUICK)
    assert list(sweep.table.key) == ["hare"] * 3
    assert [study.options for study in sweep.studies] == [{LUCK: 1}, {LUCK: 3}, {LUCK: 6}]
    for row, luck in zip(sweep.table.itertuples(), [1, 3, 6], strict=True):
        assert row.value == near(luck / 6)
        assert row.low <= row.value <= row.high
    assert "which is more than luck explains" in repr(sweep)
    assert list(sweep.show("turns").table.value) == [1, 1, 1]
    assert "no more than luck" in repr(sweep.show("turns"))
    with pytest.raises(tb.TablebookError, match="Did you mean 'hare'"):
        sweep.show("wins_by_character", "hair")


def test_a_sweep_covers_a_grid():
    grid = {"turns": [1, 2], "colour": ["red", "blue"]}
    table = tb.sweep(RACE, grid, **QUICK | {"games": 5}).table
    assert set(table.measure) == {"wins_by_seat", "turns"}
    assert table[table.measure == "turns"][["turns", "colour", "value"]].values.tolist() == [
        [1, "red", 1],
        [1, "blue", 1],
        [2, "red", 2],
        [2, "blue", 2],
    ]


@pytest.mark.parametrize("target", [None, "hare"])
def test_balance_finds_even_odds_and_leaves_the_rest_alone(target):
    ranges = {LUCK: range(7), "turns": [1, 2]}
    found = tb.balance(RACE, ranges, target=target, tolerance=0.08, trials=5, **QUICK)
    assert found.options == {LUCK: 3, "turns": 1}
    assert found.confirmed
    assert len(found.studies) <= 5
    assert set(found.confirmation.games.seed).isdisjoint(found.studies[0].games.seed)


def test_balance_prefers_the_least_change():
    # Luck 2, 3 and 4 all lie within a quarter of even, and 4 is nearest to the usual 5.
    assert tb.balance(RACE, {LUCK: range(7)}, tolerance=0.25, **QUICK).options == {LUCK: 4}


def test_balance_says_when_nothing_is_good_enough():
    found = tb.balance(RACE, {LUCK: [5, 6]}, target="seat", **QUICK | {"games": 100})
    assert (found.options, found.confirmed) == ({LUCK: 5}, False)
    assert "None met the target" in repr(found)


def test_balance_says_when_its_answer_does_not_hold():
    found = tb.balance(RACE, {LUCK: [5]}, target=lambda s: s.seed - 1, **QUICK | {"games": 3})
    assert list(found.table.within) == [True]
    assert not found.confirmed
    assert "did not hold" in found._repr_html_()


@pytest.mark.parametrize("shape", [float, abs])
@pytest.mark.parametrize("answer", [7, 20, 33])
def test_the_search_needs_few_tries_even_without_a_sign(shape, answer):
    search = Search([[n / 40] for n in range(41)], range(41), tolerance=0.5)
    while len(search.tried) < 12 and (place := search.next()) is not None:
        search.tried[place] = {"": shape(place - answer)}
    assert search.best() == answer


SWITCHES = {
    "dragon": "reroll_with_life deployment mutual_dragon_kill recovery_reroll loser_wounded hunt "
    "hermit_hunts max_turns",
    "moonlit": "board_size draft identity_picks melee max_exchanges max_rounds blank_timeline "
    "noble_rolls_per_turn feast_heals zombie_spreads winner_points",
}


@pytest.mark.parametrize("game", SWITCHES)
def test_every_switch_is_listed_in_both_languages(game):
    listing = tb.rulings(game)
    assert set(listing.option) >= set(SWITCHES[game].split())
    assert all(listing.alternatives)
    assert not listing.ruling.str.contains(r"[{`*]").any()
    with speaking("zh"):
        assert set(tb.rulings(game).option) == set(listing.option)


def test_a_number_that_a_ruling_only_quotes_is_no_switch():
    assert tb.rulings(RACE).values.tolist() == [
        ["R1", "colour", "red", ["blue"], "The 1 turns are red."],
        ["R1", "upside_down", False, [True], "The die is read upright."],
    ]


def test_measuring_rulings_finds_the_one_that_matters():
    measured = tb.rulings(RACE, measure=True, **QUICK)
    changes = measured.table.set_index("option").changes
    assert changes["colour"] == []
    assert "wins_by_seat A" in changes["upside_down"]
    hare = rows(measured.differences.query("option == 'upside_down'")).loc["wins_by_seat", "A"]
    assert hare.difference / 2 == near((1 / 6 - 5 / 6) / 2)


def test_the_ladder_shows_where_thought_stops_paying():
    ladder = tb.ladder(Cliff(), [16], **QUICK | {"games": 200})
    assert list(ladder.table.bot) == ["random", "heuristic", "search"]
    for row, truth in zip(ladder.table.itertuples(), [1 / 4, 1 / 2, 1 / 2], strict=True):
        assert row.rate == pytest.approx(truth, abs=4 * 0.5 / 200**0.5)
    assert list(ladder.table.verdict[1:]) == ["higher", "noise"]
    assert "In part: 1 of the 2" in repr(ladder)


@pytest.mark.parametrize("after", [1, 15])
@pytest.mark.parametrize("how", ["stop", "ctrl-c"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_an_interrupt_keeps_what_has_finished(question, how, after):
    stop, seen = Event(), []

    def watch(done, total):
        seen.append(done)
        if done == after and how == "ctrl-c":
            raise KeyboardInterrupt
        if done == after:
            stop.set()

    answer = QUESTIONS[question](games=10, jobs=1, progress=watch, stop=stop)
    assert answer.interrupted
    assert max(seen) <= after + 2
    assert "stopped early" in repr(answer)
    assert len(answer.table) or after == 1


def test_a_comparison_stopped_early_has_pairs_to_compare():
    stop = Event()
    cut = tb.compare(
        RACE,
        {},
        {"turns": 3},
        games=100,
        jobs=1,
        stop=stop,
        progress=lambda done, total: done == 20 and stop.set(),
    )
    assert list(rows(cut.table).loc["turns", ""][["games", "a", "b"]]) == [10, 1, 3]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda **how: tb.compare(RACE, {}, {"turn": 2}, **how), "Did you mean 'turns'"),
        (lambda **how: tb.compare(RACE, {}, "turns", **how), "must be a dict"),
        (lambda **how: tb.sweep(RACE, {LUCK: [1, 7]}, **how), "from 0 to 6, not 7"),
        (lambda **how: tb.sweep(RACE, {LUCK: 3}, **how), "needs a list"),
        (lambda **how: tb.sweep(RACE, {LUCK: []}, **how), "no values"),
        (lambda **how: tb.sweep(RACE, {LUCK: [1]}, measure="turn", **how), "mean 'turns'"),
        (lambda **how: tb.balance(RACE, {LUCK: range(9)}, **how), "not 7"),
        (lambda **how: tb.balance(RACE, {LUCK: [1]}, target="hair", **how), "mean 'hare'"),
        (lambda **how: tb.balance(RACE, {LUCK: [1]}, tolerance=5, **how), "is a share"),
        (lambda **how: tb.ladder(Cliff(), [4, 0], **how), "1 or more"),
    ],
)
def test_a_mistake_is_named_before_any_study(ask, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        ask(progress=lambda done, total: pytest.fail("A study began."), jobs=1)


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_answer_shows_the_same_each_time_and_in_chinese(question):
    first, second = (QUESTIONS[question](**QUICK | {"games": 8}) for _ in range(2))
    page = first._repr_html_()
    assert page == second._repr_html_()
    assert "<img" in page
    assert "<table" in page
    with speaking("zh"):
        assert "机器人毕竟不是真人" in first._repr_html_()


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_question_hands_its_cards_to_the_game(question):
    with pytest.raises(tb.TablebookError, match="cards"):
        QUESTIONS[question](cards=[object], **QUICK)


def test_a_designers_words_stay_text():
    page = tb.compare(RACE, {}, {"turns": 2}, **QUICK | {"games": 3})._repr_html_()
    assert "&lt;b&gt;Turns" in page
    assert "<b>" not in page
