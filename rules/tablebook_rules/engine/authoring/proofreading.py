"""The mistakes in a variant that show before any game is played."""

import re
import warnings
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from inspect import isfunction, isgeneratorfunction, signature
from typing import Any

from ..core.measures import Measure
from ..core.steps import ANYTHING, NOTHING, Step
from ..text.errors import VariantWarning, unknown
from ..text.language import N_, _
from ..text.phrases import Phrases
from ..text.rulebook import read_rules
from .code import names_in, texts_in, uses_random
from .lineage import TABLES, game_class, is_rewrite, own

SPECIAL = ("name", "author", "player_numbers", "table_numbers", *TABLES)


def arguments(step: Step) -> list[str]:
    """After `self`."""
    return [name for name in signature(step.function).parameters if name != "self"]


def mistakes(
    kind: type, classes: list[type], steps: Mapping[str, Step], options: Collection[str]
) -> Iterator[str]:
    """Stop at the first: each check counts on those before it."""
    methods = [value for each in classes for value in vars(each).values() if isfunction(value)]
    game = game_class(classes[0])
    texts = [text for method in methods for text in texts_in(method)]
    used = names_in(methods) | set(re.findall(r"\w+", " ".join(texts)))
    for name, value in vars(kind).items():
        if isinstance(value, Measure):
            continue
        if name in steps and is_rewrite(kind, name):
            # A designer's own game and its variant may have agreed on other ways to call it.
            others = names_in(method for method in methods if method is not value)
            if steps[name].gives is not ANYTHING or name not in others:
                yield from step_mistakes(name, value, steps[name])
        elif name in steps and name not in options and steps[name].gives is not ANYTHING:
            text = _("{name} is a step, so it must be a method. Write `{right}`, or rename it.")
            yield text.format(name=name, right=_heading(name, steps[name]))
        elif name[0] != "_" and name not in (*options, *SPECIAL) and not hasattr(game, name):
            yield from _stranger(kind, name, steps, options, is_used=name in used)
        if isfunction(value) and game.built_in and uses_random(value):  # type: ignore[attr-defined]
            text = _(
                "its step {name} uses Python's random, which undo and replays cannot repeat. "
                "Use table.roll or table.pick."
            )
            yield text.format(name=name)
    yield from _special(kind)


def _heading(name: str, step: Step) -> str:
    return f"def {name}({', '.join(['self', *arguments(step)])}):"


def step_mistakes(name: str, method: Any, step: Step) -> Iterator[str]:
    facts = {"name": name, "right": _heading(name, step)}
    if method is None:
        if step.gives not in (NOTHING, ANYTHING):
            text = _("{name} cannot be switched off, since it must return {wanted}.")
            yield text.format(name=name, wanted=_(step.gives.wanted))
        elif name == "take_turn":
            yield _("take_turn cannot be switched off, or the game would never go on.")
        return
    wanted, given = ["self", *arguments(step)], list(signature(method).parameters)
    try:
        signature(method).bind(*wanted)
    except TypeError:
        yield _("its step {name} has the wrong arguments. Write `{right}`").format(**facts)
    if given != wanted and sorted(given) == sorted(wanted):
        text = _("its step {name} has its arguments in the wrong order. Write `{right}`")
        yield text.format(**facts)
    if isgeneratorfunction(method) and not step.asks and name != "set_up":
        yield _("its step {name} answers at once, so it cannot `yield`.").format(**facts)
    if not isgeneratorfunction(method) and "Ask" in names_in([method]):
        yield _("Ask(…) asks nothing by itself. Write just `yield` before it.")


def _stranger(
    kind: type, name: str, steps: Mapping[str, Step], options: Collection[str], is_used: bool
) -> Iterator[str]:
    """A name that neither the game nor the variant would ever look at may be misspelt."""
    value = vars(kind)[name]
    is_method = isfunction(value) or value is None
    known = list(steps) if is_method else [*options, *SPECIAL, "rulebook", "numbers"]
    near = get_close_matches(name.lower(), known, 1, 0.75)
    # A misspelt step mentions its own name, if it calls super().
    if isfunction(value) and {"super", name} <= names_in([value]):
        is_used = False
    if is_used:
        return
    if near:
        yield unknown(N_("step") if is_method else N_("option"), name, near)
    elif isfunction(value) and "table" in signature(value).parameters:
        text = _("{variant}.{name} is never called: it is no step. tb.steps(…) lists the steps.")
        warnings.warn(text.format(variant=kind.__name__, name=name), VariantWarning, stacklevel=2)


def _special(kind: type) -> Iterator[str]:
    for name in TABLES:
        table = own(kind, name) or {}
        if not isinstance(table, dict) or {*map(type, table.values())} - {str, dict}:
            yield _("{name} must be a dict from text to text.").format(name=name)
    for name in "player_numbers", "table_numbers":
        table = own(kind, name) or {}
        if not isinstance(table, dict) or {*map(type, table.values())} - {int, float}:
            text = _("{name} must give each number and its start, such as {example}.")
            yield text.format(name=name, example='{"gold": 0}')
    phrases = vars(kind).get("phrases", Phrases())
    if not isinstance(phrases, Phrases):
        yield _("{name} must be a Phrases.").format(name="phrases")
    if vars(kind).get("rulebook") and not read_rules(phrases.rulebook("en")):
        yield _("its rulebook needs a heading for each rule, such as: ## H1 Bounty")


def unknown_fields(text: str, options: Collection[str]) -> Iterator[str]:
    for name in re.findall(r"\{([\w.-]+)[|}:]", text):
        if name not in options:
            missing = unknown(N_("whole number"), name, options)
            yield _("its text has {field}. {missing}").format(field=f"{{{name}}}", missing=missing)
