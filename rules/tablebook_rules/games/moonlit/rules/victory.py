"""Winning (M20, M22)."""

from typing import NoReturn

from .state import Player, Table


def check_victory(table: Table) -> None:
    living = table.living()
    if not living:
        _finish(table, [], "draw", "M20")
    scenario = table.card(table.scenario) if table.scenario else None
    if scenario is not None and scenario.has_goal:
        if (winners := scenario.winners(table)) is not None:
            _finish(table, winners, "scenario", "M22")
        return
    lord = table.lord(living[0])
    identity = lord.identity
    for player in living:
        other = table.lord(player)
        if other is not lord and (identity is None or other.identity != identity):
            return
    fallen = [
        p for p in table.players.values() if not p.alive and identity and p.identity == identity
    ]
    _finish(table, living + fallen, "last_standing", "M20")


def _finish(table: Table, winners: list[Player], ending: str, rule: str) -> NoReturn:
    seats = sorted(player.seat for player in winners)
    points = {seat: table.options.winner_points * (seat in seats) for seat in table.seats}
    table.finish(seats, points, ending, rule)
