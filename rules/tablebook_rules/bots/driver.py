"""The one loop that drives bots."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from random import Random

from tablebook_rules.engine.play.game import Game, run_of
from tablebook_rules.engine.play.rules import Bot
from tablebook_rules.engine.play.views import LiveView


def seat_rngs(seed: int) -> Callable[[str], Random]:
    """Each bot has its own generator, so that its thinking never moves the dice."""
    return cache(lambda seat: Random(f"bot {seat} {seed}"))


def bot_choices(
    game: Game,
    bots: Mapping[str, Bot],
    rng_for: Callable[[str], Random] | None = None,
    skip_forced: bool = False,
) -> Iterator[str]:
    """The bots' choices, for as long as a seat with a bot is asked. The caller plays each one.

    `rng_for(seat)` is called for every choice; by default it is `seat_rngs(game.seed)`.
    With `skip_forced`, a question with one choice is answered without troubling the bot.
    """
    rng_for = rng_for or seat_rngs(game.seed)
    while (question := game.question) is not None and (seat := question.seat) in bots:
        if skip_forced and len(question.choices) == 1:
            yield question.choices[0]
        else:
            yield bots[seat].choose(LiveView(seat, run_of(game)), rng_for(seat))
