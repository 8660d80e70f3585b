"""Who wins from here? Bot games, played on from one position."""

from collections import Counter
from random import Random

import pandas as pd

from tablebook_rules.bots import Bots, seat_bots, usual_bot
from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.game import Game, sampled
from tablebook_rules.engine.language import _
from tablebook_rules.engine.options import whole
from tablebook_rules.engine.seats import REFEREE, SPECTATOR, check_viewer, viewers
from tablebook_rules.engine.start import checked_seed
from tablebook_rules.engine.tabletop import UNFINISHED

from .stats import share


def who_wins(
    game: Game,
    games: int = 200,
    *,
    deal_again: bool = False,
    viewer: str | None = None,
    bots: Bots = None,
    seed: int = 1,
) -> pd.DataFrame:
    """Each seat's share of wins in bot games from this position, with a 95% interval.

    Hidden cards stay where they are, decks included, and only the dice are fresh. `deal_again`
    deals afresh all that a spectator has not seen, and `viewer` all that one seat has not.
    Games that reach the turn limit count in `n` as nobody's win, and in `unfinished`.
    """
    if not isinstance(game, Game):
        raise TablebookError("who_wins needs a game. For a saved one, pass record.branch(step).")
    if type(games := whole(games)) is not int or games < 1:
        raise TablebookError(f"games must be a whole number, 1 or more, not {games!r:.60}.")
    if game.question is None:
        raise TablebookError(_("The game is over. Undo a step to ask who wins from there."))
    viewer = viewer or (SPECTATOR if deal_again else REFEREE)
    check_viewer(viewer, viewers(game.seats))
    rules = game._start.rules
    seated = seat_bots(bots or usual_bot(rules), rules, game.seats)
    players = {seat: seated.get(seat) or usual_bot(rules) for seat in game.seats}
    moment, rng = game._run.moment().tightened(), Random(checked_seed(seed))
    wins: Counter[str] = Counter()
    unfinished = 0
    for _game in range(games):
        # `Game.sample`, without copying the log.
        sample = sampled(moment, viewer, rng.getrandbits(48))
        while (result := sample.run(players)) is None:
            # A real table's die was still to be typed in.
            assert sample.question is not None
            sample.play(rng.choice(sample.question.choices))
        wins.update(result.winners)
        unfinished += result.ending == UNFINISHED
    rows = [(*share(wins[seat], games)[:4], unfinished) for seat in game.seats]
    columns = ["n", "rate", "low", "high", "unfinished"]
    return pd.DataFrame(rows, index=pd.Index(game.seats, name="seat"), columns=columns)
