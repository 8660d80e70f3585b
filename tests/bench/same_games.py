"""Thousands of bot games here and at the release, which must go choice for choice alike.

tests/released holds a few dozen. A shortcut in a bot may change one game in a thousand.
"""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import tablebook as tb
from tablebook_rules.engine.core.options import describe
from tablebook_rules.library import find_rules
from tests.bench.speedup import EARLIER, ROOT, player, unpacked

STUDIES, GAMES = {"dragon": 100, "moonlit": 250}, 20
ADDED_SINCE = ("pacts", "first_scenario")


def set_up(game, rng):
    """Any number of players, at times a random bot among them, and up to 12 house rules."""
    rules = find_rules(game)
    known = [each for each in describe(rules.options).values() if each.name not in ADDED_SINCE]
    while True:
        options = {
            each.name: rng.choice(each.values or [(each.default or 8) + d for d in (-2, -1, 1, 2)])
            for each in rng.sample(known, rng.choice([0, 4, 12]))
        }
        players = rng.choice(rules.players)
        try:
            tb.new_game(game, players, options=options, record=False)
        except tb.TablebookError:
            continue
        bots = rng.choice([["heuristic"], ["heuristic"], ["heuristic", "random"]])
        return {"players": players, "options": options, "bots": bots}


def digests(tree, game, set_ups):
    with player(tree) as play:
        return [play(game, GAMES, seed, 1, **each)[1] for seed, each in enumerate(set_ups)]


def measure():
    with unpacked(EARLIER) as earlier, ThreadPoolExecutor(2) as pool:
        for game, count in STUDIES.items():
            set_ups = [set_up(game, Random(seed)) for seed in range(count)]
            before, now = (pool.submit(digests, tree, game, set_ups) for tree in (earlier, ROOT))
            studies = enumerate(zip(before.result(), now.result(), strict=True))
            unlike = [(seed, n) for seed, (a, b) in studies for n in range(GAMES) if a[n] != b[n]]
            result = f"{len(unlike)} of {count * GAMES:,}"
            result += f", by study seed and game: {unlike[:10]}" if unlike else ""
            yield f"{game.title()} bot games unlike {EARLIER}'s", result, "none", not unlike
