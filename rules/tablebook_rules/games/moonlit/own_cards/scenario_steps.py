"""A scenario's methods that have the names of steps, and so replace them while it lasts."""

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import isfunction
from typing import Any

from tablebook_rules.engine.authoring.code import read_on_self
from tablebook_rules.engine.authoring.proofreading import step_mistakes
from tablebook_rules.engine.authoring.watch import tracked
from tablebook_rules.engine.core.steps import Step, steps_in
from tablebook_rules.engine.play.rules import as_method
from tablebook_rules.engine.text.language import _

from ..cards.hooks import Definition, Scenario
from ..rules import set_up
from ..rules.every_step import STEPS
from ..rules.state import Table

# Where a hook and a step have one name, a scenario's method is the hook.
REPLACEABLE = {name: step for name, step in STEPS.items() if not hasattr(Scenario, name)}
# The engine calls it, on the game and not through the table.
del REPLACEABLE["take_turn"]
_TOO_EARLY = {*steps_in(set_up), "start_scenario"}


def steps_written(card: type[Definition]) -> dict[str, Any]:
    """By name: a method, or None for off. What the card itself reads on `self` is a helper."""
    if not issubclass(card, Scenario):
        return {}
    helpers = read_on_self(part for base in card.__mro__ for part in vars(base).values())
    found = {name: getattr(card, name, "") for name in REPLACEABLE if name not in helpers}
    return {name: part for name, part in found.items() if part is None or isfunction(part)}


def mistakes_in_steps(card: type[Definition]) -> Iterator[str]:
    for name, method in steps_written(card).items():
        if name in _TOO_EARLY:
            text = _("the step {name} is over before a scenario begins. Use `begin`.")
            yield text.format(name=name)
        yield from step_mistakes(name, method, STEPS[name])


def _usual(step: Step) -> Callable[..., Any]:
    @wraps(step.function)
    def usual(table: Table, *facts: Any, **more: Any) -> Any:
        return table.kit.steps[step.function](table, *facts, **more)

    return tracked(as_method(usual))


# It comes after the scenario among its bases, so `super()` finds the game's step, or its variant's.
UsualSteps = type("UsualSteps", (), {name: _usual(step) for name, step in REPLACEABLE.items()})
