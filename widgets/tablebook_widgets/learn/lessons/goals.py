"""Whether a lesson's goal has been met."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

_MISSING = object()
_EXAMPLES = (
    '{"event": "died", "seat": "B"}',
    '{"view": {"seats.A.life": 6}}',
    '{"choices": ["pass"]}',
)


class Goal:
    def __init__(self, goal: Mapping[str, Any] | Sequence[Mapping[str, Any]]) -> None:
        self._events: list[tuple[str, dict[str, Any]]] = []
        self._values: list[tuple[str, Any]] = []
        self._choices: list[str] = []
        for part in [goal] if isinstance(goal, Mapping) else goal:
            data = dict(part)
            values, choices = data.pop("view", {}), data.pop("choices", [])
            kind = data.pop("event", None)
            well_made = isinstance(values, Mapping) and isinstance(choices, list | tuple)
            if not well_made or (data and not kind) or not (kind or values or choices):
                text = _("A goal is like {0}, {1} or {2}, not {goal!r:.80}.")
                raise TablebookError(text.format(*_EXAMPLES, goal=part))
            self._events += [(kind, data)] if kind else []
            self._values += values.items()
            self._choices += choices

    def allows(self, made: Sequence[str]) -> bool:
        return all(mine == wanted for mine, wanted in zip(made, self._choices, strict=False))

    def is_met(self, view: View, events: Sequence[Event], made: Sequence[str]) -> bool:
        return (
            list(made[: len(self._choices)]) == self._choices
            and all(_has_happened(kind, data, events) for kind, data in self._events)
            and all(_look_up(view, path) == value for path, value in self._values)
        )


def _has_happened(kind: str, data: Mapping[str, Any], events: Sequence[Event]) -> bool:
    alike = (event.seen_by(REFEREE).data for event in events if event.kind == kind)
    return any(all(told.get(k, _MISSING) == v for k, v in data.items()) for told in alike)


def _look_up(found: Any, path: str) -> Any:
    for key in str(path).split("."):
        if isinstance(found, Mapping):
            found = found.get(key, _MISSING)
        elif isinstance(found, list):
            found = {str(place): entry for place, entry in enumerate(found)}.get(key, _MISSING)
        else:
            return _MISSING
    return found
