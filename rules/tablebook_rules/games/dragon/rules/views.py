"""What each viewer sees."""

from collections.abc import Callable
from typing import Any, cast

from tablebook_rules.engine.core.cards import UNKNOWN, Card
from tablebook_rules.engine.core.seats import EYES, REFEREE_ONLY
from tablebook_rules.engine.core.view_parts import in_pieces

from ..options import Location
from .state import Army, Battle, DragonTable, Player
from .view_parts import (
    ATTACKER,
    DEFENDER,
    ArmyPart,
    BattlePart,
    CoursePart,
    LocationPart,
    Roll,
    SeatPart,
    VotePart,
)


def _seat(table: DragonTable, eyes: int, seat: str) -> SeatPart:
    # Loops, since bots read this at most questions, and short comprehensions cost more.
    player, known, seen = table.players[seat], [], []
    hand = player.hand
    for card in hand:
        if card.known & eyes:
            known.append(card.face)
    army = table.attacker if table.attacker.player is player else table.defender
    if army.hidden and army.player is player and not sees_hand(player, eyes):
        # A card seen earlier may now be in the hand or face down, and which is the secret.
        home, allowed = table.sent_home(), army.allowed | {UNKNOWN}
        rest = [card.face for card in hand + army.hidden if card.known & eyes and card not in home]
        home = [card for card in home if card in hand]
        known = _faces(home) + [face for face in rest if face not in allowed]
        seen = table.kit.box.in_order([face for face in rest if face in allowed])
    if len(known) > 1:
        known.sort(key=table.kit.box.rank.__getitem__)
    return {
        "life": player.life,
        "prestige": player.prestige,
        "location": player.location,
        "alive": player.life > 0,
        "hand": known + [None] * (len(hand) - len(known)),
        "seen": seen,
    }


@in_pieces(_seat)
def _seats(table: DragonTable, eyes: int) -> dict[str, SeatPart]:
    return {seat: _seat(table, eyes, seat) for seat in table.seats}


def sees_hand(player: Player, eyes: int) -> bool:
    return bool(eyes & (EYES[player.seat] | REFEREE_ONLY))


def _battle_piece(table: DragonTable, eyes: int, key: str) -> Any:
    assert table.battle is not None
    if key == "sides":
        return {ATTACKER: _army(table.attacker, eyes), DEFENDER: _army(table.defender, eyes)}
    if key in (ATTACKER, DEFENDER):
        return getattr(table.battle, key)
    return cast(dict[str, Any], _course(table.battle))[key]


@in_pieces(_battle_piece)
def _battle(table: DragonTable, eyes: int) -> BattlePart | None:
    if table.battle is None:
        return None
    return {**_course(table.battle), "sides": _battle_piece(table, eyes, "sides")}


def _course(battle: Battle) -> CoursePart:
    votes: dict[str, VotePart] | None = None
    if battle.votes is not None:
        votes = {seat: {"side": s, "weight": w} for seat, (s, w) in battle.votes.items()}
    return {
        "attacker": battle.attacker,
        "defender": battle.defender,
        "stage": battle.stage,
        "votes": votes,
        "victor": battle.victor,
        "duels": [{"lead": a, "answer": b, "winner": side} for a, b, side in battle.duels],
        "hunts": [{"troop": a, "prey": b, "caught": caught} for a, b, caught in battle.hunts],
    }


def _army(army: Army, eyes: int) -> ArmyPart:
    mine = sees_hand(army.player, eyes)
    return {
        "limit": army.limit,
        "chosen": army.chosen[:] if mine else [None] * len(army.chosen),
        "hidden": _faces(army.hidden) if mine and army.hidden else [None] * len(army.hidden),
        "fresh": _faces(army.fresh) if army.fresh else [],
        "duelling": army.duelling[0].face if army.duelling else None,
        "wounded": _faces(army.wounded) if army.wounded else [],
        "hunters": _faces(army.hunters) if army.hunters else [],
    }


def _faces(cards: list[Card]) -> list[str]:
    faces = []
    for card in cards:
        faces.append(card.face)
    return faces


def _roll(table: DragonTable) -> Roll | None:
    roll = table.last_roll
    return None if roll is None else {**roll, "dice": roll["dice"][:]}


def _locations(table: DragonTable) -> dict[str, LocationPart]:
    return {str(number): location_part(place) for number, place in table.locations.items()}


def location_part(place: Location) -> LocationPart:
    return cast(LocationPart, dict(vars(place)))


PUBLIC_PARTS: dict[str, Callable[[DragonTable], Any]] = {
    "ring": lambda table: table.ring[:],
    "locations": _locations,
    "discard": lambda table: _faces(table.discard),
    "roll": _roll,
    "last_battle": lambda table: table.last_battle and _course(table.last_battle),
}
PRIVATE_PARTS: dict[str, Callable[[DragonTable, int], Any]] = {
    "deck": lambda table, eyes: table.deck.seen(eyes)[::-1],
    "seats": _seats,
    "battle": _battle,
}
