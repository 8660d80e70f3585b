"""Two rules to try by hand: weight against the die, and the reach of each gun."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.games.moonlit.definition import RULES
from tablebook_rules.games.moonlit.rules.grid import grid_of
from tablebook_rules.games.moonlit.rules.view_parts import parts_of
from tablebook_rules.library import new_game
from tablebook_widgets.drawing import TALL_WIDTH, Group, Rect, Scene, Sketch, Spot, Text
from tablebook_widgets.drawing.lettering import legible
from tablebook_widgets.drawing.palette import (
    BRASS,
    CARD_HEIGHT,
    CARD_WIDTH,
    GOLD,
    die,
    lit_outline,
    token,
)
from tablebook_widgets.learn.examples.toy import Knob, Toy

from .aiming import best_odds
from .art import card_face, emblem
from .art.captions import effect_of
from .art.large import paragraph
from .art.paints import MOON, NIGHT
from .board import map_scene

_WIDTH, _HEIGHT, _MAP = 780, 440, 420
_TALL_HEIGHT = 756
# The left edge and the middle of the space beside the map.
_LEFT, _MIDDLE = 448, 604

_WOODS = {"d7": "tree", "e7": "tree", "g4": "tree", "b9": "tree", "c3": "stone", "h8": "stone"}
GLADE = {"a6": "tree", "b6": "tree", "f1": "tree", "e5": "stone", "f6": "chest"}
_LOAD = ("pistol", "sniper-rifle", "talisman")
_GUNS = ("pistol", "shotgun", "sniper-rifle", "fishing-rod")
_TARGETS = {"B": ("mulan", "i5"), "C": ("stepmother", "b7"), "D": ("pinocchio", "e3")}


def pawn(character: str, square: str, identity: str = "villager", **more: Any) -> dict[str, Any]:
    return {"character": character, "square": square, "identity": identity, **more}


def clearing(size: int, tokens: Mapping[str, str], **seats: dict[str, Any]) -> dict[str, Any]:
    return {"size": size, "round": 2, "tokens": dict(tokens), "seats": seats}


def glade(**seats: dict[str, Any]) -> dict[str, Any]:
    return clearing(6, GLADE, **seats)


def _with_map(
    board: Scene, panel: Sketch, caption: str, tall: bool, squares: Sequence[str] = ()
) -> Scene:
    """The map beside or above the panel. A click on one of `squares` turns the knob "square"."""
    width, height = (TALL_WIDTH, _TALL_HEIGHT) if tall else (_WIDTH, _HEIGHT)
    edge, side = (2, TALL_WIDTH - 4) if tall else (10, _MAP)
    sketch = Sketch([Rect(1, 1, width - 2, height - 2, NIGHT, BRASS, 1.5, 14)])
    sketch.add(Group(board.shapes, edge, edge, side / board.width))
    with sketch.moved(edge, edge, side / board.width):
        sketch.spots += [
            s for s in board.spots if (s.focus or "").removeprefix("square=") in squares
        ]
    with sketch.moved(TALL_WIDTH / 2 - _MIDDLE, side - 14, 1) if tall else nullcontext():
        sketch.add(*panel.shapes)
        sketch.spots += panel.spots
    scene = sketch.scene(width, height, caption)
    return legible(scene) if tall else scene


def _card_button(sketch: Sketch, card: Group, turn: str, lit: bool) -> None:
    box = (card.x, card.y, CARD_WIDTH * card.scale, CARD_HEIGHT * card.scale)
    sketch.add(card, *([lit_outline(*box)] if lit else []))
    sketch.spots.append(Spot(*box, focus=turn))


def _draw_movement(knobs: Mapping[str, str], tall: bool = False) -> Scene:
    up, roll = set(knobs["load"].split()), int(knobs["die"])
    items = [{"card": card, "face": "up" if card in up else "down"} for card in _LOAD]
    walker = pawn(knobs["character"], "e5", items=items)
    other = pawn("alice" if knobs["character"] == "mulan" else "mulan", "f5")
    game = new_game(
        "moonlit", seed=1, position=clearing(10, _WOODS, A=walker, B=other), dice=[roll]
    )
    game.play("move")
    view = game.view("A")
    parts, sketch = parts_of(view), Sketch()
    sketch.add(emblem(knobs["character"], "characters", _LEFT + 34, 80, 68))
    for place, card in enumerate(_LOAD):
        shown = card if card in up else None
        face = card_face(shown, parts["cards"], view.words, _LEFT + 80 + 79 * place, 30, 1.16)
        _card_button(sketch, face, f"load={_load(up ^ {card})}", lit=False)
    for value in range(1, 7):
        x = _LEFT + 53 * (value - 1) + 2
        sketch.add(die(x + 22, 186, value, 40), *([lit_outline(x, 164, 44, 44)] * (value == roll)))
        sketch.spots.append(Spot(x, 164, 44, 44, focus=f"die={value}"))
    verdict = _steps(view)
    sums = _("Speed {speed} · weight {weight} · die {die}").format(
        speed=parts["seats"]["A"]["speed"], weight=parts["sheets"]["A"]["weight"], die=roll
    )
    rule = _("Each point of weight above the die costs a step. Face-down cards weigh nothing.")
    sketch.add(Text(_MIDDLE, 258, sums, 17, MOON, serif=True))
    sketch.add(Text(_MIDDLE, 304, verdict, 22, GOLD, bold=True, serif=True))
    sketch.add(*paragraph(Text(_MIDDLE, 372, rule, 14, MOON), 290, 70))
    caption = _("Click a die, or a card to turn it over. {verdict}").format(verdict=verdict)
    return _with_map(map_scene(view, tall=tall), sketch, caption, tall)


def _steps(view: View) -> str:
    text = _("{steps|0=A cannot move.|1=A may move 1 square.|*=A may move up to # squares.}")
    assert view.question
    return view.words.fill(text, view.question.about)


def _load(cards: set[str]) -> str:
    return " ".join(card for card in _LOAD if card in cards) or "nothing"


def _draw_guns(knobs: Mapping[str, str], tall: bool = False) -> Scene:
    gun = knobs["gun"]
    shooter = pawn("red-riding-hood", knobs["square"], items=[{"card": gun, "face": "up"}])
    others = {seat: pawn(*target) for seat, target in _TARGETS.items()}
    view = new_game("moonlit", seed=1, position=clearing(10, _WOODS, A=shooter, **others)).view("A")
    parts, sketch = parts_of(view), Sketch()
    for place, card in enumerate(_GUNS):
        face = card_face(card, parts["cards"], view.words, _LEFT + 80 * place, 30, 1.16)
        _card_button(sketch, face, f"gun={card}", lit=card == gun)
    effect = effect_of(gun, view.words)
    sketch.add(*paragraph(Text(_MIDDLE, 180, effect, 17, MOON, serif=True), 300, 70))
    verdicts, in_reach = [], best_odds(parts["plans"][f"use {gun}"])
    for place, seat in enumerate(_TARGETS):
        odds = Fraction(*in_reach[seat]["hit"] or ()) if seat in in_reach else Fraction(0)
        text = _("{seat} is hit {hits} times in {tries}.") if odds else _("{seat} is out of reach.")
        verdicts.append(text.format(seat=seat, hits=odds.numerator, tries=odds.denominator))
        y = 268 + 50 * place
        line = Text(_LEFT + 62, y, verdicts[-1], 17, GOLD if odds else MOON, "start", bool(odds))
        sketch.add(token(_LEFT + 34, y, seat, 16), line)
    caption = sentences(_("Click a weapon, or a square to move A."), *verdicts)
    board = map_scene(view, plan_of=f"use {gun}", tall=tall)
    return _with_map(board, sketch, caption, tall, _free_squares())


def _free_squares() -> list[str]:
    taken = {*_WOODS, *(square for _character, square in _TARGETS.values())}
    return [square for square in grid_of(10).places if square not in taken]


def _named(cards: Sequence[str]) -> list[tuple[str, str]]:
    return [(RULES.kit().words.name(card), card) for card in cards]


def _loads() -> list[tuple[str, str]]:
    loads = [cards for count in range(1, len(_LOAD) + 1) for cards in combinations(_LOAD, count)]
    named = [(RULES.kit().words.name(cards), " ".join(cards)) for cards in loads]
    return [(_("No cards"), _load(set())), *named]


_WALKERS = ("alice", "snow-white", "mulan", "ugly-duckling")
MOVEMENT = Toy(
    {
        "character": Knob(N_("A's character"), lambda: _named(_WALKERS), "snow-white"),
        "load": Knob(N_("Cards face up"), _loads, "pistol talisman"),
        "die": Knob(N_("The die"), lambda: [(str(n), str(n)) for n in range(1, 7)], "2"),
    },
    _draw_movement,
    partial(_draw_movement, tall=True),
)
GUNS = Toy(
    {
        "gun": Knob(N_("A's weapon"), lambda: _named(_GUNS), "pistol"),
        "square": Knob(N_("A's square"), lambda: [(s, s) for s in _free_squares()], "c5"),
    },
    _draw_guns,
    partial(_draw_guns, tall=True),
)
