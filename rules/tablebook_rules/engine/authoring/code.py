"""What can be read off a designer's functions without running them."""

import random
import zlib
from collections.abc import Iterable, Iterator
from dis import get_instructions
from inspect import isfunction
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

_PLAIN = (int, float, str, bool, type(None))


def codes(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of the lambdas and comprehensions in it."""
    yield code
    for part in code.co_consts:
        if isinstance(part, CodeType):
            yield from codes(part)


def names_in(functions: Iterable[Any]) -> set[str]:
    """The globals and attributes that they mention."""
    found = (function.__code__ for function in functions if isfunction(function))
    return {name for outer in found for code in codes(outer) for name in code.co_names}


def read_on_self(functions: Iterable[Any]) -> set[str]:
    """The names that they write after `self.`."""
    found = (function.__code__ for function in functions if isfunction(function))
    pairs = (
        p for outer in found for code in codes(outer) for p in pairwise(get_instructions(code))
    )
    return {
        then.argval
        for first, then in pairs
        if then.opname in ("LOAD_ATTR", "LOAD_METHOD")
        and "self" in (first.argval[-1:] if isinstance(first.argval, tuple) else [first.argval])
    }


def texts_in(function: FunctionType) -> list[str]:
    return [c for code in codes(function.__code__) for c in code.co_consts if isinstance(c, str)]


def uses_random(function: FunctionType) -> bool:
    steps = [step for code in codes(function.__code__) for step in get_instructions(code)]
    found = [function.__globals__.get(s.argval) for s in steps if s.opname == "LOAD_GLOBAL"]
    return any((s.opname, s.argval) == ("IMPORT_NAME", "random") for s in steps) or any(
        each is random or isinstance(getattr(each, "__self__", None), random.Random)
        for each in found
    )


def checksum(parts: Iterable[tuple[str, object]]) -> str:
    """Of what named functions and values do. Docstrings, comments and line numbers do not count."""
    met: set[int] = set()
    text = repr([(name, _essence(part, met)) for name, part in parts])
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _essence(part: Any, met: set[int]) -> object:
    match part:
        case _ if isinstance(part, _PLAIN):
            return part
        case list() | tuple():
            return [_essence(each, met) for each in part]
        case set() | frozenset():
            return sorted(repr(_essence(each, met)) for each in part)
        case dict():
            return _essence(list(part.items()), met)
        case CodeType():
            steps = (step for step in get_instructions(part) if step.opname != "NOP")
            return [(step.opname, _essence(step.argval, met)) for step in steps]
        case FunctionType() if id(part) not in met and not is_ours(part):
            met.add(id(part))
            # The helpers and constants beside the class are part of its code too.
            beside = [part.__globals__.get(name) for name in sorted(_globals(part))]
            return _essence([part.__code__, part.__defaults__, beside], met)
    return getattr(part, "__name__", None)


def _globals(function: FunctionType) -> set[str]:
    steps = (step for code in codes(function.__code__) for step in get_instructions(code))
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}


def is_ours(function: FunctionType) -> bool:
    return (function.__module__ or "").startswith("tablebook_rules.")
