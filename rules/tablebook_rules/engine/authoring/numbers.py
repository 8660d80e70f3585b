"""A variant's numbers: those that become options, and those that lie on the table."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial
from inspect import isfunction
from typing import Any

from pydantic import create_model

from ..core.changes import plain_copy
from ..core.options import Options, number, read_options, switch
from ..core.sheet import CardSheet
from ..core.tabletop import Tabletop
from ..play.rules import Rules
from ..text.errors import TablebookError
from ..text.language import _
from ..text.variant import Rewrite
from .code import names_in
from .lineage import own

_HIGHEST = 99


def options_model(
    rules: Rules[Any],
    classes: list[type],
    rewrites: Sequence[Rewrite],
    new_rules: Mapping[str, str],
) -> type[Options]:
    """The game's options with the variant's defaults, and one more for each new whole number."""
    model, written = rules.options, {n: v for c in classes[::-1] for n, v in vars(c).items()}
    defaults = {
        name: value
        for name, value in written.items()
        if name in model.model_fields
        and not isfunction(value)
        and not isinstance(value, CardSheet | None)
    }
    usual = read_options(model, defaults)
    fields: dict[str, Any] = {}
    for name in defaults:
        field = copy(model.model_fields[name])
        field.default = getattr(usual, name)
        fields[name] = (field.annotation, field)
    for name in written:
        value = getattr(rules, name, None)
        is_taken = name in defaults or hasattr(Rules, name) or hasattr(Options, name)
        if isinstance(value, int) and not is_taken and not name.startswith(("_", "model_")):
            about = (
                _rule_of(name, classes, rewrites, new_rules),
                name.replace("_", " ").capitalize(),
            )
            if isinstance(value, bool):
                fields[name] = (bool, switch(value, *about))
            else:
                most = max(_HIGHEST, 10 * abs(value))
                fields[name] = (int, number(value, *about, low=-most, high=most))
    return create_model(model.__name__, __base__=model, **fields) if fields else model


def _rule_of(
    name: str, classes: list[type], rewrites: Sequence[Rewrite], new_rules: Mapping[str, str]
) -> str:
    """The rule whose text has the number, or else whose code has."""
    texts = {**new_rules, **{each.rules[0]: each.text for each in rewrites if each.text}}
    told = [rule for rule, text in texts.items() if re.search(rf"\{{{name}\b", text)]
    used = [
        each.rules[0]
        for each in rewrites
        if name in names_in(vars(kind).get(each.step) for kind in classes)
    ]
    return next(iter([*told, *used, *(each.rules[0] for each in rewrites)]), "")


def starting(classes: list[type], which: str) -> dict[str, float]:
    return {k: v for kind in classes[::-1] for k, v in (own(kind, which) or {}).items()}


def lay_out(table: Any, shared: Mapping[str, float], each: Mapping[str, float]) -> None:
    """A game with no `players` on its table keeps each seat's number in a dict."""
    players = _players(table)
    for name, value in shared.items():
        _set_new(table, name, value)
    for name, value in each.items():
        for player in players.values():
            _set_new(player, name, value)
        if not players:
            _set_new(table, name, dict.fromkeys(table.seats, value))


def _set_new(thing: object, name: str, value: object) -> None:
    if hasattr(thing, name):
        text = _("The game already has a {name!r}. Give the new number another name.")
        raise TablebookError(text.format(name=name))
    setattr(thing, name, value)


def _players(table: Tabletop) -> Mapping[str, Any]:
    players = getattr(table, "players", None)
    return players if isinstance(players, Mapping) and "seat" in dir(players.get("A")) else {}


def view_parts(names: Sequence[str]) -> dict[str, Callable[[Any], Any]]:
    """For a game that draws its own seats, and so has none of the plain board's parts."""
    return {"numbers": partial(_shared, names), "player_numbers": partial(_by_seat, names)}


def _shared(names: Sequence[str], table: Tabletop) -> dict[str, Any]:
    found = {name: getattr(table, name) for name in names if hasattr(table, name)}
    return {name: plain_copy(v) for name, v in found.items() if not isinstance(v, Mapping)}


def _by_seat(names: Sequence[str], table: Tabletop) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {seat: {} for seat in table.seats}
    for name in names:
        values = getattr(table, name, None)
        if not isinstance(values, Mapping):
            values = {s: getattr(p, name) for s, p in _players(table).items() if hasattr(p, name)}
        for seat in found.keys() & values.keys():
            found[seat][name] = plain_copy(values[seat])
    return found
