"""The identities and the items."""

from tablebook_widgets.drawing import Circle, Path, Rect, Shape

from .paints import (
    AMBER,
    BARK,
    BLACK,
    CRIMSON,
    FIRE,
    FLAME,
    ICE,
    MOON,
    STEEL,
    WHITE,
    WOOD,
    Picture,
    motif,
    star,
    stroke,
    tilted,
)

_PALE = "#efe3c2"
_IRON = "#3b4256"


def _potion(glass: str, colour: str, mark: Shape) -> tuple[Shape, ...]:
    return Rect(-3, -16, 6, 5, WOOD, radius=1), Path(glass, colour, BLACK, 1.2), mark


IDENTITIES: dict[str, Picture] = {
    "magician": (
        "#3d2f8f",
        (
            Path("M-9 7Q-5-6 0-15Q6-19 12-10L5-11Q5-2 9 7Z", "#b9a5ff"),
            Path("M-16 8Q0 2 16 8Q0 18-16 8Z", "#ddd2ff"),
            star(0, -2, 0.9, "#3d2f8f"),
            star(-11, -7, 0.9, AMBER),
        ),
    ),
    "werewolf": (
        "#27324f",
        (
            Circle(0, -1, 16.5, MOON),
            Path(
                "M-11 16L-8 9-11 9-7 2-8-11-2-5 0-11 3-4 6-2 14 0 13 3 5 4 11 6 4 8 6 13 4 13"
                " 6 18Q-3 21-11 16Z",
                "#27324f",
            ),
            Circle(2.4, -0.4, 1.3, AMBER),
        ),
    ),
    "vampire": (
        "#b81f36",
        (
            Path(
                "M0-4L3-9 4-2Q9-3 11-9Q18-4 17 5Q13 1 10 7Q5 4 0 13Q-5 4-10 7Q-13 1-17 5"
                "Q-18-4-11-9Q-9-3-4-2L-3-9Z",
                BLACK,
            ),
            stroke("M-2.2 0L-1.6 0.3M2.2 0L1.6 0.3", MOON),
        ),
    ),
    "villager": (
        "#3f7d4b",
        (
            Rect(5, -13, 4, 9, BARK),
            Rect(-10, -1, 20, 14, MOON),
            Path("M-15 0L0-14 15 0Z", AMBER, BARK, 1),
            Path("M-6 13L-6 5Q-3 1 0 5L0 13ZM3 4L7.5 4 7.5 8.5 3 8.5Z", BARK),
        ),
    ),
    "police": (
        "#234f9e",
        (
            Path("M0-16Q6-11 13-11L12 2Q10 12 0 16Q-10 12-12 2L-13-11Q-6-11 0-16Z", STEEL),
            Path(
                "M0-9L2.4-3 8.6-2.8 3.8 1.2 5.3 7.3 0 4-5.3 7.3-3.8 1.2-8.6-2.8-2.4-3Z", "#234f9e"
            ),
        ),
    ),
    "noble": (
        "#6d2a78",
        (
            Path("M-11 6L-14-8-6-2 0-12 6-2 14-8 11 6ZM-11 8L11 8 11 11.5-11 11.5Z", AMBER),
            stroke("M-14-8L-14-8.1M0-12.5L0-12.6M14-8L14-8.1", MOON, 4),
            Circle(0, 1, 2.5, CRIMSON),
        ),
    ),
}

ITEMS: dict[str, Picture] = {
    "dagger": (
        "#39506e",
        (
            tilted(
                40,
                Path("M0-18Q5-9 3.6 5L-3.6 5Q-5-9 0-18Z", WHITE),
                Path("M0-18Q5-9 3.6 5L0 5Z", "#a9b8cc"),
                stroke("M0 7L0 14", WOOD, 3.6),
                stroke("M-7 4.5Q0 7.5 7 4.5M0 15.5L0 16", AMBER, 3),
            ),
        ),
    ),
    "landmine": (
        "#e5a93c",
        (
            stroke("M0-14L0 14M-14 0L14 0M-10-10L10 10M-10 10L10-10", BLACK, 3),
            Circle(0, 0, 10.5, _IRON, BLACK),
            Circle(0, 0, 4, "#f0384e", MOON),
        ),
    ),
    "talisman": (
        "#3a2c3f",
        (
            tilted(
                12,
                Rect(-8, -16, 16, 32, "#f7d648", radius=1),
                stroke("M-4-12L0-9 4-12M-5-5L5-5M0-9L0 2M-4-1L4-1Q5 4-3 4Q-5 8 3 8L0 13", CRIMSON),
            ),
        ),
    ),
    "life-potion": (
        "#cfeccf",
        _potion(
            "M-3-12L3-12 3-6C15-2 13 15 0 15C-13 15-15-2-3-6Z",
            "#2f9e58",
            stroke("M0 0L0 10M-5 5L5 5", WHITE, 3),
        ),
    ),
    "rage-potion": (
        "#f7d3b5",
        _potion(
            "M-3-12L3-12 3-6 12 10Q13 13 9 13L-9 13Q-13 13-12 10L-3-6Z",
            CRIMSON,
            motif(FLAME, AMBER, 0, 5, 0.65),
        ),
    ),
    "pistol": (
        _PALE,
        (
            Path("M-11-3L-3-1-6 12-14 11Z", WOOD, BARK),
            stroke("M-4 4Q3 5 2-2", _IRON),
            Path("M-13-10L-9-7 13-7 14-9 15.5-7 15.5-3 3-3 2 0-11 0Z", _IRON),
        ),
    ),
    "shotgun": (
        "#d9c08a",
        (
            tilted(
                -28,
                Path("M-18-1L-6-3 5 0 5 3.5-6 3-16 8Z", "#8a4a22"),
                stroke("M-5-3.6L9-3.6M-5-0.6L9-0.6", _IRON, 2.5),
                stroke("M12-5L16-9M13-2L18-2M12 1L16 5", CRIMSON, 2),
            ),
        ),
    ),
    "sniper-rifle": (
        "#c9dcc0",
        (
            Circle(0, 0, 13, None, CRIMSON, 1.4),
            stroke("M0-17L0-10M0 10L0 17", CRIMSON, 1.4),
            tilted(
                -18,
                Path("M-18 0L4-1 4 3-7 3.5-17 8Z", BARK),
                stroke("M-6 0L18 0", BLACK, 2),
                Path("M-8-7L-4-6 1-6 5-7.5 5-2.5 0-3.5 0-1-3-1-3-3.5-8-3Z", BLACK),
            ),
        ),
    ),
    "fishing-rod": (
        "#2a6f97",
        (
            stroke("M9-13L9 4", WHITE, 0.9),
            stroke("M-12 12Q-7-10 9-13", AMBER, 2.6),
            Circle(-8, 6, 3.3, STEEL, BLACK),
            Circle(9, -3, 2.8, "#f0384e"),
            stroke("M9 3L9 10Q6 15 3 10L4 8", WHITE, 1.8),
        ),
    ),
    "pogo-stick": (
        "#cfe3f5",
        (
            tilted(
                18,
                stroke("M0-14L0 16", _IRON, 2.4),
                stroke("M-7-14L7-14M-7 2L7 2", CRIMSON, 3.2),
                stroke("M-4 5L4 7-4 9 4 11-4 13", _IRON, 1.4),
            ),
        ),
    ),
    "pandoras-book": (
        "#2a1d47",
        (
            Rect(-10, -11, 21, 25, MOON, radius=2),
            Rect(-11, -14, 22, 25, "#8d3fc2", AMBER, 1.2, 2),
            Path("M-7.5-2Q0-10 7.5-2Q0 6-7.5-2Z", MOON),
            Circle(0, -2, 2.8, FIRE, BLACK),
        ),
    ),
    "magic-mirror": (
        "#4a3577",
        (
            stroke("M0 8L0 16.5", AMBER, 3.6),
            Path("M0-16C13-16 13 8 0 8C-13 8-13-16 0-16Z", ICE, AMBER, 2.6),
            stroke("M-5-4L1-11M-3 1L5-8", WHITE),
            star(13, 7, 0.7),
        ),
    ),
}
