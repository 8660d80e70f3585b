"""Whom to attack, from where and with what. A value of 1 is a sure kill at no risk."""

from collections.abc import Iterator
from typing import TypeAlias

from tablebook_rules.engine.core.questions import subject
from tablebook_rules.engine.play.views import piece_of

from ..rules.grid import BEHIND, DIRECTIONS, ORTHOGONAL, turned
from ..rules.view_parts import Pawn, PlanPart
from .asking import FARTHEST
from .melee import backstab_factor, can_wear_down, hurt_odds, win_odds
from .situation import Situation, has_power
from .worth import strength

# An attack's value, and the choice that begins it.
Opening: TypeAlias = tuple[float, str]

_WEAPONS = ("pistol", "shotgun", "sniper-rifle", "fishing-rod")
_ARMS = frozenset(["skill", *[f"use {weapon}" for weapon in _WEAPONS]])
_SIDEWAYS = {direction: (turned(direction, -2), turned(direction, 2)) for direction in ORTHOGONAL}


def back_of(now: Situation, pawn: Pawn) -> str | None:
    heading = pawn["heading"]
    return now.grid.towards[pawn["square"]].get(BEHIND[heading]) if heading else None


def melee_value(now: Situation, foe: Pawn, factor: int = 1) -> float:
    """Above 0 if the bot dares."""
    known, key = now.melee_values, (foe["square"], factor)
    if key not in known:
        odds = win_odds(now, now.me, foe, factor)
        value = (odds - now.nerve) / (1 - now.nerve) + 0.2 * (1 - now.caution)
        known[key] = max(value, 0.2 + 0.6 * odds) if can_wear_down(now, foe) else value
    return known[key]


def _shot_value(odds: float, damage: int, foe: Pawn) -> float:
    return odds * min(1, damage / max(foe["hp"], 1)) if damage else 0


def openings(now: Situation, steps: int | None = None) -> dict[str, Opening]:
    """The best attack worth making from each square.

    With `steps`, only the squares within so many steps of the bot are sure to be there.
    """
    best: dict[str, Opening] = {}
    for seat, foe in now.foes.items():
        # A stranger may yet turn out to be a friend.
        if not (foe["revealed"] or foe["master"] or now.hunting or now.is_neutral(foe)):
            continue
        gap = 0 if steps is None else now.distance(foe) - steps
        for squares, value, choice in _ways(now, seat, foe, gap, steps == 0):
            for square in squares if value > 0 else ():
                if square not in best or value > best[square][0]:
                    best[square] = value, choice
    return best


def may_open(now: Situation) -> bool:
    """Whether any choice on offer could begin one of the `openings`."""
    return any(choice in _ARMS or choice.startswith("attack ") for choice in now.choices)


def _ways(
    now: Situation, seat: str, foe: Pawn, gap: int, stays: bool
) -> Iterator[tuple[list[str], float, str]]:
    """Each way to attack a foe who will be `gap` or more steps away, and from which squares."""
    grid, cards, me, there = now.grid, now.cards, now.me, foe["square"]
    if (asker := now.asker) and (asker.has_new_reach or asker.has_new_stabs):
        if gap <= FARTHEST or f"attack {seat}" in now.choices:
            for factor, squares in asker.stances(me, foe, now.blocked).items():
                yield squares, melee_value(now, foe, factor), f"attack {seat}"
    elif gap <= 1:
        yield list(grid.neighbours[there]), melee_value(now, foe), f"attack {seat}"
        if back := back_of(now, foe):
            yield [back], melee_value(now, foe, backstab_factor(now)), f"attack {seat}"
    if now.counts_on(me, "snow-white") and gap <= (reach := cards["snow-white"]["reach"]):
        path = [s for s, n in grid.walk(there, reach, now.blocked).items() if n > 1]
        yield path, _shot_value(hurt_odds(now, me, foe), me["attack"], foe), "skill"
    for item in now.held:
        if item not in _WEAPONS or not now.was_taught(item):
            continue
        card = cards[item]
        if item in ("pistol", "shotgun") and gap <= 1 + card["reach"] + card.get("width", 0):
            squares = _lanes(now, there, ORTHOGONAL, 1 + card["reach"], card.get("width", 0) // 2)
            value = _shot_value(hurt_odds(now, me, foe), card["damage"], foe)
            yield squares, value, f"use {item}"
        elif item in ("sniper-rifle", "fishing-rod"):
            if stays and not (now.asker or grid.in_line(me["square"], there)):
                continue
            lands = (now.options.dodge_roll - 1) / 18
            value = _shot_value(lands, card.get("damage", 0), foe)
            if item == "fishing-rod":
                value = lands * melee_value(now, foe)
            if value > 0:
                yield _lanes(now, there, DIRECTIONS, grid.size), value, f"use {item}"


def _lanes(
    now: Situation, target: str, directions: tuple[str, ...], reach: int, spread: int = 0
) -> list[str]:
    """The squares with a clear shot at the target, or up to `spread` squares to their sides."""
    squares: list[str] = []
    lines, obstacles, pawns = now.grid.lines, now.obstacles, now.pawns
    for direction in directions:
        for square in lines[target][direction][:reach]:
            if spread:
                for side in _SIDEWAYS[direction]:
                    squares += lines[square][side][:spread]
            if square in obstacles or square in pawns:
                break
            squares.append(square)
    return squares


def _plan_value(now: Situation, plan: PlanPart) -> float:
    total = 0.0
    for seat, odds in plan["targets"].items():
        pawn = now.seats[seat]
        # Odds that are not known are taken to be even.
        hit, hurt = (a / b for a, b in (odds["hit"] or (1, 2), odds["hurt"] or (1, 2)))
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
