"""The ring of locations, and the pawns on it."""

from collections.abc import Iterator

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words, signed
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.games.dragon.rules.state import distance
from tablebook_rules.games.dragon.rules.view_parts import LocationPart
from tablebook_widgets.drawing import (
    TALL_WIDTH,
    Circle,
    Group,
    Path,
    Rect,
    Scene,
    Seen,
    Shape,
    Spot,
    Text,
)
from tablebook_widgets.drawing.lettering import fit
from tablebook_widgets.drawing.palette import (
    BLUE,
    BRASS,
    FADED,
    INK,
    PAPER,
    PARCHMENT,
    RED,
    SHADOW,
    pawn,
)

from .icons import colours_of, icon, new_icon
from .landscapes import landscape, new_landscape
from .sketch import CHALK, DARK_FELT, DIM_CHALK, Drawing, ground

_WIDTH, _HEIGHT = 82, 72
_LINE = 12
# Clockwise from the top. Placed by eye, since even steps round an ellipse make corners collide.
_EAST = ((89, -133), (157, -57), (171, 20), (136, 97), (46, 144))
_PLACES = ((0, -144), *_EAST, *((-x, y) for x, y in reversed(_EAST)))
_ROAD = (
    "M0-146C95-146 171-85 171 10C171 95 90 148 0 148C-90 148-171 95-171 10C-171-85-95-146 0-146Z"
)
_TALL_EAST = ((87, -139), (129, -59), (131, 22), (129, 103), (43, 148))
_TALL_PLACES = ((0, -150), *_TALL_EAST, *((-x, y) for x, y in reversed(_TALL_EAST)))
_TALL_ROAD = (
    "M0-150C110-150 131-110 131 10C131 120 100 150 0 150"
    "C-100 150-131 120-131 10C-131-110-110-150 0-150Z"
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
    return ring_alone(Drawing(view), range_of, reach)


def ring_alone(drawing: Drawing, range_of: str | None, reach: int | None = None) -> Scene:
    width = TALL_WIDTH if drawing.tall else 450
    drawing.choices, drawing.verb = [], None
    ring = drawing.state["ring"]
    drawing.add(*ground(width, 386))
    draw_ring(drawing, width / 2, 193, range_of, reach)
    drawing.spots = location_spots(ring, width / 2, 193, "location-", drawing.tall)
    names = listed(numbered(drawing.words, number) for number in ring)
    return drawing.scene(width, 386, _("The ring, clockwise: {places}.").format(places=names))


def numbered(words: Words, number: int) -> str:
    """Such as "3 Swamp", since two locations can share a name."""
    return f"{number} {words.name(f'location-{number}')}"


def location_spots(
    ring: list[int], x: float, y: float, prefix: str, tall: bool = False
) -> list[Spot]:
    """A spot on each location of a ring with this centre. Its focus is `prefix` and the number."""
    return [
        Spot(left, top, _WIDTH, _HEIGHT, focus=f"{prefix}{number}")
        for number, left, top in _corners(ring, x, y, tall)
    ]


def _corners(ring: list[int], x: float, y: float, tall: bool) -> Iterator[tuple[int, float, float]]:
    for number, (dx, dy) in zip(ring, _TALL_PLACES if tall else _PLACES, strict=True):
        yield number, x + dx - _WIDTH / 2, y + dy - _HEIGHT / 2


def draw_ring(
    drawing: Drawing, x: float, y: float, range_of: str | None = None, reach: int | None = None
) -> None:
    """The ring about this centre, 424 wide and 360 high, or 348 by 372 on a phone."""
    way = _TALL_ROAD if drawing.tall else _ROAD
    road = (Path(way, DARK_FELT, "#0e2923", 22), Path(way, None, BRASS, 15))
    drawing.add(Group((*road, Path(way, None, "#7a5d33", 12)), x, y))
    ring = drawing.state["ring"]
    reached = _reached(drawing, range_of, reach) if range_of else None
    for number, left, top in _corners(ring, x, y, drawing.tall):
        notes, choice = _notes(drawing, number), drawing.place_target(number)
        shapes = _tile(drawing, number, notes)
        if reached is not None and choice not in drawing.choices:
            shapes += _range_mark(drawing, number in reached)
        drawing.add(Group(tuple(shapes), left, top))
        drawing.let_read(left, top, _WIDTH, _HEIGHT, str(number))
        if choice in drawing.choices:
            drawing.light(left, top, _WIDTH, _HEIGHT)
        if choice:
            drawing.offer_also(left, top, _WIDTH, _HEIGHT, choice)
        _pawns(drawing, _seats_at(drawing, number), left + _WIDTH / 2, top + 27, _lift(notes))
    if waiting := _seats_at(drawing, None):
        drawing.add(
            fit(
                Text(x, y + (101 if drawing.tall else 96), _("Not yet on the ring"), 11, DIM_CHALK),
                170,
            )
        )
        _pawn_row(drawing, waiting, x, y + (78 if drawing.tall else 75), 22, 0.95)


def _reached(drawing: Drawing, seat: str, reach: int | None) -> list[int] | None:
    """The locations in this seat's range, if that is known."""
    state, player = drawing.state, drawing.seats[seat]
    if reach is None and "reach" in state:
        return state["reach"] if seat == state["turn"] else None
    if player["location"] is None:
        return None
    ring, steps = state["ring"], player["life"] if reach is None else reach
    return [number for number in ring if distance(ring, player["location"], number) <= steps]


def bans_at(drawing: Drawing, number: int) -> list[str]:
    """The kinds of troop that cannot be deployed here: first the printed one, if that holds."""
    printed = drawing.state["locations"][str(number)]["ban"]
    if "bans" not in drawing.state:
        return [printed] if printed else []
    return sorted(drawing.state["bans"][str(number)], key=lambda kind: kind != printed)


def _ban(drawing: Drawing, number: int) -> str | None:
    return next(iter(bans_at(drawing, number)), None)


def _seats_at(drawing: Drawing, number: int | None) -> list[str]:
    return [seat for seat, it in drawing.seats.items() if it["alive"] and it["location"] == number]


def _notes(drawing: Drawing, number: int) -> list[tuple[str, str]]:
    """The lines under a location's name. Three fit, and a ban has its badge if it is a fourth."""
    location = drawing.state["locations"][str(number)]
    notes = effects_of(location)
    if (card := drawing.new_places.get(number)) and drawing.new_cards[card]["scripted"]:
        notes.insert(0, (_("Special effect"), INK))
    if notes and drawing.changed("arrive"):
        notes = [(_("House rule"), FADED)]
    if ban := _ban(drawing, number):
        notes.append((ban_in_words(drawing.words, ban), FADED))
    return notes[:3]


def ban_in_words(words: Words, ban: str) -> str:
    return _(BANS[ban]) if ban in BANS else _("No {troop}").format(troop=words.name(ban))


def _lift(notes: list[tuple[str, str]]) -> float:
    """The height that the picture gives up to the notes after the first."""
    return _LINE * len(notes[1:])


def _tile(drawing: Drawing, number: int, notes: list[tuple[str, str]]) -> list[Shape]:
    name, lift = drawing.words.name(f"location-{number}"), _lift(notes)
    words, card = drawing.words, drawing.new_places.get(number)
    picture = new_landscape(words, card, 40 - lift) if card else landscape(number, 40 - lift)
    shapes: list[Shape] = [
        Rect(1, 2.5, _WIDTH, _HEIGHT, SHADOW, radius=5),
        Rect(0, 0, _WIDTH, _HEIGHT, PARCHMENT, "#3a2a18", 1, 5),
        Group(picture, 3, 3),
        fit(Text(41, 51 - lift, name, 12.5, INK, bold=True, serif=True), 81),
    ]
    for row, (note, colour) in enumerate(notes):
        shapes.append(fit(Text(41, 64 - lift + _LINE * row, note, 11, colour), 78))
    if ban := _ban(drawing, number):
        emblem = icon(ban, INK, PAPER)
        if ban in drawing.new_cards:
            emblem = new_icon(words.name(ban), words.picture(ban), *colours_of(ban))
        shapes += (
            Circle(73, 9, 10, PAPER, RED, 1.8),
            Group(emblem, 73, 9, 0.36),
            Path("M66 2L80 16", None, RED, 1.6),
        )
    shapes += Circle(9, 9, 11, INK, BRASS, 1.3), Text(9, 9, str(number), 13, CHALK, bold=True)
    return shapes


def effects_of(location: LocationPart) -> list[tuple[str, str]]:
    effects = [
        (words.format(change=signed(change)), colour)
        for change, words, colour in (
            (location["life"], _("Life {change}"), RED),
            (location["prestige"], _("Prestige {change}"), BLUE),
        )
        if change
    ]
    if location["discard"]:
        effects.append((_("Discard {count}").format(count=location["discard"]), INK))
    return effects


def _range_mark(drawing: Drawing, in_range: bool) -> list[Shape]:
    if in_range:
        return [Rect(-1.5, -1.5, _WIDTH + 3, _HEIGHT + 3, None, "#ff8a66", 2, 6.5)]
    veil = Rect(-2, -2, _WIDTH + 4, _HEIGHT + 4, "#12332ca3", radius=7)
    # At the foot of the card, where no pawn stands.
    words = _("Out of reach") if "reach" in drawing.state else _("Too far")
    label = fit(Text(41, 65, words, 11, CHALK, bold=True), 76)
    return [veil, Rect(0, 58, _WIDTH, 14, DARK_FELT, radius=4), label]


def _pawns(drawing: Drawing, seats: list[str], x: float, y: float, lift: float) -> None:
    """One row rises with the name, to stand clear of it. Two rows have no room to."""
    if len(seats) <= 4:
        step, scale = (25, 1.1) if len(seats) < 4 else (21, 1)
        _pawn_row(drawing, seats, x, y - lift, step, scale)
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
            drawing.offer_also(middle - step / 2, y - 16 * scale, step, 31 * scale, choice)
