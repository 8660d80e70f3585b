"""Whom the heuristic bot attacks, backs and gives to (D12, D13, D20)."""

from collections.abc import Mapping
from random import Random

from tablebook_rules.engine.core.questions import Ask, subject

from ..options import DragonOptions
from ..rules.view_parts import ATTACKER, DEFENDER, DragonView, SeatPart, battle_in, sides_for
from .cards import ratings, troops_of
from .values import SPOILS, best, chance, defeat, standing, win_chance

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
    battle = battle_in(view)
    if question.seat in (battle[ATTACKER], battle[DEFENDER]):
        attack = question.seat == battle[ATTACKER]
    else:
        seats = view["seats"]
        attack = rng.random() < _sympathy(seats[battle[ATTACKER]], seats[battle[DEFENDER]])
    return "vote attacker" if attack else "vote defender"


def _sympathy(attacker: SeatPart, defender: SeatPart) -> float:
    """The chance that an onlooker backs the attacker."""
    return chance(ENVY * (standing(defender) - standing(attacker)))


def attack(view: DragonView, options: DragonOptions, question: Ask, rng: Random) -> str:
    seats = view["seats"]
    me = seats[question.seat]
    all_votes = sum(seat["prestige"] for seat in seats.values())
    if not all_votes:
        return "pass"
    troops = len(troops_of(me, options))
    risk = defeat(me, ATTACKER, options)
    scores = {}
    for choice in question.choices[:-1]:
        target = seats[subject(choice)]
        wins = losses = 0.0
        for votes, odds in _expected_votes(seats, me, target).items():
            mine, theirs = min(troops, votes), min(len(target["hand"]), all_votes - votes)
            if mine or theirs:
                win = win_chance(ATTACKER, mine, theirs)
                wins += odds * win
                losses += odds * (1 - win)
        prize = SPOILS + WOUND * options.defender_penalty + LEADER * standing(target)
        prize += KILL * (target["life"] <= options.defender_penalty)
        if (score := wins * prize - losses * risk) > 0:
            scores[choice] = score
    return best(scores, rng, ATTACK_WHIM) if scores else "pass"


def _expected_votes(
    seats: Mapping[str, SeatPart], me: SeatPart, target: SeatPart
) -> dict[int, float]:
    """The chance of each number of votes for an attack, if the others vote as this bot does."""
    totals = {me["prestige"]: 1.0}
    sympathy = _sympathy(me, target)
    for voter in seats.values():
        if (weight := voter["prestige"]) and voter is not me and voter is not target:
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
