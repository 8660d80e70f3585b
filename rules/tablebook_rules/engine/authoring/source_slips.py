"""The slips in a designer's own game that show in its source, and would pass in silence."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from inspect import getsourcelines, isfunction, isgeneratorfunction
from textwrap import dedent
from tokenize import TokenError
from types import FunctionType
from typing import Any, NamedTuple

from ..core.tabletop import Tabletop
from ..play.rules import Rules
from ..text.errors import unknown
from ..text.language import N_, _
from ..text.phrases import needed_fields
from .code import is_ours, names_in

# By the verb that logs an event: the place of the event's kind among its arguments.
_LOGGING = {"announce": 1, "whisper": 2, "confide": 3}
_ASKING = {"Ask", "ask_sealed", *(n for n, v in vars(Tabletop).items() if isgeneratorfunction(v))}


class Slip(NamedTuple):
    text: str
    file: str
    line: int


class _Source(NamedTuple):
    function: Any
    tree: ast.AST
    # The classes that `self` and `table` stand for in it.
    owners: Mapping[str, type]

    def calls(self) -> Iterator[tuple[ast.AST, ast.Call]]:
        """Each call, after what it stands in."""
        for outer in ast.walk(self.tree):
            yield from ((outer, n) for n in ast.iter_child_nodes(outer) if isinstance(n, ast.Call))

    def called(self, call: ast.Call) -> object:
        match call.func:
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner in self.owners:
                return getattr(self.owners[owner], name, None)
            case ast.Name(id=name):
                return self.function.__globals__.get(name)
        return None

    def slip(self, call: ast.Call, cause: str) -> Slip:
        text = _("{rule}, line {line}: {cause}")
        told = text.format(rule=self.function.__qualname__, line=call.lineno, cause=cause)
        return Slip(told, self.function.__code__.co_filename, call.lineno)


def forgotten_yields(rules: Rules[Any]) -> Iterator[Slip]:
    for source in _sources(rules):
        begun = {
            ast.unparse(n.value) for n in ast.walk(source.tree) if isinstance(n, ast.YieldFrom)
        }
        for outer, call in source.calls():
            if _asks(source.called(call)) and not _is_handed_on(outer, begun):
                text = _("{verb}(…) does nothing by itself. Write `yield from` before it.")
                yield source.slip(call, text.format(verb=ast.unparse(call.func)))


def _asks(function: object) -> bool:
    """A designer's generator that only lists things, such as neighbours, is no rule."""
    if not (isfunction(function) and isgeneratorfunction(function)):
        return False
    return not _ASKING.isdisjoint(
        {function.__name__} if is_ours(function) else names_in([function])
    )


def _is_handed_on(outer: ast.AST, begun: set[str]) -> bool:
    if isinstance(outer, ast.Assign):
        return ast.unparse(outer.targets[0]) in begun
    return isinstance(outer, ast.YieldFrom | ast.Yield | ast.Return | ast.Lambda | ast.IfExp)


def misspelt_fields(rules: Rules[Any]) -> Iterator[Slip]:
    """Fields of a log line that no event of its kind fills. They would read "an unseen card"."""
    places: dict[str, tuple[_Source, ast.Call]] = {}
    given: defaultdict[str, set[str | None]] = defaultdict(set)
    for source in _sources(rules):
        for _outer, call in source.calls():
            place = _LOGGING.get(getattr(call.func, "attr", ""))
            if place and isinstance(kind := next(iter(call.args[place:]), None), ast.Constant):
                places.setdefault(str(kind.value), (source, call))
                given[str(kind.value)].update(_facts_of(call, place))
    for name, (source, call) in places.items():
        if None not in given[name]:
            known = sorted(map(str, given[name]))
            for field in sorted(needed_fields(rules.phrases.events.get(name, "")) - {*known}):
                text = _("the phrase for {kind!r} has {field}. {missing}")
                missing = unknown(N_("fact"), field, known)
                yield source.slip(
                    call, text.format(kind=name, field=f"{{{field}}}", missing=missing)
                )


def _facts_of(call: ast.Call, place: int) -> list[str | None]:
    """None stands for those that only running it would tell."""
    facts = [keyword.arg for keyword in call.keywords]
    if place == _LOGGING["confide"]:
        keys = secret.keys if isinstance(secret := call.args[1], ast.Dict) else [None]
        facts += [str(key.value) if isinstance(key, ast.Constant) else None for key in keys]
    return facts


def _sources(rules: Rules[Any]) -> Iterator[_Source]:
    """The designer's methods, and the functions beside them that these name."""
    table = rules.table if isinstance(rules.table, type) else Tabletop
    waiting = [
        (method, {"self": kind, "table": table})
        for kind in (type(rules), table)
        for method in _written(v for base in kind.__mro__ for v in vars(base).values())
    ]
    met = set()
    for function, owners in waiting:
        if function not in met:
            met.add(function)
            beside = _written(map(function.__globals__.get, sorted(names_in([function]))))
            waiting += [(f, owners) for f in beside if f.__module__ == function.__module__]
            # The source may be gone or half edited, and a lambda's is only part of a statement.
            with suppress(OSError, SyntaxError, TokenError):
                lines, first = getsourcelines(function)
                tree = ast.increment_lineno(ast.parse(dedent("".join(lines))), first - 1)
                yield _Source(function, tree, owners)


def _written(values: Iterable[object]) -> list[FunctionType]:
    return [value for value in values if isfunction(value) and not is_ours(value)]
