"""A `cached_property` with no lock. Python 3.11's takes one, which is slow."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class remembered(Generic[T]):  # noqa: N801
    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, holder: object, _kind: type | None = None) -> T:
        if holder is None:
            return self  # type: ignore[return-value]
        value = self._work_out(holder)
        setattr(holder, self._name, value)
        return value
