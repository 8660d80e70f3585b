"""Whom to attack, from where and with what. A value of 1 is a sure kill at no risk."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from tablebook_rules.engine.core.questions import subject

from ..rules.grid import BEHIND, DIRECTIONS, ORTHOGONAL, turned
from .melee import backstab_factor, hurt_odds, win_odds
from .situation import Pawn, Scene, has_power
from .worth import strength

# An attack's value, and the choice that begins it.
Opening: TypeAlias = tuple[float, str]

_SIDEWAYS = {direction: (turned(direction, -2), turned(direction, 2)) for direction in ORTHOGONAL}


def back_of(scene: Scene, pawn: Pawn) -> str | None:
    heading = pawn["heading"]
    return scene.grid.towards[pawn["square"]].get(BEHIND[heading]) if heading else None


def melee_value(scene: Scene, foe: Pawn, factor: int = 1) -> float:
    """Above 0 if the bot dares."""
    odds = win_odds(scene, scene.me, foe, factor)
    return (odds - scene.nerve) / (1 - scene.nerve) + 0.2 * (1 - scene.caution)


def _shot_value(odds: float, damage: int, foe: Pawn) -> float:
    return odds * min(1, damage / max(foe["hp"], 1)) if damage else 0


def openings(scene: Scene, steps: int | None = None) -> dict[str, Opening]:
    """The best attack worth making from each square. `steps` leaves out foes too far to matter."""
    best: dict[str, Opening] = {}
    for seat, foe in scene.foes.items():
        # A stranger may yet turn out to be a friend.
        if not (foe["revealed"] or foe["master"] or scene.hunting):
            continue
        gap = 0 if steps is None else scene.distance(foe) - steps
        for squares, value, choice in _ways(scene, seat, foe, gap):
            for square in squares if value > 0 else ():
                if square not in best or value > best[square][0]:
                    best[square] = value, choice
    return best


def _ways(scene: Scene, seat: str, foe: Pawn, gap: int) -> Iterator[tuple[list[str], float, str]]:
    """Each way to attack a foe who will be `gap` or more steps away, and from which squares."""
    grid, cards, me, there = scene.grid, scene.cards, scene.me, foe["square"]
    beside = list(grid.neighbours[there])
    if gap <= 1:
        yield beside, melee_value(scene, foe), f"attack {seat}"
        if back := back_of(scene, foe):
            yield [back], melee_value(scene, foe, backstab_factor(scene)), f"attack {seat}"
    if scene.counts_on(me, "snow-white") and gap <= (reach := cards["snow-white"]["reach"]):
        path = [s for s, n in grid.walk(there, reach, scene.blocked).items() if n > 1]
        yield path, _shot_value(hurt_odds(scene, me, foe), me["attack"], foe), "skill"
    for item in filter(scene.was_taught, scene.held):
        card = cards[item]
        if item in ("pistol", "shotgun") and gap <= 1 + card["reach"] + card.get("width", 0):
            squares = _lanes(scene, there, ORTHOGONAL, 1 + card["reach"], card.get("width", 0) // 2)
            value = _shot_value(hurt_odds(scene, me, foe), card["damage"], foe)
            yield squares, value, f"use {item}"
        elif item in ("sniper-rifle", "fishing-rod"):
            lands = (scene.view.options.dodge_roll - 1) / 18
            value = _shot_value(lands, card.get("damage", 0), foe)
            if item == "fishing-rod":
                value = lands * melee_value(scene, foe)
            yield _lanes(scene, there, DIRECTIONS, grid.size), value, f"use {item}"


def _lanes(
    scene: Scene, target: str, directions: tuple[str, ...], reach: int, spread: int = 0
) -> list[str]:
    """The squares with a clear shot at the target, or up to `spread` squares to their sides."""
    squares, towards, obstacles, pawns = [], scene.grid.towards, scene.obstacles, scene.pawns
    for direction in directions:
        square = target
        for _ in range(reach):
            square = towards[square].get(direction, "")
            for side in _SIDEWAYS[direction] if spread and square else ():
                squares += scene.grid.line(square, side)[:spread]
            if not square or square in obstacles or square in pawns:
                break
            squares.append(square)
    return squares


def _plan_value(scene: Scene, plan: dict[str, Any]) -> float:
    total = 0.0
    for seat, odds in plan["targets"].items():
        pawn = scene.seats[seat]
        hit, hurt = odds["hit"][0] / odds["hit"][1], odds["hurt"][0] / odds["hurt"][1]
        value = _shot_value(hurt, odds["damage"], pawn)
        if seat not in scene.foes:
            value = -2 * hit
        elif not odds["damage"] or (plan["then"] == f"target {seat}" and scene.distance(pawn) == 1):
            # A pull, or a skill at arm's length, ends in a melee.
            value = hit * melee_value(scene, pawn)
        total += value
    return total


def best_plan(scene: Scene, choice: str) -> tuple[float, str] | None:
    """The value of the best way to follow up a choice, and that way. None if it has no plans."""
    plans = scene.view["plans"].get(choice, ())
    return max([(_plan_value(scene, plan), plan["then"] or "") for plan in plans], default=None)


def planned(scene: Scene) -> str | None:
    """The best answer by the plans of the card that is asking."""
    rule = scene.question.rule
    if scene.view["turn"] != scene.seat:
        return None
    plans = scene.view["plans"].get("skill" if has_power(scene.me, rule) else f"use {rule}", ())
    ways = [(_plan_value(scene, p), p["then"]) for p in plans if p["then"] in scene.choices]
    return max(ways)[1] if ways else None


def aim(scene: Scene) -> str:
    if choice := planned(scene):
        return choice

    def foes_in_line(choice: str) -> int:
        line = scene.grid.line(scene.me["square"], subject(choice))
        return sum(foe["square"] in line for foe in scene.foes.values())

    return max([c for c in scene.choices if subject(c) in DIRECTIONS], key=foes_in_line, default="")


def target(scene: Scene) -> str:
    """Revive the strongest who will be a friend, or pick on a foe."""
    named = {c: subject(c) for c in scene.choices if subject(c) in scene.seats}

    def gain(choice: str) -> tuple[bool, float]:
        seat = named[choice]
        if scene.seats[seat]["alive"]:
            return seat in scene.foes, -scene.seats[seat]["hp"]
        serves = scene.question.rule == "talisman" or scene.is_friend(seat)
        return serves, strength(scene.seats[seat], "max_hp")

    return planned(scene) or max(named, key=gain, default="")


def fight(scene: Scene) -> str:
    """Go on while the odds are good. Whoever began the melee strikes first in each exchange."""
    rival, me = scene.about["rival"], scene.me
    if rival not in scene.foes or "trapped" in me["conditions"]:
        return "stop"
    if scene.counts_on(me, "vampire") and me["hp"] <= scene.seats[rival]["attack"] < me["max_hp"]:
        return "stop"
    if scene.view["turn"] == scene.seat:
        odds = win_odds(scene, me, scene.seats[rival])
        return "continue" if odds >= 0.45 * scene.caution else "stop"
    return "continue" if win_odds(scene, scene.seats[rival], me) < 0.35 else "stop"
