"""Neutral pieces, which a scenario may put on the board (M22). They fight as players do."""

from collections.abc import Sequence

from tablebook_rules.engine.core.cards import Zone

from .grid import ORTHOGONAL
from .state import PLAYER_PARTS, Piece, Player, Table


def place_neutral(table: Table, neutral: str, rule: str, near: str | None = None) -> Player | None:
    """On the free square nearest to `near`, or to the centre. None if there is no free square."""
    grid, blocked = table.grid, table.blocked()
    centre = near or list(grid.places)[grid.size // 2 * (grid.size + 1)]
    free = [square for square in grid.places if square not in blocked]
    if not free:
        return None
    number = 1 + sum(piece.character == neutral for piece in table.pieces.values())
    name = neutral if number == 1 else f"{neutral}-{number}"
    square = min(free, key=lambda square: grid.distance(centre, square))
    piece = Piece(name, Zone("items", name, 0), Zone("identity", name, 0), neutral, square)
    # A variant's steps may read its new numbers on whoever is fighting.
    for extra in vars(table.players[table.turn]).keys() - PLAYER_PARTS:
        setattr(piece, extra, 0)
    table.pieces[name] = piece
    table.refresh(piece)
    piece.hp = piece.max_hp
    table.announce(rule, "neutral_placed", seat=name, square=square, hp=piece.hp)
    return piece


def step_towards(table: Table, piece: Player, goal: Player | str | Sequence[Player | str]) -> None:
    """Up to its speed, by the shortest way to a pawn or a square, or to the nearest of several."""
    goals = [goal] if isinstance(goal, Player | str) else goal
    squares = [at for each in goals if (at := each if isinstance(each, str) else each.square)]
    if not squares or not piece.alive or not table.may(piece, "move"):
        return
    grid, blocked, start = table.grid, table.blocked(piece), piece.square
    lengths = grid.walk(start, len(grid.places), blocked)
    # A goal that is taken is reached from beside it. With no way there, it gets as near as it can.
    end = min(
        lengths,
        key=lambda at: min(max(0, grid.distance(at, to) - (to in blocked)) for to in squares),
    )
    path = [end]
    while path[-1] != start:
        nearer = lengths[path[-1]] - 1
        path.append(next(at for at in grid.neighbours[path[-1]] if lengths.get(at) == nearer))
    steps = table.adjust(piece, "steps", table.stat(piece, "speed"))
    path = path[::-1][: steps + 1]
    if len(path) == 1:
        piece.heading = None
        return
    piece.square, ways = path[-1], grid.towards[path[-2]]
    piece.heading = next(way for way in ORTHOGONAL if ways.get(way) == piece.square)
    facts = {"start": start, "square": piece.square, "heading": piece.heading}
    table.announce(piece.character, "moved", seat=piece.seat, **facts)
