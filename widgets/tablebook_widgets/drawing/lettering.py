"""Fitting words into a space. A canvas cannot measure text, so widths are estimated."""

import re
from dataclasses import replace
from functools import lru_cache
from unicodedata import east_asian_width

from .board import TALL_TEXT
from .shapes import Group, Scene, Shape, Text

SMALLEST = 10


def _ems(character: str) -> float:
    if east_asian_width(character) in "WF" or character == "…":
        return 1
    if character in " .,:;'’!|·ijlftI()":
        return 0.28
    if character in "mwMW":
        return 0.85
    return 0.69 if character.isupper() else 0.34 if character == "r" else 0.55


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, text)) * size * (1.06 if bold else 1)


def fit(text: Text, width: float, smallest: float = SMALLEST) -> Text:
    """The text, made smaller and then cut short until it is no wider than `width`."""
    natural = text_width(text.text, text.size, text.bold)
    if natural <= width:
        return text
    size = max(min(smallest, text.size), int(2 * text.size * width / natural) / 2)
    words = text.text
    while len(words) > 1 and text_width(words, size, text.bold) > width:
        words = words[:-2] + "…"
    return replace(text, text=words, size=size)


def wrap(text: Text, width: float, most: int = 2, smallest: float = SMALLEST) -> list[Text]:
    """The text as at most `most` lines, centred on its `y`. Chinese breaks anywhere."""
    lines = [""]
    for word in re.findall(r"\s*(?:[^\s\u2e80-\uffef]+|\S)[，。：；、？！）]*", text.text):
        full = text_width(lines[-1] + word, text.size, text.bold) > width
        if full and lines[-1] and len(lines) < most:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    leading = text.size * 1.2
    top = text.y - leading * (len(lines) - 1) / 2
    return [
        fit(replace(text, text=line, y=top + row * leading), width, smallest)
        for row, line in enumerate(lines)
    ]


def legible(scene: Scene) -> Scene:
    """The scene with its small print raised to the size that a phone needs."""
    return replace(scene, shapes=tuple(_raised(shape, TALL_TEXT) for shape in scene.shapes))


@lru_cache(maxsize=4096)
def _raised(shape: Shape, least: float) -> Shape:
    if isinstance(shape, Group):
        parts = tuple(_raised(part, least / shape.scale) for part in shape.shapes)
        return replace(shape, shapes=parts)
    if not isinstance(shape, Text) or shape.size >= least:
        return shape
    larger = replace(shape, size=least)
    # Words may spread a little, into their margins. A figure or initials must stay whole.
    room = 1.2 * text_width(shape.text, shape.size, shape.bold)
    return fit(larger, room + 0.01, least) if len(shape.text) > 4 else larger
