"""The referee's edits in a game that has none of its own: numbers, cards and pieces."""

from collections.abc import Collection, Iterable, Sequence
from math import isfinite

from ..text.errors import BadPosition, unknown
from ..text.language import N_, _
from .cards import Card, Zone
from .declared import pieces_on
from .edits import seat_named
from .maps import map_of
from .seats import EYES, PUBLIC, REFEREE_ONLY
from .tabletop import Tabletop

OFF = "off"
FORMS = {
    "set": "set NAME [SEAT] NUMBER",
    "give": "give ZONE CARD",
    "take": "take ZONE CARD",
    "top": "top [ZONE] CARD",
    "piece": "piece PIECE SPACE",
    "note": "note ZONE CARD",
    "turn": "turn SEAT",
}


def change(table: Tabletop, numbers: Sequence[str], verb: str, words: Sequence[str]) -> None:
    """Make any edit but `turn`."""
    if verb == "set" and len(words) in (2, 3):
        seat = seat_named(table, words[1]) if words[2:] else None
        set_number(table, numbers, words[0], seat, _number(words[-1]))
    elif verb == "piece" and words[1:]:
        move_piece(table, words[0], " ".join(words[1:]))
    elif verb in ("give", "take", "note", "top") and len(words) > (verb != "top"):
        zone, face = _zone_and_face(table, words, verb == "top")
        if verb == "take":
            put_back(table, _held(table, zone, face), zone)
        elif verb == "note":
            name_card(table, zone, face)
        else:
            sources = [zone] * (verb == "top") + stocks(table, zone)
            place(table, fetch(table, face, sources), zone)
    else:
        raise BadPosition(_("Write this edit as “{form}”.").format(form=FORMS[verb]))


def spelt(what: str, word: object, known: Collection[str]) -> str:
    """The name as the game spells it, whatever the case."""
    alike = [name for name in known if name.lower() == str(word).lower()]
    if not alike:
        raise BadPosition(unknown(what, word, known))
    return word if isinstance(word, str) and word in alike else alike[0]


def _number(word: str) -> float:
    for kind in int, float:
        try:
            return kind(word)
        except ValueError:
            continue
    raise BadPosition(_("{given!r:.40} is not a number.").format(given=word))


def set_number(
    table: Tabletop, numbers: Sequence[str], name: str, seat: str | None, value: float
) -> None:
    name = spelt(N_("number"), name, numbers)
    if type(value) not in (int, float) or not (abs(value) < 1e15 and isfinite(value)):
        raise BadPosition(_("{given!r:.40} is not a number.").format(given=value))
    held = getattr(table, name)
    if isinstance(held, dict) and seat is None:
        raise BadPosition(_("Each seat has its own {name}. Say whose.").format(name=name))
    if seat is not None and not isinstance(held, dict):
        raise BadPosition(_("{name} belongs to the table, and to no seat.").format(name=name))
    if isinstance(getattr(type(table), name, None), property):
        text = _("{name} is worked out by the rules, so it cannot be set.")
        raise BadPosition(text.format(name=name))
    if seat is None:
        setattr(table, name, value)
    else:
        held[seat] = value


def move_piece(table: Tabletop, name: str, space: str | None) -> None:
    pieces, board = {piece.name: piece for piece in pieces_on(table)}, map_of(table)
    piece, spaces = pieces[spelt(N_("piece"), name, pieces)], board.spaces if board else ()
    is_off = space is None or (str(space).lower() == OFF and space not in spaces)
    piece.at = None if is_off else spelt(N_("space"), space, spaces)


def faces_of(table: Tabletop) -> list[str]:
    return list(dict.fromkeys([*table.kit.box.counts, *(card.face for card in table.cards())]))


def zone_named(table: Tabletop, name: object) -> Zone:
    """A seat alone stands for its hand: the first of its zones that it sees."""
    own = [zone for zone in table.zones.values() if zone.owner == str(name).upper()]
    if own:
        return min(own, key=lambda z: (z.kind != "hand", not z.seen_by & EYES[z.owner or ""]))
    return table.zones[spelt(N_("zone"), name, table.zones)]


def _zone_and_face(table: Tabletop, words: Sequence[str], is_top: bool) -> tuple[Zone, str]:
    """Either name may be several words."""
    faces = faces_of(table)
    known = {face.lower() for face in faces}
    splits = range(0 if is_top else 1, len(words))
    split = next((n for n in splits if " ".join(words[n:]).lower() in known), len(words) - 1)
    face = spelt(N_("card"), " ".join(words[split:]), faces)
    if split:
        return zone_named(table, " ".join(words[:split])), face
    if not (decks := [z for z in table.zones.values() if not z.seen_by and z.owner is None]):
        raise BadPosition(_("Write this edit as “{form}”.").format(form="top ZONE CARD"))
    return max(decks, key=lambda deck: any(card.face == face for card in deck)), face


def stocks(table: Tabletop, zone: Zone) -> list[Zone]:
    """Where a zone's cards may come from: the table's piles, face-down first, then its owner's."""
    others = [z for z in table.zones.values() if z is not zone and z.owner in (None, zone.owner)]
    return sorted(others, key=lambda z: (z.owner is not None, bool(z.seen_by)))


def fetch(table: Tabletop, face: str, sources: Iterable[Zone]) -> Card:
    """Take a card from the first zone that has one, or from the box."""
    for zone in sources:
        # From the bottom, so that the next draws stay the same.
        if card := next((card for card in zone if card.face == face), None):
            zone.remove(card)
            return card
    if sum(card.face == face for card in table.cards()) < table.kit.box.counts.get(face, 0):
        return table.kit.box.card(face)
    text = _("No “{card}” is free: every copy is in play. Take one back first.")
    raise BadPosition(text.format(card=face))


def place(table: Tabletop, card: Card, zone: Zone, on_top: bool = True) -> None:
    """Only those who see the zone know the card, and what anyone had deduced of it is void."""
    table.clues = [clue for clue in table.clues if card not in clue.cards]
    card.known = REFEREE_ONLY | zone.seen_by
    zone.insert(len(zone) if on_top else 0, card)


def put_back(table: Tabletop, card: Card, zone: Zone) -> None:
    """Under a face-down pile, or else back in the box."""
    table.clues = [clue for clue in table.clues if card not in clue.cards]
    if decks := [deck for deck in stocks(table, zone) if not deck.seen_by]:
        home = max(decks, key=lambda deck: any(other.face == card.face for other in deck))
        place(table, card, home, on_top=False)


def _held(table: Tabletop, zone: Zone, face: str) -> Card:
    if all(card.face != face for card in zone):
        raise BadPosition(_("{seat} holds no “{card}”.").format(seat=zone.name, card=face))
    return table.take(zone, face)


def named_cards(table: Tabletop) -> list[Card]:
    """The cards whose faces a real table has confirmed. The rest were dealt by the seed."""
    cards: list[Card] = vars(table).setdefault("_named_cards", [])
    return cards


def name_card(table: Tabletop, zone: Zone, face: str) -> None:
    """The zone's newest unnamed card is this one. It changes faces with another unnamed card."""
    named = named_cards(table)
    # A shuffle undoes what was known of a card's place.
    named[:] = [card for card in named if card.known != REFEREE_ONLY]
    unnamed = [card for card in reversed(zone) if card not in named]
    if not unnamed:
        text = _("{place} has no unknown card that could be {card}.")
        raise BadPosition(text.format(place=zone.name, card=table.kit.words.name(face)))
    card = unnamed[0]
    if card.face != face:
        near = [*unnamed, *(c for z in table.zones.values() if z.owner == zone.owner for c in z)]
        twins = [c for c in (*near, *table.cards()) if c.face == face and c not in named]
        if twins:
            twin = min(twins, key=lambda c: (bool(c.known & PUBLIC), c.known != REFEREE_ONLY))
            twin.face = card.face
        elif sum(c.face == face for c in table.cards()) >= table.kit.box.counts.get(face, 0):
            text = _("Every {card} in the game is already accounted for.")
            raise BadPosition(text.format(card=table.kit.words.name(face)))
        card.face, table.clues = face, []
    named.append(card)
