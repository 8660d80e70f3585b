"""A map with its pieces, what can be clicked on it, and the tray and key beneath."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed
from tablebook_widgets.drawing import Group, Rect, Scene, Seen, Sketch, Spot, Text
from tablebook_widgets.drawing.lettering import fit, text_width
from tablebook_widgets.drawing.palette import GOLD, INK, PARCHMENT, button, pointer

from .clicks import Clicking, Target
from .contents import entries, titled
from .ground import Ground
from .layout import Cell, laid_out
from .map_parts import MapPart, PiecePart, map_in, pieces_in
from .tokens import LEAST, Tokens, badge, slots

_WIDTH, _LINE = 736, 40
# Pieces that look alike and are drawn as one.
Heap = Sequence[PiecePart]


def map_scene(view: Seen, pieces: bool = True) -> Scene:
    """The map alone, to print, with its pieces or empty. With no map, the scene has no size."""
    state = view.to_dict()
    sketch = MapSketch(view, map_in(state), pieces_in(state) if pieces else [], _WIDTH)
    return replace(sketch.whole(), spots=())


def map_to_play(view: Seen, width: float, tall: bool, focus: str | None) -> Scene | None:
    state = view.to_dict()
    board, pieces = map_in(state), pieces_in(state)
    if board is None and not pieces:
        return None
    question = entries(state["question"])
    is_die = question.get("seat") == REFEREE and question["kind"] == "die"
    choices = [] if is_die else [str(choice) for choice in question.get("choices", ())]
    return MapSketch(view, board, pieces, width, tall, choices, focus).whole()


class MapSketch(Sketch):
    def __init__(
        self,
        view: Seen,
        board: MapPart | None,
        pieces: list[PiecePart],
        width: float,
        tall: bool = False,
        choices: Sequence[str] = (),
        focus: str | None = None,
    ) -> None:
        super().__init__()
        self.words, self.board, self.tall, self.width = view.words, board, tall, width
        self.tokens = Tokens(pieces, view.words)
        self.standing: dict[str | None, list[PiecePart]] = {}
        spaces = set(board.spaces if board else ())
        for piece in pieces:
            self.standing.setdefault(piece.at if piece.at in spaces else None, []).append(piece)
        self.pieces = pieces
        self.clicking = Clicking(choices, spaces, pieces, focus)
        self.targets = (self.clicking.others() if self.clicking.held else {}) | self.clicking.next
        self.crowded: list[str] = []
        self.cut: dict[str, str] = {}
        # Where the next thing beneath the map goes.
        self.x = self.y = 0.0

    def whole(self) -> Scene:
        if self.board:
            self._map(self.board)
        self._buttons()
        self._tray()
        scene = self.scene(self.width if self.shapes else 0, self.y, self._told())
        return replace(scene, on_map=frozenset(self.clicking.ways))

    def _map(self, board: MapPart) -> None:
        written = [*map(self.words.name, board.spaces), *board.labels.values()]
        is_wordy = any(text_width(text, 12, True) > 52 for text in written)
        layout = laid_out(board, self.width, self.tall, is_wordy)
        ground = Ground(board, layout, self.words)
        self.width = self.width if self.tall else max(layout.width, 330)
        with self.moved((self.width - layout.width) / 2, 0, 1):
            self.add(Group(tuple(ground.shapes())))
            if self.clicking.held:  # a click on nothing puts down what is held
                self.spots.append(Spot(0, 0, layout.width, layout.height))
            for space, cell in layout.cells.items():
                self._light(ground, space, cell)
            if len(lit := [s for s in layout.cells if s in self.clicking.next]) <= 12:
                self.add(*(pointer(layout.cells[s].x, layout.cells[s].box[1], 0.8) for s in lit))
            for space in layout.cells:
                heaps = self._heaps(space, ground)
                self.add(*ground.lettering(space, len(heaps)))
                self._stand(space, heaps, ground.room(space, len(heaps)))
        self.y, self.cut = layout.height + 3, ground.cut

    def _light(self, ground: Ground, space: str, cell: Cell) -> None:
        line = min(2.8, cell.width / 12)
        if space in self.clicking.next:
            self.add(
                ground.outline(cell, "#ffd84d59", INK, line + 1.8, 1),
                ground.outline(cell, None, GOLD, line, 1),
            )
        elif space in self.clicking.held:
            self.add(ground.outline(cell, GOLD, INK, 2, 1))
        # The only piece here that can be clicked has the whole space to be clicked on.
        here = [piece.name for piece in self.standing.get(space, ())]
        for among in self.clicking.next, self.targets:
            names = [space] if space in among else [name for name in here if name in among]
            if names:
                if len(names) == 1:
                    self._offer(cell, among[names[0]])
                return

    def _offer(self, cell: Cell, target: Target) -> None:
        self.spots.append(Spot(*cell.box, target.choice, target.focus))

    def _heaps(self, space: str, ground: Ground) -> list[Heap]:
        """Each piece on its own if there is room, or else like with like, or else only some."""
        here = self.standing.get(space, [])

        def fits(count: int) -> bool:
            room = ground.room(space, count)
            return count < 2 or slots(count, room.width, room.height)[0] >= LEAST

        if fits(len(here)):
            return [[piece] for piece in here]
        heaps = _alike(here)
        if fits(len(heaps)):
            return heaps
        self.crowded.append(space)
        return heaps[: max(count for count in range(1, len(heaps)) if fits(count))]

    def _stand(self, space: str, heaps: list[Heap], room: Cell) -> None:
        if not heaps:
            return
        radius, points = slots(len(heaps), room.width, room.height)
        for heap, (x, y) in zip(heaps, points, strict=True):
            self._heap(heap, room.x + x, room.y + y, radius, space in self.clicking.next)
        if more := len(self.standing[space]) - sum(map(len, heaps)):
            self.add(badge(room.x + room.width / 2 - 5, room.box[1], f"+{more}"))

    def _heap(self, heap: Heap, x: float, y: float, radius: float, on_lit: bool = False) -> None:
        clicking, names = self.clicking, [piece.name for piece in heap]
        lit = [name for name in names if name in clicking.next or name in clicking.held]
        self.add(self.tokens.draw(heap[0], x, y, radius, bool(lit)))
        if len(heap) > 1:
            self.add(badge(x + radius * 0.85, y + radius * 0.75, str(len(heap))))
        # A piece that is no next step must not take the click from a space that is.
        wanted = [name for name in names if name in clicking.next]
        if name := next(
            iter(wanted or ([] if on_lit else [*lit, *filter(self.targets.get, names)])), None
        ):
            self._offer(Cell(x, y, 2.1 * radius, 2.1 * radius), self.targets[name])

    def _next(self, width: float, height: float = _LINE) -> tuple[float, float]:
        """The left and the middle height of the next thing beneath the map."""
        if not self.x or self.x + width > self.width:
            self.x, self.y = 4, self.y + height
        self.x += width
        return self.x - width, self.y - height / 2 + 3

    def _words(self, text: str, height: float = _LINE, lead: float = 0) -> tuple[float, float]:
        line = fit(Text(0, 0, text, 12, INK, "start"), self.width - lead - 24, 12)
        x, y = self._next(lead + text_width(line.text, 12) + 14, height)
        self.add(replace(line, x=x + lead + 4, y=y))
        return x, y

    def _buttons(self) -> None:
        for choice in self.clicking.left:
            label = titled(self.words.choice(choice))
            width = min(text_width(label, 13, True) + 44, self.width - 16)
            x, y = self._next(width + 8, 46)
            self.add(button(x, y - 19, width, 38, label, smallest=12))
            self.spots.append(Spot(x, y - 19, width, 38, choice))

    def _tray(self) -> None:
        """Pieces off the map, those of crowded spaces, and what the marks and cut words mean."""
        top, first = self.y, len(self.shapes)
        self.y += 4
        for space in [None] * (None in self.standing) + self.crowded:
            self.x = 0
            name = titled(self.words.name(space)) if space else _("Off the map")
            self._words(name if self.board else _("Pieces"))
            for heap in _alike(self.standing[space]):
                x, y = self._next(38)
                self._heap(heap, x + 16, y, 14)
        self.x = 0
        for kind, mark in self.tokens.marks.items():
            if mark != (name := titled(self.words.name(kind))):
                x, y = self._words(name, 24, 24)
                self.add(badge(x + 15, y, mark))
        for space, whole in list(self.cut.items())[:24]:
            name = titled(self.words.name(space))
            self._words(whole if whole.startswith(name) else f"{space}: {whole}", 24)
        if len(self.shapes) == first:
            self.y = top
            return
        self.y += 7
        self.shapes.insert(
            first, Rect(0, top + 5, self.width, self.y - top - 5, PARCHMENT, radius=8)
        )

    def _told(self) -> str:
        told = [_described(self.board, self)] if self.board else []
        for space in [*(self.board.spaces if self.board else ()), None]:
            things = [
                self.tokens.told(heap[0]) + f" ×{len(heap)}" * (len(heap) > 1)
                for heap in _alike(self.standing.get(space, []))
            ]
            label = self.board and self.board.labels.get(space or "")
            things = [self.words.name(label), *things] if label else things
            if things:
                where = self.words.name(space) if space else _("Off the map")
                told.append(f"{where}: {listed(things)}")
        return "; ".join(told)


def _alike(pieces: list[PiecePart]) -> list[Heap]:
    return [list(heap) for _looks, heap in groupby(pieces, lambda piece: piece.looks)]


def _described(board: MapPart, sketch: MapSketch) -> str:
    name = sketch.words.name
    if board.shape == "places":
        links = [f"{name(a)}–{name(b)}" for a, b in board.links]
        text = _("A map of {places}, with the links {links}")
        return (
            text.format(places=name(board.spaces), links=listed(links))
            if links
            else name(board.spaces)
        )
    text = {
        "squares": _("A grid of {count} squares, from {first} to {last}"),
        "hexes": _("A grid of {count} hexagons, from {first} to {last}"),
        "track": _("A track of {count} spaces, from {first} to {last}"),
        "ring": _("A ring of {count} spaces, from {first} to {last}"),
    }[board.shape]
    return text.format(
        count=len(board.spaces), first=name(board.spaces[0]), last=name(board.spaces[-1])
    )
