"""The turn: free things first, then the action and the move in whichever order pays.

Every choice uses something up, or is left to chance, so a turn always ends.
"""

from collections.abc import Callable
from typing import TypeAlias

from tablebook_rules.engine.core.questions import subject

from .attacks import back_of, best_plan, openings
from .melee import backstab_factor, is_behind, win_odds
from .situation import Scene
from .walks import dares_encounter, tree_in_the_way
from .worth import JUNK, encounter_worth, ground_worth, strength, worst_item

# The turn's choices by their first word.
Menu: TypeAlias = dict[str, list[str]]

# Attacking after the move rules out running away, so it must be this much better.
_WORTH_A_MOVE = 0.12
_CURIOSITY = 0.3


def choose(scene: Scene) -> str:
    menu: Menu = {}
    for choice in scene.choices:
        verb, _space, rest = choice.partition(" ")
        menu.setdefault(verb, []).append(rest)
    for verbs, consider in _ORDER:
        if not verbs.isdisjoint(menu) and (wish := consider(scene, menu)) in scene.choices:
            return wish
    strange = [c for c in scene.choices if c.partition(" ")[0] not in _VERBS]
    return scene.rng.choice(strange) if strange and scene.sometimes(_CURIOSITY) else "end"


def _reveal(scene: Scene, _menu: Menu) -> str:
    """Bonuses and allies pay at once. An identity that costs something waits until it is needed."""
    me = scene.me
    card = scene.cards[me["identity"]]
    if me["max_hp"] + card["hp"] <= 0:
        return ""
    has_ally = any(p["revealed"] and p["identity"] == me["identity"] for p in scene.seats.values())
    pays = strength(card) >= 0 or has_ally or scene.hunting or scene.is_threatened()
    return "reveal" if pays else ""


def _trigger(scene: Scene, _menu: Menu) -> str:
    here = scene.me["square"]
    token = scene.view["tokens"].get(here)
    if token is None:
        wanted = encounter_worth(scene, scene.view["laid"][here][0]) > 0.5
    else:
        wanted = token == "chest" or dares_encounter(scene)
    return "trigger" if wanted else ""


def _pick_up(scene: Scene, menu: Menu) -> str:
    here = scene.me["square"]
    pile = scene.view["ground"][here]
    worth, place = max(
        (ground_worth(scene, here, pile[int(n) - 1]["card"]), n) for n in menu["pickup"]
    )
    gambles = worth > 0 and scene.sometimes(0.5 / scene.me["hp"])
    return f"pickup {place}" if worth > 1 or gambles else ""


def _use_freely(scene: Scene, menu: Menu) -> str:
    for item in menu["use"]:
        if _is_time_for(scene, item):
            return f"use {item}"
    return ""


def _is_time_for(scene: Scene, item: str) -> bool:
    me = scene.me
    if not scene.was_taught(item):
        return _is_worth_trying(scene, f"use {item}")
    match item:
        case "talisman" | "pogo-stick":
            return True
        case "life-potion":
            missing = me["max_hp"] - me["hp"]
            return bool(missing >= me["hp"] or (missing >= 2 and scene.is_threatened()))
        case "pandoras-book":
            return scene.view["round"] > 2 and is_behind(scene)
    return False


def _is_worth_trying(scene: Scene, choice: str) -> bool:
    """For a card that the bot was never taught: go by its plans, or else try it now and then."""
    plan = best_plan(scene, choice)
    if plan and any(way["targets"] for way in scene.view["plans"][choice]):
        return plan[0] > 0
    return scene.sometimes(_CURIOSITY / (10 if plan else 2))


def _skill(scene: Scene, _menu: Menu) -> str:
    me = scene.me
    if not all(map(scene.was_taught, (me["character"], me["copied"] or me["character"]))):
        return "skill" if _is_worth_trying(scene, "skill") else ""
    if not scene.counts_on(me, "alice") or scene.me["master"]:
        return ""
    fallen = [
        p for s, p in scene.seats.items() if not p["alive"] and p["square"] and scene.is_friend(s)
    ]
    price = me["hp"] - scene.cards["alice"]["left"]
    return "skill" if any(p["max_hp"] > max(price, 0) for p in fallen) else ""


def _lift_curse(scene: Scene, menu: Menu) -> str:
    ours = [p for seat, p in scene.seats.items() if p["alive"] and seat not in scene.foes]
    for target in menu["attack"]:
        dead = subject(target)
        if dead and any(dead in pawn["conditions"].get("cursed", "") for pawn in ours):
            return f"attack {target}"
    return ""


def _attack(scene: Scene, menu: Menu) -> str:
    if scene.view["spent"]["acted"]:
        return ""
    here = scene.me["square"]
    if here not in (attacks := openings(scene, 0)):
        return ""
    value, choice = attacks[here]
    if choice not in scene.choices:
        return ""
    if "move" in menu:
        attacks = openings(scene, scene.me["speed"])
        reach = scene.grid.walk(here, scene.me["speed"], scene.blocked)
        if any(attacks[s][0] > value + _WORTH_A_MOVE for s in reach if s in attacks):
            return "move"
    if choice.startswith("attack"):
        return _prepare(scene, subject(choice)) or choice
    # The plans tell whether a friend is in the line of fire.
    plan = best_plan(scene, choice)
    return choice if plan and plan[0] > 0 else ""


def _prepare(scene: Scene, seat: str) -> str:
    """What to use just before a melee."""
    me, foe = scene.me, scene.seats[seat]
    stabs = back_of(scene, foe) == me["square"]
    if stabs and "use dagger" in scene.choices:
        return "use dagger"
    if "use rage-potion" in scene.choices and scene.was_taught("rage-potion"):
        potion, factor = scene.cards["rage-potion"], backstab_factor(scene) if stabs else 1
        raging = me | {"hp": me["hp"] - potion["price"], "attack": me["attack"] + potion["gain"]}
        if win_odds(scene, raging, foe, factor) > win_odds(scene, me, foe, factor) + 0.02:
            return "use rage-potion"
    return ""


def _chop(scene: Scene, menu: Menu) -> str:
    # Keep the action for a foe who is within this move.
    if "move" in menu and (attacks := openings(scene, scene.me["speed"])):
        reach = scene.grid.walk(scene.me["square"], scene.me["speed"], scene.blocked)
        if not reach.keys().isdisjoint(attacks):
            return ""
    tree = tree_in_the_way(scene, menu["chop"])
    return f"chop {tree}" if tree else ""


def _look(scene: Scene, menu: Menu) -> str:
    """The Mirror, with an action that has found no better use."""
    if "magic-mirror" not in menu["use"]:
        return ""
    zones = [*[p["items"] for p in scene.seats.values()], *scene.view["ground"].values()]
    unseen = any(card["card"] is None for zone in zones for card in zone)
    strangers = any(foe["identity"] is None for foe in scene.foes.values())
    return "use magic-mirror" if unseen or strangers else ""


def _drop(scene: Scene, _menu: Menu) -> str:
    """Lay a mine, or part with junk for the Noble's draw or as the Stepmother's bait."""
    me = scene.me
    has_mine = "landmine" in scene.held and scene.was_taught("landmine")
    if has_mine and me["square"] not in scene.view["ground"]:
        return "drop landmine down"
    draws = (
        scene.counts_on(me, "noble") and f"{scene.seat} noble" not in scene.view["spent"]["done"]
    )
    baits = scene.counts_on(me, "stepmother") and not me["copied"] and scene.sometimes(0.3)
    if (draws or baits) and (worst := worst_item(scene))[0] <= JUNK:
        return f"drop {worst[1]} {'up' if baits else 'down'}"
    return ""


def _trade(scene: Scene, menu: Menu) -> str:
    """Now and then, try to swap junk for something better."""
    partners = [seat for seat in menu["trade"] if scene.seats[seat]["items"]]
    if partners and worst_item(scene)[0] <= JUNK and scene.sometimes(0.4):
        return f"trade {scene.rng.choice(partners)}"
    return ""


def _show(scene: Scene, menu: Menu) -> str:
    has_secrets = any(card["face"] == "down" for card in scene.me["items"])
    friends = [seat for seat in menu["show"] if seat in scene.seats and scene.is_friend(seat)]
    return f"show {friends[0]}" if has_secrets and friends and scene.sometimes(0.25) else ""


_STEPS: tuple[tuple[str, Callable[[Scene, Menu], str]], ...] = (
    ("reveal", _reveal),
    ("trigger", _trigger),
    ("pickup", _pick_up),
    ("use", _use_freely),
    ("skill", _skill),
    ("attack", _lift_curse),
    ("attack use skill", _attack),
    ("chop", _chop),
    ("move", lambda _scene, _menu: "move"),
    ("use", _look),
    ("drop", _drop),
    ("trade", _trade),
    ("show", _show),
)
_ORDER = [(frozenset(verbs.split()), consider) for verbs, consider in _STEPS]
_VERBS = frozenset(["end"]).union(*[verbs for verbs, _consider in _ORDER])
