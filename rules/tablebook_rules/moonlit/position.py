"""Starting from a position: the start of a turn, with seat order as turn order."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from ..engine.cards import Zone
from ..engine.errors import BadPosition, unknown
from ..engine.positions import VIEW_KEYS, Layout, check_seats, left_in_box, read_layout
from .exploring import UNOPENED
from .grid import grid_of
from .setting_up import free_characters, open_squares, take_character
from .sight import PRIVATE_PARTS, PUBLIC_PARTS
from .state import OBSTACLES, Card, Change, Player, Table

# A view shows these, but a position has no way to set them.
_UNDER_WAY = ("flood", "laid", "encounter", "drawn", "aside", "master", "copied", "conditions")


class _Card(Layout):
    card: str | None
    face: Literal["up", "down"] = "down"


class _Position(Layout):
    size: int | None = Field(None, ge=4, le=14)
    round: int = Field(1, ge=1)
    turn: str | None = None
    scenario: str | None = None
    explored: bool = False
    item_deck: list[str | None] = Field(default_factory=list)
    encounter_deck: list[str | None] = Field(default_factory=list)
    tokens: dict[str, Literal["tree", "stone", "chest", "encounter"]] = Field(default_factory=dict)
    ground: dict[str, list[_Card]] = Field(default_factory=dict)
    seats: dict[str, Any] | None = None


class _Seat(Layout):
    character: str | None = None
    identity: str | None = None
    revealed: bool = False
    square: str | None = None
    heading: Literal["north", "east", "south", "west"] | None = None
    hp: int | None = Field(None, ge=0, le=999)
    max_hp: int | None = Field(None, ge=0, le=999)
    attack: int | None = Field(None, ge=0, le=999)
    speed: int | None = Field(None, ge=0, le=999)
    items: list[_Card] = Field(default_factory=list)


def arrange(table: Table, position: Mapping[str, Any]) -> None:
    shown = {*VIEW_KEYS, *PUBLIC_PARTS, *PRIVATE_PARTS} - set(_Position.model_fields)
    layout = read_layout(_Position, position, shown)
    named = layout.seats or {seat: {} for seat in table.seats}
    check_seats(named, table.seats)
    extra = ("alive", *_UNDER_WAY)
    seats = {s: read_layout(_Seat, named[s], extra, f"seats.{s}") for s in table.seats}
    for key in _UNDER_WAY:
        if any(given.get(key) for given in (position, *named.values())):
            raise BadPosition(f"A position cannot set {key!r}: that comes about only in play.")
    table.grid = grid_of(layout.size or table.grid.size)
    table.tokens = {_square(table, square): token for square, token in layout.tokens.items()}
    _deal(table, layout, seats)
    _seat_players(table, seats)
    _start_turn(table, layout)


def _square(table: Table, square: str) -> str:
    if square not in table.grid.places:
        last = list(table.grid.places)[-1]
        raise BadPosition(f"There is no square {square!r:.40}: the board runs from a1 to {last}.")
    return square


def _standing_room(table: Table, square: str, what: str) -> str:
    if table.tokens.get(_square(table, square)) in OBSTACLES:
        raise BadPosition(f"{what} cannot be at {square}, where there is a {table.tokens[square]}.")
    return square


def _written(table: Table, group: str, what: str, card: str) -> str:
    if card not in table.kit.groups[group]:
        printed = table.kit.printed.get(card, {})
        if printed.get("blank") and printed["group"] == group:
            raise BadPosition(f"The {what} {card!r} is blank: the designer never wrote it.")
        raise BadPosition(unknown(what, card, table.kit.groups[group]))
    return card


def _deal(table: Table, layout: _Position, seats: Mapping[str, _Seat]) -> None:
    def down(faces: list[str | None]) -> list[_Card]:
        return [_Card(card=face) for face in faces]

    items = [(table.players[seat].items, wanted.items) for seat, wanted in seats.items()]
    for square, cards in layout.ground.items():
        if cards:
            items.append((table.pile(table.ground, _standing_room(table, square, "Cards")), cards))
    items.append((table.item_deck, down(layout.item_deck[::-1])))
    encounters = [(table.encounter_deck, down(layout.encounter_deck[::-1]))]
    identities = [(table.players[s].identity_card, down([w.identity])) for s, w in seats.items()]
    table.item_deck[:0] = _fill(table, "items", "item", items)
    table.encounter_deck[:0] = _fill(table, "encounters", "encounter", encounters)
    table.box[:0] = _fill(table, "identities", "identity", identities)


def _fill(
    table: Table, group: str, what: str, zones: list[tuple[Zone[Card], list[_Card]]]
) -> list[Card]:
    """Put the named cards in their zones, deal the unnamed, and return the rest shuffled."""
    named = [wanted.card for _zone, cards in zones for wanted in cards]
    counts = {face: table.kit.box.counts[face] for face in table.kit.groups[group]}
    spare = [Card(face) for face in left_in_box(counts, named, what)]
    if named.count(None) > len(spare):
        raise BadPosition(f"The position has more {group} than the game does.")
    table.shuffle(spare)
    for zone, cards in zones:
        for wanted in cards:
            zone.put(spare.pop() if wanted.card is None else Card(wanted.card))
            if wanted.face == "up":
                zone[-1].turn_up()
    return spare


def _seat_players(table: Table, seats: Mapping[str, _Seat]) -> None:
    pairs = [(table.players[seat], wanted) for seat, wanted in seats.items()]
    for player, wanted in pairs:
        if wanted.character:
            if _written(table, "characters", "character", wanted.character) not in free_characters(
                table
            ):
                raise BadPosition(
                    f"Two seats are {wanted.character!r}, but characters are unique (M2)."
                )
            player.character = wanted.character
        player.alive = wanted.hp != 0
        if wanted.square:
            if player.alive and (other := table.pawn_at(wanted.square)):
                raise BadPosition(f"{other.seat} and {player.seat} both stand on {wanted.square}.")
            player.square = _standing_room(table, wanted.square, player.seat)
    for player, wanted in pairs:
        if not player.square and (player.alive or "square" not in wanted.model_fields_set):
            player.square = _at_random(table, open_squares(table), "square")
        character = player.character or _at_random(table, free_characters(table), "character")
        if wanted.revealed:
            player.revealed = True
            player.identity_card[0].turn_up()
        take_character(table, player, character)
        _set_stats(table, player, wanted)


def _at_random(table: Table, names: list[str], what: str) -> str:
    if not names:
        raise BadPosition(f"There is no {what} left for a seat that names none.")
    return names[table.chance.pick(len(names))]


def _set_stats(table: Table, player: Player, wanted: _Seat) -> None:
    for stat, value in ("attack", wanted.attack), ("speed", wanted.speed), ("hp", wanted.max_hp):
        if value is not None and value != table.stat(player, stat):
            player.changes.append(Change("position", stat, value - table.stat(player, stat)))
    table.refresh(player)
    player.hp, player.heading = player.max_hp if wanted.hp is None else wanted.hp, wanted.heading
    if player.hp > player.max_hp:
        raise BadPosition(f"{player.seat} has {player.hp} HP, but a max HP of {player.max_hp}.")
    if player.alive and not player.hp:
        raise BadPosition(f"{player.seat} has a max HP of 0, and so cannot be alive (M5).")
    if not player.alive and (player.items or player.heading):
        raise BadPosition(f"{player.seat} has 0 HP, and the dead have no items or heading (M19).")


def _start_turn(table: Table, layout: _Position) -> None:
    living = [player.seat for player in table.living()]
    if len(living) < 2:
        raise BadPosition("A position needs two players alive, or the game is already over (M20).")
    if layout.turn is not None and layout.turn not in living:
        raise BadPosition(
            f"The turn must be a living seat's ({', '.join(living)}), not {layout.turn!r}."
        )
    if layout.round > table.options.max_rounds:
        raise BadPosition(f"Round {layout.round} is past the limit of {table.options.max_rounds}.")
    hidden = not all(player.revealed for player in table.living())
    if layout.explored and (hidden or any(token in UNOPENED for token in table.tokens.values())):
        raise BadPosition(
            "An explored map has no chest or encounter token, and the living are revealed (M21)."
        )
    table.explored = layout.explored
    table.round, table.turn = layout.round, layout.turn or living[0]
    table.next_place = table.order.index(table.turn)
    if layout.scenario is not None:
        table.waiting_scenario = _written(table, "scenarios", "scenario", layout.scenario)
