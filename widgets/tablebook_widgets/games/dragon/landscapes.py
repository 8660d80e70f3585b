"""The locations' illustrations, each 76 × 40."""

from dataclasses import replace

from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.games.dragon.options import PLACES
from tablebook_widgets.drawing import Circle, Group, Image, Path, Rect, Shape

from .icons import colours_of, icon, new_icon


def _sky(colour: str) -> Rect:
    return Rect(0, 0, 76, 40, colour)


def _pine(x: float, y: float, scale: float, colour: str) -> Group:
    crown = "M0-24L6-15 3-15 9-8 5-8 11-1 1.5-1 1.5 3-1.5 3-1.5-1-11-1-5-8-9-8-3-15-6-15Z"
    return Group((Path(crown, colour),), x, y, scale)


def _stall(x: float, y: float, scale: float, colour: str) -> Group:
    shapes = (
        Path("M-13-15L-13 0M13-15L13 0", None, "#5b3a1e", 1.5),
        Circle(-7, -7, 2.6, "#e0762b"),
        Circle(0, -7, 2.6, "#7ea43a"),
        Circle(7, -7, 2.6, "#c7372f"),
        Rect(-14, -6, 28, 7, "#8a5a2d"),
        Path("M-12-25L12-25 17-14-17-14Z", "#fff6e0"),
        Path(
            "M-12-25L-7-25-10-14-17-14ZM-2.5-25L2.5-25 3.5-14-3.5-14ZM7-25L12-25 17-14 10-14Z",
            colour,
        ),
    )
    return Group(shapes, x, y, scale)


_LAIR = (
    _sky("#4b3163"),
    Circle(66, 9, 4.5, "#f6e7b8"),
    Path("M0 40L0 30 12 24 22 10 30 11 39 2 50 9 57 20 68 24 76 31 76 40Z", "#7b6584"),
    Path("M21 40Q22 11 40 10Q57 12 59 40Z", "#22132e"),
    Group(icon("dragon", "#ee6a3c", "#22132e"), 40, 27, 0.6),
    Path("M12 40Q22 30 33 40ZM48 40Q58 32 68 40Z", "#f5c63f"),
)
_SWAMP = (
    _sky("#c3cf9c"),
    Path("M0 22Q10 12 22 19Q36 12 50 19Q64 11 76 18L76 40 0 40Z", "#8da36c"),
    Rect(0, 25, 76, 15, "#4f7a64"),
    Path("M20 33Q29 27 38 33Q29 38 20 33ZM36 28Q42 25 48 28Q42 31 36 28Z", "#a5c463"),
    Circle(29, 31, 2, "#f6d9e6"),
    Path(
        "M54 39Q54 26 51 14M58 39L59 18M62 39Q63 30 69 24M9 39L7 26M12 39L15 27",
        None,
        "#2d4a26",
        1.3,
    ),
    Path("M51 13L52.3 19M59 17L58.8 23", None, "#5e3a1c", 3.4),
)
_MOUNTAINS = (
    _sky("#b9dcef"),
    Path("M0 40L0 31 16 17 30 30 58 15 76 30 76 40Z", "#8ea6bd"),
    Path("M10 40L39 4 68 40Z", "#6d7d95"),
    Path("M39 4L68 40 44 40 41 25 44 17Z", "#505e78"),
    Path("M39 4L49.5 17 44 14.5 40 20 35 14.5 28.5 17Z", "#ffffff"),
    Path("M0 40L0 36Q20 32 38 38Q58 33 76 36L76 40Z", "#67885a"),
)
_FOREST = (
    _sky("#d6e8b4"),
    Path("M0 28Q36 18 76 27L76 40 0 40Z", "#8dbb68"),
    _pine(28, 28, 0.85, "#55975b"),
    _pine(52, 28, 0.9, "#55975b"),
    _pine(15, 37, 0.85, "#23663f"),
    _pine(40, 35, 1.3, "#1b5737"),
    _pine(63, 37, 0.9, "#23663f"),
)
_TAVERN = (
    _sky("#8a5230"),
    Path("M13 0.5L13 33M30 0.5L30 33M47 0.5L47 33M64 0.5L64 33", None, "#6f3f23", 1),
    Circle(41, 20, 18, "#ffc86640"),
    Rect(0, 34, 76, 6, "#4d2b17"),
    Path("M48 17Q58 15 57 23Q56 30 48 29", None, "#f4e2b8", 3),
    Rect(30, 12, 19, 23, "#f0ad2c", "#f4e2b8", 1.2, 3),
    Path("M35 20L35 30M39.5 20L39.5 30M44 20L44 30", None, "#c9831a", 1.5),
    Path("M29 15Q25 8 33 7Q37 1 42 6Q52 4 51 12Q50 17 44 14Q41 19 37 14Q33 17 29 15Z", "#fffaf0"),
)
_MARKET = (
    _sky("#f7dfa4"),
    Rect(0, 32, 76, 8, "#d2ab6c"),
    _stall(13, 36, 0.62, "#2f74b5"),
    _stall(63, 36, 0.62, "#3d8f5a"),
    _stall(38, 37, 1.2, "#c7372f"),
)
_VOLCANO = (
    _sky("#e98a4d"),
    Circle(40, 17, 16, "#ffd06b80"),
    Path("M37 13Q31 8 39 6Q42 0 50 3Q60 0 62 5Q58 10 48 8Q46 13 37 13Z", "#6b5357"),
    Path("M0 40L0 37Q22 33 33 14L47 14Q57 33 76 36L76 40Z", "#41292c"),
    Path("M33 14L47 14 50 22 45 19 44 32 40 21 36 26 35 19 30 21Z", "#ff5a26"),
    Path("M35 14L45 14", None, "#ffd84d", 2),
)
_SPRING = (
    _sky("#cdeee6"),
    Path("M0 26Q14 18 30 25Q56 16 76 24L76 40 0 40Z", "#8fcb8b"),
    Path("M12 33C14 24 66 24 68 33C66 41 14 41 12 33Z", "#3fa9d6", "#e9e4d2", 1.6),
    Path("M40 32Q40 0 28 12Q25 16 24 25M40 32Q40 0 52 12Q55 16 56 25", None, "#3fa9d6", 3),
    Path("M40 32L40 5M31 33Q40 37 49 33", None, "#ffffff", 1.8),
    Circle(62, 12, 1.6, "#ffffff"),
)

_PICTURES: dict[str, tuple[Shape, ...]] = {
    "lair": _LAIR,
    "swamp": _SWAMP,
    "mountains": _MOUNTAINS,
    "forest": _FOREST,
    "tavern": _TAVERN,
    "market": _MARKET,
    "volcano": _VOLCANO,
    "spring": _SPRING,
}


def landscape(number: int, height: float = 40) -> tuple[Shape, ...]:
    """A lower picture is drawn smaller, on a sky and a ground that keep their width."""
    picture, scale = _PICTURES[PLACES[number]], height / 40
    if scale == 1:
        return picture
    return tuple(
        replace(shape, y=shape.y * scale, height=shape.height * scale)
        if isinstance(shape, Rect) and shape.width == 76
        else Group((shape,), 38 * (1 - scale), 0, scale)
        for shape in picture
    )


def new_landscape(words: Words, card: str, height: float = 40) -> tuple[Shape, ...]:
    """A designer's own location: its picture, or else its initials among hills."""
    if picture := words.picture(card):
        return (Image(0, 0, 76, height, picture),)
    ink, paper = colours_of(card)
    hills = f"M0 {height:g}L0 {height - 9:g}Q20 {height - 17:g} 38 {height - 7:g}"
    hills += f"Q58 {height - 15:g} 76 {height - 8:g}L76 {height:g}Z"
    emblem = Group(new_icon(words.name(card), None, ink, paper), 38, height / 2, height / 46)
    return Rect(0, 0, 76, height, paper), Path(hills, f"{ink}59"), emblem
