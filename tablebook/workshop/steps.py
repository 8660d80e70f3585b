"""The steps of a game's rules and the verbs that they may use, for a designer to choose from."""

import re
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from inspect import getdoc, isfunction, isgeneratorfunction, signature, unwrap
from typing import Any

import pandas as pd

from tablebook_rules.engine.authoring.inspector import usage
from tablebook_rules.engine.authoring.lineage import steps_of
from tablebook_rules.engine.authoring.proofreading import arguments
from tablebook_rules.engine.core.questions import Ask, subject
from tablebook_rules.engine.core.sealed import ask_sealed
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import find_rules

_ASKING = N_("Ask someone to choose one of some texts.")
_EVERY_GAME = {
    "yield from table.roll(seat)": N_("Roll one die, and give its number."),
    "yield from table.pick(names)": N_("One of some texts, at random."),
    "table.shuffle(cards)": N_("Shuffle a list of cards."),
    "table.announce(rule, kind, **facts)": N_("Put a line in the log, worded by `says[kind]`."),
}
_LEFT = "<style>.tb-steps :is(td, th) { text-align: left !important; }</style>"


class _Uncut(pd.DataFrame):  # type: ignore[misc, unused-ignore]
    """It shows every row and every word, and so does any selection from it."""

    @property
    def _constructor(self) -> type["_Uncut"]:
        return _Uncut

    def _repr_html_(self) -> str:
        return f"{_LEFT}{self.to_html(index=bool(self.index.name), classes='tb-steps', border=0)}"

    def __repr__(self) -> str:
        return str(self.to_string())


def steps(game: str | Rules[Any]) -> pd.DataFrame:
    """Each step that a variant can replace: its rules, arguments after `self`, and what it does.

    A step that `asks` may be a generator, and `super()` calls it with `yield from`.
    """
    rows = [
        (name, ", ".join(s.rules), ", ".join(arguments(s)), s.asks, _(what_it_does(s.function)))
        for name, s in steps_of(find_rules(game)).items()
    ]
    return _Uncut(rows, columns=["step", "rule", "arguments", "asks", "does"])


def what_it_does(function: Callable[..., Any]) -> str:
    """Its docstring, without the rule's id at the start. The catalogue has the built-in ones."""
    text = re.sub(r"^[A-Z]+\d+[\w, ]*: ", "", " ".join((getdoc(function) or "").split()))
    return text[:1].upper() + text[1:]


def public_module(rules: Rules[Any]) -> str:
    """Where a built-in game and its verbs are imported from. Empty for any other."""
    module = f"tablebook.{rules.id}"
    return module if rules.built_in and find_spec(module) else ""


def verbs(rules: Rules[Any]) -> dict[str, str]:
    """What each verb does, in English, by how it is called."""
    found: list[Any] = [Ask, ask_sealed, subject]
    if module := public_module(rules):
        toolkit = import_module(module)
        found = [unwrap(getattr(toolkit, name)) for name in sorted(toolkit.__all__)]
    own = {_call(verb): what_it_does(verb) for verb in filter(isfunction, found)}
    # A game whose toolkit has no Ask asks through its table.
    ask = "Ask(seat" if any(each is Ask for each in found) else "table.ask(player"
    return {f"choice = yield {ask}, kind, choices, rule)": _ASKING} | own | _EVERY_GAME


def _call(verb: Callable[..., Any]) -> str:
    """With `=…` after each argument that may be left out."""
    call = usage(verb)
    for name, parameter in signature(verb).parameters.items():
        if parameter.default is not parameter.empty:
            call = re.sub(rf"\b{name}(?=[,)])", f"{name}=…", call)
    return "yield from " * isgeneratorfunction(verb) + call


def descriptions(game: str) -> list[str]:
    """Those of a built-in game's steps and verbs, for the catalogue."""
    rules = find_rules(game)
    told = [what_it_does(step.function) for step in steps_of(rules).values()]
    return list(filter(None, [*told, *verbs(rules).values()]))
