"""Starting from a position: the start of a turn, before the draw."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from tablebook_rules.engine.core.cards import Card, Zone
from tablebook_rules.engine.core.edits import one_of
from tablebook_rules.engine.core.positions import (
    VIEW_KEYS,
    Layout,
    check_seats,
    left_in_box,
    read_layout,
)
from tablebook_rules.engine.text.errors import BadPosition
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import listed

from ..options import PLACES
from ..rules.state import DragonTable, Player, new_numbers
from ..rules.variant_views import PARTS

_DERIVED = (*VIEW_KEYS, "locations", "cards", "roll", "battle", "last_battle", *PARTS)


class _Position(Layout):
    ring: list[int] | None = None
    turn: str | None = None
    deck: list[str | None] = Field(default_factory=list)
    discard: list[str] = Field(default_factory=list)
    seats: dict[str, Any] | None = None
    numbers: dict[str, int | float] = Field(default_factory=dict)
    player_numbers: dict[str, dict[str, int | float]] = Field(default_factory=dict)


class _Seat(Layout):
    life: int | None = Field(None, ge=0, le=999)
    prestige: int | None = Field(None, ge=0, le=999)
    location: int | None = Field(None, ge=2, le=12)
    hand: list[str | None] | None = None


def arrange(table: DragonTable, position: Mapping[str, Any]) -> None:
    layout = read_layout(_Position, position, _DERIVED)
    if position.get("battle"):
        raise BadPosition(
            _("A position is the start of a turn, so it cannot have a battle under way.")
        )
    named = layout.seats or {seat: {} for seat in table.seats}
    check_seats(named, table.seats)
    seats = {s: read_layout(_Seat, named[s], ("alive", "seen"), f"seats.{s}") for s in table.seats}
    for seat, wanted in seats.items():
        _sit(table.players[seat], wanted)
    _give_turn(table, layout.turn)
    if layout.ring is not None and sorted(layout.ring) != list(PLACES):
        raise BadPosition(_("The ring must have each of the locations 2 to 12 once."))
    table.ring = layout.ring or table.chance.shuffled(table.ring)
    _deal(table, layout, seats)
    _set_numbers(table, layout)


def _set_numbers(table: DragonTable, layout: _Position) -> None:
    shared, each = new_numbers(table)
    for name, value in layout.numbers.items():
        setattr(table, one_of(N_("number"), name, shared), value)
    for seat, numbers in layout.player_numbers.items():
        player = table.players[one_of(N_("seat"), seat, table.seats)]
        for name, value in numbers.items():
            setattr(player, one_of(N_("number"), name, each), value)


def _sit(player: Player, wanted: _Seat) -> None:
    player.life = player.life if wanted.life is None else wanted.life
    player.prestige = player.prestige if wanted.prestige is None else wanted.prestige
    player.location = wanted.location
    if not player.life and (wanted.location or wanted.hand):
        text = _("{seat} has 0 life, and the dead have no location or hand (D22).")
        raise BadPosition(text.format(seat=player.seat))


def _give_turn(table: DragonTable, turn: str | None) -> None:
    living = [player.seat for player in table.living()]
    if len(living) < 2:
        raise BadPosition(
            _("A position needs two players alive, or the game is already over (D23).")
        )
    if turn is not None and turn not in living:
        text = _("The turn must be a living seat's ({seats}), not {turn!r}.")
        raise BadPosition(text.format(seats=listed(living), turn=turn))
    table.turn = table.next_seat = turn or living[0]


def _deal(table: DragonTable, position: _Position, seats: Mapping[str, _Seat]) -> None:
    hands = [face for seat in seats.values() for face in seat.hand or []]
    named = [*position.deck, *position.discard, *hands]
    spare = [Card(face) for face in left_in_box(table.kit.box.counts, named, N_("card"))]
    if named.count(None) > len(spare):
        raise BadPosition(_("The position has more cards than the game does."))
    table.shuffle(spare)

    def fill(zone: Zone, faces: list[Any]) -> None:
        for face in faces:
            zone.put(spare.pop() if face is None else Card(face))

    fill(table.discard, position.discard)
    fill(table.deck, position.deck[::-1])
    for seat, wanted in seats.items():
        fill(table.players[seat].hand, wanted.hand or [])
    dealt = table.options.hand
    for player in table.living():
        if seats[player.seat].hand is None:
            if dealt > len(spare):
                text = _(
                    "{seat} has no hand in the position, and so is dealt {count} cards, "
                    "but only {left} are left."
                )
                raise BadPosition(text.format(seat=player.seat, count=dealt, left=len(spare)))
            fill(player.hand, [None] * dealt)
    table.deck[:0] = spare
