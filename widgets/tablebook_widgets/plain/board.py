"""Felt, the map, the shared zones, a row for each seat, and the choices or the result."""

from dataclasses import replace
from math import ceil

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
    Sketch,
    Spot,
    Text,
)
from tablebook_widgets.drawing.lettering import fit, legible
from tablebook_widgets.drawing.palette import (
    BRASS,
    GOLD,
    INK,
    PAPER,
    PARCHMENT,
    SHADOW,
    button,
    seat_colour,
    token,
)
from tablebook_widgets.drawing.sketch import ViewSketch

from .contents import Pile, entries, numbers_in, piles_in, titled
from .faces import large_face
from .map import map_to_play
from .piles import PilesSketch

WIDTH = 780
_EDGE, _HEAD, _FOOT, _GAP = 22, 54, 86, 8
# A plaque's height without cards, and how much of its width the seat's token and notes take.
_PLAQUE, _NAME = 78, 124
_BUTTONS_ACROSS, _MOST_BUTTONS = 6, 12


class PlainBoard(Board):
    """Draws any game from its view alone."""

    def draw(self, view: Seen, focus: str | None = None, tall: bool = False) -> Scene:
        scene = _PlainSketch(view, focus, tall).whole()
        return legible(scene) if tall else scene


def seats_and_cards(view: Seen) -> tuple[list[Spot], list[Spot]]:
    """Where they lie on the wide board. A focus is the seat, or the zone and the face."""
    sketch = _PlainSketch(view, None, False)
    sketch.whole()
    return sketch.seat_boxes, sketch.card_boxes


class _PlainSketch(ViewSketch[ViewParts]):
    def __init__(self, view: Seen, focus: str | None, tall: bool) -> None:
        super().__init__(view)
        self.view, self.focus, self.tall = view, focus, tall
        self.width, self.edge = (TALL_WIDTH, 14) if tall else (WIDTH, _EDGE)
        self.inner = self.width - 2 * self.edge
        self.seats = entries(self.state.get("seats"))
        self.chooser = self.question["seat"] if self.question else None
        self.result = self.state["result"]
        self.piles = piles_in(self.state, self.words)
        self.printed = entries(self.state.get("cards"))
        usual = 1 if tall or len(self.seats) <= 3 else 0.7
        # Of a face and of a back. A face with text on it needs more room than a name does.
        self.scales = ((1.54, 0.8) if tall else (1.25, usual)) if self.printed else (usual, usual)
        self.told: list[str] = []
        self.seat_boxes: list[Spot] = []
        self.card_boxes: list[Spot] = []
        self.on_map: frozenset[str] = frozenset()
        self.on_cards: set[str] = set()
        # The card that is being read: its pile, its face, and how far down it lies.
        self.opened: tuple[Pile, str, float] | None = None

    def whole(self) -> Scene:
        title = self.words.title or titled(self.state["game"])
        heading = Text(_EDGE + 4, 32, title, 21, PAPER, "start", True, True)
        self.add(fit(heading, 240 if self.tall else 560))
        turn = _("Turn {number}").format(number=self.state["turn_number"])
        if self.state["turn_number"]:
            self.add(Text(self.width - _EDGE - 4, 33, turn, 14, PARCHMENT, "end", serif=True))
        foot = self._table()
        height = round(foot + self.edge + (0 if self.tall else _FOOT))
        if not self.tall:
            self._foot(foot)
        if self.opened:
            height = self._read(*self.opened, height)
        self.shapes[:0] = (
            Rect(0, 0, self.width, height, "#4a2f1b", radius=16),
            Rect(8, 8, self.width - 16, height - 16, "#1f5a43", BRASS, 1.5, 11),
        )
        scene = self.scene(self.width, height, "; ".join([title, *self.told]))
        return replace(scene, on_cards=frozenset(self.on_cards), on_map=self.on_map)

    def _paste(self, part: Scene | Sketch, x: float, y: float) -> None:
        with self.moved(x, y, 1):
            self.add(*part.shapes)
            self.spots += part.spots
        self.placed |= {spot.choice for spot in part.spots if spot.choice}

    def _table(self) -> float:
        """The map and the rows. Returns where they end."""
        owners = {pile.owner for pile in self.piles}
        has_middle = bool(self._numbers(None)) or None in owners
        rows: list[str | None] = [*([None] if has_middle else []), *self.seats]
        top: float = _HEAD
        if board := map_to_play(self.view, self.inner, self.tall, self.focus):
            self.on_map = board.on_map
            self.placed |= board.on_map
            self.told.append(board.caption)
            plaques = [seat for seat in rows if seat not in owners]
            spare = self.inner - board.width - 14
            is_beside = bool(plaques) and spare >= self._least(plaques)
            self._paste(board, self.edge + (0 if is_beside else (spare + 14) / 2), top)
            foot = top + board.height + _GAP
            if is_beside:
                foot = max(foot, self._plaques(plaques, self.edge + board.width + 14, top, spare))
                rows = [seat for seat in rows if seat in owners]
            top = foot
        for seat in rows:
            if seat in owners:
                top = self._row(seat, top)
        return self._plaques([s for s in rows if s not in owners], self.edge, top, self.inner)

    def _numbers(self, seat: str | None) -> dict[str, float]:
        return numbers_in(self.state.get("numbers") if seat is None else self.seats[seat])

    def _least(self, seats: list[str | None]) -> float:
        """The width that these plaques need."""
        return _NAME + 12 + 58 * max((len(self._numbers(seat)) for seat in seats), default=0)

    def _plaques(self, seats: list[str | None], left: float, top: float, room: float) -> float:
        """Those with no cards, side by side."""
        if not seats:
            return top
        most = 1 if room < self.inner else max(1, int((room + _GAP) / (self._least(seats) + _GAP)))
        lines = ceil(len(seats) / most)
        across = ceil(len(seats) / lines)
        step = (room + _GAP) / across
        for place, seat in enumerate(seats):
            line, column = divmod(place, across)
            box = Rect(left + column * step, top + line * (_PLAQUE + _GAP), step - _GAP, _PLAQUE)
            self._plaque(seat, box, box.y + _PLAQUE / 2 - 1)
        return top + lines * (_PLAQUE + _GAP)

    def _row(self, seat: str | None, top: float) -> float:
        numbers, piles = self._numbers(seat), [p for p in self.piles if p.owner == seat]
        is_named = seat is not None or bool(numbers)
        # On a phone, a row's cards go under its plaque and numbers.
        left, drop = (16, 62 * is_named) if self.tall else (_NAME + 14 if is_named else 16, 0)
        right = 2 if self.tall else 16 + min(72 * len(numbers), 250)
        room = self.inner - left - right
        cards = PilesSketch(
            self.view, room, self.scales, self._choices_of, self.printed.__contains__, self.focus
        )
        height = drop + cards.lay(piles)
        box = Rect(self.edge, top, self.inner, height)
        self._plaque(seat, box, top + (36 if self.tall else height / 2), is_named)
        self._paste(cards, self.edge + left, top + drop)
        self.card_boxes += [
            replace(at, x=at.x + self.edge + left, y=at.y + top + drop, focus=f"{pile.name} {face}")
            for pile, face, at in cards.face_up
        ]
        for focus, (pile, face, spot) in cards.cards.items():
            self.on_cards.update(self._choices_of(pile, face))
            if focus == self.focus:
                self.opened = pile, face, top + drop + spot.centre[1]
        for pile in piles:
            seen = [self.words.name(face) for face in pile.faces if face is not None]
            self.told.append(f"{pile.label}: {', '.join(seen)}" if seen else pile.label)
        return top + height + _GAP

    def _plaque(self, seat: str | None, box: Rect, middle: float, is_named: bool = True) -> None:
        if seat is not None:
            self._seat(seat, box, middle)
        else:
            self.add(replace(box, fill="#ffffff12", radius=10))
            name = Text(box.x + 16, middle, _("On the table"), 15, PARCHMENT, "start", serif=True)
            self.add(*[fit(name, 104)] * is_named)
        numbers = self._numbers(seat)
        # Many numbers share the same room, smaller.
        step = min(72, min(box.width - _NAME - 12, 250) / max(len(numbers), 1))
        left = box.x + box.width - 10 - step * len(numbers)
        for place, (key, value) in enumerate(numbers.items()):
            label = titled(self.words.name(key))
            self.add(_counter(left + step * (place + 0.5), middle, label, value, step))
            self.told.append(f"{seat or ''} {label} {value:g}".strip())

    def _seat(self, seat: str, box: Rect, middle: float) -> None:
        self.seat_boxes.append(Spot(box.x, box.y, box.width, box.height, focus=seat))
        has_won = self.result is not None and seat in self.result["winners"]
        edge = GOLD if has_won or seat == self.chooser else None
        self.add(
            replace(box, fill="#00000038", stroke=edge, line=1.6, radius=10),
            Rect(box.x + 7, box.y + 10, 4, box.height - 20, seat_colour(seat), radius=2),
            token(box.x + 38, middle, seat, 18),
        )
        notes = [(_("You"), PAPER)] if seat == self.viewer else []
        if edge:
            notes.append((_("Winner") if has_won else _("To choose"), GOLD))
        for line, (note, colour) in enumerate(notes):
            y = middle + 17 * (line - (len(notes) - 1) / 2)
            self.add(fit(Text(box.x + 62, y, note, 12, colour, "start", bold=True), 62))

    def _choices_of(self, pile: Pile, face: str) -> list[str]:
        """The choices that name this card, if it is the actor's or nobody's."""
        owners = None, self.question and self.question["actor"]
        naming = [c for c in self.choices if face in (c, c.partition(" ")[2])]
        if pile.owner not in owners or not naming:
            return []
        holders = [p for p in self.piles if p.owner in owners and face in p.faces]
        if len(holders) == 1:
            return naming
        # With the face in several zones, a verb means the one zone that has all that it names.
        return [choice for choice in naming if self._source(choice, holders) is pile]

    def _source(self, choice: str, piles: list[Pile]) -> Pile | None:
        verb = choice.partition(" ")[0]
        faces = {face for pile in self.piles for face in pile.faces}
        named = faces & {c.partition(" ")[2] for c in self.choices if c.startswith(f"{verb} ")}
        fitting = [pile for pile in piles if named <= {*pile.faces}]
        if len(fitting) > 1:
            is_bought = verb.lower() in ("buy", "gain", "买", "购买")
            usual = [p for p in fitting if p.owner is None] if is_bought else []
            is_played = verb.lower() in ("play", "discard", "出", "打出")
            fitting = usual or [p for p in fitting if is_played and p.name.startswith("hand ")]
        return fitting[0] if len(fitting) == 1 else None

    def _read(self, pile: Pile, face: str, near: float, height: int) -> int:
        """One card, large, over the rest, with its choices. Returns the board's height."""
        card, choices, scale = large_face(self.view, face), self._choices_of(pile, face), 1.5
        wide, high = card.width * scale, card.height * scale
        whole = high + 48 * len(choices) + 48
        height = max(height, ceil(whole + 40))
        x, y = (self.width - wide) / 2, min(max(near - whole / 2, 20), height - whole - 20)
        self.add(
            Rect(0, 0, self.width, height, "#000000a6", radius=16), Group(card.shapes, x, y, scale)
        )
        # What lies beneath keeps its spots, so that the page's buttons do not come and go.
        self.spots.append(Spot(0, 0, self.width, height))
        for place, choice in enumerate([*choices, None]):
            top = y + high + 8 + 48 * place
            label = titled(self.words.choice(choice)) if choice else _("Close")
            self.add(button(x, top, wide, 40, label, lit=choice is not None))
            self.spots.append(Spot(x, top, wide, 40, choice))
        self.told.insert(0, card.caption)
        return height

    def _foot(self, top: float) -> None:
        width = WIDTH - 2 * _EDGE
        self.add(Rect(_EDGE, top, width, _FOOT, PARCHMENT, BRASS, 1.5, 10))
        if self.result:
            heading = self.words.event("ended", self.result)
            points = [f"{seat} {worth:g}" for seat, worth in self.result["points"].items()]
            note = _("Points: {points}.").format(points=self.words.name(points)) if points else ""
        elif not self.question:
            heading = note = ""
        elif self.chooser is None:
            heading, note = _("In secret"), _("The choices stay sealed until all are in.")
        else:
            heading = self.words.prompt(self.question)
            note = _("{seat} to choose").format(seat=self.words.name(self.chooser))
            note = _("Click what is lit on the map.") if self.on_map else note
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
