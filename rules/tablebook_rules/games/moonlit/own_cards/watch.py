"""Puts the hooks of a designer's own cards under the engine's watch. Built-in cards never are."""

from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from inspect import isgenerator
from typing import Any

from tablebook_rules.engine.authoring.watch import watched
from tablebook_rules.engine.core.steps import (
    CHOICES,
    FROM_0,
    FROM_1,
    NOTHING,
    WHOLE,
    YES_OR_NO,
    Gives,
)
from tablebook_rules.engine.text.language import N_

from ..rules.odds import Plan
from ..rules.results import WINNERS
from .inspector import CardInspector

Hook = Callable[..., Any]

# What each hook that gives a value must return.
RETURNS = {
    "stat": WHOLE,
    "may": YES_OR_NO,
    "may_take": YES_OR_NO,
    "can_use": YES_OR_NO,
    "steps": FROM_0,
    "backstab": FROM_0,
    "combat_dice": FROM_1,
    "draw_count": FROM_1,
    "routes": Gives(N_("routes, such as Listed(…)"), lambda _table, v: hasattr(v, "headings")),
    "hurt_odds": Gives(
        N_("a Fraction from 0 to 1"),
        lambda _table, v: isinstance(v, Fraction | int) and 0 <= v <= 1,
    ),
    "choices": Gives(CHOICES.wanted, lambda table, v: type(v) is list and CHOICES.fits(table, v)),
    "plans": Gives(
        N_("a list of Plans"),
        lambda _table, v: isinstance(v, list) and all(isinstance(plan, Plan) for plan in v),
    ),
    "winners": WINNERS,
}


def watched_hook(name: str, hook: Hook, inspector: CardInspector) -> Hook:
    hook = _listing(hook) if name == "plans" else hook
    return watched(hook, name, inspector, RETURNS.get(name, NOTHING), asks=name not in RETURNS)


def _listing(hook: Hook) -> Hook:
    @wraps(hook)
    def plans(*facts: Any) -> Any:
        given = hook(*facts)
        return list(given) if isgenerator(given) or isinstance(given, tuple) else given

    return plans
