"""The encounters and the scenarios."""

from tablebook_widgets.drawing import Circle, Path, Rect

from .paints import (
    AMBER,
    BARK,
    BLACK,
    CRIMSON,
    FIRE,
    ICE,
    LEAF,
    MOON,
    STEEL,
    WHITE,
    WOOD,
    Picture,
    star,
    stroke,
    tilted,
)

_GROUND = "M-19 6L19 6Q14 20 0 20Q-14 20-19 6Z"
_RAYS = "M0-16L0 16M-16 0L16 0M-11.3-11.3L11.3 11.3M-11.3 11.3L11.3-11.3"
_FLAKE_ARM = stroke("M0-15L0 15M-4-13L0-9 4-13M-4 13L0 9 4 13", WHITE, 1.8)

ENCOUNTERS: dict[str, Picture] = {
    "pit-trap": (
        "#5d8a4a",
        (
            Path("M-15 6C-15-4 15-4 15 6C15 16-15 16-15 6Z", BLACK, WOOD, 2.4),
            Path("M-3-15L3-15 3-4 7.5-4 0 6-7.5-4-3-4Z", MOON),
        ),
    ),
    "spike-trap": (
        "#6b2737",
        (
            Path(_GROUND, BARK),
            Path("M-15 7L-11-9-6 7ZM-5 7L0-16 5 7ZM6 7L11-9 15 7Z", STEEL),
        ),
    ),
    "spring-trap": (
        "#2f7f8f",
        (
            stroke("M-6 13L7 10-7 6 7 2-7-2 6-5", STEEL, 2.2),
            stroke("M-9 14L9 14M-11-5L11-8", AMBER, 3.4),
            stroke("M-7-11L-8-14M0-12L0-17M6-13L7-15", WHITE),
        ),
    ),
    "witchs-feast": (
        "#8a63c2",
        (
            Path("M-9-2Q-8-9-3-6Q1-11 5-6Q9-7 9-2Z", "#a6f06b"),
            Path("M-10-1L10-1Q16 10 7 13L8 16 4 14-4 14-8 16-7 13Q-16 10-10-1Z", BLACK),
            stroke("M-12-1.5L12-1.5", "#453c5c", 3),
            stroke("M-4-12L-4-12.1M4-15L4-15.1", "#a6f06b", 3.6),
        ),
    ),
    "greedy-vault": (
        "#33284f",
        (
            Path("M-13-6Q-13-14 0-14Q13-14 13-6ZM-13 3L13 3 12 13-12 13Z", WOOD, AMBER, 1.3),
            Rect(-12, -5.4, 24, 8, "#8c1226"),
            Path("M-12-5.4L-9-1-6-5.4-3-1 0-5.4 3-1 6-5.4 9-1 12-5.4Z", WHITE),
            Path("M-9 3Q0-3 9 3ZM-2 6L2 6 2 10-2 10Z", AMBER),
        ),
    ),
    "treasure-collector": (
        "#23594f",
        (
            Path("M-8-9L8-9 14-2 0 15-14-2Z", "#7fdcf5"),
            stroke("M-14-2L14-2M-3-9L-6-2 0 15 6-2 3-9", WHITE, 1),
            star(10, -11, 0.9, AMBER),
        ),
    ),
}

SCENARIOS: dict[str, Picture] = {
    "eruption": (
        "#f2b264",
        (
            Path("M-15.5 12.6L-5-4 5-4 15.5 12.6C8 22.4-8 22.4-15.5 12.6Z", "#43292b"),
            Path("M-5-4L5-4 9 3 4 1 2 9-2 1-8 3Z", FIRE),
            stroke("M0-7L0-16M-4-7Q-6-13-11-12M4-7Q6-13 11-12", CRIMSON, 2.6),
        ),
    ),
    "tsunami": (
        "#cfe8f2",
        (
            Path("M-19 6Q-12-16 4-13Q13-11 12-3Q3-8 2 1Q4 10 18 8C11 24-13 24-19 6Z", "#1c62ad"),
            stroke("M-8-9Q2-16 10-9Q13-6 11-3M-10 9Q-9-1-3-5", WHITE, 2),
        ),
    ),
    "earthquake": (
        "#e3c797",
        (
            Path("M-20 0L-2-4-6 4 0 9-3 19.7Q-19 17-20 0ZM20 1L5-1 0 4 6 9 1 20Q18 18 20 1Z", BARK),
            stroke("M-15-8L-9-8-6-13-3-7 0-16 4-5 7-11 9-8 15-8", CRIMSON),
        ),
    ),
    "deep-freeze": ("#3580c2", tuple(tilted(angle, _FLAKE_ARM) for angle in (0, 60, 120))),
    "heat": ("#c9451f", (stroke(_RAYS, AMBER, 2.6), Circle(0, 0, 10, "#ffe27a", "#c9451f", 2))),
    "zombie-tide": (
        "#2f2a4a",
        (
            Circle(0, -3, 13, "#fdf1c733"),
            stroke("M0 10L0-2", "#93cf72", 7),
            stroke("M-2 1L-9-3M-2-3L-5-12M1-3L1-14M3-2L7-11", "#93cf72", 2.8),
            Path("M-16 12Q0 3 16 12C8 22.6-8 22.6-16 12Z", BARK),
        ),
    ),
    "virus": (
        "#22403a",
        (
            stroke(_RAYS, LEAF, 2.4),
            Circle(0, 0, 10, "#93cf72"),
            stroke("M-4-3L-4-3.1M4-1L4-1.1M-1 5L-1 5.1", "#22403a", 3.4),
        ),
    ),
    "rabies": (
        "#a81f31",
        (
            Path("M-13-14L-4-8 4-8 13-14 13 2 6 14-6 14-13 2Z", BLACK),
            Path("M-9-4L-2-1-7 1ZM9-4L2-1 7 1Z", AMBER),
            Path("M-6 6L6 6 4 12 2 8-2 8-4 12Z", WHITE),
        ),
    ),
    "the-end": (
        "#23233a",
        (
            Path("M-8-12L8-12Q8-4 1.5 0Q8 4 8 12L-8 12Q-8 4-1.5 0Q-8-4-8-12Z", None, ICE, 1.3),
            Path("M-7 12L0 5 7 12Z", AMBER),
            stroke("M-10-13L10-13M-10 13L10 13", WOOD, 2.6),
        ),
    ),
    "deity": (
        "#4a6fc2",
        (
            Path("M0 12Q-15 9-17-5Q-6-4 0 6Q6-4 17-5Q15 9 0 12Z", WHITE),
            Path("M-8-10C-8-15 8-15 8-10C8-5-8-5-8-10Z", None, AMBER, 2.2),
        ),
    ),
}
