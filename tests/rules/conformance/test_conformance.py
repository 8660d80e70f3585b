"""Every game passes the conformance suite."""

import os
import subprocess
import sys
from random import Random

import pytest

from tablebook_rules.conformance import check_game
from tablebook_rules.library import find_rules
from tests.games import GAMES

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
    ],
    "moonlit": [
        {
            "board_size": 9,
            "draft": "free",
            "identity_picks": 2,
            "tokens": {"stone": 0, "tree": 1, "chest": 2, "encounter": 2},
            "second_scatter": 0,
            "melee": "opposed",
            "hidden_rounds": 0,
            "noble_rolls_per_turn": 3,
            "feast_heals": False,
            "blank_timeline": "nothing",
            "zombie_spreads": False,
            "max_rounds": 4,
        }
    ],
}
# Random bots wander about the forest for as long as they are let.
SHORT = {"dragon": {}, "moonlit": {"max_rounds": 3}}
RANDOM_GAMES = {"dragon": 154, "moonlit": 56}
# How many to save, and heuristic games at each player count: a Moonlit game is far longer.
SAVED = {"dragon": 4, "moonlit": 1}
HEURISTIC_GAMES = {"dragon": 4, "moonlit": 1}

MOONLIT = find_rules("moonlit").kit(None)
SCENARIOS = [None, *MOONLIT.groups["scenarios"]]


def crowded(scenario, seed):
    """A small board with full hands and tokens underfoot, so that rare questions come up."""
    rng = Random(seed)
    items = [face for face in MOONLIT.groups["items"] for _ in range(MOONLIT.box.counts[face])]
    rng.shuffle(items)
    seats = {
        seat: {
            "revealed": rng.random() < 0.5,
            "items": [{"card": items.pop(), "face": rng.choice(["up", "down"])} for _ in range(3)],
        }
        for seat in "ABCDE"
    }
    squares = [f"{file}{rank}" for file in "bcde" for rank in range(2, 6)]
    for wanted, square in zip(seats.values(), rng.sample(squares, 5), strict=True):
        wanted["square"] = square
    return {
        "size": 6,
        "round": 2,
        "scenario": scenario,
        "tokens": {square: rng.choice(["chest", "encounter", "encounter"]) for square in squares}
        | {"a3": "tree", "f4": "stone"},
        "ground": {rng.choice(squares): [{"card": items.pop()}]},
        "seats": seats | {"F": {"hp": 0, "square": "a1"}},
    }


@pytest.mark.parametrize("game", GAMES)
def test_random_games_at_every_player_count(game):
    games = RANDOM_GAMES[game]
    report = check_game(game, games=games, options=SHORT[game], inspect=1, saved=SAVED[game])
    assert report.games == games
    assert report.twin_steps > games
    assert report.saved_steps > 0


@pytest.mark.parametrize("game", GAMES)
def test_heuristic_games_at_every_player_count(game):
    games, saved = HEURISTIC_GAMES[game] * len(find_rules(game).players), SAVED[game] // 2
    report = check_game(game, games=games, bots="heuristic", seed=1000, inspect=4, saved=saved)
    assert report.inspected.total() == 4 * games


@pytest.mark.parametrize("bots", ["random", "heuristic"])
@pytest.mark.parametrize("game", GAMES)
def test_house_rules(game, bots):
    for options in HOUSE_RULES[game]:
        report = check_game(game, games=7, options=options, bots=bots, seed=2000, saved=1)
        assert report.games == 7


@pytest.mark.parametrize("bots", ["random", "heuristic"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_moonlit_under_every_scenario(scenario, bots):
    seed = 100 * SCENARIOS.index(scenario) + 50 * (bots == "random")
    report = check_game(
        "moonlit",
        position=crowded(scenario, seed),
        options={"max_rounds": 4},
        games=8,
        bots=bots,
        seed=seed,
        inspect=1,
        saved=int(bots == "heuristic" and scenario in ("eruption", "zombie-tide")),
    )
    assert len(report.inspected) > 3


def test_games_start_from_the_position():
    # In the last round, and with every seat asked nothing but its turn.
    position = {"round": 9, "seats": {"A": {"square": "a1"}, "B": {"square": "j10"}}}
    ender = type("Ender", (), {"choose": lambda self, view, rng: "end"})()
    report = check_game(
        "moonlit", position=position, options={"max_rounds": 9}, games=2, bots=ender
    )
    assert report.steps == 4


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
