"""Who wins from here? Bot games, played on from one position."""

from collections import Counter
from random import Random

import pandas as pd

from tablebook_rules.bots import Bots, seat_bots, usual_bot
from tablebook_rules.bots.rollouts import checked_count
from tablebook_rules.engine.authoring.plain_referee import FreshChoices
from tablebook_rules.engine.core.options import whole
from tablebook_rules.engine.core.questions import has_fixed_choices
from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR, check_viewer, viewers
from tablebook_rules.engine.core.tabletop import UNFINISHED
from tablebook_rules.engine.play.game import Game, perform, rules_of, run_of, sampled
from tablebook_rules.engine.play.start import checked_seed
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

from .results.stats import share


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
    A shared win counts for each winner, so the rates may add up to more than 1.
    """
    if not isinstance(game, Game):
        raise TablebookError(_("who_wins needs a game. For a saved one, pass record.branch(step)."))
    games = checked_count("games", whole(games))
    tally = Tally(game, viewer or (SPECTATOR if deal_again else REFEREE), bots, seed)
    for _game in range(games):
        tally.play_one()
    return tally.table()


class Tally:
    """Who has won the bot games played so far from a position, as `viewer` knows it."""

    def __init__(self, game: Game, viewer: str, bots: Bots = None, seed: int = 1) -> None:
        if game.question is None:
            raise TablebookError(_("The game is over. Undo a step to ask who wins from there."))
        check_viewer(viewer, viewers(game.seats))
        rules = rules_of(game)
        seated = seat_bots(bots or usual_bot(rules), rules, game.seats)
        self._players = {seat: seated.get(seat) or usual_bot(rules) for seat in game.seats}
        self._moment, self._viewer = run_of(game).moment().tightened(), viewer
        is_fixed = not rules.built_in and has_fixed_choices(game.question)
        self._choices_may_change = is_fixed and viewer not in (REFEREE, game.question.seat)
        self._rng = Random(checked_seed(seed))
        self._wins: Counter[str] = Counter()
        self.played = self.unfinished = self.shared = 0

    def play_one(self) -> None:
        # `Game.sample`, without copying the log.
        sample = sampled(self._moment, self._viewer, self._rng.getrandbits(48))
        if self._choices_may_change:
            perform(sample, FreshChoices())
        while (result := sample.run(self._players)) is None:
            # A real table's die was still to be typed in.
            assert sample.question is not None
            sample.play(self._rng.choice(sample.question.choices))
        self._wins.update(result.winners)
        self.unfinished += result.ending == UNFINISHED
        self.shared += len(result.winners) > 1
        self.played += 1

    def table(self) -> pd.DataFrame:
        seats = list(self._players)
        rows = [(*share(self._wins[seat], self.played)[:4], self.unfinished) for seat in seats]
        columns = ["n", "rate", "low", "high", "unfinished"]
        return pd.DataFrame(rows, index=pd.Index(seats, name="seat"), columns=columns)
