"""The search bot, hints and win chances."""

from random import Random

import pytest

import tablebook as tb
from tablebook_rules.bots import make_bot
from tablebook_rules.bots.hints import hint, win_chances
from tablebook_rules.bots.search import SearchBot
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.views import LiveView
from tests.rules.engine.games import truth
from tests.rules.toy import Toy

GAMES = ["dragon", "moonlit"]


class Bet(Toy):
    """A names a bet, and one die settles it."""

    # The least roll that wins, and the points for a win.
    bets = (("long", 6, 60), ("even", 4, 1), ("short", 2, 1))

    def take_turn(self, table):
        table.begin_turn("A")
        terms = {name: rest for name, *rest in self.bets}
        least, prize = terms[(yield Ask("A", "bet", list(terms)))]
        won = (yield from table.roll("A")) >= least
        table.finish(["A" if won else "B"], {"A": prize * won, "B": 0}, "settled")


class PointsOnly(Toy):
    def take_turn(self, table):
        stake = yield Ask("A", "bet", ["1", "3", "2"])
        table.finish([], {"A": int(stake) * (yield from table.roll("A")), "B": 0}, "settled")


class Stops:
    def choose(self, view, rng):
        return "stop"


class Treadmill(Toy):
    """Each step raises A's outlook, since the heuristic stops at once, so none looks the last."""

    def take_turn(self, table):
        table.begin_turn("A")
        while (yield Ask("A", "walk", ["stop", "step"])) == "step":
            table.scores["A"] += 1

    def heuristic_bot(self):
        return Stops()

    def outlook(self, table):
        return {"A": table.scores["A"], "B": 0}


class Peephole(LiveView):
    """A cheat's view: its samples keep the true cards."""

    def sample(self, seed=None):
        return LiveView(tb.REFEREE, self._run).sample(seed)


def peek(game, seat):
    return Peephole(seat, game._run)


def look(game, seat):
    return game.view(seat)


def moments(name, seed, every):
    """A heuristic game, paused at some of its real choices."""
    game, rng, count = tb.new_game(name, players=4, seed=seed, record=False), Random(seed), 0
    bot = make_bot("heuristic", game._run.rules)
    while question := game.question:
        count += len(question.choices) > 1
        if len(question.choices) > 1 and count % every == 0:
            yield game
        game.play(bot.choose(game.view(question.seat), rng))


def differences(name, view_of, think):
    """Whether a thought changes with the secrets and the seed, at each of many moments."""
    for seed in range(2):
        for game in moments(name, seed, every=13):
            seat = game.question.seat
            twin = game.sample(seat, seed=99)
            assert twin.view(seat).to_dict() == game.view(seat).to_dict()
            assert twin.seed != game.seed
            assert truth(twin) != truth(game)
            yield think(view_of(game, seat)) != think(view_of(twin, seat))


def choice(view):
    return SearchBot(budget=12).choose(view, Random(5))


def advice(view):
    return hint(view, Random(5), budget=3)


@pytest.mark.parametrize("think", [choice, advice])
@pytest.mark.parametrize("name", GAMES)
def test_secrets_and_the_seed_change_nothing(name, think):
    changed = list(differences(name, look, think))
    assert len(changed) > 10
    assert not any(changed)


@pytest.mark.parametrize("think", [choice, advice])
@pytest.mark.parametrize("name", GAMES)
def test_a_peeking_search_fails_that_test(name, think):
    assert any(differences(name, peek, think))


@pytest.mark.parametrize("seed", range(5))
def test_it_plays_for_wins_before_points(seed):
    view = tb.new_game(Bet(), players=2, seed=seed).view("A")
    assert SearchBot(budget=150).choose(view, Random(seed)) == "short"


@pytest.mark.parametrize("seed", range(5))
def test_without_winners_it_plays_for_points(seed):
    view = tb.new_game(PointsOnly(), players=2, seed=seed).view("A")
    assert SearchBot().choose(view, Random(seed)) == "3"
    assert [stake for stake, _chance in hint(view, Random(seed), budget=9)] == ["3", "2", "1"]


def test_a_turn_ends_even_if_going_on_always_looks_better():
    game, bot, rng = tb.new_game(Treadmill(), players=2, seed=1), SearchBot(budget=4), Random(1)
    for _ in range(50):
        game.play(last := bot.choose(game.view("A"), rng))
        if last == "stop":
            break
    assert last == "stop"
    assert game.steps > 1


@pytest.mark.parametrize("budget", [1, 2, 7, 40])
def test_it_keeps_to_its_budget(budget):
    seeds = []

    class Counted(LiveView):
        def sample(self, seed=None):
            seeds.append(seed)
            return super().sample(seed)

    game = tb.new_game(Bet(), players=2, seed=1)
    assert SearchBot(budget).choose(Counted("A", game._run), Random(1)) in game.question.choices
    # One sample is only to find the rules.
    assert len(seeds) - 1 <= budget
    assert len(seeds) > 1 or budget == 1


def test_a_game_of_search_bots_repeats():
    first, second = (tb.new_game(Toy(), players=2, seed=3) for _ in range(2))
    bot = SearchBot(budget=6)
    assert first.run(bot) == second.run(bot)
    assert first.record().choices == second.record().choices
    assert make_bot("search", Toy()).name == "search"


def test_hints_give_the_odds_best_first():
    hints = hint(tb.new_game(Bet(), players=2, seed=1).view("A"), Random(1), budget=900)
    assert [bet for bet, _chance in hints] == ["short", "even", "long"]
    assert [chance for _bet, chance in hints] == pytest.approx([5 / 6, 3 / 6, 1 / 6], abs=0.09)


def test_win_chances_are_the_odds_and_then_the_result():
    game = tb.new_game(Bet(), players=2, seed=1, dice=[6])
    # The best bet wins 5 times in 6, whatever die is waiting.
    odds = {"A": 5 / 6, "B": 1 / 6}
    assert win_chances(game, tb.REFEREE, 400, 1) == pytest.approx(odds, abs=0.08)
    game.play("long")
    assert win_chances(game, "B", 5, 1) == {"A": 1, "B": 0}


@pytest.mark.parametrize("name", GAMES)
def test_the_favourite_late_in_a_game_mostly_wins(name):
    right = 0
    for seed in range(10):
        curve = [(game, win_chances(game, tb.SPECTATOR, 2, 1)) for game in moments(name, seed, 30)]
        assert all(0 <= chance <= 1 for _game, point in curve for chance in point.values())
        game, last = curve[-1]
        right += max(last, key=last.get) in game.result.winners
    assert right >= 7


@pytest.mark.parametrize("budget", [0, -1, 2.5, "many", True])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(tb.TablebookError, match="budget"):
        SearchBot(budget=budget)


@pytest.mark.parametrize("viewer", ["B", tb.SPECTATOR, tb.REFEREE])
def test_only_the_asked_seat_gets_a_hint(viewer):
    with pytest.raises(tb.TablebookError, match="being asked"):
        hint(tb.new_game(Bet(), players=2, seed=1).view(viewer), Random(1))
