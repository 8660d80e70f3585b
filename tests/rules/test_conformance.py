"""Every game passes the conformance suite."""

import os
import subprocess
import sys

import pytest

from tablebook_rules.conformance import check_game
from tablebook_rules.library import GAMES, find_rules

# Options that reach what the usual ones seldom do. A small deck is reshuffled often.
HOUSE_RULES = {
    "dragon": [
        {"highest_value": 3, "dragon_copies": 1, "hand": 3, "prestige": 3, "max_turns": 40},
        {
            "deployment": "attacker_first",
            "loser_wounded": "hand",
            "reroll_with_life": True,
            "hunt": "type",
            "hermit_hunts": True,
            "life": 3,
            "max_turns": 40,
        },
    ]
}


@pytest.mark.parametrize("game", GAMES)
def test_random_games_at_every_player_count(game):
    report = check_game(game, games=154, bots="random", inspect=1, saved=4)
    assert report.games == 154
    assert report.twin_steps > 154
    assert report.saved_steps > 0


@pytest.mark.parametrize("game", GAMES)
def test_heuristic_games_at_every_player_count(game):
    games = 4 * len(find_rules(game).players)
    report = check_game(game, games=games, bots="heuristic", seed=1000, inspect=4, saved=2)
    assert report.inspected.total() == 4 * games


@pytest.mark.parametrize("bots", ["random", "heuristic"])
@pytest.mark.parametrize("game", GAMES)
def test_house_rules(game, bots):
    for options in HOUSE_RULES[game]:
        report = check_game(game, games=7, options=options, bots=bots, seed=2000, saved=1)
        assert report.games == 7


_PRINT_GAMES = """
import sys, tablebook as tb
for seed, bots in enumerate(["random", "heuristic"]):
    game = tb.new_game(sys.argv[1], seed=seed)
    game.run(bots)
    game.save(f"{sys.argv[2]}-{bots}.jsonl")
    print(*game.events(tb.REFEREE), sep="\\n")
    middle = game.record().branch(game.steps // 2)
    print(middle.sample("A", seed=1).view(tb.REFEREE).to_dict())
"""


@pytest.mark.parametrize("game", GAMES)
def test_logs_files_and_samples_do_not_depend_on_hash_order(game, tmp_path):
    logs = [
        subprocess.run(
            [sys.executable, "-X", "utf8", "-c", _PRINT_GAMES, game, hash_seed],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    ]
    assert logs[0] == logs[1]
    assert logs[0].count(b"\n") > 100
    for bots in "random", "heuristic":
        one, other = (tmp_path / f"{n}-{bots}.jsonl" for n in "12")
        assert one.read_bytes() == other.read_bytes()
