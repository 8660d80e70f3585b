"""Scenes in the making: what each part of a board reads, and adds its shapes to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar, cast

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.core.view_parts import ViewParts

from .board import Seen
from .palette import BRASS, PARCHMENT, SHADOW, button, lit_outline
from .shapes import Group, Rect, Scene, Shape, Spot

Parts = TypeVar("Parts", bound=ViewParts)


@dataclass
class Sketch:
    shapes: list[Shape] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        self.shapes.extend(shapes)

    @contextmanager
    def moved(self, x: float, y: float, scale: float) -> Iterator[None]:
        """Scale what is added meanwhile, spots and all, and move it to x, y."""
        shapes, spots = len(self.shapes), len(self.spots)
        yield
        self.shapes[shapes:] = [Group((shape,), x, y, scale) for shape in self.shapes[shapes:]]
        self.spots[spots:] = [
            replace(
                spot,
                x=x + spot.x * scale,
                y=y + spot.y * scale,
                width=spot.width * scale,
                height=spot.height * scale,
            )
            for spot in self.spots[spots:]
        ]

    def scene(self, width: float, height: float, caption: str = "") -> Scene:
        return Scene(width, height, tuple(self.shapes), tuple(self.spots), caption)


class ViewSketch(Sketch, Generic[Parts]):
    """A sketch of one view. A game's subclass names its view's type, which `state` then has."""

    def __init__(self, view: Seen) -> None:
        super().__init__()
        self.state = cast(Parts, view.to_dict())
        self.viewer = view.viewer
        self.words = view.words
        self.question = question = self.state["question"]
        self.kind = question["kind"] if question else None
        self.choices = [str(choice) for choice in question["choices"]] if question else []
        # What a click attempts: nothing at all unless the viewer has a choice to make.
        self.verb = self.kind if self.choices else None
        asked = question["actor"] or question["seat"] if question else None
        # The referee, who is asked what came up on a real table, has no pawn.
        self.asked = None if asked == REFEREE else asked
        self.placed: set[str] = set()

    def sealed(self, seat: str, verb: str) -> list[str]:
        """What the seat has named so far in secret, as far as the viewer knows."""
        answers = (self.question["sealed"] or {}).get(seat, []) if self.question else []
        return [each.removeprefix(f"{verb} ") for each in answers if each.startswith(f"{verb} ")]

    def offer(self, x: float, y: float, width: float, height: float, choice: str) -> None:
        """Give a choice its place, so that it needs no button."""
        self.spots.append(Spot(x, y, width, height, choice))
        self.placed.add(choice)

    def unplaced(self) -> list[str]:
        return [choice for choice in self.choices if choice not in self.placed]

    def light(self, x: float, y: float, width: float, height: float, showing: float = 0) -> None:
        self.add(lit_outline(x, y, width, height, showing=showing))

    def link(self, x: float, y: float, width: float, height: float, label: str, focus: str) -> None:
        self.add(button(x, y, width, height, label, lit=False))
        self.spots.append(Spot(x, y, width, height, focus=focus))

    def panel(self, x: float, y: float, width: float, height: float) -> None:
        self.add(
            Rect(x + 1, y + 3, width, height, SHADOW, radius=9),
            Rect(x, y, width, height, PARCHMENT, radius=9),
            Rect(x + 3.5, y + 3.5, width - 7, height - 7, None, BRASS, 1, 6),
        )
