"""Bots for any game, and seating them by name."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablebook_rules.engine.play.game import Game, name_bots, rules_of
from tablebook_rules.engine.play.rules import Bot, Rules, negotiator_of
from tablebook_rules.engine.play.rules import Bots as Bots
from tablebook_rules.engine.play.start import checked_seed
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _

from .driver import bot_choices, seat_rngs
from .improviser import heuristic_of
from .random_bot import RandomBot
from .search import SearchBot
from .tempers import TEMPERS, temper_of, temper_title

BOT_TITLES = {
    "heuristic": N_("Sensible bot"),
    "search": N_("Thinking bot"),
    "random": N_("Random bot"),
}
BOT_NAMES = tuple(BOT_TITLES)


def make_bot(bot: str | Bot, rules: Rules[Any]) -> Bot:
    if not isinstance(bot, str):
        if isinstance(bot, type) or not callable(getattr(bot, "choose", None)):
            text = _("A bot is a name or an object with choose(view, rng), not {bot!r}.")
            raise TablebookError(text.format(bot=bot))
        if temper_of(bot_name(bot)) and not negotiator_of(rules):
            raise _no_pacts(rules)
        return bot
    if temper := temper_of(bot):
        if (negotiator := negotiator_of(rules)) is None:
            raise _no_pacts(rules)
        return negotiator(*temper)
    if bot == "random":
        return RandomBot()
    if bot == "search":
        return SearchBot()
    if bot != "heuristic":
        names = [*BOT_NAMES, *(TEMPERS if negotiator_of(rules) else ())]
        raise TablebookError(unknown(N_("bot"), bot, names))
    heuristic = heuristic_of(rules)
    if heuristic is None:
        text = _("The game {id!r} has no heuristic bot. Try 'random'.")
        raise TablebookError(text.format(id=rules.id))
    return heuristic


def _no_pacts(rules: Rules[Any]) -> TablebookError:
    text = _("The game {id!r} has no pacts, so it has no negotiators. Try {bot!r}.")
    return TablebookError(text.format(id=rules.id, bot=usual_bot(rules)))


def usual_bot(rules: Rules[Any]) -> str:
    """The best quick bot that a game has."""
    return "random" if rules.heuristic_bot() is None else "heuristic"


def seat_bots(bots: Bots, rules: Rules[Any], seats: Sequence[str]) -> dict[str, Bot]:
    """The bots by seat, from one for all, a list in seat order, or a dict. None is a human."""
    by_seat: Mapping[str, Any]
    if isinstance(bots, Mapping):
        by_seat = bots
    elif isinstance(bots, list | tuple):
        if len(bots) != len(seats):
            text = _("List one bot for each of the {seats} seats. The list has {bots}.")
            raise TablebookError(text.format(seats=len(seats), bots=len(bots)))
        by_seat = dict(zip(seats, bots, strict=True))
    else:
        by_seat = dict.fromkeys(seats, bots)
    for seat in by_seat:
        if seat not in seats:
            raise TablebookError(unknown(N_("seat"), seat, seats))
    return {seat: make_bot(bot, rules) for seat, bot in by_seat.items() if bot is not None}


def bot_name(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else str(getattr(bot, "name", type(bot).__name__))


def bot_title(name: str) -> str:
    """What players call a bot."""
    return _(BOT_TITLES[name]) if name in BOT_TITLES else temper_title(name) or name


def bot_names(bots: Mapping[str, Bot]) -> dict[str, str]:
    return {seat: bot_name(bot) for seat, bot in bots.items()}


def run_bots(game: Game, bots: Bots, seed: int | None) -> None:
    """What `Game.run` does."""
    rules = rules_of(game)
    players = seat_bots(usual_bot(rules) if bots is None else bots, rules, game.seats)
    name_bots(game, bot_names(players))
    rngs = seat_rngs(game.seed if seed is None else checked_seed(seed))
    for choice in bot_choices(game, players, rngs):
        game.play(choice)
