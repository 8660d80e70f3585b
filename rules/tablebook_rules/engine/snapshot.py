"""Deep copies of a table, several times as fast as `copy.deepcopy`."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeVar

from pydantic import BaseModel

from .cards import Card, Zone
from .chance import Chance
from .tabletop import Tabletop

T = TypeVar("T", bound=Tabletop)
Memo = dict[int, Any]


def snapshot(table: T) -> T:
    """A table that shares nothing changeable with this one, and has no listener."""
    listener, table.listener = table.listener, None
    try:
        twin: T = _copy(table, {})
    finally:
        table.listener = listener
    return twin


def _copy(thing: Any, memo: Memo) -> Any:
    kind = type(thing)
    if kind in _SHARED:
        return thing
    copier = _COPIERS.get(kind) or _learn(kind)
    return copier(thing, memo)


def _list(things: list[Any], memo: Memo) -> list[Any]:
    return [thing if type(thing) in _SHARED else _copy(thing, memo) for thing in things]


def _dict(things: dict[Any, Any], memo: Memo) -> dict[Any, Any]:
    return {k: v if type(v) in _SHARED else _copy(v, memo) for k, v in things.items()}


def _card(card: Card, memo: Memo) -> Card:
    twin: Card | None = memo.get(id(card))
    if twin is None:
        twin = memo[id(card)] = card.copy()
    return twin


def _zone(zone: Zone, memo: Memo) -> Zone:
    twin: Zone | None = memo.get(id(zone))
    if twin is None:
        twin = memo[id(zone)] = Zone(zone.kind, zone.owner, zone.seen_by)
        twin.extend([_card(card, memo) for card in zone])
    return twin


def _piece(piece: Any, memo: Memo) -> Any:
    twin = memo.get(id(piece))
    if twin is None:
        twin = memo[id(piece)] = object.__new__(type(piece))
        # Setting them one by one keeps Python's fast path for reading attributes.
        for name, value in piece.__dict__.items():
            setattr(twin, name, value if type(value) in _SHARED else _copy(value, memo))
    return twin


def _learn(kind: type) -> Callable[[Any, Memo], Any]:
    fields = getattr(kind, "__dataclass_params__", None)
    if issubclass(kind, BaseModel) or (fields and fields.frozen):
        _SHARED.add(kind)
        return lambda thing, _: thing
    if issubclass(kind, Card):
        _COPIERS[kind] = _card
    elif issubclass(kind, Tabletop) or (fields and not hasattr(kind, "__slots__")):
        _COPIERS[kind] = _piece
    else:
        _COPIERS[kind] = deepcopy
    return _COPIERS[kind]


_SHARED: set[type] = {str, int, float, bool, type(None), frozenset, bytes}
_COPIERS: dict[type, Callable[[Any, Memo], Any]] = {
    list: _list,
    dict: _dict,
    tuple: lambda things, memo: tuple(_list(things, memo)),
    bytearray: lambda things, _: things[:],
    Zone: _zone,
    Chance: lambda chance, _: chance.copy(),
}
