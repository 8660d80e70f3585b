"""Random playouts through `play()`, beside other engines in the same run."""

from random import Random

import tablebook as tb
from tests.bench import peers

TARGETS = {"dragon": ("RLCard UNO", 1.15), "moonlit": ("Catanatron", 1)}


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
            "moonlit": playout("moonlit", rng),
            "RLCard UNO": peers.uno(rng),
            "Catanatron": peers.catan(rng),
            "OpenSpiel Crazy Eights": peers.open_spiel("crazy_eights", rng),
            "OpenSpiel Hearts": peers.open_spiel("hearts", rng),
        }
    )
    for name, rate in rates.items():
        if name not in TARGETS:
            yield f"{name}, random playouts", f"{rate:,.0f} decisions/s", "", None
    for game, (peer, least) in TARGETS.items():
        ratio = rates[game] / rates[peer]
        result = f"{rates[game]:,.0f} decisions/s, {ratio:.2f} × {peer}"
        yield f"{game.title()}, random playouts", result, f"{least:g} × {peer}", ratio >= least
