"""One drawing of one view: what each part of a board reads, and adds its shapes to."""

from typing import Any

from tablebook_rules.engine.core.seats import REFEREE

from .board import Seen
from .palette import BRASS, PARCHMENT, SHADOW, button, lit_outline
from .shapes import Rect, Sketch, Spot


class ViewSketch(Sketch):
    def __init__(self, view: Seen) -> None:
        super().__init__()
        self.state = view.to_dict()
        self.viewer = view.viewer
        self.words = view.words
        self.seats: dict[str, dict[str, Any]] = self.state["seats"]
        self.question: dict[str, Any] = self.state["question"] or {}
        self.choices: list[str] = [str(choice) for choice in self.question.get("choices", ())]
        # What a click attempts: nothing at all unless the viewer has a choice to make.
        self.verb: str | None = self.question["kind"] if self.choices else None
        asked = self.question.get("actor") or self.question.get("seat")
        # The referee, who is asked what came up on a real table, has no pawn.
        self.asked: str | None = None if asked == REFEREE else asked
        self.placed: set[str] = set()

    def sealed(self, seat: str, verb: str) -> list[str]:
        """What the seat has named so far in secret, as far as the viewer knows."""
        answers = (self.question.get("sealed") or {}).get(seat, ())
        return [each.removeprefix(f"{verb} ") for each in answers if each.startswith(f"{verb} ")]

    def offer(self, x: float, y: float, width: float, height: float, choice: str) -> None:
        """Give a choice its place, so that it needs no button."""
        self.spots.append(Spot(x, y, width, height, choice))
        self.placed.add(choice)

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
