"""Deep copies of a table, several times as fast as `copy.deepcopy`.

Whatever can change is copied once, however many places hold it. Whatever cannot is shared.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from types import MappingProxyType, ModuleType
from typing import Any, TypeVar

from pydantic import BaseModel

from .cards import Card, Zone
from .chance import Chance
from .maps import Map
from .options import Options
from .steps import Steps
from .tabletop import Kit, Tabletop

T = TypeVar("T", bound=Tabletop)
# The copies made so far, by their originals' ids. `deepcopy` reads and adds to it too.
Memo = dict[int, Any]
Copier = Callable[[Any, Memo], Any]
_bare = object.__new__


def snapshot(table: T) -> T:
    """A table that shares nothing changeable with this one, and has no listener."""
    listener, table.listener = table.listener, None
    try:
        twin: T = _piece(table, {id(table.kit): table.kit})
    finally:
        table.listener = listener
    return twin


def _each(things: Iterable[Any], memo: Memo) -> list[Any]:
    twins = []
    for thing in things:
        if (kind := type(thing)) in _SHARED:
            twins.append(thing)
        else:
            twin = memo.get(id(thing))
            twins.append(_COPIERS[kind](thing, memo) if twin is None else twin)
    return twins


def _list(things: list[Any], memo: Memo) -> list[Any]:
    twin = memo[id(things)] = things[:]
    for thing in things:
        if type(thing) not in _SHARED:
            twin[:] = _each(things, memo)
            break
    return twin


def _dict(things: dict[Any, Any], memo: Memo) -> dict[Any, Any]:
    twin = memo[id(things)] = things.copy()
    for key, thing in things.items():
        if type(key) not in _SHARED:
            twin.clear()
            twin.update(zip(_each(things, memo), _each(things.values(), memo), strict=True))
            break
        if (kind := type(thing)) not in _SHARED:
            made = memo.get(id(thing))
            twin[key] = _COPIERS[kind](thing, memo) if made is None else made
    return twin


def _set(things: set[Any], memo: Memo) -> set[Any]:
    twin: set[Any] = set()
    memo[id(things)] = twin
    twin.update(_each(things, memo))
    return twin


def _by_its_copy(thing: Card | Chance | bytearray, memo: Memo) -> object:
    twin = memo[id(thing)] = thing.copy()
    return twin


def _zone(zone: Zone, memo: Memo) -> Zone:
    twin = memo[id(zone)] = Zone(zone.kind, zone.owner, zone.seen_by)
    for card in zone:
        # `Card.copy`, written out: cards are most of a table.
        if type(card) is Card:
            made = _bare(Card)
            made.face, made.known = card.face, card.known
        else:
            made = card.copy()
        twin.append(memo.setdefault(id(card), made))
    return twin


def _piece(piece: Any, memo: Memo) -> Any:
    twin = memo[id(piece)] = _bare(type(piece))
    # Setting them one by one keeps Python's fast path for reading attributes.
    for name, value in piece.__dict__.items():
        if (kind := type(value)) not in _SHARED:
            made = memo.get(id(value))
            value = _COPIERS[kind](value, memo) if made is None else made
        setattr(twin, name, value)
    return twin


def _frozen(thing: Any, memo: Memo) -> Any:
    """Frozen is only skin deep: the thing is shared if all its parts are, and else copied."""
    if isinstance(thing, frozenset):
        if _SHARED.issuperset(map(type, thing)):
            return thing
        parts = list(thing)
    elif is_dataclass(thing):
        parts = [getattr(thing, field.name, None) for field in fields(thing)]
    else:
        parts = [*dict(thing).values(), *(thing.__pydantic_private__ or {}).values()]
    twins = _each(parts, memo)
    if all(map(_same, twins, parts)):
        return thing
    memo.update(zip(map(id, parts), twins, strict=True))
    return deepcopy(thing, memo)


def _same(one: Any, other: Any) -> bool:
    return one is other or (type(one) is tuple and all(map(_same, one, other)))


class _Copiers(dict[type, Copier]):
    """How to copy each type, worked out when it is first met."""

    def __missing__(self, kind: type) -> Copier:
        params = getattr(kind, "__dataclass_params__", None)
        is_frozen = params and params.frozen
        # Tablebook's own frozen classes, such as a board's map, never change inside either.
        is_ours = kind.__module__.startswith("tablebook_rules.")
        if issubclass(kind, Kit | Map | Options | Steps) or (is_frozen and is_ours):
            _SHARED.add(kind)
            return lambda thing, _: thing
        if is_frozen or (issubclass(kind, BaseModel) and kind.model_config.get("frozen")):
            self[kind] = _frozen
        elif issubclass(kind, Card):
            self[kind] = _by_its_copy
        elif issubclass(kind, Tabletop) or (params and not hasattr(kind, "__slots__")):
            self[kind] = _piece
        else:
            self[kind] = deepcopy
        return self[kind]


_SHARED: set[type] = {str, int, float, bool, type(None), bytes, MappingProxyType, ModuleType}
_COPIERS = _Copiers(
    {
        list: _list,
        dict: _dict,
        tuple: lambda things, memo: tuple(_each(things, memo)),
        frozenset: _frozen,
        set: _set,
        bytearray: _by_its_copy,
        Chance: _by_its_copy,
        Zone: _zone,
    }
)
