"""Writing a game: Kuhn poker against its known values, and the common slips."""

from fractions import Fraction
from pathlib import Path

import pytest

import tablebook as tb
from tablebook.engine import Ask, Rules
from tests.kuhn import Kuhn


def test_kuhn_poker_has_its_known_values():
    situations, histories = set(), set()

    def worth(game):
        if game.question is None:
            histories.add(tuple(str(event) for event in game.events(tb.REFEREE)))
            return Fraction(game.result.points["A"])
        seat, choices = game.question.seat, game.question.choices
        situations.add((str(game.view(seat).to_dict()), *map(str, game.events(seat))))
        total = 0
        for choice in choices:
            branch = game.copy()
            branch.play(choice)
            total += worth(branch)
        return total / len(choices)

    games = [tb.new_game(Kuhn(), seed=seed) for seed in range(60)]
    deals = {str(game.view(tb.REFEREE)["zones"]): game for game in games}
    value = sum(worth(game) for game in deals.values()) / len(deals)
    assert [len(deals), len(histories), len(situations)] == [6, 30, 12]
    assert value == Fraction(1, 8)


def test_a_study_in_other_processes_agrees_and_its_games_can_be_watched():
    assert Kuhn.__module__ == "__main__"
    study = tb.simulate(Kuhn(), games=2000, jobs=2, progress=False)
    first = study.points().loc["A"]
    assert 0 < first["low"] < 1 / 8 < first["high"]
    report = study.report()
    report._wanted.value = "7:1:0"
    assert report._replay.record.seed == study.games["seed"][7]
    assert report._replay.step == 1


def test_it_conforms_and_a_leak_does_not():
    class Leaky(Kuhn):
        numbers = ("strength",)

        def set_up(self, table):
            super().set_up(table)
            table.strength = {seat: ord(hand[0].face[0]) for seat, hand in table.hands.items()}

    assert tb.check_game(Kuhn(), games=20).games == 20
    with pytest.raises(tb.ConformanceError, match="secrets"):
        tb.check_game(Leaky(), games=20)


def test_a_view_holds_the_zones_as_known_and_the_named_numbers():
    game = tb.new_game(Kuhn(), seed=1)
    game.play("bet")
    mine = game.view(tb.REFEREE)["zones"]["hand B"]
    view = game.view("B")
    assert view["zones"] == {"deck": [None], "hand A": [None], "hand B": mine}
    assert (view["seats"], view["numbers"]) == ({"A": {"stake": 2}, "B": {"stake": 1}}, {"pot": 3})


@pytest.mark.parametrize("name", ["dragon", "moonlit"])
def test_built_in_views_get_no_plain_parts(name):
    view = tb.new_game(name, seed=1).view()
    assert "zones" not in view
    assert "numbers" not in view


def test_bots_need_no_heuristic():
    assert tb.new_game(Kuhn(), seed=1).run().winners
    # Facing a bet, the King must call. The search finds that from its view alone.
    games = (tb.new_game(Kuhn(), seed=seed) for seed in range(50))
    game = next(g for g in games if g.view("B")["zones"]["hand B"] == ["king"])
    game.play("bet")
    assert game.run({"B": "search"}).points == {"A": -2, "B": 2}


def asking(*question):
    def take_turn(self, table):
        yield Ask(*question)

    return take_turn


def small(**parts):
    usual = {"id": "small", "players": 2, "longest": 50, "take_turn": asking("A", "go", ["go"])}
    return type("Small", (Rules,), {k: v for k, v in (usual | parts).items() if v is not None})


def test_a_rulebook_may_be_indented_and_in_two_languages():
    game = small(rulebook={"en": "\n    ## S1 Going\n    Go.", "zh": "## S1 走\n走。"})()
    assert [tb.rulebook(game, language)["S1"].text for language in ("en", "zh")] == ["Go.", "走。"]


def one_long_turn(self, table):
    while True:
        yield Ask("A", "go", ["go"])


@pytest.mark.parametrize(
    ("parts", "advice"),
    [
        ({"id": None}, "needs an id"),
        ({"id": "dragon"}, "belongs to a built-in game"),
        ({"players": None}, "players = 2"),
        ({"players": [2, 3]}, "players = 2"),
        ({"players": 9}, "between 1 and 8"),
        ({"numbers": "chips"}, "must be a tuple"),
        ({"take_turn": lambda self, table: None}, "must be a generator"),
        ({"take_turn": lambda self, table: (yield "go")}, "only an Ask"),
        ({"take_turn": lambda self, table: (yield table.roll("A"))}, "yield from"),
        ({"take_turn": asking("A", "go", [])}, "no choices"),
        ({"set_up": asking("A", "go", [])}, "set_up asks 'go' with no choices"),
        ({"take_turn": asking("A", "go", [1, 2])}, "list of strings"),
        ({"take_turn": asking("A", "go", "go")}, "list of strings"),
        ({"take_turn": asking(0, "go", ["go"])}, "the seats are A, B"),
        ({}, "does not end after 50 turns"),
        ({"take_turn": lambda self, table: (yield from ())}, "does not end after 50 turns"),
        ({"take_turn": one_long_turn}, "does not end after 50 choices"),
    ],
)
def test_a_slip_gets_advice(parts, advice):
    with pytest.raises(tb.TablebookError, match=advice):
        tb.new_game(small(**parts)()).run()


def test_a_class_is_not_a_game_and_a_number_must_exist():
    with pytest.raises(tb.TablebookError, match=r"Add brackets: Kuhn\(\)"):
        tb.new_game(Kuhn)
    with pytest.raises(tb.TablebookError, match=r"set table\.chips"):
        tb.new_game(small(numbers=("chips",))()).view().to_dict()


def test_the_example_in_the_docs_runs():
    page = (Path(__file__).parents[4] / "docs" / "design" / "new-games.md").read_text(
        encoding="utf-8"
    )
    names = {}
    exec(page.split("```python")[1].split("```")[0], names)
    game = tb.new_game(names["Nim"]())
    for count in 1, 2, 1, 1, 2:
        game.play(f"take {count}")
    assert game.result.winners == ["A"]
