"""The ring of locations, and the pawns on it."""

from typing import Any

from tablebook_rules.engine.language import N_, _

from ..drawing import Circle, Group, Path, Rect, Scene, Seen, Shape, Spot, Text
from ..drawing.lettering import fit
from ..drawing.palette import BLUE, BRASS, FADED, INK, PAPER, PARCHMENT, RED, SHADOW, pawn
from .drawing import CHALK, DARK_FELT, DIM_CHALK, Drawing, ground
from .icons import icon
from .landscapes import landscape

_WIDTH, _HEIGHT = 82, 72
# Clockwise from the top. Placed by eye, since even steps round an ellipse make corners collide.
_EAST = ((89, -133), (157, -57), (171, 20), (136, 97), (46, 144))
_PLACES = ((0, -144), *_EAST, *((-x, y) for x, y in reversed(_EAST)))
_ROAD = (
    "M0-146C95-146 171-85 171 10C171 95 90 148 0 148C-90 148-171 95-171 10C-171-85-95-146 0-146Z"
)
BANS = {
    "infantry": N_("No Infantry"),
    "spearman": N_("No Spearmen"),
    "cavalry": N_("No Cavalry"),
    "mage": N_("No Mages"),
    "dragon": N_("No Dragons"),
    "hermit": N_("No Hermits"),
}


def ring_scene(view: Seen, range_of: str | None = None, reach: int | None = None) -> Scene:
    """The ring alone, showing the range of the seat `range_of`: its life, unless `reach` is given.

    A click on a location asks for the focus "location-N".
    """
    drawing = Drawing(view)
    drawing.choices, drawing.verb = [], None
    drawing.add(*ground(450, 386))
    draw_ring(drawing, 225, 193, range_of, reach)
    for number, (x, y) in zip(drawing.state["ring"], _PLACES, strict=True):
        left, top = 225 + x - _WIDTH / 2, 193 + y - _HEIGHT / 2
        drawing.spots.append(Spot(left, top, _WIDTH, _HEIGHT, focus=f"location-{number}"))
    names = (f"{n} {drawing.words.name(f'location-{n}')}" for n in drawing.state["ring"])
    return drawing.scene(
        450, 386, _("The ring, clockwise: {places}.").format(places=", ".join(names))
    )


def draw_ring(
    drawing: Drawing, x: float, y: float, range_of: str | None = None, reach: int | None = None
) -> None:
    """The ring about this centre, 424 wide and 360 high."""
    road = (Path(_ROAD, DARK_FELT, "#0e2923", 22), Path(_ROAD, None, BRASS, 15))
    drawing.add(Group((*road, Path(_ROAD, None, "#7a5d33", 12)), x, y))
    ring = drawing.state["ring"]
    origin = drawing.seats[range_of]["location"] if range_of else None
    if range_of and reach is None:
        reach = drawing.seats[range_of]["life"]
    for place, number in enumerate(ring):
        left, top = x + _PLACES[place][0] - _WIDTH / 2, y + _PLACES[place][1] - _HEIGHT / 2
        shapes = _tile(drawing, number)
        if origin is not None and reach is not None:
            apart = abs(place - ring.index(origin))
            shapes += _distance(min(apart, len(ring) - apart), reach)
        drawing.add(Group(tuple(shapes), left, top))
        location, seats = drawing.state["locations"][str(number)], _seats_at(drawing, number)
        ribbon = len(effects_of(location)) + bool(location["ban"]) > 1 and len(seats) <= 4
        _pawns(drawing, seats, left + _WIDTH / 2, top + (17 if ribbon else 27))
    if waiting := _seats_at(drawing, None):
        drawing.add(fit(Text(x, y + 96, _("Not yet on the ring"), 11, DIM_CHALK), 170))
        _pawn_row(drawing, waiting, x, y + 75, 22, 0.95)


def _seats_at(drawing: Drawing, number: int | None) -> list[str]:
    return [seat for seat, it in drawing.seats.items() if it["alive"] and it["location"] == number]


def _tile(drawing: Drawing, number: int) -> list[Shape]:
    location = drawing.state["locations"][str(number)]
    name = drawing.words.name(f"location-{number}")
    shapes: list[Shape] = [
        Rect(1, 2.5, _WIDTH, _HEIGHT, SHADOW, radius=5),
        Rect(0, 0, _WIDTH, _HEIGHT, PARCHMENT, "#3a2a18", 1, 5),
        Group(landscape(number), 3, 3),
        fit(Text(41, 51, name, 12.5, INK, bold=True, serif=True), 81),
    ]
    notes = effects_of(location)
    ban = location["ban"]
    if ban:
        notes.append((_(BANS[ban]) if ban in BANS else drawing.words.name(ban), FADED))
    for row, (words, colour) in enumerate(reversed(notes)):
        # There is one line for effects. Any more are ribbons across the picture.
        middle = 64 if row == 0 else 49 - 12 * row
        if row:
            shapes.append(Rect(3, middle - 6, 76, 12, "#f1e4c6e6"))
        shapes.append(fit(Text(41, middle, words, 11, colour), 78))
    if ban:
        shapes += (
            Circle(73, 9, 10, PAPER, RED, 1.8),
            Group(icon(ban, INK, PAPER), 73, 9, 0.36),
            Path("M66 2L80 16", None, RED, 1.6),
        )
    shapes += Circle(9, 9, 11, INK, BRASS, 1.3), Text(9, 9, str(number), 13, CHALK, bold=True)
    return shapes


def effects_of(location: dict[str, Any]) -> list[tuple[str, str]]:
    effects = [
        (words.format(change=f"{location[key]:+}".replace("-", "−")), colour)
        for key, words, colour in (
            ("life", _("Life {change}"), RED),
            ("prestige", _("Prestige {change}"), BLUE),
        )
        if location[key]
    ]
    if location["discard"]:
        effects.append((_("Discard {count}").format(count=location["discard"]), INK))
    return effects


def _distance(steps: int, reach: int) -> list[Shape]:
    if steps <= reach:
        return [Rect(-1.5, -1.5, _WIDTH + 3, _HEIGHT + 3, None, "#ff8a66", 2, 6.5)]
    veil = Rect(-2, -2, _WIDTH + 4, _HEIGHT + 4, "#12332ca3", radius=7)
    # At the foot of the card, where no pawn stands.
    label = fit(Text(41, 65, _("Too far"), 11, CHALK, bold=True), 76)
    return [veil, Rect(0, 58, _WIDTH, 14, DARK_FELT, radius=4), label]


def _pawns(drawing: Drawing, seats: list[str], x: float, y: float) -> None:
    if len(seats) <= 4:
        _pawn_row(drawing, seats, x, y, 25 if len(seats) < 4 else 21, 1.1 if len(seats) < 4 else 1)
        return
    back = len(seats) // 2
    _pawn_row(drawing, seats[:back], x + 9, y - 18, 19, 0.88)
    _pawn_row(drawing, seats[back:], x, y + 6, 19, 0.88)


def _pawn_row(
    drawing: Drawing, seats: list[str], x: float, y: float, step: float, scale: float
) -> None:
    for place, seat in enumerate(seats):
        middle = x + (place - (len(seats) - 1) / 2) * step
        choice = drawing.target(seat)
        drawing.add(pawn(middle, y, seat, scale, lit=choice in drawing.choices))
        if choice:
            drawing.offer(middle - step / 2, y - 16 * scale, step, 31 * scale, choice)
