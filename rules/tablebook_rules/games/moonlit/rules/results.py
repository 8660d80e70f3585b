"""What the steps must return, where that is particular to this game."""

from collections.abc import Callable
from typing import Any

from tablebook_rules.engine.core.steps import Gives
from tablebook_rules.engine.text.language import N_

from .grid import ORTHOGONAL
from .options import TOKENS
from .state import Player, Table

Test = Callable[[Table, Any], bool]


def _each(fits: Test, least: int = 0) -> Test:
    return lambda table, values: (
        isinstance(values, list | tuple | set | frozenset)
        and len(values) >= least
        and all(fits(table, value) for value in values)
    )


def _is_square(table: Table, square: object) -> bool:
    return isinstance(square, str) and square in table.grid.places


def _is_free(table: Table, square: Any) -> bool:
    return _is_square(table, square) and table.pawn_at(square) is None


def _is_player(_table: Table, player: object) -> bool:
    return isinstance(player, Player)


def _is_living(_table: Table, player: object) -> bool:
    return isinstance(player, Player) and player.alive


def _is_character(table: Table, card: object) -> bool:
    return card in table.kit.groups["characters"]


BOARD_WIDTH = Gives(
    N_("a whole number from 4 to 14"), lambda _table, size: type(size) is int and 4 <= size <= 14
)
CHARACTER = Gives(N_("a character's id, such as 'mulan'"), _is_character)
CHARACTERS = Gives(N_("a list of one or more characters' ids"), _each(_is_character, 1))
IDENTITIES = Gives(
    N_("a list of one or more identities' ids"),
    _each(lambda table, card: card in table.kit.groups["identities"], 1),
)
TOKEN_COUNTS = Gives(
    N_("a dict from tokens to whole numbers, such as dict(tree=4)"),
    lambda _table, counts: (
        isinstance(counts, dict)
        and all(token in TOKENS and type(n) is int and n >= 0 for token, n in counts.items())
    ),
)
FREE_SQUARE = Gives(N_("a square with no pawn on it, such as 'c4'"), _is_free)
SQUARES = Gives(N_("a list of squares, such as ['c4', 'c5']"), _each(_is_square))
ORDER = Gives(
    N_("a list of all the seats, each once"),
    lambda table, seats: isinstance(seats, list) and sorted(seats, key=str) == list(table.seats),
)
HEADING = Gives(
    N_("'north', 'east', 'south', 'west' or None"), lambda _table, way: way in (*ORTHOGONAL, None)
)
LIVING_PLAYER = Gives(N_("a living player, such as table.players['B']"), _is_living)
LIVING_PLAYERS = Gives(N_("a list of living players"), _each(_is_living))
WINNERS = Gives(
    N_("a list of players, or None"),
    lambda table, winners: winners is None or _each(_is_player)(table, winners),
)
POINTS = Gives(
    N_("a dict with a number for every seat"),
    lambda table, points: (
        isinstance(points, dict)
        and points.keys() == set(table.seats)
        and all(type(number) in (int, float) for number in points.values())
    ),
)
