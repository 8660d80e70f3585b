"""The parts that a variant adds to a view, so that a board never needs the variant's code.

Each tries a replaced step on a table where all that the viewer has not seen is covered. If the
step looks at a covered card, or fails on a table that play never reached, its answer is unknown.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from tablebook_rules.engine.core.cards import Card, Zone
from tablebook_rules.engine.core.seats import EYES, SPECTATOR
from tablebook_rules.engine.text.errors import TablebookError

from ..cards.troops import troop
from .battle import deployable, vote_weight
from .state import DragonTable, Player
from .turn import choices
from .view_parts import ATTACKER, DEFENDER, Side

T = TypeVar("T")


class _Covered(Card):
    __slots__ = ()

    def __init__(self) -> None:
        self.known = 0

    def __getattr__(self, name: str) -> Any:
        raise TablebookError(name)


@contextmanager
def _as_seen(table: DragonTable, eyes: int) -> Iterator[None]:
    """Pawns may be moved meanwhile: they are put back with the cards."""
    zones: dict[str, Zone] = table.zones
    held = {name: zone[:] for name, zone in zones.items()}
    places = [(player, player.location) for player in table.players.values()]
    listener, table.listener, covered = table.listener, None, _Covered()
    attack = table.attacker
    # A card seen earlier may now be in the hand or face down, and which is the secret.
    mixed = [
        zone
        for army in (attack, table.defender)
        if army.hidden
        for zone in (army.hidden, army.player.hand)
    ]
    try:
        for zone in zones.values():
            is_mixed = any(zone is other for other in mixed) and not zone.seen_by & eyes
            zone[:] = [card if card.known & eyes and not is_mixed else covered for card in zone]
        yield
    finally:
        table.listener = listener
        for name, cards in held.items():
            zones[name][:] = cards
        for player, place in places:
            player.location = place


def _tried(step: Callable[..., T], *facts: object) -> T | None:
    try:
        return step(*facts)
    except TablebookError:
        return None


def _reach(table: DragonTable, eyes: int) -> list[int] | None:
    """The locations at which the player whose turn it is could attack somebody."""
    player = table.players[table.turn]
    rivals = [other for other in table.living() if other is not player]
    if table.battle or not player.location or not table.is_set_up:
        return None

    def reaches(number: int, other: Player) -> bool:
        place, other.location = other.location, number
        offered = table.steps[choices](table, player)
        other.location = place
        return f"attack {other.seat}" in offered

    def reached() -> list[int]:
        there = {n: [other for other in rivals if other.location == n] for n in table.ring}
        return [n for n in sorted(there) if any(reaches(n, p) for p in there[n] or rivals)]

    with _as_seen(table, eyes):
        return _tried(reached)


def _weights(table: DragonTable, eyes: int) -> dict[str, int | None] | None:
    """During a vote, what each seat's would count."""
    if table.battle is None or table.battle.votes is not None:
        return None
    with _as_seen(table, eyes):
        weigh = table.steps[vote_weight]
        return {seat: _tried(weigh, table, player) for seat, player in table.players.items()}


def _bans(table: DragonTable, _eyes: int) -> dict[str, list[str]]:
    """By location, the kinds of troop that nobody could deploy there."""
    kinds = list(dict.fromkeys(troop(face).kind for face in table.kit.box.counts))

    def banned(number: int) -> list[str]:
        faces: set[str] = set()
        for player in table.living():
            place, player.location = player.location, number
            faces.update(table.steps[deployable](table, player))
            player.location = place
        allowed = {troop(face).kind for face in faces}
        return [kind for kind in kinds if faces and kind not in allowed]

    with _as_seen(table, EYES[SPECTATOR]):
        return {str(number): _tried(banned, number) or [] for number in sorted(table.ring)}


def _open_votes(table: DragonTable, _eyes: int) -> dict[str, Side]:
    return dict(table.battle.open_votes) if table.battle else {}


def _spared(table: DragonTable, _eyes: int) -> dict[Side, list[int]]:
    """The duels of this battle or the last, from 0, in which a side's card went back to hand."""
    battle = table.battle or table.last_battle
    sent = battle.sent_back if battle else ()
    return {side: [duel for duel, whose in sent if whose == side] for side in (ATTACKER, DEFENDER)}


# Each part, and the steps that bring it into the view when they are replaced.
PARTS = {
    "reach": (("in_range", "choices"), _reach),
    "weights": (("vote_weight",), _weights),
    "bans": (("deployable",), _bans),
    "open_votes": (("ballots",), _open_votes),
    "spared": (("spares", "hermit_beats"), _spared),
}
