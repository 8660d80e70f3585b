"""The questions that cards, trades and votes put."""

from collections.abc import Callable

from tablebook_rules.engine.core.questions import subject

from .attacks import planned
from .melee import is_behind
from .situation import Scene
from .worth import JUNK, UNSEEN, encounter_worth, item_worth, worst_item


def _yes_if(wanted: object) -> str:
    return "yes" if wanted else "no"


def _face_at(scene: Scene, place: str) -> str | None:
    """The card at a place such as "B#1" or "c4#2", if the bot knows it."""
    owner, _hash, number = place.partition("#")
    zone = scene.seats[owner]["items"] if owner in scene.seats else scene.view["ground"][owner]
    face: str | None = zone[int(number) - 1]["card"]
    return face


def _give(scene: Scene) -> str:
    worth, item = worst_item(scene)
    return f"give {item}" if worth < UNSEEN and scene.view["item_deck"] else "done"


def _offer(scene: Scene) -> str:
    items = [subject(choice) for choice in scene.choices if subject(choice) in scene.held]
    return f"offer {min(items, key=lambda item: item_worth(scene, item, True), default='nothing')}"


def _request(scene: Scene) -> str:
    places = [choice for choice in scene.choices if "#" in choice]
    return max(places, key=lambda choice: item_worth(scene, _face_at(scene, subject(choice))))


def _trade(scene: Scene) -> str:
    """A card offered face down is likely to be junk. Friends get the benefit of the doubt."""
    offered, wanted = scene.about["offered"], scene.about["wanted"]
    gain = 0.0
    if offered:
        face = _face_at(scene, offered)
        gain = item_worth(scene, face) if face else JUNK
    loss = item_worth(scene, _face_at(scene, wanted), owned=True) if wanted else 0
    return _yes_if(gain + scene.is_friend(scene.about["partner"]) > loss)


def _vote(scene: Scene) -> str:
    """A new timeline is a fresh chance for whoever is losing."""
    return _yes_if(scene.about["proposer"] == scene.seat or is_behind(scene))


def _swap(scene: Scene) -> str:
    worth, item = worst_item(scene)
    theirs = scene.seats[scene.about["player"]]["items"][-1]["card"]
    return f"swap {item}" if item_worth(scene, theirs) > worth else "no"


def _drop_all(scene: Scene) -> str:
    left = scene.me["max_hp"] - scene.cards["pinocchio"]["loss"]
    worth = sum(item_worth(scene, item, owned=True) for item in scene.held)
    return _yes_if(left <= 0 or worth < 12 / left)


def _boost(scene: Scene) -> str:
    fighting = any(scene.distance(foe) == 1 for foe in scene.foes.values())
    return "boost attack" if fighting else "boost speed"


def _look(scene: Scene) -> str:
    """A stranger's identity first, then the nearest card on the ground, then a foe's hand."""

    def interest(choice: str) -> float:
        place = subject(choice)
        if place.startswith("identity"):
            pawn = scene.seats[subject(place)]
            return 3 if pawn["alive"] and pawn["identity"] is None else 0
        if _face_at(scene, place) is not None:
            return -1
        owner = place.partition("#")[0]
        if owner in scene.seats:
            return 1 + (owner in scene.foes) / 10
        return 4 - scene.grid.distance(scene.me["square"], owner) / 5

    return max(scene.choices, key=interest)


def _turn_up(scene: Scene) -> str:
    """Unmask an ally, or weigh a foe down (M8)."""
    place = scene.about["place"]
    if place.startswith("identity"):
        return _yes_if(scene.is_friend(subject(place)))
    face = _face_at(scene, place)
    return _yes_if(place.partition("#")[0] in scene.foes and face and scene.cards[face]["weight"])


def _challenge(scene: Scene) -> str:
    """Ji Gong pays only to turn a check of his own that matters."""
    seats, values, check = scene.about["seats"], scene.about["values"], scene.about["check"]
    if scene.seat not in seats:
        return "no"
    me, price = scene.me, scene.about["price"]
    if check in ("pit-trap", "spike-trap") and scene.was_taught(check):
        is_urgent = me["square"] in scene.doomed or me["hp"] > 4 * price
        return _yes_if(values[0] < scene.cards[check]["roll"] and is_urgent)
    if check != "M13":
        return "no"
    striker, target = (scene.seats[seat] for seat in seats)
    kills, hits = striker["attack"] >= target["hp"], values[0] >= values[1]
    if striker is me:
        return _yes_if(kills and not hits and me["hp"] - price > target["attack"])
    return _yes_if(hits and (kills or striker["attack"] > 3 * price))


def _which_die(scene: Scene) -> str:
    """His own if a new roll is likelier to beat the other than the other's is to fall short."""
    seats, values = scene.about["seats"], scene.about["values"]
    if scene.seat not in seats:
        return ""
    mine: int = seats.index(scene.seat)
    return scene.choices[mine if 7 - values[1 - mine] >= values[mine] else 1 - mine]


def _replace(scene: Scene) -> str:
    return _yes_if(
        (scene.about["new"] > scene.about["old"]) == scene.is_friend(scene.about["player"])
    )


def unfamiliar(scene: Scene) -> str:
    """By the card's plans if it has any. Otherwise at random, but for picking on a friend."""
    if choice := planned(scene):
        return choice
    if "yes" in scene.choices and scene.sometimes(0.5):
        return "yes"
    on_foes = [choice for choice in scene.choices if subject(choice) in scene.foes]
    return scene.rng.choice(on_foes if on_foes and scene.sometimes(0.8) else scene.choices)


BY_KIND: dict[str, Callable[[Scene], str]] = {
    "encounter": lambda scene: _yes_if(encounter_worth(scene, scene.about["card"]) > 0),
    "destroy": lambda scene: _yes_if(scene.is_threatened()),
    "duel": lambda _scene: "yes",
    "give": _give,
    "offer": _offer,
    "request": _request,
    "trade": _trade,
    "vote": _vote,
    "swap": _swap,
    "drop_all": _drop_all,
    "boost": _boost,
    "look": _look,
    "turn_up": _turn_up,
    "challenge": _challenge,
    "which_die": _which_die,
    "replace": _replace,
}
