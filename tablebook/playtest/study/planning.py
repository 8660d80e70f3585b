"""From a user's arguments to the plan of a study."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from tablebook_rules.bots import Bots, make_bot, seat_bots, usual_bot
from tablebook_rules.engine.core.options import flatten, whole
from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.start import checked_start
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import find_rules
from tablebook_rules.summaries import Plan


def make_plan(
    game: str | Rules[Any],
    players: int | None,
    bots: Bots,
    seed: int | None,
    options: Mapping[str, Any] | None,
    position: Mapping[str, Any] | None,
) -> Plan:
    """Check everything now, so that a mistake is one error and not a thousand crashes."""
    rules = find_rules(game)
    start = checked_start(rules, players, seed, options, position, None)
    if position is not None:
        start.run()
    seats = SEATS[: start.players]
    if isinstance(bots, Mapping):
        if missing := [seat for seat in seats if seat not in seat_bots(bots, rules, seats)]:
            text = _("A study needs a bot in every seat, and {seat} has none.")
            raise TablebookError(text.format(seat=missing[0]))
        listed: list[Any] = [bots[seat] for seat in seats]
    else:
        listed = list(bots) if isinstance(bots, list | tuple) else [bots or usual_bot(rules)]
    if not listed:
        raise TablebookError(_("The list of bots is empty."))
    for bot in listed:
        make_bot(bot, rules)
    changes = {name: whole(value) for name, value in flatten(options or {}).items()}
    rotate = not isinstance(bots, Mapping)
    # A variant is made ready once, and not for each use of the plan.
    game = game if isinstance(game, str) else rules
    return Plan(
        game, start.players, changes, start.position, deepcopy(tuple(listed)), rotate, start.seed
    )
