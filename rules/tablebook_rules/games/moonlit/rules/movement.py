"""Moving (M8, M9)."""

from typing import Protocol

from tablebook_rules.engine.core.questions import Flow, subject

from .checks import throw
from .grid import BEHIND, ORTHOGONAL
from .state import Player, Table


class Routes(Protocol):
    """Where a move may end. The mover's own square is always among them."""

    @property
    def squares(self) -> list[str]: ...

    def headings(self, square: str) -> list[str]:
        """Each last step by which the square can be reached."""
        ...


class Walks:
    """Orthogonal steps, never through obstacles or living pawns."""

    def __init__(self, table: Table, player: Player, steps: int, start: str = "") -> None:
        self._towards, self._steps = table.grid.towards, steps
        self.lengths = table.grid.walk(start or player.square, steps, table.blocked(player))

    @property
    def squares(self) -> list[str]:
        return list(self.lengths)

    def headings(self, square: str) -> list[str]:
        if square not in self.lengths:
            return []
        beside, steps = self._towards[square], self._steps
        return [d for d in ORTHOGONAL if self.lengths.get(beside.get(BEHIND[d], ""), steps) < steps]


class Listed(dict[str, list[str]]):
    """Routes given outright, as the headings for each square."""

    @property
    def squares(self) -> list[str]:
        return list(self)

    def headings(self, square: str) -> list[str]:
        return self[square]

    def add(self, square: str, heading: str) -> None:
        found = {*self.get(square, ()), heading}
        self[square] = [direction for direction in ORTHOGONAL if direction in found]


def weight(table: Table, player: Player) -> int:
    """M8: only face-up items have weight."""
    return sum([table.card(card.face).weight for card in player.items if card.up])


def allowance(table: Table, player: Player, die: int) -> int:
    steps = max(0, table.stat(player, "speed") - max(0, weight(table, player) - die))
    return table.adjust(player, "steps", steps)


def routes_of(table: Table, player: Player, steps: int) -> Routes:
    walks: Routes = Walks(table, player, steps)
    return table.adjust(player, "routes", walks, steps)


def back_of(table: Table, player: Player) -> str | None:
    """M16: the square from which this player can be backstabbed."""
    return table.grid.towards[player.square].get(BEHIND[player.heading]) if player.heading else None


def move(table: Table, player: Player) -> Flow[None]:
    """M8: roll, choose a square within reach, and choose the last step to it."""
    table.moved = True
    die = yield from throw(table, player, "M8")
    steps, seat = allowance(table, player, die.value), player.seat
    load = weight(table, player)
    table.report(
        "M8", "rolled_move", seat=seat, die=die.value, weight=load, steps=steps, rolls=[die.shown()]
    )
    routes: Routes = Listed()

    def destinations() -> list[str]:
        nonlocal routes
        routes = routes_of(table, player, steps)
        return [f"to {square}" for square in routes.squares]

    square = subject((yield table.ask(player, "destination", destinations, "M8", steps=steps)))
    if square == player.square:
        player.heading = None
        table.announce("M8", "stayed", seat=seat)
        return
    start, player.square, player.heading = player.square, square, None
    headings = [f"heading {heading}" for heading in routes.headings(square)]
    player.heading = subject((yield table.ask(player, "heading", headings, "M8")))
    table.announce("M8", "moved", seat=seat, start=start, square=square, heading=player.heading)


def teleport(table: Table, player: Player, square: str, rule: str) -> None:
    """M8: a teleport or a pull clears the heading."""
    player.square, player.heading = square, None
    table.announce(rule, "teleported", seat=player.seat, square=square, why=rule)


def chop(table: Table, player: Player, square: str) -> None:
    """M9: one action fells an adjacent tree, with no roll."""
    table.acted = True
    del table.tokens[square]
    table.announce("M9", "chopped", seat=player.seat, square=square)
