"""Moving (M8, M9)."""

from itertools import chain
from typing import Protocol

from tablebook_rules.engine.core.questions import Flow, subject
from tablebook_rules.engine.core.steps import FROM_0, WHOLE, may_ask, step

from .checks import Die
from .grid import BEHIND, COMPASS, ORTHOGONAL
from .results import HEADING, SQUARES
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

    def __init__(
        self,
        table: Table,
        player: Player,
        steps: int,
        start: str = "",
        _blocked: set[str] | None = None,
    ) -> None:
        self._towards, self._steps = table.grid.towards, steps
        blocked = _blocked or table.steps[barriers](table, player)
        self.lengths = table.grid.walk(start or player.square, steps, blocked)

    @property
    def squares(self) -> list[str]:
        return list(self.lengths)

    def headings(self, square: str) -> list[str]:
        if square not in self.lengths:
            return []
        beside, lengths, found = self._towards[square], self.lengths, []
        for heading, behind in BEHIND.items():
            if (last := beside.get(behind, "")) in lengths and lengths[last] < self._steps:
                found.append(heading)
        return found


def walks_on(table: Table, player: Player, steps_left: dict[str, int]) -> list[Walks]:
    """From each of several squares at which some steps are left."""
    blocked = table.steps[barriers](table, player)
    return [Walks(table, player, n, start, blocked) for start, n in steps_left.items() if n]


class Listed(dict[str, list[str]]):
    """Routes given outright, as the headings for each square."""

    @property
    def squares(self) -> list[str]:
        return list(self)

    def headings(self, square: str) -> list[str]:
        return self[square]

    def add(self, square: str, heading: str) -> None:
        if heading not in (known := self.get(square, [])):
            self[square] = [d for d in ORTHOGONAL if d == heading or d in known]


class Joined:
    """Several routes as one. Headings are worked out only for the square that is chosen."""

    def __init__(self, *parts: Routes) -> None:
        self._parts = [(part, part.squares) for part in parts]

    @property
    def squares(self) -> list[str]:
        return list(dict.fromkeys(chain(*[squares for _part, squares in self._parts])))

    def headings(self, square: str) -> list[str]:
        first, *others = [part for part, squares in self._parts if square in squares]
        found = Listed({square: first.headings(square)})
        for part in others:
            for heading in part.headings(square):
                found.add(square, heading)
        return found[square]


@step("M8", gives=WHOLE)
def weight(table: Table, player: Player) -> int:
    """M8: only face-up items have weight."""
    return sum([table.card(card.face).weight for card in player.items if card.up])


@step("M8", gives=FROM_0)
def move_roll(table: Table, player: Player) -> Flow[int]:
    """M8: the die for a move."""
    return (yield from table.roll(player.seat, "M8"))


@step("M8", gives=FROM_0)
def allowance(table: Table, player: Player, die: int) -> int:
    """M8: how many steps a move may have, before cards."""
    return max(0, table.stat(player, "speed") - max(0, table.steps[weight](table, player) - die))


@step("M9", "M8", gives=SQUARES)
def barriers(table: Table, player: Player) -> set[str]:
    """M9: the squares that a player's moves and paths cannot enter."""
    return table.blocked(player)


@step("M8", gives=SQUARES)
def destinations(table: Table, player: Player, steps: int) -> list[str]:
    """M8: where a move may end, before cards. Staying is always allowed, and sharing never."""
    return Walks(table, player, steps).squares


def routes_of(table: Table, player: Player, steps: int) -> Routes:
    walks: Routes = Walks(table, player, steps)
    if not table.steps.replaced.isdisjoint(("destinations", "barriers")):
        wanted = {player.square, *table.steps[destinations](table, player, steps)}
        places = dict.fromkeys([*walks.squares, *table.grid.places])  # the usual ones first
        free = [s for s in places if s in wanted and table.pawn_at(s) in (None, player)]
        walks = Listed({s: walks.headings(s) or _towards(table, player.square, s) for s in free})
    return table.adjust(player, "routes", walks, steps)


def _towards(table: Table, start: str, end: str) -> list[str]:
    """The headings for a square that no walk reaches."""
    (x, y), (end_x, end_y) = table.grid.places[start], table.grid.places[end]
    return [d for d in ORTHOGONAL if COMPASS[d][0] * (end_x - x) + COMPASS[d][1] * (end_y - y) > 0]


def back_of(table: Table, player: Player) -> str | None:
    """M16: the square from which this player can be backstabbed."""
    return table.grid.towards[player.square].get(BEHIND[player.heading]) if player.heading else None


@step("M8")
def move(table: Table, player: Player) -> Flow[None]:
    """M8: roll, choose a square within reach, and choose the last step to it."""
    value = yield from table.steps[move_roll](table, player)
    die, seat, load = Die(player, value, [value]), player.seat, table.steps[weight](table, player)
    steps = table.adjust(player, "steps", table.steps[allowance](table, player, value))
    table.report(
        "M8", "rolled_move", seat=seat, die=die.value, weight=load, steps=steps, rolls=[die.shown()]
    )
    routes: Routes = Listed()

    def choices() -> list[str]:
        nonlocal routes
        routes = routes_of(table, player, steps)
        return [f"to {square}" for square in routes.squares]

    square = subject((yield table.ask(player, "destination", choices, "M8", steps=steps)))
    if square == player.square:
        player.heading = None
        table.announce("M8", "stayed", seat=seat)
        return
    start, player.square, player.heading = player.square, square, None
    player.heading = yield from table.steps[new_heading](table, player, routes.headings(square))
    kind = "moved" if player.heading else "walked"
    table.announce("M8", kind, seat=seat, start=start, square=square, heading=player.heading)


@step("M8", gives=HEADING)
def new_heading(table: Table, player: Player, last_steps: list[str]) -> Flow[str | None]:
    """M8: a player's heading after a move. `last_steps` are the ways to have come there."""
    choices = [f"heading {heading}" for heading in last_steps]
    return subject((yield table.ask(player, "heading", choices, "M8")))


def teleport(table: Table, player: Player, square: str, rule: str) -> None:
    """M8: a teleport or a pull clears the heading."""
    player.square, player.heading = square, None
    table.announce(rule, "teleported", seat=player.seat, square=square, why=rule)


@step("M9", gives=SQUARES)
def choppable(table: Table, player: Player) -> list[str]:
    """M9: the squares that a player may chop: the trees next to them."""
    return [s for s in table.grid.neighbours[player.square] if table.tokens.get(s) == "tree"]


@step("M9")
@may_ask
def chop(table: Table, player: Player, square: str) -> None:
    """M9: fell a tree, with no roll."""
    table.tokens.pop(square, None)
    table.announce("M9", "chopped", seat=player.seat, square=square)
