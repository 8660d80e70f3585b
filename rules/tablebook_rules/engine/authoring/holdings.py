"""All that a game's rules hold apart from zones and declared secrets, by the designer's names."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from types import ModuleType
from typing import Any

from ..core.cards import Card
from ..core.declared import pieces_on
from ..core.maps import Map
from ..core.pieces import Piece
from ..core.questions import Ask
from ..core.secret import Secret
from ..core.steps import Steps
from ..core.tabletop import Kit, Tabletop
from ..play.rules import Rules

Holdings = dict[str, object]

# What the engine keeps on a table, and sees to itself in a sample.
_OURS = {"kit", "chance", "zones", "clues", "sealed", "listener", "_secrets", "_made_pieces"}
_PASSED_OVER = (Secret, Map, Tabletop, Rules, Kit, Steps, Ask, Iterator, ModuleType)


def holdings(table: Tabletop, flow: Any = None) -> tuple[Holdings, Holdings]:
    """What is on the table, and what is in the variables of the rules under way."""
    met = {*map(id, table.zones.values()), *map(id, table.cards())}
    on_table: Holdings = {}
    for name, value in vars(table).items():
        if name not in _OURS:
            _note(on_table, f"table.{name}", value, met)
    _note_pieces(on_table, table, met)
    return on_table, _variables(flow, met, "tablebook_rules.engine.")


def _note_pieces(held: Holdings, table: Tabletop, met: set[int]) -> None:
    """A sample moves kinds among an owner's pieces, but keeps which there are, and all else."""
    pieces = pieces_on(table)
    for owner in dict.fromkeys(piece.owner for piece in pieces):
        held[f"table.pieces(owner={owner!r})"] = sorted(p.kind for p in pieces if p.owner == owner)
    for piece in pieces:
        for key in sorted(vars(piece).keys() - {"kind", "owner", "name", "known", "_at", "_map"}):
            _note(held, f"{piece.name}.{key}", getattr(piece, key), met)


def additions(table: Tabletop, flow: Any = None) -> tuple[Holdings, Holdings]:
    """The same, but only what a variant adds to a built-in game, which sees to its own secrets."""
    usual, players = _usual_names(table), vars(table)["players"]
    own = {name: value for name, value in vars(table).items() if name not in usual}
    met = {*map(id, table.zones.values()), *map(id, table.cards()), *map(id, players.values())}
    met |= {id(value) for name, value in vars(table).items() if name in usual}
    on_table: Holdings = {}
    for name, value in own.items():
        _note(on_table, f"table.{name}", value, met)
    for seat, player in players.items():
        for name in sorted(vars(player).keys() - {field.name for field in fields(player)}):
            _note(on_table, f"table.players[{seat!r}].{name}", getattr(player, name), met)
    return on_table, _variables(flow, met, "tablebook_rules.")


_GAMES = "tablebook_rules.games."
_USUAL: dict[type, frozenset[str]] = {}


def _usual_names(table: Tabletop) -> frozenset[str]:
    kind = next(each for each in type(table).__mro__ if each.__module__.startswith(_GAMES))
    if kind not in _USUAL:
        empty = kind(table.seats, table.kit, table.chance)
        _USUAL[kind] = frozenset({*dir(empty), *_OURS, "_turns_taken"})
    return _USUAL[kind]


def _variables(flow: Any, met: set[int], passed_over: str) -> Holdings:
    """Those of the rules under way, but for modules whose names begin with `passed_over`."""
    held: Holdings = {}
    while frame := getattr(flow, "gi_frame", None):
        variables = frame.f_locals
        if frame.f_globals.get("__name__", "").startswith(passed_over):
            # `mistakes` and `watch` drive a designer's rule by hand, and not by `yield from`.
            flow = flow.gi_yieldfrom or variables.get("flow")
            continue
        for name, value in variables.items():
            _note(held, f"{flow.__name__}: {name}", value, met)
        flow = flow.gi_yieldfrom
    return held


def differing(one: Holdings, other: Holdings) -> list[str]:
    return [name for name in one | other if one.get(name) != other.get(name)]


def _note(held: Holdings, name: str, value: Any, met: set[int]) -> None:
    if isinstance(value, int | str | float | Enum | None):
        held[name] = repr(value)
    elif id(value) in met or isinstance(value, _PASSED_OVER) or callable(value):
        return
    elif isinstance(value, Mapping):
        for key, part in value.items():
            _note(held, f"{name}[{_plain(key)}]", part, met)
    elif isinstance(value, list | tuple | deque):
        # One name for all its parts, since a redeal may move them about.
        parts: Holdings = {}
        for place, part in enumerate(value):
            _note(parts, str(place), part, met)
        if parts:
            held[name] = parts
    elif isinstance(value, set | frozenset):
        held[name] = sorted(map(_plain, value))
    elif isinstance(value, Piece):
        held[name] = value.name
    elif isinstance(value, Card):
        held[name] = value.face
    elif is_dataclass(value) or hasattr(value, "__dict__"):
        met.add(id(value))
        for key in vars(value) if hasattr(value, "__dict__") else [f.name for f in fields(value)]:
            _note(held, f"{name}.{key}", getattr(value, key), met)
    else:
        held[name] = _plain(value)


def _plain(value: object) -> str:
    """Python's usual `repr` has an address in it, and a card's has a face that is dealt again."""
    kind: Any = type(value)
    is_telling = kind.__repr__ is not object.__repr__ and not isinstance(value, Card | Secret)
    return repr(value) if is_telling else str(kind.__name__)
