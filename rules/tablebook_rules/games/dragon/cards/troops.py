"""The troop cards (D1), and one card against another (D5 to D7)."""

from functools import cache
from typing import NamedTuple

from ..options import DragonOptions

REGULARS = ("infantry", "spearman", "cavalry")
DRAGONS = ("red-dragon", "green-dragon", "white-dragon")
HERMIT = "hermit"

_BEATS = {
    "infantry": ("spearman", "mage"),
    "spearman": ("cavalry", "mage"),
    "cavalry": ("infantry", "mage"),
    "mage": ("dragon",),
    "dragon": REGULARS,
}
_DRAGON_BEATS = dict(zip(DRAGONS, DRAGONS[1:] + DRAGONS[:1], strict=True))


class Troop(NamedTuple):
    kind: str
    value: int | None


class Verdict(NamedTuple):
    """`winner` is 0 for the first card, 1 for the second, None for neither."""

    winner: int | None
    rule: str


def box(options: DragonOptions) -> dict[str, int]:
    """D1: how many there are of each troop."""
    values = range(1, options.highest_value + 1)
    counts = {f"{kind}-{n}": options.troop_copies for kind in (*REGULARS, "mage") for n in values}
    return counts | dict.fromkeys(DRAGONS, options.dragon_copies) | {HERMIT: options.hermits}


@cache
def troop(face: str) -> Troop:
    if face in DRAGONS:
        return Troop("dragon", None)
    kind, _, value = face.partition("-")
    return Troop(kind, int(value) if value else None)


@cache
def unbanned(faces: tuple[str, ...], ban: str | None) -> frozenset[str]:
    return frozenset(face for face in faces if troop(face).kind != ban)


@cache
def duel(first: str, second: str) -> Verdict:
    one, other = troop(first), troop(second)
    if HERMIT in (first, second):
        return Verdict(None if first == second else int(second == HERMIT), "D7")
    if one.kind != other.kind:
        return Verdict(0 if other.kind in _BEATS[one.kind] else 1, "D5")
    if first == second:
        return Verdict(None, "D6")
    if one.value is None or other.value is None:
        return Verdict(0 if _DRAGON_BEATS[first] == second else 1, "D6")
    return Verdict(0 if one.value > other.value else 1, "D6")


def is_capture(verdict: Verdict, options: DragonOptions) -> bool:
    """D21: whether a hunting troop takes the card turned up for it."""
    allowed = {"D5": True, "D6": options.hunt == "duel", "D7": options.hermit_hunts}
    return verdict.winner == 0 and allowed[verdict.rule]
