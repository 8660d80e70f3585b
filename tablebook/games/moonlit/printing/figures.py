"""The rulebook's examples, laid out on the printed board."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from tablebook.export.edition import played
from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.text.language import _
from tablebook_rules.games.moonlit.rules.view_parts import MoonlitView, Seat, parts_of
from tablebook_rules.library import new_game
from tablebook_widgets.drawing import Circle, Group, Path, Scene, Shape
from tablebook_widgets.drawing.palette import BRASS, HEART, INK, RED, chip, pawn
from tablebook_widgets.games.moonlit.pawns import angle_of
from tablebook_widgets.games.moonlit.terrain import flood_piece, token_piece

from .board import SQUARE, Part, squares
from .pieces import ARROW, corpse

# By rule: the example that illustrates it.
_EXAMPLES = {"M14": "melee", "M16": "backstab", "M17": "aim", "eruption": "lava"}
_SIDE = 204


def figures(_kit: Kit) -> dict[str, Scene]:
    found = {"M8": _move(), "M15": _guns()}
    for rule, name in _EXAMPLES.items():
        before, after, story = played("moonlit", name)
        arrow = Path("M338 104L362 104M354 96L362 104 354 112", None, INK, 2.5)
        found[rule] = _row([_map(parts_of(before)), _map(parts_of(after))], story, arrow)
    return found


def _glade(*items: str) -> Game:
    held = [{"card": card, "face": "up"} for card in items]
    seats = {
        "A": {"character": "alice", "identity": "noble", "square": "b4", "items": held},
        "B": {"character": "mulan", "identity": "police", "square": "g4"},
    }
    position = {"size": 7, "tokens": {"b5": "tree", "c2": "stone"}, "seats": seats}
    return new_game("moonlit", seed=1, position=position, dice=[2])


def _move() -> Scene:
    game = _glade("pistol", "talisman")
    game.play("move")
    state = parts_of(game.view(REFEREE))
    assert state["question"]
    reached = [choice.removeprefix("to ") for choice in state["question"]["choices"]]
    caption = _(
        "A has speed 4, and face-up items that weigh 4. The die shows 2, so the load costs two "
        "steps, and A may move to any dot."
    )
    return _row([_map(state, reached)], caption)


def _guns() -> Scene:
    state = parts_of(_glade("pistol", "shotgun").view("A"))
    maps = [
        _map(state, plan["squares"])
        for gun in ("pistol", "shotgun")
        for plan in state["plans"][f"use {gun}"]
        if plan["then"] == "aim east"
    ]
    caption = _("A aims east. The dots are the reach of the Pistol (left) and the Shotgun (right).")
    return _row(maps, caption)


def _row(maps: Sequence[Group], caption: str, *between: Shape) -> Scene:
    left = 350 - (len(maps) * (_SIDE + 50) - 50) / 2
    shapes = [Group((each,), left + place * (_SIDE + 50), 2) for place, each in enumerate(maps)]
    return Scene(700, _SIDE + 4, (*shapes, *between), caption=caption)


def _map(state: MoonlitView, dotted: Iterable[str] = ()) -> Group:
    size = state["size"]
    things: list[tuple[str, tuple[Shape, ...]]] = [
        *((square, flood_piece(stuff)) for square, stuff in state["flood"].items()),
        *((square, token_piece(kind, 0, 0)) for square, kind in state["tokens"].items()),
        *((square, (Circle(0, 0, 6, BRASS, INK, 1),)) for square in dotted),
        *((p["square"], _player(seat, p)) for seat, p in state["seats"].items() if p["square"]),
    ]
    shapes = list(squares(Part(0, 0, size, size)))
    for square, picture in things:
        column, row = ascii_lowercase.index(square[0]), size - int(square[1:])
        shapes.append(Group(picture, (column + 0.5) * SQUARE, (row + 0.5) * SQUARE, SQUARE / 41))
    return Group(tuple(shapes), scale=_SIDE / size / SQUARE)


def _player(seat: str, player: Seat) -> tuple[Shape, ...]:
    if not player["alive"]:
        return corpse(seat)
    heading = player["heading"]
    arrows = [Group((ARROW,), 12, -10, 0.62, angle=angle_of(heading))] if heading else []
    return pawn(-5, -1, seat, 1.15), chip(11, 11, str(player["hp"]), RED, HEART, 0.75), *arrows
