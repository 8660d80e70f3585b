"""The turn: free things first, then the action and the move in whichever order pays.

Every choice uses something up, or is left to chance, so a turn always ends.
"""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import TypeAlias

from tablebook_rules.engine.core.questions import subject

from ..rules.view_parts import pawns_in
from .attacks import back_of, best_plan, may_open, openings
from .melee import backstab_factor, is_behind, win_odds
from .paths import within
from .situation import Situation
from .walks import dares_encounter, tree_in_the_way
from .worth import JUNK, encounter_worth, ground_worth, strength, worst_item

# The turn's choices by their first word.
Menu: TypeAlias = dict[str, list[str]]
Consider: TypeAlias = Callable[[Situation, Menu], str]

# Attacking after the move rules out running away, so it must be this much better.
_WORTH_A_MOVE = 0.12
_CURIOSITY = 0.3


def choose(now: Situation) -> str:
    menu: Menu = {}
    for verb, rest in map(_words, now.choices):
        if verb in menu:
            menu[verb].append(rest)
        else:
            menu[verb] = [rest]
    for consider in _to_consider(*menu):
        if (wish := consider(now, menu)) and wish in now.choices:
            return wish
    if _VERBS.issuperset(menu) or not now.sometimes(_CURIOSITY):
        return "end"
    return now.rng.choice([c for c in now.choices if _words(c)[0] not in _VERBS])


@lru_cache(maxsize=1024)
def _words(choice: str) -> tuple[str, str]:
    verb, _space, rest = choice.partition(" ")
    return verb, rest


@lru_cache(maxsize=1024)
def _to_consider(*offered: str) -> list[Consider]:
    return [consider for verbs, consider in _ORDER if not verbs.isdisjoint(offered)]


def _reveal(now: Situation, _menu: Menu) -> str:
    """Bonuses and allies pay at once. An identity that costs something waits until it is needed."""
    me = now.me
    card = now.cards[me["identity"] or ""]
    if me["max_hp"] + card["hp"] <= 0:
        return ""
    if strength(card) >= 0:
        return "reveal"
    has_ally = any(p["revealed"] and p["identity"] == me["identity"] for p in now.seats.values())
    return "reveal" if has_ally or now.hunting or now.is_threatened() else ""


def _trigger(now: Situation, _menu: Menu) -> str:
    here = now.me["square"]
    token = now.view["tokens"].get(here)
    if token is None:
        wanted = encounter_worth(now, now.view["laid"][here][0]) > 0.5
    else:
        wanted = token == "chest" or dares_encounter(now)
    return "trigger" if wanted else ""


def _pick_up(now: Situation, menu: Menu) -> str:
    here = now.me["square"]
    pile = now.view["ground"][here]
    worth, place = max(
        (ground_worth(now, here, pile[int(n) - 1]["card"]), n) for n in menu["pickup"]
    )
    gambles = worth > 0 and now.sometimes(0.5 / now.me["hp"])
    return f"pickup {place}" if worth > 1 or gambles else ""


def _use_freely(now: Situation, menu: Menu) -> str:
    for item in menu["use"]:
        if _is_time_for(now, item):
            return f"use {item}"
    return ""


def _is_time_for(now: Situation, item: str) -> bool:
    if not now.was_taught(item):
        return _is_worth_trying(now, f"use {item}")
    match item:
        case "talisman" | "pogo-stick":
            return True
        case "life-potion":
            me = now.me
            missing = me["max_hp"] - me["hp"]
            return missing >= me["hp"] or (missing >= 2 and now.is_threatened())
        case "pandoras-book":
            return now.view["round"] > 2 and is_behind(now)
    return False


def _is_worth_trying(now: Situation, choice: str) -> bool:
    """For a card that the bot was never taught: go by its plans, or else try it now and then."""
    plan = best_plan(now, choice)
    if plan and any(way["targets"] for way in now.view["plans"][choice]):
        return plan[0] > 0
    return now.sometimes(_CURIOSITY / (10 if plan else 2))


def _skill(now: Situation, _menu: Menu) -> str:
    me = now.me
    if not all(map(now.was_taught, (me["character"], me["copied"] or me["character"]))):
        return "skill" if _is_worth_trying(now, "skill") else ""
    if not now.counts_on(me, "alice") or now.me["master"]:
        return ""
    fallen = [
        p for s, p in now.seats.items() if not p["alive"] and p["square"] and now.is_friend(s)
    ]
    price = me["hp"] - now.cards["alice"]["left"]
    return "skill" if any(p["max_hp"] > max(price, 0) for p in fallen) else ""


def _lift_curse(now: Situation, menu: Menu) -> str:
    if not any(map(subject, menu["attack"])):
        return ""
    ours = [p for seat, p in now.seats.items() if p["alive"] and seat not in now.foes]
    for target in menu["attack"]:
        dead = subject(target)
        if dead and any(dead in pawn["conditions"].get("cursed", "") for pawn in ours):
            return f"attack {target}"
    return ""


def _attack(now: Situation, menu: Menu) -> str:
    if not (now.asker or may_open(menu)) or now.has_acted():
        return ""
    attacks = openings(now, 0)
    if (here := now.me["square"]) not in attacks:
        return ""
    value, choice = attacks[here]
    if choice not in now.choices:
        return ""
    if "move" in menu:
        attacks = openings(now, now.me["speed"])
        if _can_reach(now, [s for s in attacks if attacks[s][0] > value + _WORTH_A_MOVE]):
            return "move"
    if choice.startswith("attack"):
        return _prepare(now, subject(choice)) or choice
    # The plans tell whether a friend is in the line of fire.
    plan = best_plan(now, choice)
    return choice if plan and plan[0] > 0 else ""


def _can_reach(now: Situation, squares: Collection[str]) -> bool:
    """Whether a move at full speed could end on any of them."""
    here, speed = now.me["square"], now.me["speed"]
    if not squares or within(now.grid.size, here, speed).keys().isdisjoint(squares):
        return False
    return not now.grid.walk(here, speed, now.blocked).keys().isdisjoint(squares)


def _prepare(now: Situation, seat: str) -> str:
    """What to use just before a melee."""
    me, foe = now.me, now.seats[seat]
    stabs = back_of(now, foe) == me["square"]
    if stabs and "use dagger" in now.choices:
        return "use dagger"
    if "use rage-potion" in now.choices and now.was_taught("rage-potion"):
        potion, factor = now.cards["rage-potion"], backstab_factor(now) if stabs else 1
        raging = me | {"hp": me["hp"] - potion["price"], "attack": me["attack"] + potion["gain"]}
        if win_odds(now, raging, foe, factor) > win_odds(now, me, foe, factor) + 0.02:
            return "use rage-potion"
    return ""


def _chop(now: Situation, menu: Menu) -> str:
    # Keep the action for a foe who is within this move.
    if "move" in menu and now.foes and _can_reach(now, openings(now, now.me["speed"])):
        return ""
    tree = tree_in_the_way(now, menu["chop"])
    return f"chop {tree}" if tree else ""


def _look(now: Situation, menu: Menu) -> str:
    """The Mirror, with an action that has found no better use."""
    if "magic-mirror" not in menu["use"]:
        return ""
    zones = [*[p["items"] for p in pawns_in(now.view).values()], *now.view["ground"].values()]
    unseen = any(card["card"] is None for zone in zones for card in zone)
    strangers = any(
        foe["identity"] is None and not now.is_neutral(foe) for foe in now.foes.values()
    )
    return "use magic-mirror" if unseen or strangers else ""


def _drop(now: Situation, _menu: Menu) -> str:
    """Lay a mine, or part with junk for the Noble's draw or as the Stepmother's bait."""
    me = now.me
    has_mine = "landmine" in now.held and now.was_taught("landmine")
    # A team-mate is as likely as anyone to pick it up.
    if has_mine and len(now.mates) < 2 and me["square"] not in now.view["ground"]:
        return "drop landmine down"
    draws = now.counts_on(me, "noble") and f"{now.seat} noble" not in now.view["spent"]["done"]
    baits = now.counts_on(me, "stepmother") and not me["copied"] and now.sometimes(0.3)
    if (draws or baits) and (worst := worst_item(now))[0] <= JUNK:
        return f"drop {worst[1]} {'up' if baits else 'down'}"
    return ""


def _trade(now: Situation, menu: Menu) -> str:
    """Now and then, try to swap junk for something better."""
    if worst_item(now)[0] > JUNK:
        return ""
    partners = [seat for seat in menu["trade"] if now.pawn(seat)["items"] and not now.is_mate(seat)]
    if partners and now.sometimes(0.4):
        return f"trade {now.rng.choice(partners)}"
    return ""


def _show(now: Situation, menu: Menu) -> str:
    has_secrets = any(card["face"] == "down" for card in now.me["items"])
    friends = [seat for seat in menu["show"] if seat in now.seats and now.is_friend(seat)]
    return f"show {friends[0]}" if has_secrets and friends and now.sometimes(0.25) else ""


_STEPS: tuple[tuple[str, Consider], ...] = (
    ("reveal", _reveal),
    ("trigger", _trigger),
    ("pickup", _pick_up),
    ("use", _use_freely),
    ("skill", _skill),
    ("attack", _lift_curse),
    ("attack use skill", _attack),
    ("chop", _chop),
    ("move", lambda _now, _menu: "move"),
    ("use", _look),
    ("drop", _drop),
    ("trade", _trade),
    ("show", _show),
)
_ORDER = [(frozenset(verbs.split()), consider) for verbs, consider in _STEPS]
_VERBS = frozenset(["end"]).union(*[verbs for verbs, _consider in _ORDER])
