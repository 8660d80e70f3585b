"""Packing a plan for other processes, with a designer's code as it is in memory here.

A pickle usually only names a class. A worker would then play whatever it had imported
before, or the file as it is now, and neither need be what this process plays.
"""

import dis
import site
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from threading import Lock
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from tablebook_rules import fingerprint
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import find_rules
from tablebook_rules.summaries import CannotSend, Parcel, Plan, cached_again

_OURS = {"tablebook", "tablebook_rules", "tablebook_widgets"}
_INSTALLED = tuple(
    Path(folder).resolve()
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.USER_SITE)
    if folder
)
_IMPORT_MACHINERY = {"__builtins__", "__loader__", "__spec__"}
_CACHED = type(cache(len))
# cloudpickle has one list of modules to send whole, and each Playtest panel has a thread.
_LOCK = Lock()


def pack(plans: Sequence[Plan]) -> list[Parcel]:
    if fingerprint.on_disk() != fingerprint.AT_IMPORT:
        raise CannotSend(_("Tablebook's own files have changed since Python started"))
    with _LOCK, ExitStack() as stack:
        already = cloudpickle.list_registry_pickle_by_value()
        for module in list(sys.modules.values()):
            if _is_designers(module) and module.__name__ not in already:
                already.add(module.__name__)
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return [Parcel(plan, _pickled(plan)) for plan in plans]


def _pickled(plan: Plan) -> bytes:
    data = BytesIO()
    try:
        # A worker has no list of packs, so it is sent the rules and not their id.
        _Pickler(data).dump(replace(plan, game=find_rules(plan.game)))
    except Exception as error:
        raise CannotSend(str(error)) from None
    return data.getvalue()


def _is_designers(module: object) -> bool:
    # Neither isinstance nor getattr, which would wake the modules that libraries load lazily.
    if type(module) is not ModuleType:
        return False
    name, spec = vars(module).get("__name__", ""), vars(module).get("__spec__")
    return name in sys.modules and _is_outside(name, spec)


def _is_outside(name: str, spec: Any) -> bool:
    """Whether a module is neither Tablebook's, nor Python's, nor an installed library's."""
    if spec is None or name.partition(".")[0] in _OURS:
        return False
    places = [spec.origin] if spec.has_location else spec.submodule_search_locations or []
    return not all(map(_is_installed, places))


@cache
def _is_installed(place: str) -> bool:
    path = Path(place).resolve()
    return "site-packages" in path.parts or any(map(path.is_relative_to, _INSTALLED))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Closes the ways by which a worker would still import a designer's file."""

    def reducer_override(self, thing: Any) -> Any:
        if _is_designers(thing):
            # Filled in after it is made, so that modules may import one another.
            contents = {k: v for k, v in vars(thing).items() if k not in _IMPORT_MACHINERY}
            return ModuleType, (thing.__name__,), contents
        if isinstance(thing, FunctionType | _CACHED) and _is_sent_whole(thing):
            if not isinstance(thing, FunctionType):
                cached: Any = thing
                return cached_again, (cached.__wrapped__, cached.cache_parameters())
            if any(_late_imports(thing.__code__)):
                text = _("{function} imports a file as it runs; move that import to the top")
                raise CannotSend(text.format(function=thing.__qualname__))
        return super().reducer_override(thing)


def _is_sent_whole(function: Any) -> bool:
    return function.__module__ == "__main__" or _is_designers(sys.modules.get(function.__module__))


def _late_imports(code: CodeType) -> Iterator[bool]:
    """For each import inside a function, whether it may be of a designer's file."""
    yield not {"import_module", "__import__"}.isdisjoint(code.co_names)
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for place, step in enumerate(steps):
        if step.opname == "IMPORT_NAME":
            is_relative, name = steps[place - 2].argval, step.argval.partition(".")[0]
            yield bool(is_relative) or _is_outside(name, find_spec(name))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _late_imports(inner)
