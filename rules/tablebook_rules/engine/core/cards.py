"""Cards, and the zones that they lie in."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from typing_extensions import TypeVar

from ..text.errors import TablebookError, unknown
from ..text.language import N_, _
from ..text.phrases import UNKNOWN as UNKNOWN
from .seats import REFEREE_ONLY


class Card:
    """One piece of cardboard. Its face is apart from its identity, so it can be dealt again."""

    __slots__ = ("face", "known")

    def __init__(self, face: str, known: int = REFEREE_ONLY) -> None:
        self.face = face
        self.known = known

    def seen(self, eyes: int) -> str | None:
        """The face, if these eyes know it."""
        return self.face if self.known & eyes else None

    def copy(self) -> "Card":
        """A subclass with more to it than this is copied whole, unless it has a quicker way."""
        return Card(self.face, self.known) if type(self) is Card else deepcopy(self)

    def __repr__(self) -> str:
        return f"<{self.face}>"


class PrintedCard(Card):
    """A card from a sheet. Its columns are looked up by its face, which a sample may change."""

    __slots__ = ("_box",)

    def __init__(self, face: str, known: int, box: "Box") -> None:
        self.face = face
        self.known = known
        self._box = box

    def copy(self) -> "PrintedCard":
        return PrintedCard(self.face, self.known, self._box)

    def __getattr__(self, column: str) -> Any:
        if column.startswith("_"):
            raise AttributeError(column)
        columns = self._box.columns.get(self.face, {})
        if column not in columns:
            text = _("The card {card!r}: {cause}")
            cause = unknown(N_("column"), column, columns)
            raise NoColumn(text.format(card=self.face, cause=cause))
        return columns[column]

    def __setattr__(self, name: str, value: object) -> None:
        if name not in ("face", "known", "_box"):
            text = _("card.{name} cannot be set: a card is as printed. Keep changes on the table.")
            raise NoColumn(text.format(name=name))
        object.__setattr__(self, name, value)


class NoColumn(TablebookError, AttributeError):
    """The rules read a column that the sheet lacks, or write to one."""


C = TypeVar("C", bound=Card, default=Card)


class Zone(list[C]):
    """A pile, hand or row of cards. The last card is the top one."""

    __slots__ = ("kind", "owner", "seen_by")

    def __init__(self, kind: str, owner: str | None = None, seen_by: int = 0) -> None:
        self.kind = kind
        self.owner = owner
        self.seen_by = seen_by

    @property
    def name(self) -> str:
        return self.kind if self.owner is None else f"{self.kind} {self.owner}"

    def put(self, card: C) -> None:
        """Add a card. Whoever can see this zone knows the card from now on."""
        card.known |= self.seen_by
        self.append(card)

    def take_all(self, source: list[C]) -> list[str]:
        """Move every card of `source` here, and return their faces."""
        faces = []
        for card in source:
            card.known |= self.seen_by
            faces.append(card.face)
        self.extend(source)
        source.clear()
        return faces

    def seen(self, eyes: int) -> list[str | None]:
        """Each face in order, with None for those that these eyes do not know."""
        return [card.face if card.known & eyes else None for card in self]


@dataclass(frozen=True)
class Box:
    """Every card that a game comes with: how many of each face, in display order."""

    counts: Mapping[str, int]
    # For cards from a sheet, by face: what the rules read, and what the `cards` part shows.
    columns: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, repr=False)
    printed: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, repr=False)
    rank: Mapping[str, int] = field(init=False)
    _faces: tuple[str, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        ranked = enumerate([*self.counts, UNKNOWN])
        object.__setattr__(self, "rank", {face: place for place, face in ranked})
        faces = [face for face, count in self.counts.items() for _ in range(count)]
        object.__setattr__(self, "_faces", tuple(faces))

    def card(self, face: str, known: int = REFEREE_ONLY) -> Card:
        if face not in self.rank:
            raise TablebookError(unknown(N_("card"), face, self.counts))
        return PrintedCard(face, known, self) if self.columns else Card(face, known)

    def faces(self) -> list[str]:
        return list(self._faces)

    def in_order(self, faces: Iterable[str]) -> list[str]:
        return sorted(faces, key=self.rank.__getitem__)
