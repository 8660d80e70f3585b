"""Seats and viewers. A set of viewers is a bit mask, because every card carries one."""

from collections.abc import Sequence

from ..text.errors import TablebookError, unknown
from ..text.language import N_

SEATS = tuple("ABCDEFGH")
SPECTATOR = "spectator"
REFEREE = "referee"

EYES = {viewer: 1 << place for place, viewer in enumerate((*SEATS, SPECTATOR, REFEREE))}
EVERYONE = sum(EYES.values())
PUBLIC = EYES[SPECTATOR]
REFEREE_ONLY = EYES[REFEREE]


def viewers(seats: Sequence[str]) -> tuple[str, ...]:
    return (*seats, SPECTATOR, REFEREE)


def check_viewer(viewer: object, allowed: Sequence[str]) -> None:
    if viewer not in allowed:
        raise TablebookError(unknown(N_("seat or viewer"), viewer, allowed))


def seats_in(mask: int, seats: Sequence[str]) -> str:
    return "".join([seat for seat in seats if EYES[seat] & mask])
