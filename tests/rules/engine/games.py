"""Games to test the engine with."""

from random import Random

import tablebook as tb
from tests.rules.toy import Toy

TOY = Toy()


def played(steps, game=TOY, seed=1, **how):
    """A game after some random choices."""
    return play_on(tb.new_game(game, seed=seed, **how), steps)


def play_on(game, steps):
    rng = Random(0)
    for _ in range(steps):
        if game.question:
            game.play(rng.choice(game.question.choices))
    return game


def truth(game):
    return game.view(tb.REFEREE).to_dict()


def contents(record):
    """All that a record holds."""
    lines = [record, *record.branches]
    return [
        (
            line.choices,
            line.comments,
            line.events(tb.REFEREE),
            [dict(line.view(n, who)) for n in range(len(line) + 1) for who in line.viewers],
        )
        for line in lines
    ]
