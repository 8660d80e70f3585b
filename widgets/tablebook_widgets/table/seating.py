"""Who can take a seat: a human, or a bot by name."""

from collections.abc import Mapping
from typing import Any

from tablebook_rules.bots import BOT_NAMES, BOT_TITLES, bot_names, make_bot, usual_bot
from tablebook_rules.bots.tempers import TEMPER_TITLES, idle_negotiators, temper_of
from tablebook_rules.engine.play.game import Game, rules_of
from tablebook_rules.engine.play.rules import Bot, Rules, negotiator_of
from tablebook_rules.engine.records.record import Record, rules_at_hand
from tablebook_rules.engine.text.language import N_
from tablebook_rules.packs import part_of
from tablebook_widgets.base.frame import Frame

HUMAN = "human"
PLAYERS = {HUMAN: N_("Human"), **BOT_TITLES}
# The bots of a first game, which go easy on the learner.
GENTLE = "gentle"


def players_of(rules: Rules[Any]) -> dict[str, str]:
    """Who can take a seat at this game."""
    missing = "heuristic" if rules.heuristic_bot() is None else None
    players = {player: label for player, label in PLAYERS.items() if player != missing}
    return players | TEMPER_TITLES if negotiator_of(rules) else players


def tell_of_idle_bots(ui: Frame, bots: Mapping[str, Bot], game: Game) -> None:
    if note := idle_negotiators(bot_names(bots).values(), game.options):
        ui.say(note)


def saved_bots(record: Record) -> dict[str, str]:
    """The bots that a file names. A designer's own is not in the file, so one stands in."""
    named = {seat: bot for seat, bot in record.bots.items() if seat in record.seats}
    usual = usual_bot(rules) if (rules := rules_at_hand(record)) else "random"
    known = {*BOT_NAMES, GENTLE} - {"heuristic"}
    return {seat: bot if bot in known or temper_of(bot) else usual for seat, bot in named.items()}


def seated(names: Mapping[str, str], game: Game) -> dict[str, str | Bot]:
    """Bots by name, with the gentle ones made: they go easy on the first human."""
    rules, kind = rules_of(game), part_of(game.id, "gentle_bot")
    learner = next((seat for seat in game.seats if seat not in names), game.seats[0])

    def gentle() -> Bot:
        sensible = make_bot(usual_bot(rules), rules)
        return kind(sensible, learner) if kind else sensible

    return {seat: gentle() if name == GENTLE else name for seat, name in names.items()}
