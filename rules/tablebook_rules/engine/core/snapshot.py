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
Copier = Callable[[Any, Memo], Any]


def snapshot(table: T) -> T:
    """A table that shares nothing changeable with this one, and has no listener."""
    listener, table.listener = table.listener, None
    try:
        twin: T = _piece(table, {})
    finally:
        table.listener = listener
    return twin


def _list(things: list[Any], memo: Memo) -> list[Any]:
    twin = []
    for thing in things:
        kind = type(thing)
        twin.append(thing if kind in _SHARED else _COPIERS[kind](thing, memo))
    return twin


def _dict(things: dict[Any, Any], memo: Memo) -> dict[Any, Any]:
    twin = things.copy()
    for key, thing in things.items():
        if (kind := type(thing)) not in _SHARED:
            twin[key] = _COPIERS[kind](thing, memo)
    return twin


def _card(card: Card, memo: Memo) -> Card:
    twin: Card | None = memo.get(id(card))
    if twin is None:
        twin = memo[id(card)] = card.copy()
    return twin


def _zone(zone: Zone, memo: Memo) -> Zone:
    twin: Zone | None = memo.get(id(zone))
    if twin is None:
        twin = memo[id(zone)] = Zone(zone.kind, zone.owner, zone.seen_by)
        if zone:
            # `_card` for each, without the calls: cards are most of a table.
            twin.extend(map(memo.setdefault, map(id, zone), [card.copy() for card in zone]))
    return twin


def _piece(piece: Any, memo: Memo) -> Any:
    twin = memo.get(id(piece))
    if twin is None:
        twin = memo[id(piece)] = object.__new__(type(piece))
        # Setting them one by one keeps Python's fast path for reading attributes.
        for name, value in piece.__dict__.items():
            kind = type(value)
            setattr(twin, name, value if kind in _SHARED else _COPIERS[kind](value, memo))
    return twin


class _Copiers(dict[type, Copier]):
    """How to copy each type, worked out when it is first met."""

    def __missing__(self, kind: type) -> Copier:
        fields = getattr(kind, "__dataclass_params__", None)
        if issubclass(kind, BaseModel) or (fields and fields.frozen):
            _SHARED.add(kind)
            return lambda thing, _: thing
        if issubclass(kind, Card):
            self[kind] = _card
        elif issubclass(kind, Tabletop) or (fields and not hasattr(kind, "__slots__")):
            self[kind] = _piece
        else:
            self[kind] = deepcopy
        return self[kind]


_SHARED: set[type] = {str, int, float, bool, type(None), frozenset, bytes}
_COPIERS = _Copiers(
    {
        list: _list,
        dict: _dict,
        tuple: lambda things, memo: tuple(_list(things, memo)),
        bytearray: lambda things, _: things[:],
        Zone: _zone,
        Chance: lambda chance, _: chance.copy(),
    }
)
