"""Where to go, which tree is in the way, and which way to face."""

from collections.abc import Iterator
from itertools import chain, groupby, repeat
from math import floor, inf
from operator import itemgetter

from tablebook_rules.engine.core.questions import subject

from ..rules.grid import turned
from ..rules.state import OBSTACLES
from .attacks import Opening, openings
from .melee import can_wear_down, win_odds
from .paths import costs_to, nearest, slides_to, within
from .situation import Situation
from .worth import ground_worth

# Values are as for attacks, where 1 is a sure kill.
_CHEST, _ENCOUNTER, _LOOT, _STEP, _LUCK, _DEATH = 0.6, 0.4, 0.12, 0.03, 0.02, 100
_FAR, _MOST_SLIDES = 99, 4


def dares_encounter(now: Situation) -> bool:
    """It may be a trap, which can kill the weak and holds anyone in the path of a flood."""
    return not now.doomed and (now.me["hp"] > 1 or now.view["round"] > 9)


def _prizes(now: Situation) -> dict[str, float]:
    """The squares that are worth standing on for their own sake."""
    me, view = now.me, now.view
    values = (
        {"chest": _CHEST, "encounter": _ENCOUNTER} if dares_encounter(now) else {"chest": _CHEST}
    )
    prizes = {s: values[token] for s, token in view["tokens"].items() if token in values}
    # These two may be barred from a pile, and the bot would not remember having tried.
    may_be_barred = now.counts_on(me, "pinocchio") or now.counts_on(me, "noble")
    if now.caution and not (may_be_barred and now.sometimes(0.7)):
        for square, pile in view["ground"].items():
            worth = sum([ground_worth(now, square, card["card"]) for card in pile])
            if worth and square != me["square"]:
                prizes[square] = prizes.get(square, 0) + min(worth * _LOOT, 0.9)
    for seat in me["conditions"].get("cursed", ""):
        if corpse := now.seats[seat]["square"]:
            prizes |= dict.fromkeys([corpse, *now.grid.neighbours[corpse]], 1)
    return prizes


def _goals(now: Situation, prizes: dict[str, float], attacks: dict[str, Opening]) -> dict[str, int]:
    """Where to make for, each with a handicap in steps."""
    if now.doomed:
        most = max(now.clearance.values())
        havens = {square: 3 * (most - steps) for square, steps in now.clearance.items()}
        # Running only puts the end off: someone must be the last survivor.
        return {s: handicap + 12 for s, handicap in havens.items()} | {
            s: havens[s] // 2 for s in attacks if s not in now.doomed
        }
    values = dict(prizes)
    for square, (value, _choice) in attacks.items() if now.hunting else ():
        if square not in prizes or value > prizes[square]:
            values[square] = value
    return {s: floor(10 * (1 - value)) if value < 1 else 0 for s, value in values.items()}


def _costs(now: Situation, goals: dict[str, int], wanted: list[str]) -> Iterator[tuple[str, int]]:
    return costs_to(now.grid, goals, wanted, now.view["tokens"], now.view["flood"], now.pawns)


def _is_icy(now: Situation) -> bool:
    return now.view["scenario"] == "deep-freeze"


def tree_in_the_way(now: Situation, trees: list[str]) -> str | None:
    """The adjacent tree, if any, through which the best way on lies."""
    if _is_icy(now):
        # Each tree felled changes where the slides end, so no corner stays out of reach.
        return now.rng.choice(trees) if now.sometimes(0.3) else None
    here = now.me["square"]
    goals = _goals(now, _prizes(now), openings(now) if now.hunting else {})
    grid, tokens = now.grid, now.view["tokens"]
    free = [
        s for s in grid.neighbours[here] if s not in now.pawns and tokens.get(s) not in OBSTACLES
    ]
    ways_on = [*free, *trees]
    for cost, cheapest in groupby(_costs(now, goals, ways_on), key=itemgetter(1)):
        # An action that would go to waste makes a tree no dearer than open ground.
        best = min([square for square, _cost in cheapest], key=ways_on.index)
        return best if best not in free and cost <= goals.get(here, _FAR) else None
    return None


def _dangers(now: Situation, squares: list[str]) -> list[tuple[dict[str, int], int, float]]:
    """The foes who would likely win if they attacked: the squares in reach, that reach, how bad."""
    dangers = []
    for foe in now.foes.values():
        reach = foe["speed"] + 1
        gaps = within(now.grid.size, foe["square"], reach)
        # An asker draws numbers as it answers, so it is asked about every foe.
        if now.asker or not gaps.keys().isdisjoint(squares):
            fear = (win_odds(now, foe, now.me) - 0.55) * now.caution
            if fear > 0 and not can_wear_down(now, foe):
                dangers.append((gaps, reach, fear * (0.8 if now.hunting else 0.4)))
    return dangers


def _on_ice(now: Situation, goals: dict[str, int], squares: list[str]) -> list[tuple[str, int]]:
    """As `_costs`, where every move is a slide."""
    costs = {
        s: 3 * slides_to(now.grid, s, goals, now.blocked, _MOST_SLIDES)
        + now.rng.randrange(3)
        + 2 * (s == now.me["square"])
        for s in squares
    }
    return sorted(costs.items(), key=itemgetter(1))


def destination(now: Situation) -> str:
    squares = [choice.partition(" ")[2] for choice in now.choices]
    foes, hunting, doomed, may_act = now.foes, now.hunting, now.doomed, not now.has_acted()
    prizes, attacks = _prizes(now), {}
    if foes and (may_act or hunting or doomed or now.asker):
        attacks = openings(now, None if hunting else now.about.get("steps"))
    goals = _goals(now, prizes, attacks)
    nearest_first = (_on_ice if _is_icy(now) else _costs)(now, goals, squares)
    dangers, random = _dangers(now, squares), now.rng.random
    luck = {square: random() for square in squares}
    step, eagerness = _STEP * (3 if doomed else 1), 1 if hunting else 0.6
    fights = {s: attacks[s] for s in attacks.keys() & luck.keys()} if may_act and attacks else {}
    # No square is worth more than this, less its steps.
    most = _LUCK + max([0, *[prizes[s] for s in prizes.keys() & luck.keys()]])
    most += eagerness * max(fights.values())[0] if fights else 0
    best, best_value = "", -inf
    # Last come those with no way to a goal, which alone still have their luck to use.
    for square, cost in chain(nearest_first, zip(squares, repeat(_FAR))):
        if most - step * cost < best_value and cost <= _FAR:
            break
        if square not in luck:
            continue
        value, is_melee = prizes.get(square, 0) - step * cost + _LUCK * luck.pop(square), False
        if square in fights:
            value += eagerness * fights[square][0]
            is_melee = fights[square][1].startswith("attack")
        for gaps, reach, fear in dangers:
            # A melee's value already counts its risk.
            if (gap := gaps.get(square, 0)) > is_melee:
                value -= fear * (1 - 0.5 * gap / reach)
        if square in doomed:
            value -= _DEATH
        if value > best_value:
            best, best_value = square, value
    return f"to {best}"


def heading(now: Situation) -> str:
    """Put the back where foes will find it hardest to stand."""
    foes = [foe["square"] for foe in now.foes.values()]
    grid, tokens = now.grid, now.view["tokens"]
    beside = grid.towards[now.me["square"]]

    def safety(choice: str) -> int:
        back = beside.get(turned(subject(choice), 4))
        if back is None or tokens.get(back) in OBSTACLES:
            return _FAR
        return nearest(grid, back, foes, 0)

    return max(now.choices, key=safety)
