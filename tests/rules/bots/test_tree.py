"""The search bot, hints and win chances in games that have no heuristic bot."""

from random import Random

import pytest

import tablebook as tb
from tablebook.engine import EYES, Ask, Rules, ask_sealed
from tests.kuhn import Kuhn
from tests.rules.bots.test_search import look, peek
from tests.small_games import ConnectFour, Guess, Race, TicTacToe, Walker

SEEDS = range(4)


def after(rules, *choices, players=2, seed=0):
    game = tb.new_game(rules, players, seed=seed, record=False)
    for choice in choices:
        game.play(choice)
    return game


def marks(rules, *actions):
    return after(rules, *[f"mark {action}" for action in actions])


def chosen(game, budget=48, seeds=SEEDS):
    view = game.view(game.question.seat)
    return {tb.SearchBot(budget).choose(view, Random(seed)) for seed in seeds}


class Forks(Rules):
    """A game given as (seat, {choice: what follows}). An end is a string of its winners."""

    id = "forks"
    players = range(2, 4)

    def __init__(self, plan):
        self.plan = plan

    def take_turn(self, table):
        plan = self.plan
        while not isinstance(plan, str):
            seat, ways = plan
            if seat == "die":
                plan = ways[(yield from table.roll("A")) - 1]
                continue
            if seat != table.turn or not table.turn_number:
                table.begin_turn(seat)
            choice = yield Ask(seat, "way", list(ways))
            table.announce("", "went", way=choice)
            plan = ways[choice]
        table.finish(list(plan), {}, "end")


def test_in_an_open_game_it_wins_at_once_on_any_budget():
    assert chosen(marks(ConnectFour(), 5, 0, 5, 0, 5, 0), budget=1) == {"mark 5"}


def test_in_an_open_game_it_blocks_a_line():
    assert chosen(marks(ConnectFour(), 5, 0, 5, 1, 5), budget=14) == {"mark 5"}


def test_a_larger_budget_sees_further():
    # Against opposite corners, a third corner loses to a fork, and any edge draws.
    game, edges = marks(TicTacToe(), 0, 4, 8), {f"mark {square}" for square in (1, 3, 5, 7)}
    assert not chosen(game, budget=6, seeds=range(12)) <= edges
    assert chosen(game, budget=400) <= edges


def test_it_keeps_up_with_a_walker_who_goes_straight():
    # A leads by half a step, so that one wrong step in ten loses.
    bots = [tb.SearchBot(), Walker(Race.goal)]
    winners = [after(Race(), seed=seed).run(bots).winners for seed in (100, 101)]
    assert winners == [["A"], ["A"]]


def test_it_follows_an_outlook_where_no_rollout_would_end():
    class Marathon(Race):
        size, goal = 500, (499, 499)

        def outlook(self, table):
            gone = {seat: 1 + table.x[seat] + table.y[seat] for seat in table.seats}
            return {seat: steps / sum(gone.values()) for seat, steps in gone.items()}

    game = after(Marathon(), "north", "north", "east", "east")
    assert chosen(game, seeds=range(8)) <= {"north", "east"}


def test_a_game_too_long_for_random_play_still_gets_a_choice():
    class Endless(Race):
        goal, longest = (9, 9), 200

    assert chosen(after(Endless()), budget=4) <= {"north", "east"}


@pytest.mark.parametrize("seed", range(10))
def test_it_makes_a_guess_that_it_knows_will_win(seed):
    game = after(Guess(), seed=seed)
    code = game._run.table.code.value
    for guess in {code - 1, code + 1} - {0, 21}:
        game.play(str(guess))
    assert chosen(game, budget=2, seeds=[seed]) == {str(code)}
    assert tb.hint(game.view(game.question.seat), Random(seed), 2)[0] == (str(code), 1)


def test_it_finds_a_win_of_several_choices_in_one_move():
    misses = {str(number): "B" for number in range(5)}
    pieces = {f"piece {number}": ("A", misses) for number in range(5)}
    game = after(Forks(("A", pieces | {"queen": ("A", misses | {"mate": "A"})})))
    assert chosen(game, budget=1) == {"queen"}


def test_it_prefers_the_sooner_of_two_sure_wins():
    def wait(replies):
        return ("B", {"left": wait(replies - 1), "right": wait(replies - 1)}) if replies else "A"

    assert chosen(after(Forks(("A", {"slow": wait(3), "quick": wait(1)})))) == {"quick"}


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("A", "AB"),
        ("AB", "ABC"),
        ("ABC", ""),
        ("", "B"),
        (("B", {"left": "A", "right": "A"}), "ABC"),
        (("B", {"left": "A", "right": "A"}), ("die", "AAAABB")),
        (("die", "AAAAAB"), ("die", "AABBBB")),
        # Most of B's replies lose, but B will find the one that wins.
        (("die", "AAAABB"), ("B", {"win": "B"} | dict.fromkeys("123456789", "A"))),
        # C plays for itself, and not against A.
        (("C", {"share": "AC", "spite": "B"}), ("die", "AABBBB")),
    ],
)
def test_it_ranks_ends_as_a_player_would(better, worse):
    game = after(Forks(("A", {"worse": worse, "better": better})), players=3)
    assert chosen(game, budget=100) == {"better"}


class Pennies(Rules):
    """A may settle for one chance in six, or play matching pennies, which is an even game."""

    id = "pennies"
    players = 2

    def take_turn(self, table):
        if (yield Ask("A", "dare", ["settle", "play"])) == "settle":
            won = (yield from table.roll("A")) == 6
        else:
            won = yield from self.match(table)
        table.finish(["A" if won else "B"], {}, "end")

    def match(self, table):
        shown = yield from ask_sealed(table, "AB", "side", lambda *_: ["heads", "tails"], "")
        return shown["A"] == shown["B"]


class Hidden(Pennies):
    def match(self, table):
        sides = ["heads", "tails"]
        table.side = table.secret((yield Ask("A", "side", sides)), sides, EYES["A"])
        return (yield Ask("B", "side", sides)) != table.side.value


@pytest.mark.parametrize("rules", [Pennies, Hidden])
def test_rivals_in_the_tree_cannot_see_a_secret_choice(rules):
    # A rival who saw it would always win, and settling would be better.
    assert chosen(after(rules()), budget=200) == {"play"}


def thoughts_differ(rules, view_of):
    for seed in range(6):
        game = after(rules, seed=seed)
        seat = game.question.seat
        one, other = (view_of(each, seat) for each in (game, game.sample(seat, seed + 99)))
        yield tb.hint(one, Random(1), 20) != tb.hint(other, Random(1), 20)
        yield tb.SearchBot(8).choose(one, Random(1)) != tb.SearchBot(8).choose(other, Random(1))


@pytest.mark.parametrize("rules", [Kuhn, Guess])
def test_secrets_change_nothing_unless_it_peeks(rules):
    assert not any(thoughts_differ(rules(), look))
    assert any(thoughts_differ(rules(), peek))


def test_a_turn_ends_even_if_stalling_always_looks_better(monkeypatch):
    monkeypatch.setattr("tablebook_rules.bots.search._TREE_PATIENCE", 10)

    class Stall(Rules):
        id = "stall"
        players = 2

        def take_turn(self, table):
            table.begin_turn("A")
            while (yield Ask("A", "go", ["wait", "resign"])) == "wait":
                pass
            table.finish(["B"], {}, "resigned")

    game, bot, rng = tb.new_game(Stall()), tb.SearchBot(4), Random(1)
    while game.question and game.steps < 40:
        game.play(bot.choose(game.view("A"), rng))
    assert 10 < game.steps < 40


def test_hints_and_win_chances_see_a_forced_win():
    # A has a corner and the centre. Either 3 or 6 makes two threats.
    game = marks(TicTacToe(), 0, 1, 4, 8)
    assert tb.hint(game.view("A"), Random(1))[0] in [("mark 3", 1), ("mark 6", 1)]
    game.play("mark 6")
    assert tb.win_chances(game) == {"A": 1, "B": 0}
