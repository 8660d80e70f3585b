"""Troop cards, alone and in rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.text.pictures import Picture
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import (
    BRASS,
    CARD_HEIGHT,
    CARD_WIDTH,
    INK,
    PAPER,
    RED,
    card_back,
)

from .icons import breath, colours_of, icon, initials, new_icon
from .sketch import Drawing

# Ink, then paper. Dragons are the only cards printed edge to edge.
COLOURS = {
    "infantry": ("#24508f", "#d9e5f5"),
    "spearman": ("#55671a", "#e6ecc8"),
    "cavalry": ("#97480f", "#f8e0c0"),
    "mage": ("#63348f", "#e9daf5"),
    "red-dragon": ("#fff1d6", "#b3282a"),
    "green-dragon": ("#fff1d6", "#1c7345"),
    "white-dragon": ("#33506b", "#e4eef6"),
    "hermit": ("#463d38", "#e3ddd2"),
}
_NARROWEST = 27
_PAGER = 34
_UNNOTED = (
    Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, "#d9d4c8", INK, 1, 6),
    Circle(31, 50, 19, PAPER, BRASS, 1.5),
    Text(31, 51, UNKNOWN, 28, "#6b6357", bold=True, serif=True),
    Text(12, 14, UNKNOWN, 18, "#6b6357", bold=True, serif=True),
)


def split(face: str) -> tuple[str, str]:
    """A face's kind and its value, which is empty for a dragon or a hermit."""
    kind, _dash, value = face.rpartition("-")
    return (kind, value) if value.isdecimal() else (face, "")


def in_order(faces: Sequence[str | None]) -> list[str | None]:
    """By kind and value, with face-down cards last."""
    kinds = {kind: rank for rank, kind in enumerate(COLOURS)}

    def rank(face: str) -> tuple[int, str, int]:
        kind, value = split(face)
        return kinds.get(kind, len(kinds)), kind, int(value or 0)

    known = sorted((face for face in faces if face), key=rank)
    return [*known, *[None] * (len(faces) - len(known))]


def troop_card(x: float, y: float, face: str | None, name: str = "", scale: float = 1) -> Group:
    """A card of 62 × 86 by its top left corner, with `name` at its foot. None is face down."""
    return card_back(x, y, scale) if face is None else Group(_face(face, name), x, y, scale)


def named_card(
    drawing: Drawing, x: float, y: float, face: str | None, scale: float = 1, covered: bool = False
) -> Group:
    """A card with its name, unless it is small or half covered, and its emblem says enough."""
    if face is None:
        return card_back(x, y, scale)
    if face in drawing.new_cards:
        look = drawing.words.name(face), drawing.words.picture(face)
        return Group(_new_face(face, *look, is_named=scale >= 0.95 and not covered), x, y, scale)
    kind = split(face)[0]
    named = (scale >= 0.95 and not covered) or kind not in COLOURS
    return troop_card(x, y, face, drawing.words.name(kind) if named else "", scale)


@lru_cache(maxsize=512)
def _face(face: str, name: str) -> tuple[Shape, ...]:
    if face == UNKNOWN:
        return _UNNOTED
    kind, value = split(face)
    ink, paper = COLOURS.get(kind, (INK, "#ece2cc"))
    dragon = kind in COLOURS and kind.endswith("-dragon")
    shapes = _body(icon("dragon" if dragon else kind, ink, paper), name, ink, paper, dragon)
    # The corner alone tells the card, since a fan hides the rest.
    if value:
        shapes.append(fit(Text(14, 15, value, 23, ink, bold=True, serif=True), 26))
    elif dragon:
        shapes.append(Group((breath(kind.removesuffix("-dragon"), ink),), 13, 14))
    elif kind == "hermit":
        shapes.append(Path("M16 6C3 5 3 25 16 23Q19 22 21 19C12 22 9 10 16 6Z", ink))
    return tuple(shapes)


@lru_cache(maxsize=128)
def _new_face(face: str, name: str, picture: Picture | None, is_named: bool) -> tuple[Shape, ...]:
    ink, paper = colours_of(face)
    shapes = _body(new_icon(name, picture, ink, paper), name if is_named else "", ink, paper)
    return *shapes, fit(Text(14, 13, initials(name), 16, ink, bold=True, serif=True), 22)


def _body(
    emblem: tuple[Shape, ...], name: str, ink: str, paper: str, dragon: bool = False
) -> list[Shape]:
    shapes: list[Shape] = [
        Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, paper if dragon else PAPER, INK, 1, 6)
    ]
    if not dragon:
        shapes.append(Path("M3 30Q31 30 59 12L59 80Q59 83 56 83L6 83Q3 83 3 80Z", paper))
    lines = wrap(Text(31, 76, name, 11, ink, bold=True), 57) if name else []
    if len(lines) > 1:
        shapes += Group(emblem, 34, 37, 0.95), Group(tuple(lines), 0, -5.5)
    elif lines:
        shapes += Group(emblem, 31, 48, 0.97), *lines
    else:
        shapes.append(Group(emblem, 31, 55, 1.22))
    return shapes


@dataclass(frozen=True)
class Held:
    """A card in a row. `mark` is "picked", "wounded", "hunter", "secret", "idle" or nothing."""

    face: str | None
    choice: str | None = None
    mark: str = ""


def card_row(
    drawing: Drawing,
    row: str,
    cards: Sequence[Held],
    x: float,
    y: float,
    width: float,
    scale: float,
) -> None:
    """Cards from left to right: fanned when they are many, and in pages when they are more."""
    wide, high = CARD_WIDTH * scale, CARD_HEIGHT * scale
    if wide + (len(cards) - 1) * _NARROWEST * scale > width:
        width -= _PAGER + 6
        most = max(1, int((width - wide) / (_NARROWEST * scale)) + 1)
        pages = -(-len(cards) // most)
        page, size = drawing.page(row, pages), -(-len(cards) // pages)
        label = f"{page + 1}/{pages} ›"
        drawing.link(x + width + 6, y, _PAGER, high, label, f"{row}:{(page + 1) % pages}")
        drawing.placed.update(card.choice for card in cards if card.choice)
        cards = cards[page * size :][:size]
    step = min(wide + 7 * scale, (width - wide) / max(1, len(cards) - 1))
    for place, card in enumerate(cards):
        left = x + place * step
        showing = wide if place == len(cards) - 1 else min(wide, step)
        lit = card.choice in drawing.choices and card.mark != "picked"
        drawing.add(named_card(drawing, left, y, card.face, scale, covered=showing < wide - 6))
        if card.mark in ("wounded", "hunter", "idle") or (
            card.choice and not lit and card.mark != "picked"
        ):
            drawing.add(Rect(left, y, wide, high, "#2b211859", radius=6 * scale))
        if card.mark in _MARKS:
            drawing.add(Group(_MARKS[card.mark], left, y, scale))
        if lit:
            drawing.light(left, y, wide, high, showing)
        drawing.let_read(left, y, showing, high, card.face)
        if card.choice and (lit or not (drawing.tall and card.mark)):
            drawing.offer(left, y, showing, high, card.choice)


def crossed_out(x: float, y: float, scale: float) -> Group:
    """The cross over a card that died."""
    cross = "M19 36L43 60M43 36L19 60"
    veil = Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, "#2b211847", radius=6)
    return Group((veil, Path(cross, None, PAPER, 6), Path(cross, None, INK, 3)), x, y, scale)


_MARKS: dict[str, tuple[Shape, ...]] = {
    "picked": (
        Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, "#2fa36633", "#38c27c", 3, 6),
        Circle(14, 41, 11, "#17754a", PAPER, 1.5),
        Path("M9 41L13 45 19 37", None, PAPER, 2.6),
    ),
    "wounded": (Circle(14, 73, 10, PAPER, INK), Path("M14 68L14 78M9 73L19 73", None, RED, 4)),
    "hunter": (
        Circle(14, 73, 10, PAPER, INK),
        Circle(14, 73, 5.5, None, RED, 2),
        Circle(14, 73, 2, RED),
    ),
    "secret": (Path("M62 58L62 80Q62 86 56 86L34 86Z", "#6e2230", BRASS, 1.5),),
}
