"""Whom to attack, from where and with what. A value of 1 is a sure kill at no risk."""

from collections.abc import Mapping, Sequence
from operator import truediv
from typing import TypeAlias

from tablebook_rules.engine.core.questions import subject
from tablebook_rules.engine.play.views import piece_of

from ..rules.grid import BEHIND, DIRECTIONS, ORTHOGONAL, turned
from ..rules.state import OBSTACLES
from ..rules.view_parts import Pawn, PlanPart
from .asking import FARTHEST
from .melee import backstab_factor, can_wear_down, hurt_odds, win_odds
from .situation import Situation, has_power
from .worth import strength

# An attack's value, and the choice that begins it.
Opening: TypeAlias = tuple[float, str]
# An opening, and the squares from which it can be made.
Way: TypeAlias = tuple[Sequence[str], Opening]

_GUNS = frozenset(("pistol", "shotgun"))
_WEAPONS = _GUNS | {"sniper-rifle", "fishing-rod"}
_SIDEWAYS = {direction: (turned(direction, -2), turned(direction, 2)) for direction in ORTHOGONAL}


def back_of(now: Situation, pawn: Pawn) -> str | None:
    heading = pawn["heading"]
    return now.grid.towards[pawn["square"]].get(BEHIND[heading]) if heading else None


def melee_value(now: Situation, foe: Pawn, factor: int = 1) -> float:
    """Above 0 if the bot dares."""
    known, key = now.melee_values, (foe["square"], factor)
    if key not in known:
        odds, nerve = win_odds(now, now.me, foe, factor), now.nerve()
        value = (odds - nerve) / (1 - nerve) + 0.2 * (1 - now.caution)
        known[key] = max(value, 0.2 + 0.6 * odds) if can_wear_down(now, foe) else value
    return known[key]


def _shot_value(odds: float, damage: int, foe: Pawn) -> float:
    return odds * min(1, damage / max(foe["hp"], 1)) if damage else 0


def openings(now: Situation, steps: int | None = None) -> dict[str, Opening]:
    """The best attack worth making from each square.

    With `steps`, only the squares within so many steps of the bot are sure to be there.
    """
    best: dict[str, Opening] = {}
    foes, me = now.foes, now.me
    arms = [item for item in now.held if item in _WEAPONS and now.was_taught(item)]
    if now.counts_on(me, "snow-white"):
        arms.insert(0, "snow-white")
    for seat, foe in foes.items():
        # A stranger may yet turn out to be a friend.
        if not (foe["revealed"] or foe["master"] or now.hunting or now.is_neutral(foe)):
            continue
        gap = 0 if steps is None else now.grid.distance(me["square"], foe["square"]) - steps
        ways = _melees(now, seat, foe, gap) if gap <= 1 or now.asker else []
        for arm in arms:
            if way := _from_afar(now, arm, foe, gap, steps == 0):
                ways.append(way)
        for squares, opening in ways:
            value = opening[0]
            for square in squares if value > 0 else ():
                if square not in best or value > best[square][0]:
                    best[square] = opening
    return best


def may_open(menu: Mapping[str, list[str]]) -> bool:
    """Whether any of the choices, by their first word, could begin one of the `openings`."""
    return "attack" in menu or "skill" in menu or not _WEAPONS.isdisjoint(menu.get("use", ()))


def _is_in_line(now: Situation, weapon: str, here: str, there: str) -> bool:
    """Whether a shot from here could get there, if nothing were in the way."""
    if weapon not in _GUNS:
        return now.grid.in_line(here, there)
    card, places = now.cards[weapon], now.grid.places
    (x, y), (to_x, to_y) = places[here], places[there]
    aside, ahead = sorted((abs(x - to_x), abs(y - to_y)))
    reach, spread = 1 + card["reach"], card.get("width", 0) // 2
    return (aside <= spread and ahead <= reach) or (ahead <= spread and aside <= reach)


def _melees(now: Situation, seat: str, foe: Pawn, gap: int) -> list[Way]:
    """With a foe who will be `gap` or more steps away."""
    choice = f"attack {seat}"
    if (asker := now.asker) and (asker.has_new_reach or asker.has_new_stabs):
        is_near = gap <= FARTHEST or choice in now.choices
        stances = asker.stances(now.me, foe, now.blocked) if is_near else {}
        return [(s, (melee_value(now, foe, factor), choice)) for factor, s in stances.items()]
    if gap > 1:
        return []
    ways: list[Way] = [(now.grid.neighbours[foe["square"]], (melee_value(now, foe), choice))]
    if back := back_of(now, foe):
        ways.append(([back], (melee_value(now, foe, backstab_factor(now)), choice)))
    return ways


def _from_afar(now: Situation, arm: str, foe: Pawn, gap: int, stays: bool) -> Way | None:
    """With a weapon, or Snow White's skill. The bot `stays` if it has no steps to take."""
    grid, card, me, there = now.grid, now.cards[arm], now.me, foe["square"]
    if arm == "snow-white":
        if gap > card["reach"]:
            return None
        path = [s for s, n in grid.walk(there, card["reach"], now.blocked).items() if n > 1]
        return path, (_shot_value(hurt_odds(now, me, foe), me["attack"], foe), "skill")
    is_gun, aims = arm in _GUNS, ORTHOGONAL if arm in _GUNS else DIRECTIONS
    reach, width = (1 + card["reach"], card.get("width", 0)) if is_gun else (grid.size, 0)
    if is_gun and gap > reach + width:
        return None
    # An asker draws numbers as it answers, so it is asked about every shot. And on ice, a move of
    # no steps may still end in line with the foe.
    is_fixed = stays and not now.asker and now.question.kind == "turn"
    if is_fixed and not _is_in_line(now, arm, me["square"], there):
        return None
    odds = hurt_odds(now, me, foe) if is_gun else (now.options.dodge_roll - 1) / 18
    if arm == "fishing-rod":
        value = odds * melee_value(now, foe)
    else:
        value = _shot_value(odds, card.get("damage", 0), foe)
    if value <= 0:
        return None
    return _lanes(now, there, aims, reach, width // 2), (value, f"use {arm}")


def _lanes(
    now: Situation, target: str, directions: tuple[str, ...], reach: int, spread: int = 0
) -> list[str]:
    """The squares with a clear shot at the target, or up to `spread` squares to their sides."""
    squares: list[str] = []
    lines, tokens, pawns = now.grid.lines, now.view["tokens"], now.pawns
    for direction in directions:
        for square in lines[target][direction][:reach]:
            if spread:
                for side in _SIDEWAYS[direction]:
                    squares += lines[square][side][:spread]
            if square in pawns or (square in tokens and tokens[square] in OBSTACLES):
                break
            squares.append(square)
    return squares


def _plan_value(now: Situation, plan: PlanPart) -> float:
    total = 0.0
    for seat, odds in plan["targets"].items():
        pawn = now.seats[seat]
        # Odds that are not known are taken to be even.
        hit, hurt = truediv(*odds["hit"] or (1, 2)), truediv(*odds["hurt"] or (1, 2))
        value = _shot_value(hurt, odds["damage"], pawn)
        if seat not in now.foes:
            value = -2 * hit
        elif not odds["damage"] or (plan["then"] == f"target {seat}" and now.distance(pawn) == 1):
            # A pull, or a skill at arm's length, ends in a melee.
            value = hit * melee_value(now, pawn)
        total += value
    return total


def _plans_for(now: Situation, choice: str) -> list[PlanPart]:
    try:
        plans: list[PlanPart] = piece_of(now.view, "plans", choice)
    except KeyError:
        return []
    return plans


def best_plan(now: Situation, choice: str) -> tuple[float, str] | None:
    """The value of the best way to follow up a choice, and that way. None if it has no plans."""
    plans = _plans_for(now, choice)
    return max([(_plan_value(now, plan), plan["then"] or "") for plan in plans], default=None)


def planned(now: Situation) -> str | None:
    """The best answer by the plans of the card that is asking."""
    rule = now.question.rule
    if now.view["turn"] != now.seat:
        return None
    plans = _plans_for(now, "skill" if has_power(now.me, rule) else f"use {rule}")
    ways = [(_plan_value(now, p), p["then"]) for p in plans if p["then"] in now.choices]
    return max(ways)[1] if ways else None


def aim(now: Situation) -> str:
    if choice := planned(now):
        return choice

    def foes_in_line(choice: str) -> int:
        line = now.grid.line(now.me["square"], subject(choice))
        return sum(foe["square"] in line for foe in now.foes.values())

    return max([c for c in now.choices if subject(c) in DIRECTIONS], key=foes_in_line, default="")


def target(now: Situation) -> str:
    """Revive the strongest who will be a friend, or pick on a foe."""
    named = {c: subject(c) for c in now.choices if subject(c) in now.seats}

    def gain(choice: str) -> tuple[bool, float]:
        seat = named[choice]
        if now.seats[seat]["alive"]:
            return seat in now.foes, -now.seats[seat]["hp"]
        serves = now.question.rule == "talisman" or now.is_friend(seat)
        return serves, strength(now.seats[seat], now.seats[seat]["max_hp"])

    return planned(now) or max(named, key=gain, default="")


def fight(now: Situation) -> str:
    """Go on while the odds are good. Whoever began the melee strikes first in each exchange."""
    rival, me = now.about["rival"], now.me
    if rival not in now.foes or "trapped" in me["conditions"]:
        return "stop"
    if now.counts_on(me, "vampire") and me["hp"] <= now.seats[rival]["attack"] < me["max_hp"]:
        return "stop"
    if can_wear_down(now, now.seats[rival]):
        return "continue"
    if now.view["turn"] == now.seat:
        odds = win_odds(now, me, now.seats[rival])
        return "continue" if odds >= 0.45 * now.caution else "stop"
    return "continue" if win_odds(now, now.seats[rival], me) < 0.35 else "stop"
