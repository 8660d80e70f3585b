"""The engine's way to a table's declared secrets and pieces. As methods, these would be public."""

from random import Random
from typing import Any

from .pieces import Piece, mix_unseen
from .secret import Secret
from .tabletop import Tabletop


def secrets_on(table: Tabletop) -> tuple[Secret[Any], ...]:
    return table._secrets


def pieces_on(table: Tabletop) -> tuple[Piece, ...]:
    return table._made_pieces


def hideable(table: Tabletop) -> tuple[Any, ...]:
    """All that has `known`."""
    return (*table.cards(), *table._secrets, *table._made_pieces)


def still_possible(table: Tabletop, eyes: int) -> list[list[int]]:
    """For each secret, the places of the values that fit all that these eyes have learned."""
    return [secret._possible(eyes) for secret in table._secrets]


def draw_secrets_again(table: Tabletop, eyes: int, rng: Random) -> None:
    for secret in table._secrets:
        secret._place = rng.choice(secret._possible(eyes))
    if table._made_pieces:
        mix_unseen(table._made_pieces, eyes, rng)
