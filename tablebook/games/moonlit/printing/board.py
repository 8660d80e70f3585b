"""The board, in parts that fit a sheet."""

from string import ascii_lowercase
from typing import NamedTuple

from tablebook.export.sheets import Piece, lettering
from tablebook_rules.engine.text.language import _
from tablebook_rules.games.moonlit.rules.options import MoonlitOptions, board_size
from tablebook_widgets.drawing import Group, Rect, Shape

SQUARE = 25
_MOST_ACROSS = 7
_MOSS = "#5d8271"


class Part(NamedTuple):
    left: int
    bottom: int
    columns: int
    rows: int


def parts(options: MoonlitOptions, players: int) -> list[Part]:
    """A board of one size, or else M1's centre with the strips that this many players may need."""
    if options.board_size:
        return _square(options.board_size)
    found = _square(10)
    # The strips go east and north, so that every square keeps its name. Each comes in halves.
    for inside in range(10, board_size(options, players), 2):
        found += [Part(inside, start, 2, length) for start, length in _halves(inside)]
        found += [Part(start, inside, length, 2) for start, length in _halves(inside + 2)]
    return found


def _square(size: int) -> list[Part]:
    spans = _halves(size) if size > _MOST_ACROSS else [(0, size)]
    return [Part(x, y, columns, rows) for y, rows in reversed(spans) for x, columns in spans]


def _halves(length: int) -> list[tuple[int, int]]:
    return [(0, length // 2), (length // 2, length - length // 2)]


def squares(part: Part) -> tuple[Shape, ...]:
    """The part from its top left corner, with north up."""
    shapes: list[Shape] = []
    for across in range(part.columns):
        for up in range(part.rows):
            column, row = part.left + across, part.bottom + up
            x, y = across * SQUARE, (part.rows - 1 - up) * SQUARE
            tint = None if (column + row) % 2 else "#edf4ee"
            shapes.append(Rect(x, y, SQUARE, SQUARE, tint, _MOSS, 0.25))
            name = f"{ascii_lowercase[column]}{row + 1}"
            shapes.append(lettering(x + 4.5, y + SQUARE - 3, name, 3.2, 8, _MOSS))
    return tuple(shapes)


def board_piece(part: Part) -> Piece:
    """A tall part lies on its side, where it packs better."""
    name, wide, high = _("Parts of the board"), part.columns * SQUARE, part.rows * SQUARE
    if high > wide:
        return Piece(name, high, wide, (Group(squares(part), high, 0, angle=90),))
    return Piece(name, wide, high, squares(part))
