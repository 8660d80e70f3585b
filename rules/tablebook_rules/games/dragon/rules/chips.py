"""Life and prestige (D3, D4), and what follows when life runs out (D22, D23)."""

from typing import NoReturn

from tablebook_rules.engine.core.steps import (
    step,
)
from tablebook_rules.engine.core.tabletop import UNFINISHED

from .promises import lapse_at_death
from .results import POINTS
from .state import DragonTable, Player


def change_life(table: DragonTable, player: Player, change: int, rule: str) -> None:
    """A player gains life, or with a negative change loses it."""
    if change < -player.life:
        change = -player.life
    if not change:
        return
    player.life += change
    if table.listener:
        kind = "gained_life" if change > 0 else "lost_life"
        table.announce(rule, kind, seat=player.seat, amount=abs(change), life=player.life)
    if not player.life:
        die(table, player, rule)


def change_prestige(table: DragonTable, player: Player, change: int, rule: str) -> None:
    """A player gains prestige, or with a negative change loses it."""
    owed = -change - player.prestige if -change > player.prestige else 0
    if change := change + owed:
        player.prestige += change
        if table.listener:
            kind, seat = "gained_prestige" if change > 0 else "lost_prestige", player.seat
            table.announce(rule, kind, seat=seat, amount=abs(change), prestige=player.prestige)
    if owed:
        table.steps[shortfall](table, player, owed, rule)


@step("D4")
def shortfall(table: DragonTable, player: Player, owed: int, rule: str) -> None:
    """D4: prestige that a player must lose, and does not have, is taken from their life."""
    table.announce("D4", "no_prestige", seat=player.seat)
    change_life(table, player, -owed, rule)


def die(table: DragonTable, player: Player, cause: str) -> None:
    """D22: at 0 life the pawn goes, and the prestige stays."""
    table.steps[last_breath](table, player)
    if player.life:
        return
    player.location = None
    # In a fixed order, because the order in a hand tells when each card was drawn.
    rank = table.kit.box.rank
    player.hand.sort(key=lambda card: rank[card.face])
    cards = table.discard.take_all(player.hand)
    table.announce("D22", "died", seat=player.seat, cause=cause, cards=cards)
    if table.offers or table.promises:
        lapse_at_death(table)
    table.steps[check_end](table, player)
    if not table.living():
        table.finish([], {}, UNFINISHED, "D23")


@step("D22")
def last_breath(table: DragonTable, player: Player) -> None:
    """D22: a player is at 0 life, and about to die. If they gain life now, they live on."""


@step("D23")
def check_end(table: DragonTable, fallen: Player) -> None:
    """D23: after a death, the last player alive wins."""
    living = table.living()
    if len(living) == 1:
        win(table, living[0], fallen)


def win(table: DragonTable, winner: Player, runner_up: Player | None = None) -> NoReturn:
    """End the game with this winner. The runner-up is the last to die, and gets least."""
    ending = "last_survivor" if len(table.living()) == 1 else "goal"
    table.finish([winner.seat], table.steps[points](table, winner, runner_up), ending, "D23")


@step("D23", gives=POINTS)
def points(table: DragonTable, winner: Player, runner_up: Player | None) -> dict[str, float]:
    """D23: every seat's score."""
    worth = table.options.points
    scores: dict[str, float] = dict.fromkeys(table.seats, worth.others)
    return (
        scores
        | {winner.seat: worth.winner}
        | ({runner_up.seat: worth.runner_up} if runner_up else {})
    )
