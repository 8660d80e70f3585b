"""What every game's referee's edits need: reading the notation, and finding a free card."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from ..text.errors import BadPosition, unknown
from ..text.language import N_, _
from .cards import UNKNOWN, C, Zone
from .questions import Ask, Flow
from .tabletop import Tabletop

MOST = 999

# A game's edits by their notation, such as "life SEAT NUMBER". A word in brackets may be left out.
# Each gets the table, the waiting question and the words, and is true if it drops the turn.
Edits = Mapping[str, Callable[..., bool | None]]


def carry_out(edits: Edits, table: Tabletop, words: list[str], question: Ask) -> bool:
    """Find the edit that the first word names, and hand it the rest in lower case."""
    verb, *given = [word.lower() for word in words] or [""]
    forms = {form.split()[0]: form for form in edits}
    wanted = forms[one_of(N_("edit"), verb, forms)].split()[1:]
    if not sum(word[0] != "[" for word in wanted) <= len(given) <= len(wanted):
        raise BadPosition(_("Write this edit as “{form}”.").format(form=forms[verb]))
    if not table.is_set_up:
        raise BadPosition(_("The game is still being set up. Finish the set-up, then edit."))
    return bool(edits[forms[verb]](table, question, *given))


def one_of(what: str, word: str, known: Collection[str]) -> str:
    if word not in known:
        raise BadPosition(unknown(what, word, known))
    return word


def seat_named(table: Tabletop, word: str) -> str:
    return one_of(N_("seat"), word.upper(), table.seats)


def number(word: str, low: int = 0, high: int = MOST) -> int:
    if not (word.isascii() and word.isdigit() and low <= int(word) <= high):
        text = _("“{word}” is not a whole number from {low} to {high}.")
        raise BadPosition(text.format(word=word, low=low, high=high))
    return int(word)


def not_now(table: Tabletop, cause: str) -> BadPosition:
    """The error for an edit that would pull something from under a waiting rule."""
    text = _("{cause} Play on first, or begin a turn afresh, as with “turn {seat}”.")
    return BadPosition(text.format(cause=cause, seat=table.turn))


def dead(seat: str) -> BadPosition:
    return BadPosition(_("{seat} is dead. Bring them back to life first.").format(seat=seat))


def offer(question: Ask, choices: Sequence[str]) -> None:
    """Change the choices of a waiting question that does not work them out itself."""
    question._work_out = choices


def at_once(table: Tabletop, flow: Flow[Any]) -> None:
    """Carry out a rule, which must have nothing to ask."""
    if (question := next(flow, None)) is not None:
        text = _("That would set off “{rule}”, which asks a question. Bring it about in play.")
        raise BadPosition(text.format(rule=question.rule))


def find(table: Tabletop, zone: Sequence[C], face: str) -> C | None:
    """A card with this face. Failing that, one that nobody noted is named, if the box allows."""
    if copies := [card for card in zone if card.face == face]:
        # The copy that the fewest know, so that its going tells the least.
        return min(reversed(copies), key=lambda card: card.known.bit_count())
    blank = next((card for card in reversed(zone) if card.face == UNKNOWN), None)
    if blank is None or sum(c.face == face for c in table.cards()) >= table.kit.box.counts[face]:
        return None
    blank.face = face
    return blank


def free_card(table: Tabletop, face: str, *piles: Zone[C]) -> C:
    """Remove a card with this face from the first pile that has one."""
    for pile in piles:
        if (card := find(table, pile, face)) is not None:
            pile.remove(card)
            return card
    text = _("No “{card}” is free: every copy is in play. Take one back first.")
    raise BadPosition(text.format(card=face))


def held_card(table: Tabletop, hand: Zone[C], face: str) -> C:
    """Remove a card with this face from a player's hand."""
    if find(table, hand, face) is None:
        raise BadPosition(_("{seat} holds no “{card}”.").format(seat=hand.owner, card=face))
    return table.take(hand, face)
