"""The search bot against OpenSpiel's MCTS bot, in two of OpenSpiel's games, with equal rollouts."""

from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

import pyspiel

import tablebook as tb
from tests.small_games import ConnectFour, TicTacToe

# Kept for this measurement: nothing was tuned on these games.
SEED = 731_000
# By OpenSpiel's name: our rules, and the games played at each budget.
MATCHES = {
    "tic_tac_toe": (TicTacToe(), {48: 200, 200: 100}),
    "connect_four": (ConnectFour(), {48: 100, 200: 250}),
}


def play(name, rules, budget, seed):
    """Our score, and our seconds for each choice. Both engines play, and must agree throughout."""
    theirs = pyspiel.load_game(name)
    state, game = theirs.new_initial_state(), tb.new_game(rules, seed=seed, record=False)
    # The settings of OpenSpiel's own example: UCT's constant is 2, and the solver is on.
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    peer = pyspiel.MCTSBot(theirs, rollouts, 2.0, budget, 1000, True, seed, False)
    ours, rng, side, times = tb.SearchBot(budget), Random(seed), seed % 2, []
    while game.question:
        assert list(game.question.choices) == [f"mark {a}" for a in state.legal_actions()]
        if state.current_player() == side:
            began = process_time()
            action = int(ours.choose(game.view("AB"[side]), rng).split()[1])
            times.append(process_time() - began)
        else:
            action = peer.step(state)
        state.apply_action(action)
        game.play(f"mark {action}")
    assert state.is_terminal()
    assert game.result.winners == [s for s, r in zip("AB", state.returns(), strict=True) if r > 0]
    return (state.returns()[side] + 1) / 2, fmean(times)


def measure():
    for name, (rules, budgets) in MATCHES.items():
        for budget, games in budgets.items():
            played = [play(name, rules, budget, SEED + number) for number in range(games)]
            scores, times = zip(*played, strict=True)
            score, margin = fmean(scores), 1.96 * stdev(scores) / sqrt(games)
            tally = ", ".join(str(scores.count(each)) for each in (1, 0.5, 0))
            yield (
                f"`{name}`, {budget} rollouts each, {games} games",
                f"{score:.1%} ({score - margin:.1%} to {score + margin:.1%}); "
                f"won, drawn, lost: {tally}; {fmean(times) * 1000:.0f} ms a choice",
                "50%",
                score >= 0.5,
            )
