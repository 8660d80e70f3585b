"""The parts of a view, as types. A card that the viewer does not know is None."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, Required, TypedDict

from tablebook_rules.engine.core.view_parts import ViewParts

Stat = Literal["attack", "speed", "hp"]


class Printed(TypedDict, total=False):
    """What is printed on a card, apart from its words. A card may have further numbers."""

    group: Required[str]
    blank: bool
    author: str
    one_use: bool
    compulsory: bool
    has_goal: bool
    active: bool
    hostile: bool
    cost: str
    slot: list[int]
    attack: int
    speed: int
    hp: int
    weight: int
    copies: int
    damage: int
    reach: int
    width: int
    factor: int
    dice: int
    roll: int
    keeps: int
    price: int
    loss: int
    gain: int
    left: int


class Held(TypedDict):
    card: str | None
    face: Literal["up", "down"]


class _Player(TypedDict):
    identity: str | None
    revealed: bool
    heading: str | None
    hp: int
    max_hp: int
    attack: int
    speed: int
    alive: bool
    items: list[Held]
    master: str | None
    copied: str | None
    conditions: dict[str, Any]
    team: NotRequired[str]


class Seat(_Player):
    character: str | None
    square: str | None


class Pawn(_Player):
    """A seat that is known to be on the map."""

    character: str
    square: str


class Sheet(TypedDict):
    """Each stat as [source, amount] pairs that add up to it, and what follows from the rest."""

    attack: list[list[Any]]
    speed: list[list[Any]]
    hp: list[list[Any]]
    weight: int
    back: str | None


class Odds(TypedDict):
    """The chances are [numerator, denominator], or None if a variant leaves them unknown."""

    hit: list[int] | None
    hurt: list[int] | None
    damage: int


class PlanPart(TypedDict):
    then: str | None
    squares: list[str]
    targets: dict[str, Odds]


class Spent(TypedDict):
    """What the pawn whose turn it is can no longer do, and the rule that bars each card here."""

    moved: bool
    acted: bool
    done: list[str]
    used: list[int]
    barred: list[str | None]


class Outcome(TypedDict):
    """An event in the dice tray."""

    rule: str
    kind: str
    data: dict[str, Any]


class MoonlitView(ViewParts):
    size: int
    round: int
    order: list[str]
    scenario: str | None
    notes: dict[str, Any]
    explored: bool
    tokens: dict[str, str]
    flood: dict[str, str]
    laid: dict[str, list[str]]
    encounter: str | None
    sheets: dict[str, Sheet]
    tray: list[Outcome]
    cards: dict[str, Printed]
    seats: dict[str, Seat]
    ground: dict[str, list[Held]]
    item_deck: list[str | None]
    encounter_deck: list[str | None]
    drawn: list[str | None]
    aside: list[str | None]
    dealt: dict[str, list[str | None]]
    spent: Spent
    plans: dict[str, list[PlanPart]]
    # Only in a game with such cards: those on the board, by their ids.
    neutrals: NotRequired[dict[str, Seat]]
    # Only under a variant with new numbers.
    numbers: NotRequired[dict[str, Any]]
    player_numbers: NotRequired[dict[str, dict[str, Any]]]


def parts_of(view: Mapping[str, Any]) -> MoonlitView:
    """The same view, with its keys known to the type checker."""
    return view  # type: ignore[return-value]


def pawns_in(view: MoonlitView) -> dict[str, Seat]:
    """The players by seat, and then any neutral pieces."""
    return view["seats"] | neutrals if (neutrals := view.get("neutrals")) else view["seats"]
