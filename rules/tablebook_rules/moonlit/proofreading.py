"""The mistakes in a designer's card that show before any game is played."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from inspect import isfunction, isgeneratorfunction, signature
from types import CodeType
from typing import Any

from ..engine.errors import unknown
from ..engine.options import Options
from .catalogue import HIGHEST, lowest, numbers
from .hooks import Character, Condition, Definition, Encounter, Identity, Item, Scenario
from .options import MoonlitOptions
from .watch import RETURNS

KINDS = (Character, Identity, Item, Encounter, Scenario)
COSTS = ("free", "action", "attack")

_ID = re.compile(r"[^\W_]+(-[^\W_]+)*")
_WANTED = {int: "a whole number", bool: "True or False", str: "text"}


def kind_of(card: type[Definition]) -> type[Definition]:
    return next(kind for kind in (*KINDS, Condition) if issubclass(card, kind))


def hooks_of(kind: type[Definition]) -> list[str]:
    return [name for name in dir(kind) if name[0] != "_" and isfunction(getattr(kind, name))]


def written(card: type[Definition]) -> dict[str, Any]:
    """What the card adds to its kind, or changes."""
    bases = [base for base in reversed(card.__mro__) if base not in kind_of(card).__mro__]
    return {n: v for base in bases for n, v in vars(base).items() if not n.startswith("__")}


def mistakes(card: type[Definition]) -> Iterator[str]:
    """Stop at the first: each check counts on those before it."""
    yield from _attributes(card)
    yield from _hooks(card)
    yield from _strangers(card)
    if not issubclass(card, Condition):
        yield from _numbers(card)


def _attributes(card: type[Definition]) -> Iterator[str]:
    kind = kind_of(card)
    for name, value in written(card).items():
        usual = type(getattr(kind, name, None))
        if usual in _WANTED and type(value) is not usual:
            yield f"{name} must be {_WANTED[usual]}, not {value!r:.40}."
    if not _ID.fullmatch(card.id) or card.id != card.id.lower() or hasattr(Options, card.id):
        yield f"{card.id!r:.40} cannot be an id. Use small letters and hyphens: 'match-girl'."
    if card.group != kind.group:
        yield "`group` follows from the kind of card, and cannot be set."
    for name in "says", "asks", "buttons":
        table = getattr(card, name)
        if not isinstance(table, dict) or {type(t) for t in (*table, *table.values())} - {str}:
            yield f"{name} must be a dict from text to text."
    if not isinstance(card.brings, list | tuple) or not all(
        isinstance(brought, type) and issubclass(brought, Condition) for brought in card.brings
    ):
        yield "brings must be a list of Condition classes."
    if issubclass(card, Item) and card.cost not in COSTS:
        yield unknown("cost", card.cost, COSTS)


def _hooks(card: type[Definition]) -> Iterator[str]:
    kind = kind_of(card)
    for name, hook in written(card).items():
        if name not in hooks_of(kind):
            continue
        wanted = list(signature(getattr(kind, name)).parameters)
        right = f"Write `def {name}({', '.join(wanted)}):`"
        if not isfunction(hook):
            yield f"{name} is a hook, so it must be a method. {right}, or use another name."
        try:
            signature(hook).bind(*wanted)
        except TypeError:
            yield f"its hook {name} has the wrong arguments. {right}"
        given = list(signature(hook).parameters)
        if given != wanted and sorted(given) == sorted(wanted):
            yield f"its hook {name} has its arguments in the wrong order. {right}"
        if name in RETURNS and name != "plans" and isgeneratorfunction(hook):
            yield f"its hook {name} returns a value at once, so it cannot `yield`."


def _names_in(code: CodeType) -> set[str]:
    inner = [_names_in(part) for part in code.co_consts if isinstance(part, CodeType)]
    return set(code.co_names).union(*inner)


def _strangers(card: type[Definition]) -> Iterator[str]:
    """A name that neither the rules nor the card's own code would ever look at is misspelt."""
    kind = kind_of(card)
    family = [base for each in (card, *card.brings) for base in each.__mro__]
    methods = [value for base in family for value in vars(base).values() if isfunction(value)]
    used = set().union(*[_names_in(method.__code__) for method in methods])
    known = [name for name in (*dir(kind), *kind.__annotations__) if name[0] != "_"]
    for name, value in written(card).items():
        if name in known or name in used or name[0] == "_":
            continue
        nearest = get_close_matches(name.lower(), known, 1, 0.8)
        if isfunction(value) and (nearest or name in vars(card)):
            yield unknown(f"{kind.__name__} hook", name, hooks_of(kind))
        elif nearest:
            yield unknown("attribute", name, nearest)


def _numbers(card: type[Definition]) -> Iterator[str]:
    own = numbers(card)
    for name, value in own.items():
        if hasattr(Options, name) or name.startswith("model_"):
            yield f"a number cannot be called {name!r}. Use another name."
        if not (low := lowest(card, name)) <= value <= HIGHEST:
            yield f"{name} must be from {low} to {HIGHEST}, not {value}."
    for name in re.findall(r"\{(\w+)[|}]", card.text + card.ruling):
        if name not in own and name not in MoonlitOptions.model_fields:
            yield f"its text has {{{name}}}. {unknown('number', name, own)}"
