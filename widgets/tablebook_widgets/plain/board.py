"""Felt, the shared zones, a row for each seat, and the choices or the result."""

from collections.abc import Sequence
from functools import cache

from tablebook_rules.engine.core.view_parts import ViewParts
from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import (
    TALL_WIDTH,
    Board,
    Circle,
    Group,
    Rect,
    Scene,
    Seen,
    Shape,
    Spot,
    Text,
)
from tablebook_widgets.drawing.lettering import fit, legible, text_width, wrap
from tablebook_widgets.drawing.palette import (
    BRASS,
    CARD_HEIGHT,
    CARD_WIDTH,
    GOLD,
    INK,
    PAPER,
    PARCHMENT,
    RED,
    SHADOW,
    button,
    card_back,
    seat_colour,
    token,
)
from tablebook_widgets.drawing.sketch import ViewSketch

from .contents import Pile, entries, numbers_in, piles_in, titled

WIDTH = 780
_EDGE, _HEAD, _FOOT, _GAP = 22, 54, 86, 8
_CARDS_LEFT = 160
_BUTTONS_ACROSS, _MOST_BUTTONS = 6, 12
# More face-down cards than this are drawn as a stack.
_FANNED = 8


class PlainBoard(Board):
    """Draws any game from its view alone."""

    def draw(self, view: Seen, focus: str | None = None, tall: bool = False) -> Scene:
        scene = _PlainSketch(view, tall).whole()
        return legible(scene) if tall else scene


class _PlainSketch(ViewSketch[ViewParts]):
    def __init__(self, view: Seen, tall: bool) -> None:
        super().__init__(view)
        self.tall = tall
        self.width, self.edge = (TALL_WIDTH, 14) if tall else (WIDTH, _EDGE)
        # On a phone, a row's cards go under its plaque and numbers.
        self.drop = 62 if tall else 0
        self.seats = entries(self.state.get("seats"))
        self.chooser = self.question["seat"] if self.question else None
        self.result = self.state["result"]
        self.piles = piles_in(self.state, self.words)
        self.scale = 1 if tall or len(self.seats) <= 3 else 0.7
        self.row_height = CARD_HEIGHT * self.scale + 38 + self.drop
        self.told: list[str] = []

    def whole(self) -> Scene:
        shared = self.state.get("numbers")
        has_middle = bool(entries(shared)) or any(pile.owner is None for pile in self.piles)
        rows = [*([None] if has_middle else []), *self.seats]
        foot = _HEAD + len(rows) * (self.row_height + _GAP)
        height = round(foot + self.edge + (0 if self.tall else _FOOT))
        self.add(
            Rect(0, 0, self.width, height, "#4a2f1b", radius=16),
            Rect(8, 8, self.width - 16, height - 16, "#1f5a43", BRASS, 1.5, 11),
        )
        title = self.words.title or titled(self.state["game"])
        self.add(
            fit(
                Text(_EDGE + 4, 32, title, 21, PAPER, "start", True, True),
                240 if self.tall else 560,
            )
        )
        turn = _("Turn {number}").format(number=self.state["turn_number"])
        if self.state["turn_number"]:
            self.add(Text(self.width - _EDGE - 4, 33, turn, 14, PARCHMENT, "end", serif=True))
        for place, seat in enumerate(rows):
            numbers = shared if seat is None else self.seats[seat]
            self._row(_HEAD + place * (self.row_height + _GAP), seat, numbers_in(numbers))
        if not self.tall:
            self._foot(foot)
        return self.scene(self.width, height, "; ".join([title, *self.told]))

    def _row(self, top: float, seat: str | None, numbers: dict[str, float]) -> None:
        width, middle = self.width - 2 * self.edge, self._middle(top)
        if seat is None:
            self.add(Rect(self.edge, top, width, self.row_height, "#ffffff12", radius=10))
            name = Text(_EDGE + 16, middle, _("On the table"), 15, PARCHMENT, "start", serif=True)
            self.add(fit(name, 104))
        else:
            self._plaque(top, seat)
        # Many numbers share the same room, smaller.
        step = min(72, (190 if self.tall else 250) / max(len(numbers), 1))
        right = self.width - self.edge - 12 - step * len(numbers)
        for place, (key, value) in enumerate(numbers.items()):
            label = titled(self.words.name(key))
            self.add(_counter(right + step * (place + 0.5), middle, label, value, step))
            self.told.append(f"{seat or ''} {label} {value:g}".strip())
        span = (32, self.width - self.edge) if self.tall else (_CARDS_LEFT, right)
        self._piles([pile for pile in self.piles if pile.owner == seat], top + self.drop, *span)

    def _middle(self, top: float) -> float:
        return top + (36 if self.tall else self.row_height / 2)

    def _plaque(self, top: float, seat: str) -> None:
        has_won = self.result is not None and seat in self.result["winners"]
        is_asked = seat == self.chooser
        edge = GOLD if has_won or is_asked else None
        middle, width = self._middle(top), self.width - 2 * self.edge
        self.add(
            Rect(self.edge, top, width, self.row_height, "#00000038", edge, 1.6, 10),
            Rect(self.edge + 7, top + 10, 4, self.row_height - 20, seat_colour(seat), radius=2),
            token(_EDGE + 38, middle, seat, 18),
        )
        notes = [(_("You"), PAPER)] if seat == self.viewer else []
        if edge:
            notes.append((_("Winner") if has_won else _("To choose"), GOLD))
        for line, (note, colour) in enumerate(notes):
            y = middle + 17 * (line - (len(notes) - 1) / 2)
            self.add(fit(Text(_EDGE + 62, y, note, 12, colour, "start", bold=True), 62))

    def _piles(self, piles: Sequence[Pile], top: float, left: float, right: float) -> None:
        card = CARD_WIDTH * self.scale
        labels = [f"{p.title} · {len(p.faces)}" if len(p.faces) > 1 else p.title for p in piles]
        spreads = [0 if _is_stack(p) else max(len(p.faces) - 1, 0) * (card + 6) for p in piles]
        least = [max(card + 6, min(text_width(label, 12), 110)) + 16 for label in labels]
        room = right - left
        squeeze = min(1, max(room - sum(least), 0) / (sum(spreads) or 1))
        x = left
        for pile, label, spread, base in zip(piles, labels, spreads, least, strict=True):
            width = max(base, card + 22 + spread * squeeze) * min(1, room / sum(least))
            self.add(fit(Text(x, top + 14, label, 12, PARCHMENT, "start"), width - 8))
            self._cards(pile, x, top + 28, spread * squeeze)
            seen = [self.words.name(face) for face in pile.faces if face is not None]
            self.told.append(f"{label}: {', '.join(seen)}" if seen else label)
            x += width

    def _cards(self, pile: Pile, left: float, top: float, spread: float) -> None:
        width, height = CARD_WIDTH * self.scale, CARD_HEIGHT * self.scale
        if not pile.faces:
            self.add(Rect(left, top, width, height, "#0000001f", "#ffffff47", 1, 6))
            return
        if _is_stack(pile):
            self.add(*(card_back(left + 3 * n, top + 2 - n, self.scale) for n in range(3)))
            return
        step = spread / max(len(pile.faces) - 1, 1)
        for place, face in enumerate(pile.faces):
            x = left + place * step
            if face is None:
                self.add(card_back(x, top, self.scale))
                continue
            is_covered = place < len(pile.faces) - 1 and step < width
            self.add(Group(_face(titled(self.words.name(face)), is_covered), x, top, self.scale))
            if choice := self._choice_of(pile, face):
                self.light(x, top, step - 2 if is_covered else width, height)
                self.offer(x, top, width, height, choice)
            elif self.spots:  # it may lie over a lit card, whose click it must not pass on
                self.spots.append(Spot(x, top, width, height))

    def _choice_of(self, pile: Pile, face: str) -> str | None:
        """The one choice that names this card, if it is the actor's or nobody's."""
        owners = None, self.question and self.question["actor"]
        if pile.owner not in owners:
            return None
        # With the same face in two zones, only the rules know which is meant.
        mine = [p for p in self.piles if p.owner in owners]
        naming = [c for c in self.choices if face in (c, c.partition(" ")[2])]
        is_clear = len(naming) == 1 and sum(face in p.faces for p in mine) == 1
        return naming[0] if is_clear else None

    def _foot(self, top: float) -> None:
        width = WIDTH - 2 * _EDGE
        self.add(Rect(_EDGE, top, width, _FOOT, PARCHMENT, BRASS, 1.5, 10))
        if self.result:
            heading = self.words.event("ended", self.result)
            points = [f"{seat} {worth:g}" for seat, worth in self.result["points"].items()]
            note = _("Points: {points}.").format(points=self.words.name(points)) if points else ""
        elif not self.question or self.chooser is None:
            heading, note = _("In secret"), _("The choices stay sealed until all are in.")
        else:
            heading = self.words.prompt(self.question)
            note = _("{seat} to choose").format(seat=self.words.name(self.chooser))
        self.told.append(heading)
        unplaced = self.unplaced()
        has_buttons = 0 < len(unplaced) <= _MOST_BUTTONS
        y, size = (top + 17, 14) if has_buttons else (top + 31, 19)
        self.add(fit(Text(WIDTH / 2, y, heading, size, INK, bold=True, serif=True), width - 24))
        if has_buttons:
            self._buttons(unplaced, top + 32)
        else:
            self.add(fit(Text(WIDTH / 2, top + 59, note, 14, INK), width - 24))

    def _buttons(self, choices: list[str], top: float) -> None:
        rows = [choices[n : n + _BUTTONS_ACROSS] for n in range(0, len(choices), _BUTTONS_ACROSS)]
        step = min(170, (WIDTH - 2 * _EDGE - 16) / len(rows[0]))
        height = 42 if len(rows) == 1 else 23
        for line, row in enumerate(rows):
            for place, choice in enumerate(row):
                x, y = WIDTH / 2 + step * (place - len(row) / 2) + 4, top + line * (height + 3)
                self.add(button(x, y, step - 8, height, titled(self.words.choice(choice))))
                self.offer(x, y, step - 8, height, choice)


def _is_stack(pile: Pile) -> bool:
    most = _FANNED if pile.owner else 1
    return len(pile.faces) > most and all(face is None for face in pile.faces)


def _counter(x: float, y: float, label: str, value: float, room: float) -> Group:
    radius = min(23, room / 2 - 2)
    shapes = (
        Circle(1, -6, radius, SHADOW),
        Circle(0, -8, radius, PARCHMENT, INK, 1),
        Circle(0, -8, radius * 0.84, None, BRASS, 1.5),
        fit(Text(0, -8, f"{value:g}", 19, INK, bold=True), radius * 1.5, 7),
        fit(Text(0, radius + 5, label, 12, PARCHMENT), room - 4),
    )
    return Group(shapes, x, y)


@cache
def _face(name: str, is_covered: bool) -> tuple[Shape, ...]:
    colour = RED if set(name) & set("♥♦") else INK
    blank = (
        Rect(1, 2, CARD_WIDTH, CARD_HEIGHT, SHADOW, radius=6),
        Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, PAPER, INK, 1, 6),
    )
    if is_covered and len(name) <= 3:
        return (*blank, Text(3, 16, name, 16, colour, "start", bold=True))
    if is_covered:  # written up the edge that shows
        spine = fit(Text(0, 0, name, 13, colour, bold=True), CARD_HEIGHT - 10)
        return (*blank, Group((spine,), 10, CARD_HEIGHT / 2, angle=-90))
    size = 28 if text_width(name, 28, True) < CARD_WIDTH - 20 else 15
    words = Text(CARD_WIDTH / 2, CARD_HEIGHT / 2, name, size, colour, bold=True, serif=True)
    frame = Rect(4, 4, CARD_WIDTH - 8, CARD_HEIGHT - 8, None, BRASS, 1, 3)
    return (*blank, frame, *wrap(words, CARD_WIDTH - 12, 3))
