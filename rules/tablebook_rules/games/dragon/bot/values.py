"""What things are worth to the heuristic bot. The unit is one point of life."""

from collections.abc import Mapping
from functools import lru_cache
from math import inf, tanh
from random import Random

from ..options import DragonOptions
from ..rules.view_parts import ATTACKER, SeatPart, Side

DEATH = 8.0  # on top of the life lost
FIRST_PRESTIGE = 2.0  # without it a player has no vote, and so no army
SPARE_PRESTIGE = 3.5  # divided by how many the player has
GHOST_PRESTIGE = 0.3  # the dead have little else to spend it on
SPOILS = 0.6  # a victor's gift and hunt

PRESTIGE_STANDING = 0.8
CARD_STANDING = 0.1

TROOP_EDGE = 0.75  # how fast extra troops turn into a win
DEFENDER_EDGE = 0.25  # in troops, for each one beyond the first: the defender picks the match-ups


def standing(seat: SeatPart) -> float:
    """How well a living player seems to be doing."""
    chips: float = seat["life"] + PRESTIGE_STANDING * seat["prestige"]
    return chips + CARD_STANDING * len(seat["hand"])


@lru_cache(maxsize=4096)
def loss(life: int, prestige: int, life_lost: int = 0, prestige_lost: int = 0) -> float:
    """What losing these chips costs a living player (D4). A gain is a negative loss."""
    left = prestige - prestige_lost
    life_lost += max(0, -left)
    cost = life + DEATH if life_lost >= life else life_lost
    low, high = sorted((prestige, max(0, left)))
    chips = sum(FIRST_PRESTIGE if n == 1 else SPARE_PRESTIGE / n for n in range(low + 1, high + 1))
    return cost + chips if left < prestige else cost - chips


def defeat(seat: SeatPart, side: Side, options: DragonOptions) -> float:
    """D19: what losing a battle on this side would cost."""
    if side == ATTACKER:
        return loss(seat["life"], seat["prestige"], prestige_lost=options.attacker_penalty)
    return loss(seat["life"], seat["prestige"], life_lost=options.defender_penalty)


def chance(lead: float) -> float:
    """A lead as a probability: 0 is an even chance, and 1 nearly nine in ten."""
    return (1 + tanh(lead)) / 2


@lru_cache(maxsize=4096)
def win_chance(side: Side, troops: int, enemies: int) -> float:
    """A rough guess from the sizes of the armies alone."""
    if not (troops and enemies):
        return float(troops > 0)
    edge = DEFENDER_EDGE * (min(troops, enemies) - 1)
    return chance(TROOP_EDGE * (troops - enemies + (-edge if side == ATTACKER else edge)))


def best(scores: Mapping[str, float], rng: Random, whim: float = 1e-9) -> str:
    """The top choice, give or take `whim`. Ties fall by chance, and never by seat order."""
    top, most, luck = None, -inf, rng.random
    for choice, score in scores.items():
        score += whim * luck()
        if score > most:
            top, most = choice, score
    assert top is not None
    return top
