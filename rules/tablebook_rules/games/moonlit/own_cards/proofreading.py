"""The mistakes in a designer's card that show before any game is played."""

from collections.abc import Iterator
from difflib import get_close_matches
from inspect import isfunction, isgeneratorfunction
from typing import Any

from tablebook_rules.engine.authoring import own_cards
from tablebook_rules.engine.authoring.code import names_in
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
from ..cards.packing import HIGHEST, lowest
from ..rules.options import MoonlitOptions
from ..rules.state import STATS
from .inspector import WHOLE, shown
from .scenario_steps import REPLACEABLE, mistakes_in_steps, steps_written
from .watch import RETURNS

KINDS = (Character, Identity, Item, Encounter, Scenario, Neutral)
COSTS = ("free", "action", "attack")

_WANTED = {int: WHOLE, bool: N_("True or False"), str: N_("text")}


def kind_of(card: type[Definition]) -> type[Definition]:
    return next(kind for kind in (*KINDS, Condition) if issubclass(card, kind))


def hooks_of(kind: type[Definition]) -> list[str]:
    return [name for name in dir(kind) if name[0] != "_" and isfunction(getattr(kind, name))]


def written(card: type[Definition]) -> dict[str, Any]:
    """What the card adds to its kind, or changes."""
    return own_cards.written(card, kind_of(card))


def mistakes(card: type[Definition]) -> Iterator[str]:
    """Stop at the first: each check counts on those before it."""
    yield from _attributes(card)
    yield from _hooks(card)
    yield from mistakes_in_steps(card)
    yield from _strangers(card)
    yield from own_cards.loose_dice(written(card))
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
    yield from own_cards.shape_mistakes(card, kind)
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
        yield from own_cards.hook_mistakes(name, hook, getattr(kind, name))
        if name in RETURNS and name != "plans" and isgeneratorfunction(hook):
            text = _("its hook {name} returns a value at once, so it cannot `yield`.")
            yield text.format(name=name)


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
            used -= {name}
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


def _never_face_up(card: type[Item]) -> Iterator[str]:
    own = written(card)
    if not card.worn and own.keys().isdisjoint(("use", "can_use", "picked_up")):
        text = _(
            "its hook {name} works only while it is face up. Add `worn = True`, to turn it up."
        )
        yield from (text.format(name=name) for name in own if name in HOOKS)


def _numbers(card: type[Definition]) -> Iterator[str]:
    own = own_cards.numbers(card)
    for name, value in own.items():
        yield from own_cards.number_mistakes(name, value, lowest(card, name), HIGHEST)
    yield from own_cards.field_mistakes(card, own, MoonlitOptions)
