"""What a viewer can deduce about unseen cards, and dealing those cards again to match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from .cards import Card


@dataclass
class Clue:
    """These eyes know that `faces` lie somewhere among `cards`, as after a shuffle."""

    eyes: int
    faces: list[str]
    cards: list[Card]

    def narrowed(self) -> "Clue":
        """The clue without the cards that have been seen since."""
        faces = self.faces[:]
        unseen = []
        for card in self.cards:
            if not card.known & self.eyes:
                unseen.append(card)
            elif card.face in faces:
                faces.remove(card.face)
        return Clue(self.eyes, faces, unseen)


def after_mixing(clues: list[Clue], mixed: Sequence[Card], viewers: Iterable[int]) -> list[Clue]:
    """Each viewer's clues once these cards can no longer be told apart. None of them overlap."""
    result = []
    inside = set(mixed)
    for eyes in viewers:
        merged = Clue(eyes, [card.face for card in mixed if card.known & eyes], list(mixed))
        for clue in [clue.narrowed() for clue in clues if clue.eyes == eyes]:
            if clue.faces and inside.isdisjoint(clue.cards):
                result.append(clue)
            elif clue.faces:
                merged.faces += clue.faces
                merged.cards += [card for card in clue.cards if card not in inside]
        if merged.faces:
            result.append(merged)
    return result


def deal_again(cards: Iterable[Card], clues: list[Clue], eyes: int, rng: Random) -> None:
    """Shuffle the faces of those cards that the eyes do not know, keeping to their clues.

    The outcome depends on which faces are unseen, never on where they really lie.
    """
    free = [card for card in cards if not card.known & eyes]
    faces = sorted([card.face for card in free])
    for clue in [clue.narrowed() for clue in clues if clue.eyes == eyes]:
        inside = set(clue.cards)
        places = [card for card in free if card in inside]
        if not places:
            continue
        rng.shuffle(places)
        for card, face in zip(places, sorted(clue.faces), strict=False):
            card.face = face
            faces.remove(face)
        dealt = set(places[: len(clue.faces)])
        free = [card for card in free if card not in dealt]
    rng.shuffle(faces)
    for card, face in zip(free, faces, strict=True):
        card.face = face
