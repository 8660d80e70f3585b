"""The shape of a view. A card that the viewer does not know is None."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, NotRequired, TypedDict

from tablebook_rules.engine.core.view_parts import ViewParts

from ..options import Ban

Side = Literal["attacker", "defender"]
PactKind = Literal["truce", "backing", "gift"]
ATTACKER: Final = "attacker"
DEFENDER: Final = "defender"


class SeatPart(TypedDict):
    life: int
    prestige: int
    location: int | None
    alive: bool
    hand: list[str | None]
    seen: list[str]


class LocationPart(TypedDict):
    prestige: int
    life: int
    discard: int
    ban: Ban


class NewCardPart(TypedDict, total=False):
    """A view has the part "cards", which gives these by id, only in a game with new cards."""

    group: str
    beats: list[str]
    number: int
    # It has an `arrive` of its own.
    scripted: bool


class Roll(TypedDict):
    seat: str
    purpose: str
    dice: list[int]
    card: str | None
    settled: bool


class VotePart(TypedDict):
    side: Side
    weight: int


class DuelPart(TypedDict):
    lead: str
    answer: str
    winner: Side | None


class HuntPart(TypedDict):
    troop: str
    prey: str
    caught: bool


class ArmyPart(TypedDict):
    limit: int | None
    chosen: Sequence[str | None]
    hidden: Sequence[str | None]
    fresh: list[str]
    duelling: str | None
    wounded: list[str]
    hunters: list[str]


class CoursePart(TypedDict):
    """How a battle has gone, which is all that is left of it afterwards."""

    attacker: str
    defender: str
    stage: str
    votes: dict[str, VotePart] | None
    victor: Side | None
    duels: list[DuelPart]
    hunts: list[HuntPart]


class BattlePart(CoursePart):
    sides: dict[Side, ArmyPart]


class OfferPart(TypedDict):
    """`seat` has offered `to` a pact. It stands to the end of the turn numbered `until`."""

    seat: str
    to: str
    pact: PactKind
    private: bool
    until: int


class PromisePart(OfferPart):
    """`seat` has promised `to` a truce, backing or a gift, as their half of a pact."""

    promise: PactKind
    offered_by: str
    # A gift is not due until the backing for it has been given.
    due: bool


class PactsPart(TypedDict):
    """Those that stand, and that the viewer knows of."""

    offers: list[OfferPart]
    promises: list[PromisePart]


class DragonView(ViewParts):
    ring: list[int]
    locations: dict[str, LocationPart]
    deck: list[str | None]
    discard: list[str]
    seats: dict[str, SeatPart]
    roll: Roll | None
    battle: BattlePart | None
    last_battle: CoursePart | None


class PactView(DragonView):
    """With the option `pacts`."""

    pacts: PactsPart


class VariantView(DragonView):
    """What a variant may add: its new numbers, and the parts of `variant_views.py`."""

    numbers: NotRequired[dict[str, float]]
    player_numbers: NotRequired[dict[str, dict[str, float]]]
    reach: NotRequired[list[int] | None]
    weights: NotRequired[dict[str, int | None] | None]
    bans: NotRequired[dict[str, list[str]]]
    open_votes: NotRequired[dict[str, Side]]
    spared: NotRequired[dict[Side, list[int]]]


def new_cards_in(view: Mapping[str, Any]) -> dict[str, NewCardPart]:
    cards: dict[str, NewCardPart] = view.get("cards", {})
    return cards


def battle_in(view: DragonView) -> BattlePart:
    """The battle, at a question that only a battle asks."""
    battle = view["battle"]
    assert battle is not None
    return battle


def sides_for(battle: CoursePart, seat: str) -> tuple[Side, Side]:
    """The side that this seat fights on, and then the other."""
    return (ATTACKER, DEFENDER) if seat == battle[ATTACKER] else (DEFENDER, ATTACKER)
