"""Teams, which a scenario may form (M22)."""

from collections.abc import Iterable, Mapping, Sequence

from .state import Player, Table


def form_teams(
    table: Table, teams: Sequence[str] | Mapping[str, Iterable[Player]], rule: str
) -> None:
    """Deal everyone out among these names, or give each name its players. Earlier teams end."""
    if not isinstance(teams, Mapping):
        everyone = [table.players[seat] for seat in table.order]
        # Those who play for themselves come first, so that the sides are even.
        everyone.sort(key=lambda player: not player.alive or bool(player.master))
        teams = {name: everyone[place :: len(teams)] for place, name in enumerate(teams)}
    members = {name: [player.seat for player in players] for name, players in teams.items()}
    for seat, player in table.players.items():
        player.team = next((name for name, seats in members.items() if seat in seats), None)
    for name, seats in members.items():
        if seats:
            table.announce(rule, "teamed", team=name, seats=sorted(seats))
    table.has_teams = any(members.values())
    table.all_together = table.has_teams and one_side_left(table)


def side_of(table: Table, player: Player) -> str:
    """The same for all who win together. Whoever has no team is alone, but for their thralls."""
    lord = table.lord(player)
    return f"team {lord.team}" if lord.team else lord.seat


def one_side_left(table: Table) -> bool:
    return len({side_of(table, player) for player in table.living()}) == 1


def usual_winners(table: Table) -> list[Player] | None:
    """The last side standing. If that is all there ever was, it must beat the neutral pieces."""
    if not table.all_together:
        return table.living() if one_side_left(table) else None
    enemies = [piece for piece in table.pieces.values() if table.card(piece.character).hostile]
    return table.living() if enemies and not any(piece.alive for piece in enemies) else None


def with_mates(table: Table, winners: Iterable[Player]) -> list[Player]:
    """A team wins as one, the fallen included."""
    sides = {side_of(table, player) for player in winners}
    return [player for player in table.players.values() if side_of(table, player) in sides]
