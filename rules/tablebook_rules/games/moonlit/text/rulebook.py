"""The rulebook: M1 to M22 from the text folder, and then an entry made from each card."""

import re

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.rulebook import packaged

from ..cards.hooks import Definition
from ..cards.packing import Cards, numbers
from ..rules.catalogue import GROUPS

_read = packaged(__package__)


def rulebook(cards: Cards, language: str) -> str:
    return f"{_read(language)}\n\n{entries(cards)}"


def entries(cards: Cards) -> str:
    parts = []
    for group, title in GROUPS.items():
        parts += [f"# {_(title)}", *[_entry(card) for card in cards if card.group == group]]
    return "\n\n".join(parts)


def _entry(card: type[Definition]) -> str:
    """Its first paragraph is the card's effect."""
    title = getattr(card, "title", "")
    name = _("{name}, {title}").format(name=_(card.name), title=_(title)) if title else _(card.name)
    if card.blank:
        blank = _("**Blank:** The designer gave this a name and no more. It stays out of play.")
        return f"## {card.id} {name}\n\n> {blank}"
    ruling = card.ruling and "> " + _("**Ruling:** {text}").format(text=_(card.ruling))
    credit = _("**New card:** This is by {author}, and is not the designer's.")
    credit = card.author and "> " + credit.format(author=card.author)
    text = "\n\n".join(filter(None, [_(card.text), _facts(card), ruling, credit]))
    # A line of a card's text must not pass for the heading of another rule.
    text = re.sub(r"^#", r"\\#", text, flags=re.MULTILINE)
    own = "|".join(numbers(card)) or "$^"
    return f"## {card.id} {name}\n\n" + re.sub(
        rf"\{{({own})\b", rf"{{{card.group}.{card.id}.\1", text
    )


def _facts(card: type[Definition]) -> str:
    match card.group:
        case "characters":
            return _("Attack {attack} · speed {speed} · HP {hp}")
        case "identities":
            return _("Bonuses: attack {attack:signed} · speed {speed:signed} · max HP {hp:signed}")
        case "items" if getattr(card, "one_use", False):
            return _("Weight {weight} · one use")
        case "items":
            return _("Weight {weight}")
        case "encounters":
            return _("Compulsory") if getattr(card, "compulsory", False) else ""
    return _("Timeline {slot}").format(slot="-".join(map(str, getattr(card, "slot", ()))))
