"""When the heuristic bot pays for a reroll (D11, D17): only when it expects to gain by it."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from tablebook_rules.engine.core.options import by_options
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.views import piece_of

from ..cards.troops import troop
from ..options import PLACES, DragonOptions, Location, location
from ..rules.view_parts import ATTACKER, DEFENDER, DragonView, SeatPart
from .cards import recovery_chance
from .reading import armies_in, fighter, seat_in, sides_of
from .values import GHOST_PRESTIGE, SPOILS, defeat, loss, standing, win_chance

WITHIN_REACH = 1  # a rival with no more life than this may be finished by the dice
RIVALRY = 0.4  # how much the rivals' losses count, shared among them
GHOST_SPITE = 0.3  # how much the dead enjoy the leader's losses
GHOST_STAKE = 1.5  # how much the dead care for the side they backed

_TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in PLACES}


def reroll(
    view: DragonView,
    options: DragonOptions,
    question: Ask,
    rng: Random,
    place: Location | None = None,
) -> str:
    gain = reroll_gain(view, options, question, place)
    pays = gain > 0 and gain > _price(seat_in(view, question.seat), options)
    return "reroll" if pays else "accept"


def reroll_gain(
    view: DragonView, options: DragonOptions, question: Ask, place: Location | None = None
) -> float:
    """`place` is what the rolled location does, if its card does not tell."""
    if question.about["purpose"] == "other":
        return 0
    if question.about["purpose"] == "recovery":
        return _recovery_gain(view, options, question)
    return _move_gain(view, options, question, place or location(options, question.about["total"]))


def _price(me: SeatPart, options: DragonOptions) -> float:
    if not me["alive"]:
        return GHOST_PRESTIGE * options.reroll_cost
    return loss(me["life"], me["prestige"], prestige_lost=options.reroll_cost)


def _move_gain(view: DragonView, options: DragonOptions, question: Ask, place: Location) -> float:
    if question.about["roller"] == question.seat:
        if place.life >= 0 and place.prestige >= 0:
            return 0
        me = seat_in(view, question.seat)
        life, prestige = me["life"], me["prestige"]
        left = prestige - options.reroll_cost
        risk = _average_harm(options)(life + min(0, left), max(0, left))
        return _harm(life, prestige, place) - risk
    if place.life < 0:
        return 0
    roller = seat_in(view, question.about["roller"])
    life, prestige = roller["life"], roller["prestige"]
    if life > WITHIN_REACH and place.life <= 0 and place.prestige <= 0:
        return 0
    seats = view["seats"]
    living = [seat for seat in seats.values() if seat["alive"]]
    if seats[question.seat]["alive"]:
        ill_will = RIVALRY / (len(living) - 1)
    else:
        ill_will = GHOST_SPITE * (standing(roller) == max(map(standing, living)))
    if not ill_will:
        return 0
    harm = _harm(life, prestige, place)
    return ill_will * (_average_harm(options)(life, prestige) - harm)


def _harm(life: int, prestige: int, place: Location) -> float:
    if not (place.life or place.prestige):
        return 0
    return loss(life, prestige, -place.life, -place.prestige)


@by_options
def _average_harm(options: DragonOptions) -> Callable[[int, int], float]:
    """What a roll costs on average, by the roller's life and prestige."""
    places = [(odds, location(options, total)) for total, odds in _TWO_DICE.items()]

    @lru_cache(maxsize=1024)
    def average(life: int, prestige: int) -> float:
        return sum(odds * _harm(life, prestige, place) for odds, place in places)

    return average


def _recovery_gain(view: DragonView, options: DragonOptions, question: Ask) -> float:
    about = question.about
    owner, other = sides_of(view, about["roller"])
    if fights := question.seat in (fighter(view, ATTACKER), fighter(view, DEFENDER)):
        side = sides_of(view, question.seat)[0]
    elif vote := (piece_of(view, "battle", "votes") or {}).get(question.seat):
        side = vote["side"]
    else:
        return 0
    recovered = about["total"] >= troop(about["card"]).value
    if recovered == (side == owner):
        return 0
    me = seat_in(view, question.seat)
    if fights:
        stake = defeat(me, side, options) + SPOILS
    elif me["alive"]:
        return 0
    else:
        stake = GHOST_STAKE
    armies = armies_in(view)
    army, enemy = armies[owner], armies[other]
    troops = len(army["fresh"]) + len(army["hidden"])
    enemies = len(enemy["fresh"]) + len(enemy["hidden"])
    if troops or enemies:
        without = win_chance(owner, troops, enemies)
    else:  # D18: the wounded would get up
        without = win_chance(owner, len(army["wounded"]), len(enemy["wounded"]))
    swing = win_chance(owner, troops + 1, enemies) - without
    odds = recovery_chance(about["card"], options)
    return stake * swing * (1 - odds if recovered else odds)
