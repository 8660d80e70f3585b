"""What a picture is made of. Colours are CSS colours; `#rrggbbaa` is translucent."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

from tablebook_rules.engine.text.pictures import Picture

Anchor: TypeAlias = Literal["start", "middle", "end"]

SANS = "Helvetica,Arial,'Liberation Sans','PingFang SC','Noto Sans CJK SC',sans-serif"
# Chinese stays sans, because a board that is scaled down loses a serif's thin strokes.
SERIF = "Palatino,'Palatino Linotype','Liberation Serif','PingFang SC','Noto Sans CJK SC',serif"

_NUMBERS_PER_STEP = {"M": 2, "L": 2, "Q": 4, "C": 6}


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    line: float = 1
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Circle:
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    line: float = 1


@dataclass(frozen=True, slots=True)
class Path:
    """An SVG path of absolute M, L, Q, C and Z steps. Its ends and corners are round."""

    d: str
    fill: str | None = None
    stroke: str | None = None
    line: float = 1


@dataclass(frozen=True, slots=True)
class Text:
    """One line of plain text. `y` is the height of its middle."""

    x: float
    y: float
    text: str
    size: float = 12
    fill: str = "#000"
    anchor: Anchor = "middle"
    bold: bool = False
    serif: bool = False

    @property
    def baseline(self) -> float:
        # Canvas and SVG disagree on where the middle of a line is, but not on its baseline.
        return self.y + 0.35 * self.size


@dataclass(frozen=True, slots=True)
class Image:
    """A designer's picture, cropped about its middle to fill a box with round corners."""

    x: float
    y: float
    width: float
    height: float
    picture: Picture
    radius: float = 0

    @property
    def box(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height, radius=self.radius)

    @property
    def uncropped(self) -> tuple[float, float, float, float]:
        """The whole picture's x, y, width and height."""
        height = max(self.height, self.width / self.picture.aspect)
        width = height * self.picture.aspect
        return self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height


@dataclass(frozen=True, slots=True)
class Group:
    """Shapes scaled, turned clockwise by `angle` degrees, then moved to x, y.

    `opacity` fades each shape on its own, as a canvas does, so overlaps show through.
    """

    shapes: "tuple[Shape, ...]"
    x: float = 0
    y: float = 0
    scale: float = 1
    opacity: float = 1
    angle: float = 0


Shape: TypeAlias = Rect | Circle | Path | Text | Image | Group


@dataclass(frozen=True, slots=True)
class Spot:
    """A clickable area: it attempts `choice`, legal or not, or asks for a redraw with `focus`."""

    x: float
    y: float
    width: float
    height: float
    choice: str | None = None
    focus: str | None = None

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass(frozen=True, slots=True)
class Lens:
    """A square map in a scene, `across` cells each way, that fingers can pan and zoom."""

    x: float
    y: float
    side: float
    across: int
    # The focus that shows the whole map, or None if this is it.
    whole: str | None
    # The focus for a close view about a cell, by its column and row from the top left in view.
    about: Callable[[int, int], str] = field(compare=False)

    def closer(self, x: float, y: float) -> str:
        cell = self.side / self.across
        return self.about(int((x - self.x) // cell), int((y - self.y) // cell))


@dataclass(frozen=True, slots=True)
class Scene:
    """A whole picture. Later shapes and spots lie on top; `caption` says it all in words."""

    width: float
    height: float
    shapes: tuple[Shape, ...] = ()
    spots: tuple[Spot, ...] = ()
    caption: str = ""
    # The choices on a card that a tap opens, which so need no button of the page's.
    on_cards: frozenset[str] = frozenset()
    lens: Lens | None = None
    # The choices that one or more clicks on a map make. They need no button, wide or tall.
    on_map: frozenset[str] = frozenset()

    def spot_at(self, x: float, y: float) -> Spot | None:
        """The topmost spot at this point."""
        for spot in reversed(self.spots):
            if spot.x <= x < spot.x + spot.width and spot.y <= y < spot.y + spot.height:
                return spot
        return None


@lru_cache(maxsize=2048)
def path_steps(d: str) -> tuple[tuple[str, tuple[float, ...]], ...]:
    """A path's steps as (letter, numbers). As in SVG, spare numbers repeat the step."""
    steps: list[tuple[str, tuple[float, ...]]] = []
    for letter, rest in re.findall(r"([A-Za-z])([^A-Za-z]*)", d):
        if letter == "Z":
            steps.append(("Z", ()))
            continue
        numbers = tuple(float(number) for number in re.findall(r"-?\d*\.?\d+", rest))
        size = _NUMBERS_PER_STEP.get(letter)
        if size is None or not numbers or len(numbers) % size:
            raise ValueError(f"A path takes whole M, L, Q, C and Z steps, not {letter + rest!r}.")
        for start in range(0, len(numbers), size):
            steps.append(("L" if start and letter == "M" else letter, numbers[start:][:size]))
    return tuple(steps)
