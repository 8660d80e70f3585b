"""A card's face: small for a board, and large, with all its text, for the gallery and printing."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol
from zlib import crc32

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.pictures import Picture, carried_picture
from tablebook_widgets.drawing import Circle, Group, Image, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit, text_width, wrap
from tablebook_widgets.drawing.palette import (
    BRASS,
    CARD_HEIGHT,
    CARD_WIDTH,
    FADED,
    INK,
    PAPER,
    PARCHMENT,
    RED,
    SHADOW,
)

from .contents import entries, titled

# A poker card's proportions, 63 by 88 mm.
LARGE_WIDTH, LARGE_HEIGHT = 189, 264
_BANDS = ("#7a2e35", "#27577f", "#2f6648", "#8a5a16", "#5b3f7d", "#1f6569", "#8c3f1f", "#4a4f5c")
_COLOURS = {
    **dict.fromkeys(("red", "红", "红色"), "#a92b2b"),
    **dict.fromkeys(("blue", "蓝", "蓝色"), "#2660ad"),
    **dict.fromkeys(("green", "绿", "绿色"), "#2c7040"),
    **dict.fromkeys(("yellow", "黄", "黄色"), "#96740a"),
    **dict.fromkeys(("purple", "紫", "紫色"), "#65389a"),
    **dict.fromkeys(("black", "黑", "黑色"), INK),
}


class Shown(Protocol):
    """A view, or anything else with its words and its `cards` part."""

    @property
    def words(self) -> Words: ...


@dataclass(frozen=True)
class _Face:
    name: str
    numbers: tuple[tuple[str, str], ...] = ()
    traits: str = ""
    text: str = ""
    picture: Picture | None = None
    band: str = _BANDS[0]

    @property
    def is_bare(self) -> bool:
        return not (self.numbers or self.traits or self.text or self.picture)

    @property
    def caption(self) -> str:
        numbers = [f"{label} {value}" for label, value in self.numbers]
        return " · ".join(filter(None, [self.name, self.traits, *numbers, self.text]))


def _listed(part: object) -> list[Any]:
    return part if isinstance(part, list) else []


def _read(view: Shown, face: str) -> _Face:
    """A game may shape a `cards` part of its own, so what is odd in one is left out."""
    parts: Any = view
    cards = entries((parts if hasattr(parts, "get") else parts.to_dict()).get("cards"))
    card, words = entries(cards.get(face)), view.words
    traits = [str(trait) for trait in _listed(card.get("traits"))]
    pairs = [pair for pair in _listed(card.get("numbers")) if len(_listed(pair)) == 2]
    return _Face(
        titled(words.name(face)),
        tuple((_(str(label)), str(value).replace("-", "−")) for label, value in pairs),
        " · ".join(titled(words.name(_(trait))) for trait in traits),
        _(text) if isinstance(text := card.get("text"), str) else "",
        carried_picture(card.get("picture")),
        _band(traits, cards),
    )


def _band(traits: list[str], cards: Mapping[str, Any]) -> str:
    """Cards of one type share a colour, and one that names a colour has it."""
    for trait in traits:
        if colour := _COLOURS.get(_(trait).lower()):
            return colour
    firsts = {str(t) for card in cards.values() for t in _listed(entries(card).get("traits"))[:1]}
    if not traits or len(firsts) > len(_BANDS):
        return _BANDS[crc32("".join(traits[:1]).encode(errors="replace")) % len(_BANDS)]
    return _BANDS[sorted(firsts).index(traits[0])]


def card_face(view: Shown, face: str, x: float, y: float, scale: float = 1) -> Group:
    """CARD_WIDTH by CARD_HEIGHT, from its top left corner. Text that does not fit is cut short."""
    return Group(_small(_read(view, face)), x, y, scale)


def large_face(view: Shown, face: str) -> Scene:
    card = _read(view, face)
    return Scene(LARGE_WIDTH, LARGE_HEIGHT, _large(card), caption=card.caption)


def _name_alone(name: str, width: float, height: float, zoom: float) -> list[Shape]:
    colour = RED if set(name) & set("♥♦") else INK
    size = 28 if text_width(name, 28 * zoom, True) < width - 20 * zoom else 15 - 2 * (zoom - 1)
    words = Text(width / 2, height / 2, name, size * zoom, colour, bold=True, serif=True)
    inset = 4 * zoom
    frame = Rect(inset, inset, width - 2 * inset, height - 2 * inset, None, BRASS, 1, 3)
    return [frame, *wrap(words, width - 12 * zoom, 3)]


@lru_cache(maxsize=1024)
def _small(card: _Face) -> tuple[Shape, ...]:
    width, height = CARD_WIDTH, CARD_HEIGHT
    shapes: list[Shape] = [
        Rect(1, 2, width, height, SHADOW, radius=6),
        Rect(0, 0, width, height, PAPER, INK, 1, 6),
    ]
    if card.is_bare:
        return (*shapes, *_name_alone(card.name, width, height, 1))
    name = Text(width / 2, 14, card.name, 11, PAPER, bold=True)
    is_long = text_width(card.name, 9, True) > width - 9
    lines = wrap(Text(width / 2, 14, card.name, 9, PAPER, bold=True), width - 9, 2, 7)
    shapes += [Rect(2.5, 2.5, width - 5, 23, card.band, radius=4)]
    shapes += lines if is_long else [fit(name, width - 9, 9)]
    top, bottom = 28, height - (27 if card.numbers else 4)
    if card.picture:
        shapes.append(Image(3, top - 1, width - 6, bottom - top + 1, card.picture, 3))
    elif words := " ".join((card.text or card.traits).split()):
        text = Text(width / 2, (top + bottom) / 2, words, 8, INK)
        shapes += wrap(text, width - 7, int((bottom - top) / 9.6), 8)
    numbers = card.numbers[:4]
    step = (width - 4) / max(len(numbers), 1)
    is_all = not (card.picture or card.text or card.traits)
    y, radius = (48, min(14, step / 2 - 1)) if is_all else (height - 18, min(8, step / 2 - 0.5))
    for place, (label, value) in enumerate(numbers):
        x = 2 + step * (place + 0.5)
        shapes += _badge(x, y, radius, value, card.band)
        if text_width(label, 6) > step - 1 and " " in label:
            label = "".join(word[0] for word in label.upper().split())
        shapes.append(fit(Text(x, y + radius + 5, label, 8 if is_all else 7, FADED), step - 1, 6))
    return tuple(shapes)


def _badge(x: float, y: float, radius: float, value: str, colour: str) -> list[Shape]:
    figure = fit(Text(x, y, value, round(radius * 1.3), INK, bold=True), radius * 1.75, 2)
    return [Circle(x, y, radius, PARCHMENT, colour, radius / 9), figure]


def _large(card: _Face) -> tuple[Shape, ...]:
    width, height, middle = LARGE_WIDTH, LARGE_HEIGHT, LARGE_WIDTH / 2
    shapes: list[Shape] = [Rect(0.75, 0.75, width - 1.5, height - 1.5, PAPER, INK, 1.5, 11)]
    if card.is_bare:
        return (*shapes, *_name_alone(card.name, width, height, 2.5))
    size = 18 if text_width(card.name, 18, True) < width - 28 else 13
    name = Text(middle, 26, card.name, size, PAPER, bold=True, serif=True)
    shapes += [Rect(7, 7, width - 14, 38, card.band, radius=6), *wrap(name, width - 26, 2, 7)]
    top, bottom = 51.0, height - 9.0
    if card.traits:
        lines = _lines(card.traits, width - 24, 10.5)[:3]
        shapes += _written(lines, top, 10.5, card.band, bold=True)
        top += 14 * len(lines) + 4
    is_all = not (card.picture or card.text)
    across = 5 if len(card.numbers) > 8 else 4
    rows = [card.numbers[n : n + across] for n in range(0, len(card.numbers), across)]
    for row in reversed(rows):
        step = min((width - 16) / len(row), 80 if is_all else 56)
        radius = min(step / 2 - 4, 30 if is_all and len(rows) == 1 else 15, 30 / len(rows))
        tall = 2 * radius + 18
        y = (top + bottom - tall) / 2 if is_all and len(rows) == 1 else bottom - tall
        for place, (label, value) in enumerate(row):
            x = middle + step * (place + 0.5 - len(row) / 2)
            shapes += _badge(x, y + radius + 2, radius, value, card.band)
            shapes.append(fit(Text(x, y + tall - 7, label, 10, FADED), step - 3, 6))
        bottom -= tall + 2
    return (*shapes, *_body(card, top, bottom))


def _body(card: _Face, top: float, bottom: float) -> list[Shape]:
    """The text shrinks until all of it fits, and the picture has the room that is left."""
    room = bottom - top - (66 if card.picture else 4)
    for halves in range(25 if card.picture else 28, 5, -1):
        size = halves / 2
        lines = _lines(card.text, LARGE_WIDTH - 30, size)
        if (tall := len(lines) * size * 1.3) <= room:
            break
    shapes: list[Shape] = []
    if card.picture:
        high = max(bottom - top - tall - (12 if lines else 2), 1)
        shapes.append(Image(9, top, LARGE_WIDTH - 18, high, card.picture, 5))
        top += high
    elif lines:
        shapes.append(Rect(9, top, LARGE_WIDTH - 18, bottom - top - 2, "#f7eed9", radius=5))
    return [*shapes, *_written(lines, (top + bottom - tall) / 2, size, INK)]


def _lines(text: str, width: float, size: float) -> list[str]:
    parts = [Text(0, 0, part, size) for part in text.splitlines() if part.strip()]
    return [line.text for part in parts for line in wrap(part, width, 999, 1)]


def _written(lines: list[str], top: float, size: float, ink: str, bold: bool = False) -> list[Text]:
    middle, leading = LARGE_WIDTH / 2, size * 1.3
    return [
        fit(
            Text(middle, top + leading * (n + 0.5), line, size, ink, bold=bold), LARGE_WIDTH - 20, 3
        )
        for n, line in enumerate(lines)
    ]
