"""Other engines' uniformly random playouts. Each function plays a game and counts its decisions.

Set-up and chance are timed, but only steps that ask a player are counted, forced or not.
"""

import time

import catanatron
import pyspiel
from catanatron.game import TURNS_LIMIT
from rlcard.games.uno.game import UnoGame


def uno(rng):
    game = UnoGame()
    game.np_random.seed(0)

    def play():
        count, (state, _) = 0, game.init_game()
        while not game.is_over():
            state, _ = game.step(rng.choice(state["legal_actions"]))
            count += 1
        return count

    return play


def catan(rng):
    def play():
        players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
        count, game = 0, catanatron.Game(players, seed=rng.randrange(1, 2**32))
        while game.winning_color() is None and game.state.num_turns < TURNS_LIMIT:
            game.execute(rng.choice(game.state.playable_actions), validate_action=False)
            count += 1
        return count

    return play


def open_spiel(name, rng):
    game = pyspiel.load_game(name)

    def play():
        count, state = 0, game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(_chance(state.chance_outcomes(), rng.random()))
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                count += 1
        return count

    return play


def _chance(outcomes, point):
    total = 0
    for action, odds in outcomes:
        total += odds
        if total > point:
            return action
    return outcomes[-1][0]


def rates(players, rounds=10, seconds=0.25):
    """Decisions per CPU second. They take turns, so that a busy machine slows all alike."""
    counts, spent = dict.fromkeys(players, 0), dict.fromkeys(players, 0.0)
    for play in players.values():
        play()
    for _ in range(rounds):
        for name, play in players.items():
            start = time.process_time()
            while (used := time.process_time() - start) < seconds:
                counts[name] += play()
            spent[name] += used
    return {name: counts[name] / spent[name] for name in players}
