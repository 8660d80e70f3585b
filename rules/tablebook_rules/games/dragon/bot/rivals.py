"""Whom the heuristic bot attacks, backs and gives to (D12, D13, D20)."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from tablebook_rules.engine.core.questions import Ask, subject

from ..options import DragonOptions
from ..rules.view_parts import ATTACKER, DEFENDER, DragonView, SeatPart, Side, battle_in, sides_for
from .cards import ratings, troops_of
from .reading import fighter, seat_in
from .values import PRESTIGE_STANDING, SPOILS, best, chance, defeat, loss, standing, win_chance

ENVY = 0.5  # how surely a voter turns on the stronger side, for each point of standing
WOUND = 1.0  # the worth of a life taken from the target
KILL = 0.5  # and of its last one, on top
LEADER = 0.15  # for each point of the target's standing
ATTACK_WHIM = 0.2

GIVEN_CARD = 0.5  # the cost of arming a rival with the very best card
HARMLESS = 0.5  # the part of that cost left if the rival has no prestige to deploy it with
GIFT_TO_LEADER = 0.03  # for each point of the rival's standing
GIFT_WHIM = 0.03


def vote(view: DragonView, options: DragonOptions, question: Ask, rng: Random) -> str:
    """Back yourself. Onlookers, living or dead, mostly turn on whoever is ahead."""
    attacker, defender = fighter(view, ATTACKER), fighter(view, DEFENDER)
    if question.seat in (attacker, defender):
        attack = question.seat == attacker
    else:
        attack = rng.random() < _sympathy(seat_in(view, attacker), seat_in(view, defender))
    return "vote attacker" if attack else "vote defender"


def _sympathy(attacker: SeatPart, defender: SeatPart) -> float:
    """The chance that an onlooker backs the attacker."""
    return chance(ENVY * (standing(defender) - standing(attacker)))


class Terms(NamedTuple):
    """A battle as a variant would have it."""

    weights: Mapping[str, int]
    troops: int
    limit: Callable[[Side, int], int]
    # The life and prestige that a defeat costs the attacker and the defender, if not as usual.
    tolls: tuple[tuple[int, int], tuple[int, int]] | None


def attack(
    view: DragonView,
    options: DragonOptions,
    question: Ask,
    rng: Random,
    terms_against: Callable[[str], Terms] | None = None,
) -> str:
    seats = view["seats"]
    me = seats[question.seat]
    weights: Mapping[str, int] = {name: seat["prestige"] for name, seat in seats.items()}
    troops, limit = len(troops_of(me, options)), None
    risk, wound = defeat(me, ATTACKER, options), options.defender_penalty
    scores, humbling = {}, 0.0
    for choice in question.choices:
        if choice == "pass":
            continue
        target = seats[name := subject(choice)]
        if terms_against:
            weights, troops, limit, tolls = terms_against(name)
            if tolls:
                risk, (wound, shame) = loss(me["life"], me["prestige"], *tolls[0]), tolls[1]
                humbling = WOUND * PRESTIGE_STANDING * shame
        all_votes, wins, losses = sum(weights.values()), 0.0, 0.0
        sympathy = _sympathy(me, target)
        for votes, odds in _expected_votes(weights, question.seat, name, sympathy).items():
            against = all_votes - votes
            if limit:
                votes, against = limit(ATTACKER, votes), limit(DEFENDER, against)
            mine, theirs = min(troops, votes), min(len(target["hand"]), against)
            if mine or theirs:
                win = win_chance(ATTACKER, mine, theirs)
                wins += odds * win
                losses += odds * (1 - win)
        prize = SPOILS + WOUND * wound + LEADER * standing(target)
        prize += KILL * (target["life"] <= wound) + humbling
        if (score := wins * prize - losses * risk) > 0 or "pass" not in question.choices:
            scores[choice] = score
    return best(scores, rng, ATTACK_WHIM) if scores else "pass"


def _expected_votes(
    weights: Mapping[str, int], me: str, target: str, sympathy: float
) -> dict[int, float]:
    """The chance of each number of votes for an attack, if the others vote as this bot does."""
    totals = {weights[me]: 1.0}
    for voter, weight in weights.items():
        if weight and voter != me and voter != target:
            before, totals = totals, {}
            for votes, odds in before.items():
                totals[votes] = totals.get(votes, 0) + odds * (1 - sympathy)
                totals[votes + weight] = totals.get(votes + weight, 0) + odds * sympathy
    return totals


def gift(view: DragonView, options: DragonOptions, question: Ask, rng: Random) -> str:
    """Take the life and arm the least dangerous rival, unless the cards are too good to give."""
    battle, seats = battle_in(view), view["seats"]
    worth = ratings(options).worth
    army = battle["sides"][sides_for(battle, question.seat)[0]]
    cards = GIVEN_CARD * sum(worth[face] for face in army["wounded"])
    scores = {"discard wounded": 0.0}
    for choice in question.choices[:-1]:
        rival = seats[subject(choice)]
        danger = (1 if rival["prestige"] else HARMLESS) + GIFT_TO_LEADER * standing(rival)
        scores[choice] = options.gift_life - cards * danger
    return best(scores, rng, GIFT_WHIM * cards)
