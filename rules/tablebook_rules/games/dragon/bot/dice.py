"""When the heuristic bot pays for a reroll (D11, D17): only when it expects to gain by it."""

from random import Random

from tablebook_rules.engine.core.questions import Ask

from ..cards.troops import troop
from ..options import PLACES, DragonOptions, Location, location
from ..rules.view_parts import ATTACKER, DEFENDER, DragonView, SeatPart, battle_in, sides_for
from .cards import recovery_chance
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
    pays = gain > 0 and gain > _price(view["seats"][question.seat], options)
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
        me = view["seats"][question.seat]
        life, prestige = me["life"], me["prestige"]
        left = prestige - options.reroll_cost
        risk = _average_harm(life + min(0, left), max(0, left), options)
        return _harm(life, prestige, place) - risk
    if place.life < 0:
        return 0
    seats = view["seats"]
    roller = seats[question.about["roller"]]
    life, prestige = roller["life"], roller["prestige"]
    if life > WITHIN_REACH and place.life <= 0 and place.prestige <= 0:
        return 0
    living = [seat for seat in seats.values() if seat["alive"]]
    if seats[question.seat]["alive"]:
        ill_will = RIVALRY / (len(living) - 1)
    else:
        ill_will = GHOST_SPITE * (standing(roller) == max(map(standing, living)))
    if not ill_will:
        return 0
    harm = _harm(life, prestige, place)
    return ill_will * (_average_harm(life, prestige, options) - harm)


def _harm(life: int, prestige: int, place: Location) -> float:
    if not (place.life or place.prestige):
        return 0
    return loss(life, prestige, -place.life, -place.prestige)


def _average_harm(life: int, prestige: int, options: DragonOptions) -> float:
    return sum(
        odds * _harm(life, prestige, location(options, total)) for total, odds in _TWO_DICE.items()
    )


def _recovery_gain(view: DragonView, options: DragonOptions, question: Ask) -> float:
    about, battle = question.about, battle_in(view)
    owner, other = sides_for(battle, about["roller"])
    if question.seat in (battle[ATTACKER], battle[DEFENDER]):
        side = sides_for(battle, question.seat)[0]
    elif vote := (battle["votes"] or {}).get(question.seat):
        side = vote["side"]
    else:
        return 0
    recovered = about["total"] >= troop(about["card"]).value
    if recovered == (side == owner):
        return 0
    me = view["seats"][question.seat]
    if question.seat == battle[side]:
        stake = defeat(me, side, options) + SPOILS
    else:
        stake = 0 if me["alive"] else GHOST_STAKE
    army, enemy = battle["sides"][owner], battle["sides"][other]
    troops, enemies = (len(each["fresh"]) + len(each["hidden"]) for each in (army, enemy))
    if troops or enemies:
        without = win_chance(owner, troops, enemies)
    else:  # D18: the wounded would get up
        without = win_chance(owner, len(army["wounded"]), len(enemy["wounded"]))
    swing = win_chance(owner, troops + 1, enemies) - without
    odds = recovery_chance(about["card"], options)
    return stake * swing * (1 - odds if recovered else odds)
