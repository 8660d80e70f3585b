"""Where to go, which tree is in the way, and which way to face."""

from tablebook_rules.engine.core.questions import subject

from ..rules.grid import turned
from .attacks import Opening, openings
from .melee import win_odds
from .paths import PAWN, TREE, costs_to, slides_to
from .situation import Scene
from .worth import ground_worth

# Values are as for attacks, where 1 is a sure kill.
_CHEST, _ENCOUNTER, _LOOT, _STEP, _DEATH = 0.6, 0.4, 0.12, 0.03, 100
_FAR, _MOST_SLIDES = 99, 4


def dares_encounter(scene: Scene) -> bool:
    """It may be a trap, which can kill the weak and holds anyone in the path of a flood."""
    return not scene.doomed and (scene.me["hp"] > 1 or scene.view["round"] > 9)


def _prizes(scene: Scene) -> dict[str, float]:
    """The squares that are worth standing on for their own sake."""
    me, view = scene.me, scene.view
    values = {"chest": _CHEST, "encounter": _ENCOUNTER if dares_encounter(scene) else 0}
    prizes = {s: values[token] for s, token in view["tokens"].items() if values.get(token)}
    # These two may be barred from a pile, and the bot would not remember having tried.
    may_be_barred = scene.counts_on(me, "pinocchio") or scene.counts_on(me, "noble")
    if scene.caution and not (may_be_barred and scene.sometimes(0.7)):
        for square, pile in view["ground"].items():
            worth = sum([ground_worth(scene, square, card["card"]) for card in pile])
            if worth and square != me["square"]:
                prizes[square] = prizes.get(square, 0) + min(worth * _LOOT, 0.9)
    for seat in me["conditions"].get("cursed", ""):
        if corpse := scene.seats[seat]["square"]:
            prizes |= dict.fromkeys([corpse, *scene.grid.neighbours[corpse]], 1)
    return prizes


def _goals(scene: Scene, prizes: dict[str, float], attacks: dict[str, Opening]) -> dict[str, int]:
    """Where to make for, each with a handicap in steps."""
    if scene.doomed:
        most = max(scene.clearance.values())
        havens = {square: 3 * (most - steps) for square, steps in scene.clearance.items()}
        # Running only puts the end off: someone must be the last survivor.
        return {s: handicap + 12 for s, handicap in havens.items()} | {
            s: havens[s] // 2 for s in attacks if s not in scene.doomed
        }
    values = dict(prizes)
    for square, (value, _choice) in attacks.items() if scene.hunting else ():
        values[square] = max(value, values.get(square, 0))
    return {square: max(0, int(10 * (1 - value))) for square, value in values.items()}


def _costs(scene: Scene, goals: dict[str, int]) -> dict[str, int]:
    trees = {square: TREE for square, token in scene.view["tokens"].items() if token == "tree"}
    tolls = trees | dict.fromkeys(scene.pawns, PAWN)
    walls = scene.obstacles.difference(trees).union(scene.view["flood"])
    return costs_to(scene.grid, goals, tolls, walls)


def _is_icy(scene: Scene) -> bool:
    return bool(scene.view["scenario"] == "deep-freeze")


def tree_in_the_way(scene: Scene, trees: list[str]) -> str | None:
    """The adjacent tree, if any, through which the best way on lies."""
    if _is_icy(scene):
        # Each tree felled changes where the slides end, so no corner stays out of reach.
        return scene.rng.choice(trees) if scene.sometimes(0.3) else None
    here = scene.me["square"]
    goals = _goals(scene, _prizes(scene), openings(scene) if scene.hunting else {})
    costs = _costs(scene, goals)
    best = min(trees, key=lambda tree: costs.get(tree, _FAR))
    if best not in costs:
        return None
    free = [costs[s] + 1 for s in scene.grid.neighbours[here] if s not in scene.blocked]
    # An action that would go to waste makes a tree no dearer than open ground.
    return best if costs[best] + 1 < min([goals.get(here, _FAR) + 2, *free]) else None


def _dangers(scene: Scene) -> list[tuple[int, int, int, float]]:
    """The foes who would likely win if they attacked: x, y, their reach, and how bad it is."""
    dangers = []
    for foe in scene.foes.values():
        fear = (win_odds(scene, foe, scene.me) - 0.55) * scene.caution
        if fear > 0:
            x, y = scene.grid.places[foe["square"]]
            dangers.append((x, y, foe["speed"] + 1, fear * (0.8 if scene.hunting else 0.4)))
    return dangers


def destination(scene: Scene) -> str:
    squares = [subject(choice) for choice in scene.choices]
    prizes, may_act = _prizes(scene), not scene.view["spent"]["acted"]
    attacks = openings(scene, None if scene.hunting else scene.about.get("steps"))
    goals = _goals(scene, prizes, attacks)
    if _is_icy(scene):
        costs = {
            s: 3 * slides_to(scene.grid, s, goals, scene.blocked, _MOST_SLIDES)
            + scene.rng.randrange(3)
            + 2 * (s == scene.me["square"])
            for s in squares
        }
    else:
        costs = _costs(scene, goals)
    dangers, places, doomed = _dangers(scene), scene.grid.places, scene.doomed
    eagerness = 1 if scene.hunting else 0.6
    step, luck = _STEP * (3 if doomed else 1), scene.rng.random

    def promise(square: str) -> float:
        value: float = prizes.get(square, 0) - step * costs.get(square, _FAR) + 0.02 * luck()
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
        return value - _DEATH if square in doomed else value

    return f"to {max(squares, key=promise)}"


def heading(scene: Scene) -> str:
    """Put the back where foes will find it hardest to stand."""
    beside, distance = scene.grid.towards[scene.me["square"]], scene.grid.distance

    def safety(choice: str) -> int:
        back = beside.get(turned(subject(choice), 4))
        if back is None or back in scene.obstacles:
            return _FAR
        return min([distance(back, foe["square"]) for foe in scene.foes.values()], default=0)

    return max(scene.choices, key=safety)
