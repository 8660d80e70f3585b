"""Random playouts through `play()`, beside other engines in the same run."""

from random import Random

import tablebook as tb
from tests.bench import peers


def playout(name, rng):
    def play():
        count, game = 0, tb.new_game(name, players=4, seed=rng.getrandbits(32), record=False)
        while (question := game.question) is not None:
            game.play(rng.choice(question.choices))
            count += 1
        return count

    return play


def measure():
    rng = Random(0)
    rates = peers.rates(
        {
            "dragon": playout("dragon", rng),
            "RLCard UNO": peers.uno(rng),
            "Catanatron": peers.catan(rng),
            "OpenSpiel Crazy Eights": peers.open_spiel("crazy_eights", rng),
            "OpenSpiel Hearts": peers.open_spiel("hearts", rng),
        }
    )
    ours = rates.pop("dragon")
    for name, rate in rates.items():
        yield f"{name}, random playouts", f"{rate:,.0f} decisions/s", "", None
    ratio = ours / rates["RLCard UNO"]
    result = f"{ours:,.0f} decisions/s, {ratio:.2f} × UNO"
    yield "Dragon, random playouts", result, "0.5 × UNO", ratio >= 0.5
