"""Verbs for the rules that meet a card which nobody at a real table has noted (M5, M11)."""

from collections.abc import Callable

from tablebook_rules.engine.core.cards import UNKNOWN, Zone
from tablebook_rules.engine.core.questions import Flow

from .state import Card, Player, Table

ItemTest = Callable[[Table, Player, Card], bool]


def could(table: Table, player: Player, card: Card, test: ItemTest) -> bool:
    """Whether an item passes the test, as what it is or as anything that it might be."""
    if card.face == UNKNOWN:
        return bool(_passing(table, player, card, test))
    return test(table, player, card)


def show_as(table: Table, player: Player, card: Card, test: ItemTest, rule: str) -> Flow[None]:
    """Show an item, which is one that passes the test."""
    if card.face == UNKNOWN:
        yield from table.show(card, _passing(table, player, card, test), rule)


def _passing(table: Table, player: Player, card: Card, test: ItemTest) -> list[str]:
    left, faces = table.unaccounted(), []
    for face in table.kit.groups["items"]:
        card.face = face
        if left[face] and test(table, player, card):
            faces.append(face)
    card.face = UNKNOWN
    return faces


def show_if_among(table: Table, card: Card, faces: list[str], rule: str) -> Flow[None]:
    yield from table.show(card, [*faces, UNKNOWN], rule)


def secret_picks(table: Table, faces: list[str]) -> list[str]:
    """What a secret pick among these faces may be written down as."""
    return [*faces, UNKNOWN] if table.chance.typed else faces


def take_pick(table: Table, zone: Zone[Card], face: str) -> Card:
    return zone.pop(table.chance.pick(len(zone))) if face == UNKNOWN else table.take(zone, face)


def hide_leftovers(table: Table, zone: Zone[Card]) -> None:
    """Or the cards that were not picked would say which were."""
    if table.chance.typed:
        table.shuffle(zone)


def mix_faces(table: Table, cards: list[Card]) -> None:
    """Shuffle a few cards face down where they lie.

    The faces change places and the cards stay, so that whatever still waits on one of them goes
    the same way whichever face it has, and gives nothing away.
    """
    mixed = cards[:]
    table.shuffle(mixed)
    for card, (face, marks) in zip(cards, [(c.face, c.marks) for c in mixed], strict=True):
        # At a real table nobody saw which card went where, so none is bound by its past.
        card.face, card.marks, card.up = face, {} if table.chance.typed else marks, False
