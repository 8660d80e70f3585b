"""Winning (M20, M22)."""

from typing import NoReturn

from tablebook_rules.engine.core.steps import step

from .results import POINTS, WINNERS
from .state import Player, Table
from .teams import usual_winners, with_mates


def check_victory(table: Table) -> None:
    for player in table.players.values():
        if player.alive:
            break
    else:
        _finish(table, [], *(("defeat", "M22") if table.all_together else ("draw", "M20")))
    if table.has_teams:
        if (found := table.steps[goal_winners](table)) is not None:
            found = with_mates(table, found)
            _finish(table, found, "team" if found else "defeat", "M22")
    elif table.scenario and table.card(table.scenario).has_goal:
        if (found := table.steps[goal_winners](table)) is not None:
            _finish(table, found, "scenario", "M22")
    elif (found := table.steps[winners](table)) is not None:
        is_usual = "winners" not in table.steps.replaced or found == winners(table)
        ending = "last_standing" if is_usual else "house_rule"
        _finish(table, found, ending, "M20")


@step("M22", gives=WINNERS)
def goal_winners(table: Table) -> list[Player] | None:
    """M22: the players who have met the scenario's goal, or None. It replaces `winners`."""
    if not table.scenario:
        return usual_winners(table)
    found: list[Player] | None = table.card(table.scenario).winners(table)
    return found


@step("M20", gives=WINNERS)
def winners(table: Table) -> list[Player] | None:
    """M20: the players who have won, or None if the game goes on."""
    lord = identity = None
    for player in table.players.values():
        if player.alive:
            other = table.lord(player) if player.master else player
            if lord is None:
                lord, identity = other, other.identity
            elif other is not lord and (identity is None or other.identity != identity):
                return None
    fallen = [
        p for p in table.players.values() if not p.alive and identity and p.identity == identity
    ]
    return table.living() + fallen


@step("M20", gives=POINTS)
def points(table: Table, winners: list[Player]) -> dict[str, float]:
    """M20: what each seat scores."""
    return {seat: table.options.winner_points * (p in winners) for seat, p in table.players.items()}


def _finish(table: Table, found: list[Player], ending: str, rule: str) -> NoReturn:
    found = [player for player in found if not player.is_neutral]
    seats = sorted({player.seat for player in found})
    table.finish(seats, table.steps[points](table, list(found)), ending, rule)
