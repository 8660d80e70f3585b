"""A pawn: a portrait with its seat, HP, heading and conditions."""

from functools import lru_cache
from math import cos, pi, sin

from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.text.pictures import Picture
from tablebook_rules.games.moonlit.rules.grid import DIRECTIONS
from tablebook_rules.games.moonlit.rules.view_parts import Seat
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.palette import GOLD, INK, PAPER, seat_colour, seat_ink

from .art import emblem
from .sketch import BLOOD, DUSK, NIGHT, SMALL, VIOLET

CROWN = (Path("M-7 4L-8-4-3.5 0 0-6 3.5 0 8-4 7 4Z", GOLD, INK, 1),)
_BONE = "#d9d2bd"
# Below this, a square has no room for two badges side by side.
_SMALL_SQUARE = 25
_MARKS = {
    "trapped": ("#7a5230", "M-4-2L-2 2 0-2 2 2 4-2"),
    "cursed": (VIOLET, "M0 0Q2-1 1.5 1.5Q-1 4-3 1Q-4-3 0-3.5Q3-3.5 4-1"),
    "cursing": (NIGHT, "M0 0Q2-1 1.5 1.5Q-1 4-3 1Q-4-3 0-3.5Q3-3.5 4-1"),
    "mutant": ("#3f8a1c", "M-3.5-1L-1.5-3.5M-2 2.5L2-2.5M1.5 3.5L3.5 1"),
    "thrall": ("#a8780a", "M-2-4L2-4 2 4-2 4ZM0-2L0 2"),
}


# A neutral piece has a jagged rim where a player has a colour, and claw marks for a letter.
_RIM = [(23 - 5 * (n % 2), n * pi / 12) for n in range(24)]
_SPIKES = Path(
    "M" + "L".join(f"{r * sin(a):.1f} {r * cos(a):.1f}" for r, a in _RIM) + "Z", _BONE, NIGHT, 1
)
_CLAWS = Path("M-3.8 2L-1.5-3.2M-1.4 3.5L1.4-3.5M1.5 3.2L3.8-2", None, INK, 1.3)
# Seats have the colours, so teams have shapes.
_SIGNS = (
    "M0-3.6L3.6 3-3.6 3Z",
    "M-3-3L3-3 3 3-3 3Z",
    "M0-4L3.4 0 0 4-3.4 0Z",
    "M-3.4-3.4L3.4 3.4 3.4-3.4-3.4 3.4Z",
    "M-4-1.4L4-1.4 4 1.4-4 1.4Z",
    "M0 3.6L3.6-3-3.6-3Z",
    "M-1.4-4L1.4-4 1.4 4-1.4 4Z",
    "M-3.4-3.4L3.4 3.4-3.4 3.4Z",
)
_BANNERS = ((PAPER, INK), (INK, PAPER))


def is_neutral(seat: str) -> bool:
    return seat not in tuple(SEATS)


def banner(x: float, y: float, team: int) -> Group:
    """A shield for the team that is so far down the list."""
    fill, ink = _BANNERS[team % 2]
    shield = Path("M-6.5-6.5L6.5-6.5 6.5 3Q6 6.5 0 9Q-6 6.5-6.5 3Z", fill, ink, 1)
    return Group((shield, Path(_SIGNS[team], ink)), x, y)


def angle_of(direction: str) -> float:
    return 45 * DIRECTIONS.index(direction)


def conditions_of(player: Seat) -> list[str]:
    return [*player["conditions"], *(["thrall"] if player["master"] else [])]


def mark(x: float, y: float, condition: str) -> Group:
    colour, sign = _MARKS.get(condition, (DUSK, "M0-3L0 0.5M0 3L0 3.1"))
    return Group((Circle(0, 0, 6, colour, PAPER, 0.9), Path(sign, None, PAPER, 1.2)), x, y)


@lru_cache(maxsize=512)
def portrait(
    seat: str, character: str | None, radius: float, own: Picture | None = None
) -> tuple[Shape, ...]:
    face = radius * 0.92 - 1.8
    if is_neutral(seat):
        spikes = Group((_SPIKES,), scale=radius / 21.5)
        return spikes, emblem(character or "", "neutrals", 0, 0, 1.55 * radius, own)
    return (
        Circle(0, 0, radius, seat_colour(seat), PAPER, 1),
        emblem(character, "characters", 0, 0, 2 * face, own)
        if character
        else Circle(0, 0, face, DUSK),
    )


def badge(x: float, y: float, words: str, fill: str, ink: str) -> Group:
    half = 3.3 + 3.2 * len(words)
    plate = Rect(-half, -6.5, 2 * half, 13, fill, PAPER, 0.9, 6.5)
    return Group((plate, Text(0, 0, words, SMALL, ink, bold=True)), x, y)


def letter(x: float, y: float, seat: str) -> Group:
    if is_neutral(seat):
        number = seat.rpartition("-")[2]
        if number.isdigit():
            return badge(x, y, number, _BONE, INK)
        return Group((Circle(0, 0, 6.5, _BONE, PAPER, 0.9), _CLAWS), x, y)
    return badge(x, y, seat, seat_colour(seat), seat_ink(seat))


def pawn(
    x: float,
    y: float,
    cell: float,
    seat: str,
    player: Seat,
    active: bool,
    own: Picture | None = None,
    snug: bool = False,
) -> Group:
    """A `snug` pawn keeps its letter and HP clear of a neighbour's, even on a small square."""
    radius, corner = cell * 0.44, cell * 0.36
    aside, down = corner, corner
    if snug:
        aside, down = (cell / 2 - 6, corner) if cell >= _SMALL_SQUARE else (cell * 0.3, -cell * 0.3)
    hp = str(player["hp"])
    hp_aside = aside - 3.2 * (len(hp) - 1) * snug
    shapes: list[Shape] = [Circle(-1, 2, radius + 1, "#04101a80")]
    if active:
        shapes = [Circle(0, 0, radius + 8, "#fff6c838"), Circle(0, 0, radius + 4, "#fff6c880")]
    if player["heading"]:
        nose = Path(
            "M-7 3L0-7.5 7 3Z", _BONE if is_neutral(seat) else seat_colour(seat), PAPER, 1.2
        )
        tip = Group((nose,), 0, -radius, max(cell / 47, 1))
        shapes.append(Group((tip,), angle=angle_of(player["heading"])))
    # The large squares of a lesson have room for larger lettering.
    scale = max(cell / 60, 1)
    shapes += [
        Group(portrait(seat, player["character"], radius, own)),
        Group((letter(0, 0, seat),), -aside, down, scale),
        Group((badge(0, 0, hp, BLOOD, PAPER),), hp_aside, abs(down), scale),
    ]
    for place, condition in enumerate(conditions_of(player)[:4]):
        # Where the letter has the top left corner, the marks queue up from the other.
        row, is_right = divmod(place, 2) if down > 0 else (place * 0.4, 1)
        shapes.append(mark(corner * (1 if is_right else -1), -corner + 10 * row, condition))
    return Group(tuple(shapes), x, y)
