"""The troops' emblems, each within 20 of the origin."""

from functools import cache
from zlib import crc32

from tablebook_rules.engine.text.pictures import Picture
from tablebook_widgets.drawing import Circle, Group, Image, Path, Shape, Text
from tablebook_widgets.drawing.lettering import fit

_SWORD = "M0-23L3-18 3 9-3 9-3-18ZM-8 9L8 9 8 12 2 12 2 18 3 21-3 21-2 18-2 12-8 12Z"
_SPEAR = "M0-25Q6-15 1.3-10L3.5-8 1.3-7 1.3 24-1.3 24-1.3-7-3.5-8-1.3-10Q-6-15 0-25Z"
_STAR = "M0-5L1.4-1.4 5 0 1.4 1.4 0 5-1.4 1.4-5 0-1.4-1.4Z"
_HORSE = "M-10 19Q-10 9-1 1Q-5 1-8 3L-12 7Q-17 7-18 2L-10-10-6-13-6-20-1-14Q10-14 14-2Q16 8 14 19Z"
_DRAGON = (
    "M-20-4L-18-8-15-6-8-8-5-12Q3-14 8-21Q8-15 4-11Q11-12 17-16Q15-9 10-6L19-4 13 0 20 5 14 7"
    " 19 14 13 14 15 20-6 20Q-5 12 2 7Q0 4-4 6L-14 11-17 8-14 7.5-12 4.5-11 6-6 1"
    "-11 0-13 3-14-0.5-18 1Z"
)
_FLAME = "M0-9Q1-4 5-1Q9 8 0 9Q-8 8-6 0L-3 2Q-5-4 0-9Z"
_LEAF = "M7-9Q9 6-3 6L-6 9-7 8-5 4Q-9-6 7-9Z"
_FLAKE = "M0-8L0 8M-7-4L7 4M-7 4L7-4"

# None is a standard troop's.
_SPARE_COLOURS = (
    ("#0f6468", "#cdeceb"),
    ("#992a62", "#f8d9e8"),
    ("#775c00", "#f9eeb4"),
    ("#2c2f6e", "#dcdcf2"),
    ("#7d2a1e", "#f4d5cc"),
)


@cache
def icon(kind: str, ink: str, paper: str) -> tuple[Shape, ...]:
    """The emblem of a type of troop, in `ink` with details in `paper`."""
    match kind:
        case "infantry":
            return (
                Group((Path(_SWORD, ink),), 7, -1, 0.92, angle=18),
                Path("M-7-9Q-2-6 4-6L4 5Q3 14-7 19Q-17 14-18 5L-18-6Q-12-6-7-9Z", ink, paper, 1.4),
                Path("M-7-3L-7 13M-13 3L-1 3", None, paper, 2),
            )
        case "spearman":
            return tuple(Group((Path(_SPEAR, ink),), scale=0.94, angle=a) for a in (-30, 30))
        case "cavalry":
            return (
                Path(_HORSE, ink),
                Circle(-7, -6, 1.5, paper),
                Path("M2-10Q12-4 10 15M-13-3L-9 2", None, paper, 1.2),
            )
        case "mage":
            return (
                Path("M-10 9Q-6-6-1-17Q6-23 15-12L6-13Q6-2 11 9Q0 13-10 9Z", ink),
                Path("M-12 9Q0 16 13 9Q24 14 14 17Q0 20-14 17Q-24 14-12 9Z", ink),
                Group((Path(_STAR, paper),), 0.5, 1),
                Group((Path(_STAR, ink),), -13, -8, 0.9),
            )
        case "dragon":
            return (
                Path(_DRAGON, ink),
                Path("M-6-5L0-8-1-4Z", paper),
                Path("M6 1Q10 9 3 17", None, paper, 1.2),
            )
        case "hermit":
            return (
                Path("M-3-20Q6-16 5-6Q10 2 11 19L-17 19Q-15 2-10-6Q-11-15-3-20Z", ink),
                Path("M-2.5-13Q3-11 1-4L-2.5 7-6-4Q-8-11-2.5-13Z", paper),
                Path("M15 19L15-14Q15-20 10.5-17M6 1L15-1", None, ink, 2.2),
            )
    return (Group((Path(_STAR, ink),), scale=3.4),)


def colours_of(card: str) -> tuple[str, str]:
    """Ink and paper for a designer's own card, the same in every game."""
    return _SPARE_COLOURS[crc32(card.encode()) % len(_SPARE_COLOURS)]


def initials(name: str) -> str:
    letters = "".join(word[0] for word in name.split()[:2]).upper()
    return letters if letters.isascii() else letters[:1]


def new_icon(name: str, picture: Picture | None, ink: str, paper: str) -> tuple[Shape, ...]:
    """The emblem of a designer's own card: its picture, or else its initials."""
    if picture:
        return Image(-20, -20, 40, 40, picture, 20), Circle(0, 0, 20, None, ink, 1)
    letters = fit(Text(0, 0.5, initials(name), 19, paper, bold=True, serif=True), 26)
    return Circle(0, 0, 19, ink), Circle(0, 0, 16.5, None, paper, 0.8), letters


def breath(colour: str, ink: str) -> Path:
    """A flame, leaf or snowflake, which tells the dragons apart without their colours."""
    if colour == "white":
        return Path(_FLAKE, None, ink, 2.2)
    return Path(_FLAME if colour == "red" else _LEAF, ink)
