"""The chance of winning a melee that is fought to the death (M13, M14, M16)."""

from functools import cache

from ..rules.odds import at_least, dice_odds
from ..rules.view_parts import Pawn
from .situation import Situation

# Beyond so many blows, one more hardly changes the odds.
_MOST_BLOWS = 20
_KNACKS = frozenset(("police", "ugly-duckling"))


@cache
def _check_odds(mine: int, theirs: int, shrug: int) -> float:
    """M13, with the best of so many dice each, against a target who ignores it on a `shrug`."""
    return float(dice_odds(mine, theirs)) * float(1 - at_least(shrug))


def _knack(now: Situation, pawn: Pawn) -> tuple[int, int]:
    """How many dice the pawn rolls in a fight, and the roll on which it ignores a hit."""
    if _KNACKS.isdisjoint((pawn["character"], pawn["copied"], pawn["identity"])):
        return 1, 7
    return (
        now.cards["police"]["dice"] if now.counts_on(pawn, "police") else 1,
        now.cards["ugly-duckling"]["roll"] if now.counts_on(pawn, "ugly-duckling") else 7,
    )


def hurt_odds(now: Situation, striker: Pawn, target: Pawn) -> float:
    if now.asker and now.asker.has_new_blows:
        return now.asker.blows(striker, target).hit
    return _check_odds(_knack(now, striker)[0], *_knack(now, target))


def _blows(hp: int, damage: int) -> int:
    blows = -(-hp // damage) if damage else _MOST_BLOWS
    return blows if blows < _MOST_BLOWS else _MOST_BLOWS


@cache
def _race(needed: int, borne: int, hit: float, counter: float) -> float:
    """The chance of landing `needed` blows before taking `borne`, when about to strike."""
    if needed <= 0 or borne <= 0:
        return float(needed <= 0)
    if not hit:
        return 0
    after_hit = _answered(needed - 1, borne, hit, counter)
    after_miss = counter * _race(needed, borne - 1, hit, counter)
    return (hit * after_hit + (1 - hit) * after_miss) / (1 - (1 - hit) * (1 - counter))


def _answered(needed: int, borne: int, hit: float, counter: float) -> float:
    """The same, when about to be struck."""
    if needed <= 0:
        return 1
    struck, spared = _race(needed, borne - 1, hit, counter), _race(needed, borne, hit, counter)
    return counter * struck + (1 - counter) * spared


def win_odds(now: Situation, attacker: Pawn, target: Pawn, factor: int = 1) -> float:
    """For the attacker, whose first blow is multiplied by `factor`."""
    if now.asker and now.asker.has_new_blows:
        mine, theirs = now.asker.blows(attacker, target), now.asker.blows(target, attacker)
        hit, counter = mine.hit, theirs.hit * theirs.answers
        attack, reply = mine.damage, theirs.damage
    else:
        (dice, shrug), (their_dice, their_shrug) = _knack(now, attacker), _knack(now, target)
        hit = _check_odds(dice, their_dice, their_shrug)
        counter = _check_odds(their_dice, dice, shrug)
        attack, reply = attacker["attack"], target["attack"]
    if "trapped" in target["conditions"]:
        counter = 0
    hp = target["hp"]
    needed, borne = _blows(hp, attack), _blows(attacker["hp"], reply)
    if factor == 1:
        return _race(needed, borne, hit, counter)
    stabbed = _answered(_blows(hp - attack * factor, attack), borne, hit, counter)
    return hit * stabbed + (1 - hit) * _answered(needed, borne, hit, counter)


def can_wear_down(now: Situation, foe: Pawn) -> bool:
    """Whether a team with no rivals could bring down a neutral piece, fighting it one by one."""
    if "team" not in now.me or not all(map(now.is_neutral, now.foes.values())):
        return False
    damage = sum(mate["attack"] * _blows(mate["hp"], foe["attack"]) for mate in now.mates)
    return damage >= foe["hp"]


def backstab_factor(now: Situation) -> int:
    """The bot's own, counting a Dagger that it has yet to turn up."""
    has_dagger = "dagger" in now.held and now.was_taught("dagger")
    factor = now.cards["dagger"]["factor"] if has_dagger else 1
    if now.counts_on(now.me, "werewolf"):
        factor *= now.cards["werewolf"]["factor"]
    return factor


def is_behind(now: Situation) -> bool:
    """Whether some foe would most likely beat the bot, even if the bot struck first."""
    return any(win_odds(now, now.me, foe) < 0.4 for foe in now.foes.values())
