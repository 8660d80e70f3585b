"""New cards in the rulebook: an entry for each, and the rules that they change, restated."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tablebook_rules.engine.authoring.own_cards import entry
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Phrases, Words, joined
from tablebook_rules.engine.text.prose import listed, sentences

from ..cards.troops import HERMIT
from ..options import EFFECTS
from ..text.matchups import matchups
from ..text.phrases import PHRASES
from .kinds import Location, NewCard, Troop, has_usual_effects, numbers

_ROW = re.compile(r"^\| (\d[^|]*) \|(.*)\n", re.MULTILINE)


def own_phrases(cards: Sequence[NewCard]) -> Phrases:
    names = {card.id: card.name for card in cards}
    names |= {f"location-{c.number}": c.name for c in cards if issubclass(c, Location)}
    events, prompts, choices = (
        {key: text for card in cards for key, text in getattr(card, table).items()}
        for table in ("says", "asks", "buttons")
    )
    phrases = Phrases("", names, events, prompts, choices)
    words = Words(joined(PHRASES, phrases), {})
    return replace(phrases, rulebook=lambda language: _rulebook(cards, words, language))


def _rulebook(cards: Sequence[NewCard], words: Words, language: str) -> str:
    usual = PHRASES.rulebook(language)
    troops = [card for card in cards if issubclass(card, Troop)]
    places = [card for card in cards if issubclass(card, Location)]
    parts = []
    if places:
        text = _with_rows(_restated(usual, "D2"), places)
        parts.append(text + _see(_("These locations are new: {cards}."), places))
    if troops:
        parts.append(_restated(usual, "D1") + _see(_("The deck also has: {cards}."), troops))
        note = _("These troops have entries that say whom they beat: {cards}.")
        parts.append(_restated(usual, "D5") + _see(note, troops))
    if slayers := [card for card in troops if HERMIT in card.beats]:
        note = _("These troops beat a Hermit, and can kill or capture it: {cards}.")
        parts += [_restated(usual, rule) + _see(note, slayers) for rule in ("D7", "D21")]
    parts.append(f"# {_('New cards')}")
    parts += [_troop_entry(card, troops, words) for card in troops]
    parts += [_location_entry(card) for card in places]
    return "\n\n".join(parts)


def _name(card: NewCard) -> str:
    return " ".join(_(card.name).split())


def _restated(book: str, rule: str) -> str:
    """A rule under its chapter's heading, to take the place of the usual one."""
    before, heading, after = book.partition(f"\n## {rule} ")
    chapter: str = re.findall(r"(?m)^# .*", before)[-1]
    return chapter + "\n" + heading + after.partition("\n#")[0].rstrip() + "\n"


def _see(note: str, cards: Sequence[NewCard]) -> str:
    text = note.format(cards=listed(map(_name, cards)))
    return "\n> " + _("**Not the designer's:** {text}").format(text=text)


def _with_rows(rule: str, places: Sequence[type[Location]]) -> str:
    """D2, with the new locations in its table."""
    taken = {str(card.number) for card in places}
    rows = [(card.number, _row(card)) for card in places]
    for listing, rest in _ROW.findall(rule):
        if left := [number for number in re.findall(r"\d+", listing) if number not in taken]:
            rows.append((int(left[0]), f"| {listed(left)} |{rest}\n"))
    return _ROW.sub("", rule) + "".join(row for _number, row in sorted(rows))


def _row(card: type[Location]) -> str:
    own = f"locations.{card.id}"
    cells = [f"{{{own}.prestige:signed|0=}}", f"{{{own}.life:signed|0=}}", f"{{{own}.discard|0=}}"]
    cells = cells if has_usual_effects(card) else [""] * len(EFFECTS)
    name = _name(card).replace("|", r"\|")
    return f"| {card.number} | {name} | {' | '.join(cells)} | {{{own}.ban|=}} |\n"


def _troop_entry(card: type[Troop], troops: Sequence[type[Troop]], words: Words) -> str:
    beats = {troop.id: troop.beats for troop in troops}
    facts = sentences(_("The deck has {copies}."), matchups(words, card.id, beats))
    ruling = _(
        "It ties with its own kind, and both die. So do two new troops if each beats the other, "
        "or neither does. A new troop has no value, so it does not recover (D17). In a hunt, any "
        "win by it or over it is a win by type (D21)."
    )
    return entry(card, _name(card), facts, [ruling, card.ruling and _(card.ruling)], numbers(card))


def _location_entry(card: type[Location]) -> str:
    effects = _(
        "{prestige:signed|0=|*= Prestige #.}{life:signed|0=|*= Life #.}{discard|0=|*= Discard #.}"
    )
    facts = _("This is location {number}.").format(number=card.number)
    facts += (effects if has_usual_effects(card) else "") + _("{ban|=|*= Ban: #.}")
    gone = _("It takes the place of the {place} with that number, whose effects and ban are gone.")
    ruling = gone.format(place=_(PHRASES.names[f"location-{card.number}"]))
    rulings = [ruling, card.ruling and _(card.ruling)]
    return entry(card, _name(card), facts, rulings, [*numbers(card), "ban"])
