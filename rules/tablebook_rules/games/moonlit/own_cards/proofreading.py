"""The mistakes in a designer's card that show before any game is played."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from inspect import isfunction, isgeneratorfunction, signature
from typing import Any

from tablebook_rules.engine.authoring.code import names_in, uses_random
from tablebook_rules.engine.core.options import Options
from tablebook_rules.engine.text.errors import unknown
from tablebook_rules.engine.text.language import N_, _

from ..cards.hooks import (
    HOOKS,
    Character,
    Condition,
    Definition,
    Encounter,
    Identity,
    Item,
    Neutral,
    Scenario,
)
from ..cards.packing import HIGHEST, lowest, numbers
from ..rules.options import MoonlitOptions
from ..rules.state import STATS
from .inspector import WHOLE, shown
from .scenario_steps import REPLACEABLE, mistakes_in_steps, steps_written
from .watch import RETURNS

KINDS = (Character, Identity, Item, Encounter, Scenario, Neutral)
COSTS = ("free", "action", "attack")

_ID = re.compile(r"[^\W_]+(-[^\W_]+)*")
_WANTED = {int: WHOLE, bool: N_("True or False"), str: N_("text")}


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
    yield from mistakes_in_steps(card)
    yield from _strangers(card)
    yield from _loose_dice(card)
    if issubclass(card, Item):
        yield from _never_face_up(card)
    if not issubclass(card, Condition):
        yield from _numbers(card)


def _attributes(card: type[Definition]) -> Iterator[str]:
    kind = kind_of(card)
    for name, value in written(card).items():
        usual = type(getattr(kind, name, None))
        if usual in _WANTED and type(value) is not usual:
            text = _("{name} must be {wanted}, not {found}.")
            yield text.format(name=name, wanted=_(_WANTED[usual]), found=shown(value))
    if card.__init__ is not kind.__init__:
        yield _("a card has no __init__. Write its numbers in the class, such as `loss = 1`.")
    if not _ID.fullmatch(card.id) or card.id != card.id.lower() or hasattr(Options, card.id):
        text = _("{found} cannot be an id. Use small letters and hyphens: 'match-girl'.")
        yield text.format(found=shown(card.id))
    if card.group != kind.group:
        yield _("`group` follows from the kind of card, and cannot be set.")
    for name in "says", "asks", "buttons":
        table = getattr(card, name)
        if not isinstance(table, dict) or {type(t) for t in (*table, *table.values())} - {str}:
            yield _("{name} must be a dict from text to text.").format(name=name)
    if not isinstance(card.brings, list | tuple) or not all(
        isinstance(brought, type) and issubclass(brought, Condition | Neutral)
        for brought in card.brings
    ):
        yield _("brings must be a list of Condition classes, such as `brings = [Infected]`.")
    if issubclass(card, Item) and card.cost not in COSTS:
        yield unknown(N_("cost"), card.cost, COSTS)


def _hooks(card: type[Definition]) -> Iterator[str]:
    kind = kind_of(card)
    for name, hook in written(card).items():
        if name not in hooks_of(kind):
            continue
        wanted = list(signature(getattr(kind, name)).parameters)
        facts = {"name": name, "right": f"def {name}({', '.join(wanted)}):"}
        if not isfunction(hook):
            text = _("{name} is a hook, so it must be a method. Write `{right}`, or rename it.")
            yield text.format(**facts)
        try:
            signature(hook).bind(*wanted)
        except TypeError:
            yield _("its hook {name} has the wrong arguments. Write `{right}`").format(**facts)
        given = list(signature(hook).parameters)
        if given != wanted and sorted(given) == sorted(wanted):
            text = _("its hook {name} has its arguments in the wrong order. Write `{right}`")
            yield text.format(**facts)
        if name in RETURNS and name != "plans" and isgeneratorfunction(hook):
            yield _("its hook {name} returns a value at once, so it cannot `yield`.").format(
                **facts
            )


def _strangers(card: type[Definition]) -> Iterator[str]:
    """A name that neither the rules nor the card's own code would ever look at is misspelt."""
    kind = kind_of(card)
    family = [base for each in (card, *card.brings) for base in each.__mro__]
    methods = [value for base in family for value in vars(base).values() if isfunction(value)]
    used = names_in(methods) | steps_written(card).keys()
    known = [name for name in (*dir(kind), *kind.__annotations__) if name[0] != "_"]
    hooks, own = hooks_of(kind), written(card)
    for name, value in own.items():
        # A misspelt step mentions its own name, if it calls super().
        is_misspelt = kind is Scenario and {"super", name} <= names_in([value])
        is_misspelt = is_misspelt and not any(hasattr(base, name) for base in card.__bases__)
        if is_misspelt and name not in REPLACEABLE:
            used.discard(name)
        if name in known or name in used or name[0] == "_":
            continue
        if isfunction(value):
            if kind is Scenario and not _nearest(name, known) and _nearest(name, [*REPLACEABLE]):
                yield unknown(N_("step"), name, REPLACEABLE)
            if name in vars(card) or _nearest(name, known):
                yield unknown(_("{kind} hook").format(kind=kind.__name__), name, hooks)
        elif nearest := _nearest(name, [each for each in known if each not in hooks]):
            yield unknown(N_("attribute"), name, nearest)
        elif name in STATS and "stat" not in own and f"{{{name}" not in card.text:
            text = _("{name} does nothing by itself on this kind of card. Add it in a `stat` hook.")
            yield text.format(name=name)


def _nearest(name: str, known: list[str]) -> list[str]:
    return get_close_matches(name.lower(), known, 1, 0.8)


def _loose_dice(card: type[Definition]) -> Iterator[str]:
    """Undo and replays play the hooks again, and only the game's own dice fall the same way."""
    for name, method in written(card).items():
        if isfunction(method) and uses_random(method):
            text = _(
                "its hook {name} uses Python's random, which undo and replays cannot repeat. "
                "Use roll or table.pick."
            )
            yield text.format(name=name)


def _never_face_up(card: type[Item]) -> Iterator[str]:
    own = written(card)
    if not card.worn and own.keys().isdisjoint(("use", "can_use", "picked_up")):
        text = _(
            "its hook {name} works only while it is face up. Add `worn = True`, to turn it up."
        )
        yield from (text.format(name=name) for name in own if name in HOOKS)


def _numbers(card: type[Definition]) -> Iterator[str]:
    own = numbers(card)
    for name, value in own.items():
        if hasattr(Options, name) or name.startswith("model_"):
            yield _("a number cannot be called {name!r}. Use another name.").format(name=name)
        if not (low := lowest(card, name)) <= value <= HIGHEST:
            text = _("{name} must be from {low} to {high}, not {found}.")
            yield text.format(name=name, low=low, high=HIGHEST, found=value)
    for name in re.findall(r"\{((?:self\.)?\w+)[|}]", card.text + card.ruling):
        if name not in own and name not in MoonlitOptions.model_fields:
            text = _("its text has {field}. {missing}")
            yield text.format(field=f"{{{name}}}", missing=unknown(N_("whole number"), name, own))
