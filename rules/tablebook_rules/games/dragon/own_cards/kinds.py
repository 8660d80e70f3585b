"""The two kinds of card that a designer may add."""

from collections.abc import Sequence
from typing import ClassVar

from tablebook_rules.engine.authoring import own_cards
from tablebook_rules.engine.authoring.code import names_in
from tablebook_rules.engine.authoring.own_cards import CardWords
from tablebook_rules.engine.authoring.watch import tracked
from tablebook_rules.engine.core.questions import Flow

from ..options import EFFECTS
from ..rules.state import DragonTable, Player
from ..rules.turn import take_effect

HIGHEST = 99
_RANGES = {"copies": (0, 32), "prestige": (-9, 9), "life": (-9, 9), "discard": (0, 9)}


class Troop(CardWords):
    """A new kind of troop. It `beats` some kinds or ids, ties with itself, and loses to others."""

    group = "troops"
    copies = 4
    beats: ClassVar[Sequence[str]] = ()


class Location(CardWords):
    """A new location, which takes the place of the one with its `number`."""

    group = "locations"
    number: ClassVar[int]
    prestige = 0
    life = 0
    discard = 0
    ban: ClassVar[str | None] = None

    @tracked
    def arrive(self, table: DragonTable, me: Player) -> Flow[None]:
        """My pawn is put here. The usual hook applies `prestige`, `life` and `discard`."""
        yield from take_effect(table, me, self, self.id)


class StandIn:
    """Marks a card that has its saved words and numbers, and no code."""

    has_usual_effects: ClassVar[bool]


NewCard = type[Troop] | type[Location]


def kind_of(card: NewCard) -> NewCard:
    return Troop if issubclass(card, Troop) else Location


def has_usual_effects(card: NewCard) -> bool:
    """Whether a location's `prestige`, `life` and `discard` mean what they do on the others."""
    if issubclass(card, StandIn):
        return card.has_usual_effects
    hooks = (vars(base)["arrive"] for base in card.__mro__ if "arrive" in vars(base))
    # Each hook hides those before it, unless it calls them.
    last = next((hook for hook in hooks if not {"super", "arrive"} <= names_in([hook])), None)
    return last is Location.arrive


def numbers(card: NewCard) -> dict[str, int]:
    """Those that become options."""
    found = own_cards.numbers(card)
    if issubclass(card, Troop):
        return found
    unused = set(EFFECTS) - own_cards.written(card, Location).keys()
    left_out = {"number"} if has_usual_effects(card) else {"number", *unused}
    return {name: value for name, value in found.items() if name not in left_out}


def is_usual_number(card: NewCard, name: str) -> bool:
    if issubclass(card, Troop):
        return name == "copies"
    return name in EFFECTS and has_usual_effects(card)


def limits(card: NewCard, name: str) -> tuple[int, int]:
    return _RANGES[name] if is_usual_number(card, name) else (-HIGHEST, HIGHEST)
