"""The characters. Each has a colour and an outline of their own, to be told apart when small."""

from tablebook_widgets.drawing import Circle, Group, Path, Shape

from .paints import (
    AMBER,
    BARK,
    BLACK,
    CRIMSON,
    FIRE,
    FLAME,
    ICE,
    MOON,
    SKIN,
    STEEL,
    WHITE,
    Picture,
    motif,
    star,
    stroke,
)

_SHOULDERS = "M-13 15Q-9 9 0 9Q9 9 13 15Q7.5 20 0 20Q-7.5 20-13 15Z"
_EYES = "M-3.3 1.2L-3.3 2.2M3.3 1.2L3.3 2.2"
_SHUT = "M-5 1.6Q-3.3 3.2-1.6 1.6M1.6 1.6Q3.3 3.2 5 1.6"
_STERN = "M-5.2 0.6L-2 2M5.2 0.6L2 2"
_PARTED = "M-8.6 2Q-10-9 0-9Q10-9 8.6 2Q3-1 0-5.5Q-3-1-8.6 2Z"
_SWEPT = "M-8.6 2Q-10-9 0-9Q10-9 8.6 1Q5-2 4-4.5Q-1-1-8.6 2Z"


def _face(eyes: str = _EYES, skin: str = SKIN) -> tuple[Shape, ...]:
    return (
        Path("M-8-2Q-8-8 0-8Q8-8 8-2Q8.5 9 0 10.3Q-8.5 9-8-2Z", skin),
        stroke("M-5.3 5L-4.7 5M5.3 5L4.7 5", "#f0787866", 2.8),
        stroke(eyes, BLACK, 2 if eyes == _EYES else 1.3),
        stroke("M-1.6 6.3Q0 7.6 1.6 6.3", "#b3263a", 1.1),
    )


PORTRAITS: dict[str, Picture] = {
    "red-riding-hood": (
        "#1f4a3c",
        (
            Path(_SHOULDERS, "#9c182e"),
            Path("M1-18Q13-11 13.5 2Q13 11 0 13Q-13 11-13.5 2Q-13-12 1-18Z", "#e02c42"),
            Circle(0, 0.5, 10.2, "#781225"),
            *_face(),
            Path(_SWEPT, "#8a4a22"),
            Path("M0 13.5L-5 11.5-5 17ZM0 13.5L5 11.5 5 17Z", AMBER),
        ),
    ),
    "match-girl": (
        "#3a2c3f",
        (
            Circle(9, 0, 10, "#f5bd3f40"),
            Path(_SHOULDERS, "#7d6a55"),
            Group((Circle(0, 0, 11.5, "#b08d62"), *_face(_SHUT), Path(_PARTED, "#d9722e")), -4, 0),
            stroke("M9 15L11 4", MOON, 1.8),
            motif(FLAME, FIRE, 11.5, -1.5, 0.72),
            motif(FLAME, MOON, 11.3, 1, 0.35),
        ),
    ),
    "pinocchio": (
        "#3f8f86",
        (
            Path(_SHOULDERS, CRIMSON),
            Path("M-7 10L-2 12 3 10 3 16-2 13.5-7 16Z", WHITE),
            Circle(-2, 1.5, 9.3, "#eab877"),
            Path("M-11.5 3Q-13-6-6-7L5-5Q-4-4-8 0Z", BLACK),
            Path("M-13-3L-6-18 7-6Q-3-7-13-3Z", AMBER),
            stroke("M-11.5-4.5Q-3-8 5.5-6.6", CRIMSON, 2),
            Path("M2 1L18 0.6Q19 1.6 18 2.4L2 4.6Z", "#f6cf94", BARK, 0.7),
            stroke("M-4-0.6L-4 0.6M2-1.8L2-0.8", BLACK, 2),
            stroke("M-5 5.5Q-2 9 2 7", BARK, 1.1),
        ),
    ),
    "ugly-duckling": (
        "#e9e2c8",
        (
            Path("M-17 10Q0 7 17 10Q11 20 0 20Q-11 20-17 10Z", "#5b86bd"),
            Path(
                "M-10-9Q-9-16-3-15Q4-13 0-5Q-5 2-3 4Q2-5 16-5Q15-1 12 1L16 1Q14 13 1 13"
                "Q-13 13-9 2Q-3-8-4.5-9.5Q-6-10-8-7.5Z",
                BLACK,
            ),
            Path("M-9.5-11L-15-5.5-7.6-7.8Z", CRIMSON),
            Circle(-6.6, -11.6, 1, WHITE),
            stroke("M0 7Q7 8 11 3M2 4Q6 4 9 0", "#7f7ba3", 1),
        ),
    ),
    "alice": (
        "#7a4fb0",
        (
            Path("M0-11Q12-11 11.5 2L14 13-14 13-11.5 2Q-12-11 0-11Z", "#f0c244"),
            Path(_SHOULDERS, "#58a9ec"),
            Path("M-5 10L5 10 6.5 19Q0 21-6.5 19Z", WHITE),
            *_face(),
            Path(_SWEPT, "#fbd968"),
            Path("M0-11L-8-17-9-9ZM0-11L8-17 9-9Z", BLACK, BLACK, 1.4),
        ),
    ),
    "snow-white": (
        "#bfe4f5",
        (
            Path("M-14 6L0 12 14 6 10 15-10 15Z", WHITE),
            Path(_SHOULDERS, "#2b4aa8"),
            Path("M0-11Q12-11 12 2Q14 9 6 9L-6 9Q-14 9-12 2Q-12-11 0-11Z", BLACK),
            *_face(skin="#fff3ec"),
            Path(_PARTED, BLACK),
            Path("M-7-9L-8-15-3.5-12 0-18.5 3.5-12 8-15 7-9Q0-11-7-9Z", WHITE, "#3d86c6", 0.9),
            Circle(7, 14, 3.7, "#e02c42"),
        ),
    ),
    "cinderella": (
        "#4d5266",
        (
            Path(_SHOULDERS, "#b3b9c9"),
            Circle(0, -12.5, 5.2, "#cfc8bd"),
            *_face(_SHUT),
            Path(_SWEPT, "#e6dfd2"),
            stroke("M-6-8Q0-11.5 6-8", ICE, 2),
            star(13, -4, 0.8, ICE),
            star(-13, 3, 0.6, ICE),
        ),
    ),
    "mermaid": (
        "#146fa3",
        (
            Path("M0-12Q13-12 12 0Q18 7 12 14L-12 14Q-18 7-12 0Q-13-12 0-12Z", "#ea5a3d"),
            Path(_SHOULDERS, "#4fd6bd"),
            Path("M-7 1L-15-3-13 2-15 5-7 6ZM7 1L15-3 13 2 15 5 7 6Z", "#8cf0dc"),
            *_face(),
            Path(_SWEPT, "#fa7650"),
            star(7, -9, 1.1),
            stroke("M-6 13Q0 18 6 13", WHITE, 1.4),
        ),
    ),
    "mulan": (
        "#e5a93c",
        (
            stroke("M9 11L15-9", WHITE, 2.4),
            Path(_SHOULDERS, "#9c182e"),
            Path("M-6 10L0 14 6 10 7 18.6Q0 21-7 18.6Z", STEEL),
            Path("M0-16Q-13-19-15-2Q-10-10-2-11Z", CRIMSON),
            Circle(0, -13, 4.4, BLACK),
            *_face(_STERN),
            Path("M-8.6 5Q-12-10 0-10Q12-10 8.6 5L6.5-3-6.5-3Z", BLACK),
            stroke("M-8-3.5Q0-6 8-3.5", "#e02c42", 2.4),
        ),
    ),
    "stepmother": (
        "#8fbf6a",
        (
            Path("M-16-2L0 9 16-2 11 15-11 15Z", "#57237d"),
            Path(_SHOULDERS, "#34144f"),
            Circle(0, 0, 10.5, BLACK),
            *_face(_STERN, "#f3e3dc"),
            Path("M-9-1Q-9-10 0-10Q9-10 9-1Q4-7 0-2Q-4-7-9-1Z", BLACK),
            Path("M-8-7L-10-15-4.5-11 0-18.5 4.5-11 10-15 8-7Z", AMBER, BARK, 0.7),
            Circle(0, 14, 2.2, "#e02c42"),
        ),
    ),
    "ji-gong": (
        "#a8482a",
        (
            Path(_SHOULDERS, "#c9c0a6"),
            *_face("M-5 2Q-3.3 0-1.6 2M1.6 2Q3.3 0 5 2", "#f2c99c"),
            Path("M-3.2 5Q0 11 3.2 5Z", "#8c1f2b"),
            Path("M-10-3L-12-10Q-4-11 0-18Q4-11 12-10L10-3Q0-6-10-3Z", "#e8c565", BARK, 0.7),
            Circle(0, -9.5, 2.5, CRIMSON),
            stroke("M-6 11Q0 20 6 11", BARK, 1.8),
            Path("M10 13Q5 5 12 1L13 5 15 1Q21 7 10 13Z", "#b5d17a", BARK, 0.7),
        ),
    ),
}
