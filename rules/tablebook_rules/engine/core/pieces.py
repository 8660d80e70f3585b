"""Pieces: pawns, stones and tiles, on a map or beside it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any

from ..text.errors import TablebookError
from ..text.language import _
from .maps import Map, checked_space
from .seats import PUBLIC, REFEREE_ONLY

_MEANT = {
    **dict.fromkeys(("space", "square", "position"), "at = …"),
    **dict.fromkeys(("face_down", "face_up", "seen_by"), "known = EVERYONE"),
}


@dataclass(eq=False, init=False)
class Piece:
    """Make one with `table.piece`. As on a card, `known` holds the eyes that have seen its kind."""

    kind: str
    owner: str | None
    # One word for choices. It never changes, and tells nothing of a face-down piece's kind.
    name: str
    known: int

    def __init__(
        self, kind: str, owner: str | None, name: str, seen_by: int, board: Map | None
    ) -> None:
        self.kind, self.owner, self.name = kind, owner, name
        self.known = seen_by | REFEREE_ONLY
        self._map = board
        self._at: str | None = None

    @property
    def at(self) -> str | None:
        """Its space, or None while it is off the map. Set this to move it."""
        return self._at

    @at.setter
    def at(self, space: str | None) -> None:
        if space is not None:
            if self._map is None:
                text = _("A piece needs a map to stand on. In the class, write: map = Grid(5, 5)")
                raise TablebookError(text)
            checked_space(self._map, space)
        self._at = space

    def __setattr__(self, name: str, value: object) -> None:
        """It takes any attribute of the designer's, but none that seems to move or turn it."""
        if name in _MEANT:
            text = _("Setting a piece's {name} does nothing. Write: piece.{instead}")
            raise TablebookError(text.format(name=name, instead=_MEANT[name]))
        super().__setattr__(name, value)

    def seen(self, eyes: int) -> str | None:
        """The kind, if these eyes know it."""
        return self.kind if self.known & eyes else None

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.name} at {self._at}>"


def new_piece(
    kind: str,
    owner: str | None,
    at: str | None,
    seen_by: int,
    board: Map | None,
    others: Iterable[Piece],
) -> Piece:
    if not isinstance(kind, str) or not kind.strip():
        text = _("A piece's kind must be a word, such as 'pawn', not {given!r:.40}.")
        raise TablebookError(text.format(given=kind))
    if not isinstance(seen_by, int):
        text = _("seen_by takes EVERYONE or EYES[seat], not {given!r:.40}.")
        raise TablebookError(text.format(given=seen_by))
    # Face down, it goes by where it began: the order of making might give it away.
    words = [owner, kind] if seen_by & PUBLIC else [owner, "piece", at]
    stem = "-".join(" ".join(str(word) for word in words if word).split())
    taken = {name.lower() for name in (*map(str, others), *(board.spaces if board else ()))}
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    piece = Piece(kind, owner, next(n for n in names if n.lower() not in taken), seen_by, board)
    piece.at = at
    return piece


def _by_name(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=str)


def pieces_seen(pieces: Iterable[Piece], eyes: int) -> dict[str, dict[str, Any]]:
    """The part of a view."""
    return {
        piece.name: {
            "kind": piece.seen(eyes),
            "owner": piece.owner,
            "at": piece.at,
            "face_down": not piece.known & PUBLIC,
        }
        for piece in _by_name(pieces)
    }


def mix_unseen(pieces: Sequence[Piece], eyes: int, rng: Random) -> None:
    """Shuffle the kinds among each owner's pieces that the eyes do not know."""
    unseen: dict[str | None, list[Piece]] = {}
    for piece in _by_name([piece for piece in pieces if not piece.known & eyes]):
        unseen.setdefault(piece.owner, []).append(piece)
    for alike in unseen.values():
        kinds = sorted(piece.kind for piece in alike)
        rng.shuffle(kinds)
        for piece, kind in zip(alike, kinds, strict=True):
            piece.kind = kind
