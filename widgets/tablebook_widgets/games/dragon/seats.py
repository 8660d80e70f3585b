"""The row of plaques: each seat's life, prestige and cards."""

from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Spot, Text
from tablebook_widgets.drawing.lettering import fit, text_width
from tablebook_widgets.drawing.palette import (
    BLUE,
    BRASS,
    FADED,
    HEART,
    INK,
    PAPER,
    PARCHMENT,
    RED,
    SHIELD,
    chip,
    token,
)

from .numbers import on_plaque, plaque_room
from .sketch import CHALK, DARK_FELT, DIM_CHALK, Drawing, count_of_cards

_HEIGHT = 54
_GAP = 6
_SKULL = (
    Path("M-9 2C-14-15 14-15 9 2L5 5 5 10-5 10-5 5Z", DIM_CHALK),
    Circle(-4, -2, 2.7, INK),
    Circle(4, -2, 2.7, INK),
    Path("M-1.7 7L-1.7 10M1.7 7L1.7 10", None, INK, 1),
)


def draw_seats(drawing: Drawing, x: float, y: float, width: float) -> None:
    step = min(200, (width + _GAP) / len(drawing.seats))
    _row(drawing, list(drawing.seats), x + width / 2, y, step, _GAP)


def draw_seats_in_rows(drawing: Drawing, x: float, y: float, width: float) -> float:
    """At most four abreast. Returns their height."""
    seats, pitch = list(drawing.seats), _HEIGHT + plaque_room(drawing) + 13
    rows = -(-len(seats) // 4)
    abreast = -(-len(seats) // rows)
    for row in range(rows):
        some = seats[row * abreast :][:abreast]
        _row(drawing, some, x + width / 2, y + row * pitch, (width + 3) / abreast, 3)
    return rows * pitch


def _row(drawing: Drawing, seats: list[str], x: float, y: float, step: float, gap: float) -> None:
    height = _HEIGHT + plaque_room(drawing)
    x += (gap - step * len(seats)) / 2
    for place, seat in enumerate(seats):
        left, wide = x + place * step, step - gap
        drawing.add(Group(tuple(_plaque(drawing, seat, wide, height)), left, y))
        choice = drawing.target(seat)
        if choice in drawing.choices:
            drawing.light(left, y, wide, height)
        if seat == drawing.state["turn"] and not drawing.state["result"]:
            _turn_tab(drawing, left + wide / 2, y + height + 4)
        if choice:
            drawing.offer_also(left, y, wide, height, choice)
        else:
            drawing.spots.append(Spot(left, y, wide, height, focus=f"hand {seat}"))


def _plaque(drawing: Drawing, seat: str, width: float, height: float) -> list[Shape]:
    player = drawing.seats[seat]
    turn = seat == drawing.state["turn"] and not drawing.state["result"]
    ink, faint = (INK, FADED) if turn else (CHALK, DIM_CHALK)
    fill = PARCHMENT if turn else DARK_FELT if player["alive"] else "#26302e"
    roomy = width >= 140
    life, prestige = (width - 52, width - 20) if width > 110 else (width - 43, width - 16)
    middle, scale = (21, 1.15) if width > 110 else (19, 1)
    disc, radius = (18, 13) if width > 86 else (15.5, 11)
    life += 0 if width > 86 else 2
    shapes: list[Shape] = [
        Rect(0, 0, width, height, fill, BRASS if turn else "#4d7567", 1.5, 7),
        Circle(disc, middle, radius + 1, PAPER),
        token(disc, middle, seat, radius),
        chip(life, middle, str(player["life"]), RED, HEART, scale)
        if player["alive"]
        else Group(_SKULL, life, middle, scale),
        chip(prestige, middle, str(player["prestige"]), BLUE, SHIELD, scale),
    ]
    if roomy and seat == drawing.viewer:
        shapes.append(fit(Text(36, middle, _("You"), 14, ink, "start", True, True), life - 52))
    elif seat == drawing.viewer:
        shapes.append(Circle(disc, middle, radius + 2.5, None, ink, 1.2))
    cards = count_of_cards(len(player["hand"])) if player["alive"] else _("Dead")
    if known := _known(drawing, seat):
        words = (
            _("{cards}, {known} known")
            if width > 110 and (roomy or not drawing.tall)
            else _("{count} ({known} known)")
        )
        longer = words.format(cards=cards, count=len(player["hand"]), known=known)
        if not drawing.tall or text_width(longer, 12) < width - 8:
            cards = longer
    shapes.append(fit(Text(7, 43, cards, 11.5, faint, "start"), width - 12))
    return shapes + on_plaque(drawing, seat, _HEIGHT + 4, width, (faint, ink))


def _turn_tab(drawing: Drawing, x: float, y: float) -> None:
    label = _("Turn {number}").format(number=drawing.state["turn_number"])
    width = min(88, text_width(label, 11, True) + 12)
    drawing.add(
        Rect(x - width / 2, y - 7, width, 14, INK, PARCHMENT, 1, 7),
        fit(Text(x, y, label, 11, PAPER, bold=True), width),
    )


def _known(drawing: Drawing, seat: str) -> int:
    """How many cards the viewer knows to be in another player's hand."""
    if drawing.viewer in (seat, "referee"):
        return 0
    return sum(face is not None for face in drawing.seats[seat]["hand"])
