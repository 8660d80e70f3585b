"""A designer's own troops and locations: what each does, on a shelf below the table."""

from dataclasses import replace

from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.games.dragon.text.matchups import matchups
from tablebook_widgets.drawing import Group, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import BRASS, INK, PARCHMENT

from .cards import named_card
from .landscapes import new_landscape
from .ring import numbered
from .sketch import Drawing, ground

_ROW, _MARGIN = 68, 12


def opening(words: Words, card: str) -> str:
    """The first paragraph of a card's entry in the rulebook."""
    rule = words.rules.get(card)
    return " ".join(rule.text.partition("\n\n")[0].replace("*", "").split()) if rule else ""


def with_shelf(drawing: Drawing, table: Scene) -> Scene:
    if not (cards := drawing.new_cards):
        return table
    columns = 1 if drawing.tall else min(len(cards), 3)
    width = (table.width - 2 * _MARGIN + 6) / columns
    height = -(-len(cards) // columns) * _ROW + 2 * _MARGIN - 6
    shapes: list[Shape] = list(ground(table.width, height))
    for place, card in enumerate(cards):
        x, y = _MARGIN + place % columns * width, _MARGIN + place // columns * _ROW
        shapes.append(Group(_entry(drawing, card, width - 6), x, y))
    shelf = Group(tuple(shapes), 0, table.height + 2)
    return replace(table, height=table.height + 2 + height, shapes=(*table.shapes, shelf))


def _entry(drawing: Drawing, card: str, width: float) -> tuple[Shape, ...]:
    facts, words = drawing.new_cards[card], drawing.words
    if "number" in facts:
        name, text = numbered(words, facts["number"]), opening(words, card)
        emblem = Group(new_landscape(words, card), 5, 20, 0.56)
    else:
        troops = {new: each["beats"] for new, each in drawing.new_cards.items() if "beats" in each}
        name, text = words.name(card), matchups(words, card, troops)
        emblem = named_card(drawing, 7, 5, card, 0.6)
    return (
        Rect(0, 0, width, _ROW - 6, PARCHMENT, BRASS, 1, 6),
        emblem,
        fit(Text(53, 11, name, 13, INK, "start", True, True), width - 58),
        *wrap(Text(53, 39, text, 12 if drawing.tall else 11, INK, "start"), width - 58, 3),
    )
