"""Python's own ways to copy a game give one that is independent, and goes the same way."""

import copy
import pickle

import pytest
from joblib import Parallel, delayed

import tablebook as tb
from tablebook.engine import Ask, Rules
from tablebook.moonlit import Item, heal
from tests.kuhn import Kuhn
from tests.rules.engine.games import play_on, played, truth


class Apple(Item):
    """Regain {gain} HP."""

    gain = 1

    def use(self, table, me, card):
        heal(table, me, self.id, self.gain)


class Endless(Rules):
    id = "endless"
    players = 2

    def take_turn(self, table):
        table.begin_turn("A")
        yield Ask("A", "go", ["go"])


def edited():
    game = played(20, "dragon", options={"hand": 4})
    game.edit("life A 3")
    return play_on(game, 5)


def branched():
    game = played(12).record().branch(8)
    play_on(game, 3).undo()
    return game


GAMES = {
    "dragon": lambda: played(30, "dragon"),
    "moonlit": lambda: played(60, "moonlit", options={"characters.mulan.attack": 5}),
    "no history": lambda: played(260, "moonlit", record=False),
    "sample": lambda: play_on(played(230, "moonlit").sample("B", 3), 4),
    "a view's sample": lambda: played(50, "moonlit").view("A").sample(3),
    "edited": edited,
    "branched": branched,
    "typed dice": lambda: played(40, "dragon", dice="typed"),
    "position": lambda: played(5, "dragon", position=truth(played(0, "dragon"))),
    "own game": lambda: played(7),
    "own cards": lambda: played(230, "moonlit", players=8, cards=[Apple]),
}
WAYS = [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


@pytest.mark.parametrize("name", GAMES)
def test_a_copy_is_independent_and_goes_the_same_way(name):
    game = GAMES[name]()
    before = truth(game)
    twins = [play_on(way(game), 15) for way in WAYS]
    assert truth(game) == before != truth(play_on(game, 15))
    for twin in twins:
        assert truth(twin) == truth(game)
        if game._history is not None:
            assert list(map(str, twin.events("A"))) == list(map(str, game.events("A")))


@pytest.mark.parametrize("way", WAYS)
def test_a_copy_keeps_its_branches_and_what_was_undone(way):
    game = branched()
    twin = way(game)
    for each in twin, game:
        each.redo()
    assert twin.record()._encoded() == game.record()._encoded()


def test_a_long_game_pickles():
    game = played(3000, Endless())
    twin = pickle.loads(pickle.dumps(game))
    assert twin.steps == game.steps == 3000
    for each in twin, game:
        each.undo()
    assert truth(twin) == truth(game)


def test_games_go_to_other_processes_and_back_even_from_a_notebook():
    games = [tb.new_game(Kuhn(), seed=1), played(250, "moonlit", record=False)]
    back = Parallel(2)(delayed(copy.copy)(game) for game in games)
    assert [truth(play_on(game, 9)) for game in back] == [truth(play_on(g, 9)) for g in games]
