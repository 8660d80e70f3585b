"""The questions that cards, trades and votes put."""

from collections.abc import Callable

from tablebook_rules.engine.core.questions import subject
from tablebook_rules.engine.core.seats import EYES

from .attacks import planned
from .melee import is_behind
from .situation import Situation
from .worth import JUNK, UNSEEN, encounter_worth, item_worth, worst_item


def _yes_if(wanted: object) -> str:
    return "yes" if wanted else "no"


def _face_at(now: Situation, place: str) -> str | None:
    """The card at a place such as "B#1" or "c4#2", if the bot knows it."""
    owner, _hash, number = place.partition("#")
    zone = now.pawn(owner)["items"] if owner in EYES else now.view["ground"][owner]
    return zone[int(number) - 1]["card"]


def _give(now: Situation) -> str:
    worth, item = worst_item(now)
    return f"give {item}" if worth < UNSEEN and now.view["item_deck"] else "done"


def _offer(now: Situation) -> str:
    items = [subject(choice) for choice in now.choices if subject(choice) in now.held]
    return f"offer {min(items, key=lambda item: item_worth(now, item, True), default='nothing')}"


def _request(now: Situation) -> str:
    places = [choice for choice in now.choices if "#" in choice]
    return max(places, key=lambda choice: item_worth(now, _face_at(now, subject(choice))))


def _trade(now: Situation) -> str:
    """A card offered face down is likely to be junk. Friends get the benefit of the doubt."""
    offered, wanted = now.about["offered"], now.about["wanted"]
    gain = 0.0
    if offered:
        face = _face_at(now, offered)
        gain = item_worth(now, face) if face else JUNK
    loss = item_worth(now, _face_at(now, wanted), owned=True) if wanted else 0
    return _yes_if(gain + now.is_friend(now.about["partner"]) > loss)


def _vote(now: Situation) -> str:
    """A new timeline is a fresh chance for whoever is losing."""
    return _yes_if(now.about["proposer"] == now.seat or is_behind(now))


def _swap(now: Situation) -> str:
    worth, item = worst_item(now)
    theirs = now.pawn(now.about["player"])["items"][-1]["card"]
    return f"swap {item}" if item_worth(now, theirs) > worth else "no"


def _drop_all(now: Situation) -> str:
    left = now.me["max_hp"] - now.cards["pinocchio"]["loss"]
    worth = sum(item_worth(now, item, owned=True) for item in now.held)
    return _yes_if(left <= 0 or worth < 12 / left)


def _boost(now: Situation) -> str:
    fighting = any(now.distance(foe) == 1 for foe in now.foes.values())
    return "boost attack" if fighting else "boost speed"


def _look(now: Situation) -> str:
    """A stranger's identity first, then the nearest card on the ground, then a foe's hand."""

    def interest(choice: str) -> float:
        place = subject(choice)
        if place.startswith("identity"):
            pawn = now.seats[subject(place)]
            return 3 if pawn["alive"] and pawn["identity"] is None else 0
        if _face_at(now, place) is not None:
            return -1
        owner = place.partition("#")[0]
        if owner in now.seats:
            return 1 + (owner in now.foes) / 10
        return 4 - now.grid.distance(now.me["square"], owner) / 5

    return max(now.choices, key=interest)


def _turn_up(now: Situation) -> str:
    """Unmask an ally, or weigh a foe down (M8)."""
    place = now.about["place"]
    if place.startswith("identity"):
        return _yes_if(now.is_friend(subject(place)))
    face = _face_at(now, place)
    return _yes_if(place.partition("#")[0] in now.foes and face and now.cards[face]["weight"])


def _challenge(now: Situation) -> str:
    """Ji Gong pays only to turn a check of his own that matters."""
    seats, values, check = now.about["seats"], now.about["values"], now.about["check"]
    if now.seat not in seats:
        return "no"
    me, price = now.me, now.about["price"]
    if check in ("pit-trap", "spike-trap") and now.was_taught(check):
        is_urgent = me["square"] in now.doomed or me["hp"] > 4 * price
        return _yes_if(values[0] < now.cards[check]["roll"] and is_urgent)
    if check != "M13":
        return "no"
    striker, target = map(now.pawn, seats)
    kills, hits = striker["attack"] >= target["hp"], values[0] >= values[1]
    if seats[0] == now.seat:
        return _yes_if(kills and not hits and me["hp"] - price > target["attack"])
    return _yes_if(hits and (kills or striker["attack"] > 3 * price))


def _which_die(now: Situation) -> str:
    """His own if a new roll is likelier to beat the other than the other's is to fall short."""
    seats, values = now.about["seats"], now.about["values"]
    if now.seat not in seats:
        return ""
    mine: int = seats.index(now.seat)
    return now.choices[mine if 7 - values[1 - mine] >= values[mine] else 1 - mine]


def _replace(now: Situation) -> str:
    return _yes_if((now.about["new"] > now.about["old"]) == now.is_friend(now.about["player"]))


def unfamiliar(now: Situation) -> str:
    """By the card's plans if it has any. Otherwise at random, but for picking on a friend."""
    if choice := planned(now):
        return choice
    if "yes" in now.choices and now.sometimes(0.5):
        return "yes"
    on_foes = [choice for choice in now.choices if subject(choice) in now.foes]
    return now.rng.choice(on_foes if on_foes and now.sometimes(0.8) else now.choices)


BY_KIND: dict[str, Callable[[Situation], str]] = {
    "encounter": lambda now: _yes_if(encounter_worth(now, now.about["card"]) > 0),
    "destroy": lambda now: _yes_if(now.is_threatened()),
    "duel": lambda now: _yes_if(not now.is_mate(now.about["player"])),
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
