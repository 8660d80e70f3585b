"""Naming the unknown cards of a game from a real table: by a referee's note, or at random."""

from collections.abc import Collection, Iterable, Sequence
from random import Random

from ..text.errors import BadPosition, unknown
from ..text.language import N_, _
from .cards import UNKNOWN, Card
from .tabletop import Tabletop


def note(table: Tabletop, words: Sequence[str]) -> None:
    """`note A hermit mage-3`: unknown cards of a seat, a pile or a place (`B#2`) are these."""
    if len(words) < 2:
        raise BadPosition(_("Say whose cards they are, and then name them: note A CARD."))
    for face in map(str.lower, words[1:]):
        if face not in table.kit.box.counts:
            raise BadPosition(unknown(N_("card"), face, table.kit.box.counts))
        if not table.unaccounted()[face]:
            raise BadPosition(none_left(table, face))
        card = _unknown_card(table, words[0], face)
        card.face = face
        table.confide("", {"card": face}, "", "noted")


def none_left(table: Tabletop, face: str) -> str:
    text = _("Every {card} in the game is already accounted for.")
    return text.format(card=table.kit.words.name(face))


def _unknown_card(table: Tabletop, where: str, face: str) -> Card:
    holder, _hash, place = where.lower().partition("#")
    for zone in table.zones.values():
        if holder == (zone.owner or zone.kind).lower() and face in table.fits(zone):
            # A deck is counted from the top, which is its end.
            cards: list[Card] = zone[::-1] if zone.kind.endswith("deck") else zone
            for number, card in enumerate(cards, 1):
                if card.face == UNKNOWN and place in ("", str(number)):
                    return card
    text = _("{place} has no unknown card that could be {card}.")
    raise BadPosition(text.format(place=where[:20], card=table.kit.words.name(face)))


def guess(table: Tabletop, cards: Iterable[Card], among: Collection[str], rng: Random) -> None:
    """Give each unknown card a face that is unaccounted for, from `among` while those last."""
    if unnamed := [card for card in cards if card.face == UNKNOWN]:
        faces = list(table.unaccounted().elements())
        rng.shuffle(faces)
        faces.sort(key=lambda face: face not in among)
        for card, face in zip(unnamed, faces, strict=False):
            card.face = face


def guess_all(table: Tabletop, rng: Random) -> None:
    table.guess_promised(rng)
    for zone in table.zones.values():
        guess(table, zone, table.fits(zone), rng)
