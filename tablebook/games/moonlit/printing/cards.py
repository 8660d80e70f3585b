"""The cards, on a white ground to spare ink, and with their rulings to spare the rulebook."""

import re
from dataclasses import replace

from tablebook.export.sheets import Card
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.games.moonlit.rules.catalogue import GROUPS, MoonlitKit
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import BRASS, FADED, INK
from tablebook_widgets.games.moonlit.art import emblem
from tablebook_widgets.games.moonlit.art.captions import STAT_NAMES, chips_of, marks_of, title_of
from tablebook_widgets.games.moonlit.art.cards import stat_chip
from tablebook_widgets.games.moonlit.art.paints import CRESCENT, motif, star, suit

# Markdown's marks, and the names of options.
_NOT_FOR_CARDS = re.compile(r" ?[(（]`\w+`[)）]|\*\*|`")
_TEXT_TOP, _TEXT_ROOM, _TEXT_WIDTH = 152, 186, 220
# The effect's sizes. A ruling is set smaller, and is 7 points on paper at the least.
_SIZES = (16, 15, 14, 13, 12.5)


def cards(kit: MoonlitKit, players: int) -> list[Card]:
    # Enough identities for everyone to pick the same.
    identities = dict.fromkeys(kit.groups["identities"], players * kit.options.identity_picks)
    copies = {**kit.box.counts, **identities}
    return [
        Card(card, _(GROUPS[group]), _face(card, kit), _back(group), n, _portrait(card, kit))
        for group, members in kit.groups.items()
        for card in members
        if (n := copies.get(card, 1))
    ]


def _portrait(card: str, kit: MoonlitKit) -> tuple[Shape, ...]:
    group, own = kit.printed[card]["group"], kit.words.picture(card)
    return emblem(card, group, 50, 50, 96, own), Circle(50, 50, 48, None, suit(group).dark, 1.5)


def _face(card: str, kit: MoonlitKit) -> tuple[Shape, ...]:
    facts = kit.printed[card]
    group = facts["group"]
    ink = suit(group).dark
    notes = [title_of(card, kit.words) or _(GROUPS[group]), *marks_of(facts)]
    if "slot" in facts:
        notes[0] = _("Timeline {slot}").format(slot="-".join(map(str, facts["slot"])))
    if "author" in facts:
        notes.append(_("By {author}").format(author=facts["author"]))
    numbers = _numbers(card, kit)
    return (
        Rect(1, 1, 248, 348, None, ink, 2, 13),
        fit(Text(125, 24, kit.words.name(card), 22, ink, bold=True, serif=True), 224),
        fit(Text(125, 45, " · ".join(notes), 14, INK, serif=True), 224),
        Group(_portrait(card, kit), 36 if numbers else 82, 58, 0.86),
        *numbers,
        *_words(card, kit),
    )


def _numbers(card: str, kit: MoonlitKit) -> list[Shape]:
    """A column of chips and their labels, beside the picture."""
    rows = chips_of(kit.printed[card])
    shapes: list[Shape] = []
    for place, (stat, value, label) in enumerate(rows):
        y = 101 + 30 * (place - (len(rows) - 1) / 2)
        shapes += stat_chip(stat, value, 150, y, 1.1), Text(170, y, label, 12, FADED, "start")
    return shapes


def _words(card: str, kit: MoonlitKit) -> list[Shape]:
    """The effect, and under it the ruling or, if that is too long, a pointer to it."""
    rule = kit.words.rules[card]
    effect, ruling = rule.text.partition("\n\n")[0], sentences(*rule.rulings)
    pointer = ruling and _("**Ruling:** {text}").format(text=_("See the rulebook."))
    tries = [(ruling, size) for size in _SIZES]
    tries += [(pointer, size / 2) for size in range(32, 11, -1)]
    for note, size in tries:
        above, below = _lines(effect, size, INK), _lines(note, size - 2, FADED)
        line = 1.2 * size * len(above) + 7
        high = line + 7 + 1.2 * (size - 2) * len(below) if note else line
        if high <= _TEXT_ROOM:
            break
    top = _TEXT_TOP + max(0, _TEXT_ROOM - high) / 3
    divider = [Path(f"M85 {top + line:.1f}L165 {top + line:.1f}", None, BRASS, 1)] if note else []
    return [Group(above, 0, top), *divider, Group(below, 0, top + line + 7)]


def _lines(markdown: str, size: float, ink: str) -> tuple[Text, ...]:
    words = " ".join(_NOT_FOR_CARDS.sub("", markdown).split())
    lines = wrap(Text(125, 0, words, size, ink), _TEXT_WIDTH, 22) if words else []
    return tuple(replace(line, y=(row + 0.5) * size * 1.2) for row, line in enumerate(lines))


def _back(group: str) -> tuple[Shape, ...]:
    ink = suit(group).dark
    return (
        Rect(10, 10, 230, 330, None, ink, 3, 12),
        Circle(125, 155, 70, None, BRASS, 2),
        motif(CRESCENT, ink, 128, 155, 4),
        star(152, 140, 2.2, BRASS),
        fit(Text(125, 270, _(GROUPS[group]), 26, ink, bold=True, serif=True), 200),
    )


def chart(kit: MoonlitKit) -> Scene:
    """The characters' attack, speed and HP."""
    cast = kit.groups["characters"]
    across = max(5, -(-len(cast) // 2))
    shapes: list[Shape] = []
    for place, card in enumerate(cast):
        x, y = place % across * 130 + 65, place // across * 100
        shapes.append(emblem(card, "characters", x, y + 25, 46, kit.words.picture(card)))
        shapes.append(fit(Text(x, y + 58, kit.words.name(card), 13, INK, bold=True), 126))
        for step, stat in enumerate(STAT_NAMES, -1):
            shapes.append(stat_chip(stat, str(kit.printed[card][stat]), x + 28 * step, y + 80, 0.9))
    return Scene(across * 130, 196, tuple(shapes), caption=_("Characters: attack, speed and HP"))
