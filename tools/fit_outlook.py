"""Fit a game's outlook to heuristic bot games: `python tools/fit_outlook.py dragon [GAMES]`.

It rewrites WEIGHTS in the game's bot/outlook.py. Run it again when the rules or the bot change.
"""

import re
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

import tablebook as tb
from tablebook_rules.bots.outlook import Features
from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.play.game import table_of

FIRST_SEED = 7_000_000
# A game's turns all share one result, so the pull toward 0 is firm: rare cards stay modest.
RIDGE = 3.0
TURNS_WORTH = 0.1


def positions(name: str, outlook: Any, seed: int) -> Iterator[tuple[Features, list[str]]]:
    """The features as each turn of one game began, and who won in the end."""
    game = tb.new_game(name, players=4, seed=seed, record=False)
    table, seen = table_of(game), []

    def watch(event: Event) -> None:
        if event.kind == "turn":
            seen.append(outlook.features(table))

    table.listener = watch
    result = game.run("heuristic")
    assert result is not None
    for features in seen[:60]:
        if 0 < len(features.keys() & result.winners) < len(features):
            yield features, result.winners


def fit(examples: list[tuple[Features, list[str]]]) -> dict[str, float]:
    """Softmax regression: make the winners' shares, taken together, as likely as can be."""
    names: dict[str, int] = {}
    values: list[float] = []
    groups: list[int] = []
    rows, columns, winning = [], [], []
    for group, (features, winners) in enumerate(examples):
        for seat, measured in features.items():
            rows += [len(groups)] * len(measured)
            columns += [names.setdefault(name, len(names)) for name in measured]
            values += measured.values()
            groups.append(group)
            winning.append(seat in winners)
    matrix = csr_array((np.array(values, np.float64), (rows, columns)))
    example, won = np.array(groups), np.array(winning)

    def loss(weights: Any) -> tuple[float, Any]:
        odds = np.exp(matrix @ weights)
        everyone, winners = np.bincount(example, odds), np.bincount(example, odds * won)
        slope = matrix.T @ (odds / everyone[example] - odds * won / winners[example])
        surprise = np.log(everyone / winners).sum()
        return (
            TURNS_WORTH * surprise + RIDGE * (weights @ weights),
            TURNS_WORTH * slope + 2 * RIDGE * weights,
        )

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(best[column]), 2) for name, column in sorted(names.items())}


def main(name: str, games: str = "3000") -> None:
    outlook = import_module(f"tablebook_rules.games.{name}.bot.outlook")
    seeds = range(FIRST_SEED, FIRST_SEED + int(games))
    weights = fit([example for seed in seeds for example in positions(name, outlook, seed)])
    lines = "".join(f'    "{key}": {weight},\n' for key, weight in weights.items() if weight)
    path = Path(str(outlook.__file__))
    source = path.read_text(encoding="utf-8")
    source = re.sub(r"(?s)(WEIGHTS: [^{]*\{).*?\}", rf"\1\n{lines}}}", source, count=1)
    path.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
