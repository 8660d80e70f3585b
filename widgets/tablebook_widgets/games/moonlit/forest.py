"""The map, and all that stands on it."""

from typing import NamedTuple

from tablebook_rules.games.moonlit.rules.grid import grid_of
from tablebook_rules.games.moonlit.rules.view_parts import Held, Seat
from tablebook_widgets.drawing import Circle, Group, Rect, Spot, Text
from tablebook_widgets.drawing.palette import GOLD, INK, PAPER, pointer, seat_colour

from . import terrain
from .art import emblem
from .pawns import CROWN, angle_of, badge, banner, conditions_of, letter, mark, pawn
from .sketch import DIM_MOON, DUSK, MIST, MOON, SMALL, MoonlitSketch

_FLOOD_OF = {"eruption": "lava", "tsunami": "water", "earthquake": "chasm"}
_SQUARE_VERBS = {"destination": "to", "start": "start"}


class Window(NamedTuple):
    """The part of the map in view: its south-west square, and how many squares each way."""

    column: int
    row: int
    across: int


def _standing(sketch: MoonlitSketch) -> dict[str, str]:
    players = sketch.seats.items()
    return {p["square"]: seat for seat, p in players if p["alive"] and p["square"]}


def lit_squares(sketch: MoonlitSketch) -> dict[str, str]:
    """The choice that a click on each square makes."""
    lit: dict[str, str] = {}
    standing, places = _standing(sketch), grid_of(sketch.state["size"]).places
    for choice in sketch.choices:
        verb, _space, subject = choice.rpartition(" ")
        if subject in sketch.seats and verb in ("attack", "attack corpse", "target"):
            player = sketch.seats[subject]
            if player["alive"] or player["square"] not in standing:
                subject = sketch.square_of(subject)
        if subject in places:
            lit.setdefault(subject, choice)
    return lit


class Forest:
    """A map, or a window on it, of `side` by `side` with its top left corner at x, y."""

    def __init__(
        self, sketch: MoonlitSketch, x: float, y: float, side: float, window: Window | None = None
    ) -> None:
        self.sketch, self.state = sketch, sketch.state
        self.x, self.y, self.side = x, y, side
        self.grid = grid_of(self.state["size"])
        self.window = window or Window(0, 0, self.grid.size)
        self.cell = side / self.window.across
        self.everyone = _standing(sketch)
        self.standing = {at: seat for at, seat in self.everyone.items() if self.shows(at)}
        self.lit = lit_squares(sketch)

    def _place(self, square: str) -> tuple[int, int]:
        column, row = self.grid.places[square]
        return column - self.window.column, row - self.window.row

    def shows(self, square: str) -> bool:
        return all(0 <= along < self.window.across for along in self._place(square))

    def centre(self, square: str) -> tuple[float, float]:
        column, row = self._place(square)
        return self.x + (column + 0.5) * self.cell, self.y + self.side - (row + 0.5) * self.cell

    def box(self, square: str) -> tuple[float, float, float, float]:
        x, y = self.centre(square)
        return x - self.cell / 2, y - self.cell / 2, self.cell, self.cell

    def put(self, square: str, piece: terrain.Piece, angle: float = 0) -> None:
        if self.shows(square):
            scale = self.cell / terrain.UNIT
            self.sketch.add(Group(piece, *self.centre(square), scale, angle=angle))

    def draw_floor(self) -> None:
        x, y, side, size, add = self.x, self.y, self.side, self.grid.size, self.sketch.add
        west, south, across = self.window
        add(Rect(x - 2, y - 2, side + 4, side + 4, "#0a1a24", MIST, 1.2, 4))
        floor = terrain.clearing(size, west, size - south - across, across)
        add(Group(floor, x, y, self.cell / terrain.UNIT))
        for place in range(across):
            along = (place + 0.5) * self.cell
            add(Text(x + along, y + side + 9, chr(ord("a") + west + place), SMALL, DIM_MOON))
            add(Text(x - 11, y + side - along, str(south + place + 1), SMALL, DIM_MOON))
        for square, stuff in self.state["flood"].items():
            column, row = self.grid.places[square]
            # Waves stay level, but lava and cracks should not repeat.
            quarters = 0 if stuff == "water" else (column * column + 3 * row + column // 2) % 4
            self.put(square, terrain.flood_piece(stuff), 90 * quarters)
        for square in self.state["notes"].get("next", ()):
            self.put(square, terrain.warning_piece(_FLOOD_OF.get(self.state["scenario"] or "", "")))
        # Nearly every square is open at the start, and frames would hide the forest.
        for square in self.lit if self.sketch.verb != "start" else ():
            self.put(square, terrain.LIT)

    def draw_pieces(self) -> None:
        sketch, state = self.sketch, self.state
        covered = {player["square"] for player in sketch.seats.values()}
        pieces = self._tokens()
        for square in [square for square in pieces if square not in covered]:
            self.put(square, pieces[square])
        for seat, player in sketch.seats.items():
            if not player["alive"]:
                self._corpse(seat, player)
            elif player["heading"] and (back := state["sheets"][seat]["back"]):
                self._back(back, seat, player["heading"])
        for square, seat in self.standing.items():
            active = seat == state["turn"] and state["round"] > 0 and not state["result"]
            x, y = self.centre(square)
            own = sketch.picture(sketch.seats[seat]["character"])
            sketch.add(pawn(x, y, self.cell, seat, sketch.seats[seat], active, own, sketch.tall))
            if team := sketch.seats[seat].get("team"):
                sketch.add(
                    Group(
                        (banner(0, 0, sketch.teams.index(team)),),
                        x - self.cell * 0.38,
                        y + self.cell * 0.36 - 15,
                        min(1, self.cell / 44),
                    )
                )
            if seat in sketch.winners:
                sketch.add(Group(CROWN, x, y - self.cell * 0.48, 1.2))
        # What lies under a pawn peeps out at a corner that no pile of cards takes.
        for square in [square for square in pieces if square in covered]:
            left = -14 if state["ground"].get(square) else 14
            self.put(square, (Group((terrain.PLATE, *pieces[square]), left, -13, 0.5),))
        for square, pile in state["ground"].items():
            if pile and self.shows(square):
                self._pile(square, pile)
        for square, choice in self.lit.items():
            if self.shows(square):
                self._light(square, choice)
        if (square := sketch.focus.get("square", "")) in self.grid.places and self.shows(square):
            sketch.add(Rect(*self.box(square), None, MOON, 2, 4))

    def _tokens(self) -> dict[str, terrain.Piece]:
        """Each token, and each encounter that was left on the map."""
        pieces = {
            square: terrain.token_piece(token, *self.grid.places[square])
            for square, token in self.state["tokens"].items()
        }
        for square, cards in self.state["laid"].items():
            if cards:
                own = self.sketch.picture(cards[-1])
                pieces[square] = (emblem(cards[-1], "encounters", 0, 0, terrain.UNIT * 0.74, own),)
        return pieces

    def _back(self, square: str, seat: str, heading: str) -> None:
        if square in self.state["flood"] or self.state["tokens"].get(square) == "stone":
            return
        dagger = terrain.dagger_piece(seat_colour(seat))
        shared = square in self.state["tokens"] or self.state["ground"].get(square)
        self.put(square, (Group(dagger, 12, -7, 0.7),) if shared else dagger, angle_of(heading))

    def _corpse(self, seat: str, player: Seat) -> None:
        square = player["square"]
        if not square or square in self.state["flood"] or not self.shows(square):
            return
        x, y = self.centre(square)
        lying = [
            s for s, p in self.sketch.seats.items() if not p["alive"] and p["square"] == square
        ]
        x += (lying.index(seat) - (len(lying) - 1) / 2) * self.cell * 0.7 / len(lying)
        self.sketch.add(Group(terrain.GRAVE, x, y, self.cell / terrain.UNIT))
        self.sketch.add(letter(x, y + self.cell * 0.15, seat))
        for condition in conditions_of(player)[:1]:
            self.sketch.add(mark(x - self.cell * 0.32, y - self.cell * 0.32, condition))

    def _is_taken(self, square: str) -> bool:
        if square in self.state["tokens"] or self.state["laid"].get(square):
            return True
        return any(player["square"] == square for player in self.sketch.seats.values())

    def _pile(self, square: str, pile: list[Held]) -> None:
        """The top card that the viewer knows. It moves to a corner if the square is shared."""
        x, y = self.centre(square)
        scale = self.cell / terrain.UNIT
        if self._is_taken(square):
            x, y, scale = x + 13 * scale, y - 10 * scale, scale * 0.6
        top = next((held for held in reversed(pile) if held["card"]), pile[-1])
        card = Rect(-11, -14, 22, 28, PAPER if top["face"] == "up" else DUSK, MOON, 1.2, 3)
        own = self.sketch.picture(top["card"])
        face = (
            emblem(top["card"], "items", 0, 0, 20, own)
            if top["card"]
            else Circle(0, 0, 4, DIM_MOON)
        )
        if len(pile) > 1:
            self.sketch.add(Group((card,), x, y, scale, angle=-12))
        self.sketch.add(Group((card, face), x, y, scale, angle=8))
        if len(pile) > 1:
            self.sketch.add(badge(x + 9 * scale, y - 11 * scale, str(len(pile)), PAPER, INK))

    def _light(self, square: str, choice: str) -> None:
        x, y = self.centre(square)
        if choice.partition(" ")[0] not in _SQUARE_VERBS.values():
            self.sketch.add(Rect(*self.box(square), None, GOLD, 2, 6))
            # A pointer would hide the tip of a pawn that heads north.
            seat = self.standing.get(square)
            if not seat or self.sketch.seats[seat]["heading"] != "north":
                self.sketch.add(pointer(x, y - self.cell / 2, 0.9))
        elif self._is_taken(square) or self.state["ground"].get(square):
            self.sketch.add(Group(terrain.STEP, x - self.cell * 0.32, y - self.cell * 0.32, 0.85))
        else:
            self.sketch.add(Group(terrain.STEP, x, y, 0.85))

    def add_spots(self) -> None:
        sketch = self.sketch
        for square in filter(self.shows, self.grid.places):
            if square in self.lit:
                sketch.offer(*self.box(square), self.lit[square])
            elif attempt := self._attempt(square):
                sketch.spots.append(Spot(*self.box(square), attempt))
            else:
                sketch.browse(*self.box(square), self._focus_on(square))

    def _attempt(self, square: str) -> str | None:
        """What a click on an unlit square tries, so that the player hears why not."""
        sketch, seat = self.sketch, self.standing.get(square)
        if sketch.verb in _SQUARE_VERBS:
            return f"{_SQUARE_VERBS[sketch.verb]} {square}"
        if sketch.verb == "target" and seat:
            return f"target {seat}"
        if sketch.verb != "turn" or "card" in sketch.focus:
            return None
        if self.state["tokens"].get(square) == "tree":
            return f"chop {square}"
        # The first click on a far pawn opens its sheet.
        if seat == sketch.shown != sketch.asked:
            return f"attack {seat}"
        return None

    def _focus_on(self, square: str) -> str:
        lying = [seat for seat, player in self.sketch.seats.items() if player["square"] == square]
        seat = self.standing.get(square) or next(iter(lying), None)
        return self.sketch.afresh(square=square, seat=seat)
