"""The steps of a game's rules, for a designer to choose from."""

import re
from inspect import getdoc
from typing import Any

import pandas as pd

from tablebook_rules.engine.authoring.lineage import steps_of
from tablebook_rules.engine.authoring.proofreading import arguments
from tablebook_rules.engine.core.steps import Step
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.library import find_rules


def steps(game: str | Rules[Any]) -> pd.DataFrame:
    """Each step that a variant can replace: its rules, arguments after `self`, and what it does.

    A step that `asks` may be a generator, and `super()` calls it with `yield from`.
    """
    rows = [
        (name, ", ".join(step.rules), ", ".join(arguments(step)), step.asks, what_it_does(step))
        for name, step in steps_of(find_rules(game)).items()
    ]
    return pd.DataFrame(rows, columns=["step", "rule", "arguments", "asks", "does"])


def what_it_does(step: Step) -> str:
    """Its docstring, without the rule's id at the start."""
    text = re.sub(r"^[A-Z]+\d+[\w, ]*: ", "", " ".join((getdoc(step.function) or "").split()))
    return text[:1].upper() + text[1:]
