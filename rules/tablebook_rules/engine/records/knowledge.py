"""Who knows each secret, and what a seat can work out about those that it does not."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from ..core.seats import EYES
from ..play.game import Game, table_of
from ..play.views import View

DEALS = 200
SEALED = "sealed"


@dataclass(frozen=True)
class Secret:
    """A card in a zone, counted from 1 (from the top of a deck), or a sealed choice."""

    zone: str
    place: int
    what: str
    known_to: str


def secrets(view: View) -> list[Secret]:
    """From the referee's view. Sealed choices come first, and decks, being long, last."""
    sealed = (view["question"] and view["question"]["sealed"]) or {}
    found = [
        Secret(SEALED, place, choice, seat)
        for seat, given in sealed.items()
        for place, choice in enumerate(given, 1)
    ]
    for zone in sorted(view["secrets"], key=lambda zone: ("deck" in zone, zone)):
        cards = view["secrets"][zone][:: -1 if "deck" in zone else 1]
        found += [Secret(zone, place, *card) for place, card in enumerate(cards, 1)]
    return found


def deductions(game: Game, viewer: str, deals: int = DEALS) -> dict[str, dict[str, float]]:
    """For each zone with cards unseen by the viewer: the chance that those include each face.

    It is the share of samples, so it allows for all that the viewer has seen, and for no guess at
    how others play. Faces that no sample put there are left out.
    """
    view, rng, eyes = game.view(viewer), Random(0), EYES[viewer]
    counts: dict[str, Counter[str]] = {}
    for _ in range(deals):
        for name, zone in table_of(view.sample(rng.getrandbits(48))).zones.items():
            unseen = {card.face for card in zone if not card.known & eyes}
            if unseen and zone.kind != "box":
                counts.setdefault(name, Counter()).update(unseen)
    return {
        name: {face: found[face] / deals for face in sorted(found, key=lambda f: (-found[f], f))}
        for name, found in sorted(counts.items(), key=lambda zone: ("deck" in zone[0], zone[0]))
    }
