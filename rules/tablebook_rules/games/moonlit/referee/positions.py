"""Starting from a position: the start of a turn, with seat order as turn order."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from tablebook_rules.engine.core.cards import Zone
from tablebook_rules.engine.core.positions import (
    VIEW_KEYS,
    Layout,
    check_seats,
    left_in_box,
    read_layout,
)
from tablebook_rules.engine.text.errors import BadPosition, unknown
from tablebook_rules.engine.text.language import N_, _

from ..rules.catalogue import GROUPS, NOUNS
from ..rules.exploration import UNOPENED
from ..rules.grid import grid_of
from ..rules.set_up import board_width, free_characters, open_squares, take_character
from ..rules.state import OBSTACLES, Card, Change, Player, Table
from ..rules.views import PRIVATE_PARTS, PUBLIC_PARTS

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
            text = _("A position cannot set {key!r}: that comes about only in play.")
            raise BadPosition(text.format(key=key))
    table.grid = grid_of(layout.size or table.steps[board_width](table))
    table.tokens = {on_board(table, square): token for square, token in layout.tokens.items()}
    _deal(table, layout, seats)
    _seat_players(table, seats)
    _start_turn(table, layout)


def on_board(table: Table, square: str) -> str:
    if square not in table.grid.places:
        raise BadPosition(table.grid.no_square(square))
    return square


def _standing_room(table: Table, square: str, what: str) -> str:
    if table.tokens.get(on_board(table, square)) in OBSTACLES:
        token = table.kit.words.name(table.tokens[square]).lower()
        text = _("{what} cannot be at {square}, where there is a {token}.")
        raise BadPosition(text.format(what=what, square=square, token=token))
    return square


def _written(table: Table, group: str, card: str) -> str:
    if card not in table.kit.groups[group]:
        printed = table.kit.printed.get(card)
        if printed and printed.get("blank") and printed["group"] == group:
            text = _(
                "The {what} {card!r} is blank: the designer never wrote it. "
                "To play your own, give it in cards=[…]."
            )
            raise BadPosition(text.format(what=_(NOUNS[group]), card=card))
        raise BadPosition(unknown(NOUNS[group], card, table.kit.groups[group]))
    return card


def _deal(table: Table, layout: _Position, seats: Mapping[str, _Seat]) -> None:
    def down(faces: list[str | None]) -> list[_Card]:
        return [_Card(card=face) for face in faces]

    items = [(table.players[seat].items, wanted.items) for seat, wanted in seats.items()]
    for square, cards in layout.ground.items():
        if cards:
            items.append(
                (table.pile(table.ground, _standing_room(table, square, _("Cards"))), cards)
            )
    items.append((table.item_deck, down(layout.item_deck[::-1])))
    encounters = [(table.encounter_deck, down(layout.encounter_deck[::-1]))]
    identities = [(table.players[s].identity_card, down([w.identity])) for s, w in seats.items()]
    table.item_deck[:0] = _fill(table, "items", items)
    table.encounter_deck[:0] = _fill(table, "encounters", encounters)
    table.box[:0] = _fill(table, "identities", identities)


def _fill(table: Table, group: str, zones: list[tuple[Zone[Card], list[_Card]]]) -> list[Card]:
    """Put the named cards in their zones, deal the unnamed, and return the rest shuffled."""
    named = [wanted.card for _zone, cards in zones for wanted in cards]
    counts = {face: table.kit.box.counts[face] for face in table.kit.groups[group]}
    spare = [Card(face) for face in left_in_box(counts, named, NOUNS[group])]
    if named.count(None) > len(spare):
        text = _("The position has more {group} than the game does.")
        raise BadPosition(text.format(group=_(GROUPS[group]).lower()))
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
            if _written(table, "characters", wanted.character) not in free_characters(table):
                text = _("Two seats are {card!r}, but characters are unique (M2).")
                raise BadPosition(text.format(card=wanted.character))
            player.character = wanted.character
        player.alive = wanted.hp != 0
        if wanted.square:
            if player.alive and (other := table.pawn_at(wanted.square)):
                text = _("{one} and {other} both stand on {square}.")
                raise BadPosition(
                    text.format(one=other.seat, other=player.seat, square=wanted.square)
                )
            player.square = _standing_room(table, wanted.square, player.seat)
    for player, wanted in pairs:
        if not player.square and (player.alive or "square" not in wanted.model_fields_set):
            player.square = _at_random(table, open_squares(table), N_("square"))
        character = player.character or _at_random(table, free_characters(table), N_("character"))
        if wanted.revealed:
            player.revealed = True
            player.identity_card[0].turn_up()
        take_character(table, player, character)
        _set_stats(table, player, wanted)


def _at_random(table: Table, names: list[str], what: str) -> str:
    if not names:
        text = _("There is no {what} left for a seat that names none.")
        raise BadPosition(text.format(what=_(what)))
    return names[table.chance.pick(len(names))]


def _set_stats(table: Table, player: Player, wanted: _Seat) -> None:
    for stat, value in ("attack", wanted.attack), ("speed", wanted.speed), ("hp", wanted.max_hp):
        if value is not None and value != table.stat(player, stat):
            player.changes.append(Change("position", stat, value - table.stat(player, stat)))
    table.refresh(player)
    player.hp, player.heading = player.max_hp if wanted.hp is None else wanted.hp, wanted.heading
    if player.hp > player.max_hp:
        text = _("{seat} has {hp} HP, but a max HP of {most}.")
        raise BadPosition(text.format(seat=player.seat, hp=player.hp, most=player.max_hp))
    if player.alive and not player.hp:
        text = _("{seat} has a max HP of 0, and so cannot be alive (M5).")
        raise BadPosition(text.format(seat=player.seat))
    if not player.alive and (player.items or player.heading):
        text = _("{seat} has 0 HP, and the dead have no items or heading (M19).")
        raise BadPosition(text.format(seat=player.seat))


def _start_turn(table: Table, layout: _Position) -> None:
    living = [player.seat for player in table.living()]
    if len(living) < 2:
        text = _("A position needs two players alive, or the game is already over (M20).")
        raise BadPosition(text)
    if layout.turn is not None and layout.turn not in living:
        text = _("The turn must be a living seat's ({seats}), not {found!r:.40}.")
        raise BadPosition(text.format(seats=", ".join(living), found=layout.turn))
    if layout.round > table.options.max_rounds:
        text = _("Round {number} is past the limit of {most}.")
        raise BadPosition(text.format(number=layout.round, most=table.options.max_rounds))
    hidden = not all(player.revealed for player in table.living())
    if layout.explored and (hidden or any(token in UNOPENED for token in table.tokens.values())):
        text = _(
            "An explored map has no chest or encounter token, and the living are revealed (M21)."
        )
        raise BadPosition(text)
    table.explored = layout.explored
    table.round, table.turn = layout.round, layout.turn or living[0]
    table.next_place = table.order.index(table.turn)
    if layout.scenario is not None:
        table.waiting_scenario = _written(table, "scenarios", layout.scenario)
