"""What cards are worth to the bot. An ordinary unseen item is worth 3."""

from ..rules.view_parts import Pawn, Printed
from .situation import Situation

UNSEEN = 3.0
JUNK = 2.0

_ITEMS = {
    "talisman": 6.0,
    "dagger": 4.5,
    "life-potion": 4.0,
    "fishing-rod": 2.0,
    "pandoras-book": 2.5,
    "rage-potion": 2.5,
    "pogo-stick": 2.0,
    "magic-mirror": 1.5,
    "landmine": 1.5,
}


def strength(numbers: Printed | Pawn, hp: int | None = None) -> float:
    """Of a pawn, a character, or an identity's bonuses."""
    return numbers["attack"] + (numbers["hp"] if hp is None else hp) + numbers["speed"] / 2


def item_worth(now: Situation, item: str | None, owned: bool = False) -> float:
    """A second copy is worth little, unless using it uses it up."""
    if item is None:
        return UNSEEN
    card = now.cards[item]
    if now.held.count(item) > owned and not card.get("one_use"):
        return 1
    if "damage" in card:
        # A gun with a reach needs no aiming roll.
        return 2 + min(card["damage"], 6) * (1 + card["reach"] / 8 if "reach" in card else 0.5)
    return _ITEMS.get(item, UNSEEN) if now.was_taught(item) else UNSEEN


def worst_item(now: Situation) -> tuple[float, str]:
    """The bot's least useful item and its worth. Empty hands have none to part with."""
    worths = [(item_worth(now, item, owned=True), item) for item in now.held]
    return min(worths, default=(float("inf"), ""))


def ground_worth(now: Situation, square: str, item: str | None) -> float:
    """A face-down card may be a mine, above all where nobody died. A mine never kills."""
    if item is not None:
        worth = item_worth(now, item)
        return 0 if item == "landmine" or worth <= 1 else worth
    if now.me["hp"] == 1 or any(_died_on(pawn, square) for pawn in now.seats.values()):
        return UNSEEN - 0.5
    return 1


def _died_on(pawn: Pawn, square: str) -> bool:
    return not pawn["alive"] and pawn["square"] == square


def encounter_worth(now: Situation, encounter: str) -> float:
    """Above 0 if it is worth carrying out."""
    card, hp = now.cards[encounter], now.me["hp"]
    match encounter if now.was_taught(encounter) else "":
        case "witchs-feast":
            gain = card["gain"] if now.options.feast_heals else 0
            deadly = max(0, 7 - hp - gain) / 6
            return card["gain"] / 2 + gain / 2 - 3.4 - 8 * deadly
        case "greedy-vault":
            loss = 0 if "life-potion" in now.held else max(0, hp - card["left"])
            return min(card["keeps"], len(now.view["item_deck"])) * 3.5 - 2 * loss - 0.5
        case "treasure-collector":
            return UNSEEN - worst_item(now)[0] if now.held else -0.1
        case "spring-trap":
            # A leap is worth blood only to get away, or with plenty to spare.
            if hp <= card["price"]:
                return -9
            flees = now.me["square"] in now.doomed
            return 5 if flees else (hp - 3 * card["price"] + now.is_threatened()) / 4
        case "pit-trap" | "spike-trap":
            return -1 - card.get("loss", 0)
    return -0.5 if card.get("compulsory") else now.rng.uniform(-0.5, hp / 3)
