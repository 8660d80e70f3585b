"""The grid of 36 timelines: the first die picks the row, and the second the column."""

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.games.moonlit.cards.hooks import Scenario
from tablebook_rules.games.moonlit.rules.catalogue import MoonlitKit
from tablebook_widgets.drawing import Group, Rect, Scene, Shape, Sketch, Text
from tablebook_widgets.drawing.lettering import fit
from tablebook_widgets.drawing.palette import BRASS, die

from .emblems import emblem
from .paints import CRESCENT, MOON, NIGHT, motif, suit

_LEFT, _TOP, _WIDE, _HIGH = 116, 56, 112, 98
_DIM = "#9a9fc7"
_FACES = range(1, 7)


def timeline_grid(kit: MoonlitKit) -> Scene:
    slots, words = kit.timelines, kit.words
    blanks = sum(card.blank for card in slots.values())
    tally = _("Written: {written} · title only: {titled} · empty: {empty}").format(
        written=len(slots) - blanks, titled=blanks, empty=len(_FACES) ** 2 - len(slots)
    )
    width, height = _LEFT + 6 * _WIDE + 10, _TOP + 6 * _HIGH + 36
    sketch = Sketch([Rect(1, 1, width - 2, height - 2, NIGHT, BRASS, 1.5, 14)])
    sketch.add(motif(CRESCENT, MOON, 60, 30, 1.4), Text(width / 2, height - 21, tally, 13, MOON))
    for row in _FACES:
        y = _TOP + (row - 1) * _HIGH
        category = Text(60, y + 68, words.name(f"category-{row}"), 16, MOON, bold=True, serif=True)
        sketch.add(die(_LEFT + (row - 0.5) * _WIDE - 3, 30, row, 26))
        sketch.add(die(60, y + 34, row), fit(category, 100))
        for column in _FACES:
            cell = _cell(f"{row}-{column}", slots.get((row, column)), words)
            sketch.add(Group(cell, _LEFT + (column - 1) * _WIDE, y))
    return sketch.scene(width, height, tally)


def _cell(slot: str, card: Scenario | None, words: Words) -> tuple[Shape, ...]:
    wide, high = _WIDE - 6, _HIGH - 6
    number = Text(7, 12, slot, 10, _DIM, "start")
    if card is None:
        return Rect(0, 0, wide, high, "#ffffff08", "#ffffff1c", 1, 8), number
    name = Text(wide / 2, 76, words.name(card.id), 14, MOON, bold=True, serif=True)
    own = words.picture(card.id)
    if card.blank:
        return (
            Rect(0, 0, wide, high, "#ffffff14", _DIM, 1, 8),
            number,
            emblem(card.id, "scenarios", wide / 2, 27, 34, own),
            Text(wide / 2, 57, _("Blank"), 11, _DIM),
            fit(name, wide - 8),
        )
    picture: tuple[Shape, ...] = (emblem(card.id, "scenarios", wide / 2, 36, 52, own),)
    if card.author:
        credit = Text(wide / 2, 57, _("By {author}").format(author=card.author), 11, MOON)
        picture = emblem(card.id, "scenarios", wide / 2, 27, 34, own), fit(credit, wide - 8)
    return (
        Rect(0, 0, wide, high, suit("scenarios").dark, BRASS, 1.4, 8),
        Text(7, 12, slot, 10, MOON, "start"),
        *picture,
        fit(name, wide - 8),
    )
