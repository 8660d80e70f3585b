"""A pack's `lookup` part: what look-up cannot learn from the rulebook or from bot games."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.rulebook import Rule
from tablebook_rules.packs import part_of


class Prepared(NamedTuple):
    """A position, and the choices and dice that bring a card into play. Bots play the rest."""

    position: Mapping[str, Any]
    choices: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    # For a rule that is off unless it is switched on.
    options: Mapping[str, Any] = {}


def _box_cards(kit: Kit) -> dict[str, Rule]:
    words, copies = kit.words, f"**{_('Copies')}**"
    return {
        face: Rule(face, words.name(face), _("Cards"), f"{copies} {count}")
        for face, count in kit.box.counts.items()
        if face not in words.rules
    }


class Extras(NamedTuple):
    # Entries for cards that the rulebook does not list. They are found by name alone, and one whose
    # id ends in a number only by its whole name.
    cards: Callable[[Kit], Mapping[str, Rule]] = lambda _kit: {}
    # By card, for those that bots seldom or never bring into play.
    prepared: Mapping[str, Prepared] = {}
    # By card, what to say beside its example.
    remarks: Mapping[str, str] = {}
    # The cards that were never written, and so have no example.
    blanks: Callable[[Any], Collection[str]] = lambda _kit: ()


def extras_of(game: str) -> Extras:
    return part_of(game, "lookup") or Extras(_box_cards)
