"""A cell to paste that rewrites one step, and as it stands changes nothing."""

from collections.abc import Mapping
from inspect import Parameter, signature
from textwrap import fill, indent
from typing import Any

from tablebook.workshop.steps import public_module, what_it_does
from tablebook_rules.engine.authoring.lineage import game_class, steps_of
from tablebook_rules.engine.core.steps import ANYTHING, NOTHING, Step
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.text.language import _, current_language
from tablebook_rules.engine.text.rulebook import parts_of_rules, read_rules

_WIDTH = 68
_PASSED: dict[object, str] = {
    Parameter.VAR_POSITIONAL: "*{0}",
    Parameter.VAR_KEYWORD: "**{0}",
    Parameter.KEYWORD_ONLY: "{0}={0}",
}


def steps_for(rules: Rules[Any], rule: str) -> list[str]:
    """Those of one rule, or with "" those that cite none. In the order of its text."""
    place = {name: n for n, name in enumerate(parts_of_rules(rules.phrases.rulebook("en")))}
    steps = {name: s for name, s in steps_of(rules).items() if rule in (s.rules or ("",))}
    return sorted(steps, key=lambda n: (steps[n].rules[:1] != (rule,), place.get(n, len(place))))


def starter(rules: Rules[Any], name: str, options: Mapping[str, Any] = {}) -> str:
    """In the current language. Its last line plays it with these options."""
    step, base = steps_of(rules)[name], _written_class(rules)
    new = "My" + name.title().replace("_", "")
    while any(new == kind.__name__ for kind in base.__mro__):
        new += "Again"
    parameters = [p for p in signature(step.function).parameters.values() if p.name != "self"]
    bare = [p.replace(annotation=Parameter.empty) for p in parameters]
    heading = str(signature(lambda: None).replace(parameters=bare))[1:-1]
    passed = ", ".join(_PASSED.get(p.kind, "{0}").format(p.name) for p in parameters)
    call = f"{'yield from ' * step.asks}super().{name}({passed})"
    if step.gives is not NOTHING:
        call = f"return ({call})" if step.asks else f"return {call}"
    body = "\n".join(filter(None, [_docstring(_text_of(rules, step)), call]))
    more = f", options={dict(options)!r}" if options else ""
    lines = [
        *_imports(rules, base),
        "\n",
        f"class {new}({base.__name__}):",
        f'    author = "{_("Your name")}"\n',
        f"    def {name}(self, {heading}):",
        indent(body, " " * 8),
        "\n",
        f"tb.Lobby({new}(){more})",
    ]
    return "\n".join(lines)


def _written_class(rules: Rules[Any]) -> type:
    """The game's class, or the designer's own class of a variant."""
    if variant := variant_of(rules):
        return next(c for c in type(rules).__mro__[1:] if c.__name__ == variant.class_name)
    return game_class(type(rules))


def _imports(rules: Rules[Any], base: type) -> list[str]:
    module = public_module(rules)
    toolkit = f"{module} import *" if module else "tablebook.engine import Ask, ask_sealed, subject"
    lines = ["import tablebook as tb", f"from {toolkit}"]
    if base.__module__.partition(".")[0] not in ("__main__", "builtins", "tablebook_rules"):
        lines.append(f"from {base.__module__} import {base.__name__}")
    return lines


def _text_of(rules: Rules[Any], step: Step) -> str:
    """The words that a docstring would replace, with their fields; or else what the step does."""
    variant, book = variant_of(rules), rules.phrases.rulebook(current_language())
    for rewrite in variant.rewrites if variant else ():
        if rewrite.step == step.name and rewrite.text:
            return _(rewrite.text)
    if part := parts_of_rules(book).get(step.name):
        return part
    rule = read_rules(book).get(step.rules[0]) if step.rules else None
    if rule and step.gives is ANYTHING:
        return rule.text
    return _(what_it_does(step.function))


def _docstring(text: str) -> str:
    plain = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    lines = [
        line
        if line[:1] == "|"
        else fill(line, _WIDTH, break_long_words=False, break_on_hyphens=False)
        for line in plain.split("\n")
    ]
    wrapped = "\n".join(lines)
    ending = "\n" if "\n" in wrapped or wrapped.endswith('"') else ""
    return text and f'"""{wrapped}{ending}"""'
