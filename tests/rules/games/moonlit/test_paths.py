"""The bot's search on bits, against the plainest way to find the same costs."""

from math import inf
from random import Random

import pytest

from tablebook_rules.games.moonlit.bot.paths import PAWN, TREE, costs_to
from tablebook_rules.games.moonlit.rules.grid import grid_of


def relaxed(grid, goals, walls, tolls):
    """Lower each square's cost by way of its neighbours, until nothing changes."""
    costs, before = {s: goals.get(s, inf) for s in grid.places if s not in walls}, None
    while costs != before:
        before = dict(costs)
        for square in costs:
            ways = [costs[s] + tolls.get(s, 1) for s in grid.neighbours[square] if s in costs]
            costs[square] = min([costs[square], *ways])
    return {square: cost for square, cost in costs.items() if cost < inf}


@pytest.mark.parametrize("seed", range(20))
def test_costs_are_the_least_and_the_cheapest_come_first(seed):
    rng, grid = Random(seed), grid_of(6 + seed % 5)
    squares = list(grid.places)
    tokens = {s: rng.choice(["tree", "stone", "chest"]) for s in rng.sample(squares, 24)}
    flood, pawns, wanted = (rng.sample(squares, count) for count in (3, 4, 25))
    goals = {square: rng.randrange(15) for square in rng.sample(squares, 4)}
    walls = {*flood, *[square for square in tokens if tokens[square] == "stone"]}
    tolls = {s: TREE for s in tokens if tokens[s] == "tree"} | dict.fromkeys(pawns, PAWN)
    least = relaxed(grid, goals, walls, tolls)
    found = list(costs_to(grid, goals, wanted, tokens, flood, pawns))
    assert sorted(found) == sorted((s, least[s]) for s in wanted if s in least)
    assert found == sorted(found, key=lambda pair: pair[1])
