"""Cards on a real table that nobody has noted, so that no rule need think of them.

Rules move cards with these verbs, which ask the referee for a face just when it comes to light.
A card is also named by a referee's note, or at random for a sample.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from random import Random

from ..text.errors import BadPosition, unknown
from ..text.language import N_, _
from .cards import UNKNOWN, Card, Zone
from .questions import Ask, Flow
from .seats import EVERYONE, REFEREE_ONLY
from .tabletop import Tabletop


def glimpse(table: Tabletop, card: Card, rule: str) -> Iterable[Ask]:
    """A card goes by face up. Nothing hangs on its face, so it may stay unknown."""
    if card.face != UNKNOWN:
        return ()
    return table.show(card, [*table.kit.box.counts, UNKNOWN], rule)


def turn_over(table: Tabletop, deck: Zone, rule: str) -> Flow[Card]:
    """Take the top card of the deck, for all to see."""
    card = deck[-1]
    if card.face == UNKNOWN:
        yield from table.show(card, table.kit.box.counts, rule)
        # The referee may have moved it meanwhile.
        next(zone for zone in table.zones.values() if card in zone).remove(card)
    else:
        deck.pop()
    card.known = EVERYONE
    return card


def pickable(table: Tabletop, hand: Zone, picks: list[str], allowed: Collection[str]) -> list[str]:
    """The faces that may follow `picks`. On a real table, "?" picks any card, even a noted one."""
    faces = [card.face for card in hand if card.face in allowed or card.face == UNKNOWN]
    if len(picks) >= len(faces):
        return []
    if table.chance.typed:
        return table.kit.box.in_order({*(Counter(faces) - Counter(picks)), UNKNOWN})
    for face in picks:
        faces.remove(face)
    return table.kit.box.in_order(set(faces))


def hide_picks(table: Tabletop, hand: Zone, picks: list[str], allowed: Collection[str]) -> None:
    """The picks stay face down. If more are "?" than the hand has unknown, any could be picked."""
    if UNKNOWN in picks:
        spare = _unpicked(table, hand, picks)
        if picks.count(UNKNOWN) > [card.face for card in spare].count(UNKNOWN):
            for card in spare:
                if card.face in allowed:
                    card.face, card.known = UNKNOWN, hand.seen_by | REFEREE_ONLY


def show_picks(
    table: Tabletop, hand: Zone, picks: list[str], allowed: Collection[str], rule: str
) -> Flow[None]:
    """The picks are shown, so each "?" among them is replaced by its face."""
    hide_picks(table, hand, picks, allowed)
    while UNKNOWN in picks:
        spare = _unpicked(table, hand, picks)
        card = table.take(spare, UNKNOWN)
        yield from table.show(card, allowed, rule, spare)
        picks[picks.index(UNKNOWN)] = card.face
    picks[:] = table.kit.box.in_order(picks)


def _unpicked(table: Tabletop, hand: Zone, picks: list[str]) -> list[Card]:
    """The hand, less the cards that were picked by name."""
    spare = hand[:]
    for face in picks:
        if face != UNKNOWN:
            table.take(spare, face)
    return spare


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


def guess_picks(
    table: Tabletop, hand: Zone, picks: list[str], allowed: Collection[str], rng: Random
) -> None:
    """Replace each "?" among the picks by a card of the hand that could have been picked."""
    if UNKNOWN in picks:
        spare = [card for card in _unpicked(table, hand, picks) if card.face in (UNKNOWN, *allowed)]
        laid = rng.sample(spare, picks.count(UNKNOWN))
        guess(table, laid, allowed, rng)
        picks[:] = [laid.pop().face if face == UNKNOWN else face for face in picks]


def guess_all(table: Tabletop, rng: Random) -> None:
    table.guess_promised(rng)
    for zone in table.zones.values():
        guess(table, zone, table.fits(zone), rng)
