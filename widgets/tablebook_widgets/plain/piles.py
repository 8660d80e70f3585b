"""A row's zones: stacks, fans of backs, and cards side by side in as many lines as they need."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from tablebook_widgets.drawing import Circle, Rect, Seen, Sketch, Spot, Text
from tablebook_widgets.drawing.lettering import fit, text_width
from tablebook_widgets.drawing.palette import (
    CARD_HEIGHT,
    CARD_WIDTH,
    INK,
    PAPER,
    PARCHMENT,
    card_back,
    lit_outline,
)

from .contents import Pile
from .faces import card_face
from .tokens import badge

# More face-down cards than this are drawn as a stack.
_FANNED = 8
_LABEL, _GAP, _APART = 30, 8, 20
_HEAPS = "discard", "trash", "graveyard", "弃牌", "弃牌堆"


def reading(pile: Pile, face: str) -> str:
    """The focus that opens a card."""
    return f"card {face} in {pile.name}"


def _spreading(pile: Pile) -> str:
    return f"pile {pile.name}"


class PilesSketch(Sketch):
    """Draws from 0, 0. `choices_of` gives the choices that name a card of a pile."""

    def __init__(
        self,
        view: Seen,
        width: float,
        scales: tuple[float, float],
        choices_of: Callable[[Pile, str], list[str]],
        readable: Callable[[str], bool],
        focus: str | None,
    ) -> None:
        super().__init__()
        self._view, self._width, self._focus = view, width, focus or ""
        self._face_scale, self._back_scale = scales
        self._choices_of, self._readable = choices_of, readable
        # Where each card lies, by the focus that opens it.
        self.cards: dict[str, tuple[Pile, str, Spot]] = {}
        self.face_up: list[tuple[Pile, str, Spot]] = []

    def lay(self, piles: Sequence[Pile]) -> float:
        """Returns the height taken."""
        x = top = foot = 0.0
        for pile in piles:
            label = fit(Text(0, 0, pile.label, 12, PARCHMENT, "start"), min(self._width, 150), 12)
            cards, scale, step = self._plan(pile)
            card, high = CARD_WIDTH * scale, CARD_HEIGHT * scale
            lines = ceil(len(cards) / self._most(card, step))
            across = ceil(len(cards) / lines)
            width = max(card + step * (across - 1), text_width(label.text, 12))
            if x and x + width > self._width:
                x, top = 0, foot - 4
            self.add(replace(label, x=x, y=top + 14))
            for place, (face, copies) in enumerate(cards):
                line, column = divmod(place, across)
                at = x + column * step, top + _LABEL + line * (high + 12)
                self._card(pile, face, copies, Spot(*at, card, high), scale)
            x, foot = x + width + _APART, max(foot, top + _LABEL + lines * (high + 12) - 2)
        return foot

    def _most(self, card: float, step: float) -> int:
        return max(1, int((self._width - card) / step) + 1)

    def _is_heap(self, pile: Pile) -> bool:
        """Three or more discards show their top card, until tapped or one of them can be chosen."""
        is_open = self._focus == _spreading(pile) or self._focus.endswith(f" in {pile.name}")
        return (
            len(pile.faces) > 2
            and (pile.name.partition(" ")[0].lower().startswith(_HEAPS) or len({*pile.faces}) > 24)
            and not is_open
            and not any(face and self._choices_of(pile, face) for face in pile.faces)
        )

    def _plan(self, pile: Pile) -> tuple[list[tuple[str | None, int]], float, float]:
        """Each card to draw with how many it stands for, their scale, and the step between them."""
        if not any(pile.faces):
            if len(pile.faces) > (_FANNED if pile.owner else 1) or not pile.faces:
                return [(None, len(pile.faces))], self._back_scale, 1
            return [(None, 1)] * len(pile.faces), self._back_scale, 16
        scale = self._face_scale
        step = CARD_WIDTH * scale + _GAP
        if self._is_heap(pile):
            return [(pile.faces[-1], 1)], scale, step
        # A deck that its owner knows part of, or a hand too long for a line: like goes with like.
        if len(pile.faces) > self._most(step - _GAP, step):
            return list(Counter(pile.faces).items()), scale, step
        return [(face, 1) for face in pile.faces], scale, step

    def _card(self, pile: Pile, face: str | None, copies: int, box: Spot, scale: float) -> None:
        x, y, width, height = box.x, box.y, box.width, box.height
        if not copies:
            self.add(Rect(x, y, width, height, "#0000001f", "#ffffff47", 1, 6))
            return
        is_heap = any(pile.faces) and self._is_heap(pile)
        for depth in (2, 1) if copies > 1 or is_heap else ():
            under = x + 2 * depth, y + 1.5 * depth
            self.add(
                Rect(*under, width, height, PAPER, INK, 1, 6) if face else card_back(*under, scale)
            )
        self.add(card_face(self._view, face, x, y, scale) if face else card_back(x, y, scale))
        if is_heap:
            self.spots.append(replace(box, focus=_spreading(pile)))
        elif face:
            self.face_up.append((pile, face, box))
            self._offer(pile, face, box)
        if copies > 1 and any(pile.faces):
            self.add(badge(x + 16, y - 2, f"×{copies}"))

    def _offer(self, pile: Pile, face: str, box: Spot) -> None:
        choices, focus = self._choices_of(pile, face), reading(pile, face)
        if choices:
            self.add(lit_outline(box.x - 1.5, box.y - 1.5, box.width + 3, box.height + 3, 7))
        if len(choices) > 1 or self._readable(face):
            self.cards[focus] = pile, face, box
            self.spots.append(replace(box, focus=focus))
        if len(choices) == 1:
            self.spots.append(replace(box, choice=choices[0]))
            if self._readable(face):  # a corner by which to read it without playing it
                x, y = box.x + box.width - 5, box.y + 1
                self.add(
                    Circle(x, y, 9, PAPER, INK, 1), Text(x, y, "i", 13, INK, bold=True, serif=True)
                )
                self.spots.append(Spot(x - 13, y - 15, 24, 28, focus=focus))
