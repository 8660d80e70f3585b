"""Where to go, which tree is in the way, and which way to face."""

from collections.abc import Collection

from tablebook_rules.engine.core.questions import subject

from ..rules.grid import turned
from .attacks import Opening, openings
from .melee import can_wear_down, win_odds
from .paths import costs_to, slides_to
from .situation import Situation
from .worth import ground_worth

# Values are as for attacks, where 1 is a sure kill.
_CHEST, _ENCOUNTER, _LOOT, _STEP, _DEATH = 0.6, 0.4, 0.12, 0.03, 100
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
        if value > values.get(square, 0):
            values[square] = value
    return {s: int(10 * (1 - value)) if value < 1 else 0 for s, value in values.items()}


def _costs(now: Situation, goals: dict[str, int], wanted: Collection[str]) -> dict[str, int]:
    trees = {square for square, token in now.view["tokens"].items() if token == "tree"}
    walls = now.obstacles.difference(trees).union(now.view["flood"])
    return costs_to(now.grid, goals, wanted, walls, trees, now.pawns)


def _is_icy(now: Situation) -> bool:
    return now.view["scenario"] == "deep-freeze"


def tree_in_the_way(now: Situation, trees: list[str]) -> str | None:
    """The adjacent tree, if any, through which the best way on lies."""
    if _is_icy(now):
        # Each tree felled changes where the slides end, so no corner stays out of reach.
        return now.rng.choice(trees) if now.sometimes(0.3) else None
    here = now.me["square"]
    goals = _goals(now, _prizes(now), openings(now) if now.hunting else {})
    costs = _costs(now, goals, [*trees, *now.grid.neighbours[here]])
    best = min(trees, key=lambda tree: costs.get(tree, _FAR))
    if best not in costs:
        return None
    free = [costs[s] + 1 for s in now.grid.neighbours[here] if s not in now.blocked]
    # An action that would go to waste makes a tree no dearer than open ground.
    return best if costs[best] + 1 < min([goals.get(here, _FAR) + 2, *free]) else None


def _dangers(now: Situation) -> list[tuple[int, int, int, float]]:
    """The foes who would likely win if they attacked: x, y, their reach, and how bad it is."""
    dangers = []
    for foe in now.foes.values():
        fear = (win_odds(now, foe, now.me) - 0.55) * now.caution
        if fear > 0 and not can_wear_down(now, foe):
            x, y = now.grid.places[foe["square"]]
            dangers.append((x, y, foe["speed"] + 1, fear * (0.8 if now.hunting else 0.4)))
    return dangers


def destination(now: Situation) -> str:
    squares = [choice.partition(" ")[2] for choice in now.choices]
    prizes, may_act = _prizes(now), not now.has_acted
    attacks = openings(now, None if now.hunting else now.about.get("steps"))
    goals = _goals(now, prizes, attacks)
    if _is_icy(now):
        costs = {
            s: 3 * slides_to(now.grid, s, goals, now.blocked, _MOST_SLIDES)
            + now.rng.randrange(3)
            + 2 * (s == now.me["square"])
            for s in squares
        }
    else:
        costs = _costs(now, goals, squares)
    dangers, places, doomed = _dangers(now), now.grid.places, now.doomed
    eagerness = 1 if now.hunting else 0.6
    step, luck = _STEP * (3 if doomed else 1), now.rng.random
    promises = []
    for square in squares:
        value = prizes.get(square, 0) - step * costs.get(square, _FAR) + 0.02 * luck()
        fights = False
        if may_act and square in attacks:
            value += eagerness * attacks[square][0]
            fights = attacks[square][1].startswith("attack")
        x, y = places[square]
        for foe_x, foe_y, reach, fear in dangers:
            gap = abs(x - foe_x) + abs(y - foe_y)
            # A melee's value already counts its risk.
            if fights < gap <= reach:
                value -= fear * (1 - 0.5 * gap / reach)
        promises.append(value - _DEATH if square in doomed else value)
    return f"to {squares[promises.index(max(promises))]}"


def heading(now: Situation) -> str:
    """Put the back where foes will find it hardest to stand."""
    beside, distance = now.grid.towards[now.me["square"]], now.grid.distance

    def safety(choice: str) -> int:
        back = beside.get(turned(subject(choice), 4))
        if back is None or back in now.obstacles:
            return _FAR
        return min([distance(back, foe["square"]) for foe in now.foes.values()], default=0)

    return max(now.choices, key=safety)
