"""The troop cards (D1), and one card against another (D5 to D7)."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from tablebook_rules.engine.core.options import by_options

from ..options import DragonOptions, new_troops

REGULARS = ("infantry", "spearman", "cavalry")
DRAGONS = ("red-dragon", "green-dragon", "white-dragon")
HERMIT = "hermit"
KINDS = (*REGULARS, "mage", "dragon", HERMIT)

_BEATS = {
    "infantry": ("spearman", "mage"),
    "spearman": ("cavalry", "mage"),
    "cavalry": ("infantry", "mage"),
    "mage": ("dragon",),
    "dragon": REGULARS,
}
_DRAGON_BEATS = dict(zip(DRAGONS, DRAGONS[1:] + DRAGONS[:1], strict=True))


class Rank(NamedTuple):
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
    counts |= dict.fromkeys(DRAGONS, options.dragon_copies) | {HERMIT: options.hermits}
    return counts | {
        new: getattr(vars(options)["troops"], new).copies for new in new_troops(options)
    }


@by_options
def deck_size(options: DragonOptions) -> int:
    return sum(box(options).values())


@cache
def troop(face: str) -> Rank:
    """A card's kind and value, which its id alone tells. A new troop is a kind of its own."""
    if face in DRAGONS:
        return Rank("dragon", None)
    kind, _, value = face.partition("-")
    is_numbered = kind in (*REGULARS, "mage") and value.isdecimal()
    return Rank(kind, int(value)) if is_numbered else Rank(face, None)


@cache
def unbanned(faces: tuple[str, ...], bans: tuple[str | None, ...]) -> tuple[frozenset[str], ...]:
    """For each ban, the faces that it leaves."""
    return tuple(frozenset(face for face in faces if troop(face).kind != ban) for ban in bans)


def duel(first: str, second: str, options: DragonOptions | None = None) -> Verdict:
    """Without a game's `options`, both cards must be standard ones."""
    new = new_troops(options) if options else None
    if new and (first in new or second in new):
        return _new_duel(first, second, new)
    return _usual_duel(first, second)


def _new_duel(first: str, second: str, new: Mapping[str, Collection[str]]) -> Verdict:
    def beats(card: str, other: str) -> bool:
        if card not in new:
            return not beats(other, card)
        return other in new[card] or troop(other).kind in new[card]

    wins, loses = beats(first, second), beats(second, first)
    if wins == loses:
        return Verdict(None, "D6" if first == second else "D5")
    return Verdict(int(loses), "D7" if (second if loses else first) == HERMIT else "D5")


@cache
def _usual_duel(first: str, second: str) -> Verdict:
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
