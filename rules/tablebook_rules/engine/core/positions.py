"""What every game's position reader needs: a checked shape, and cards counted against the box."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from ..text.errors import BadPosition, unknown
from ..text.language import N_, _
from ..text.validation import misfit

# What every view has beyond a position, so that a view can serve as one.
VIEW_KEYS = ("game", "viewer", "turn_number", "question", "result", "secrets")


class Layout(BaseModel):
    """A position, or a part of one."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _no_flag_for_a_number(cls, value: Any, info: Any) -> Any:
        if isinstance(value, bool) and cls.model_fields[info.field_name].annotation is not bool:
            raise ValueError(_("true or false makes no sense here"))
        return value


L = TypeVar("L", bound=Layout)


def read_layout(model: type[L], given: Any, derived: Collection[str] = (), where: str = "") -> L:
    """Check one level of a position. `derived` keys, which a view adds, are passed over."""
    if not isinstance(given, Mapping):
        text = _("{part} must be a dict, not {given!r:.60}.")
        raise BadPosition(text.format(part=where or _("A position"), given=given))
    for key in given:
        if key not in model.model_fields and key not in derived:
            what = _("key in {part}").format(part=where) if where else N_("key in a position")
            raise BadPosition(unknown(what, key, model.model_fields))
    try:
        return model.model_validate({k: v for k, v in given.items() if k not in derived})
    except ValidationError as error:
        text = _("In the position, {fault}")
        raise BadPosition(text.format(fault=misfit(error, where))) from None


def check_seats(named: Iterable[str], seats: Sequence[str]) -> None:
    if sorted(map(str, named)) != list(seats):
        text = _("The position's seats must be {seats}, with none left out.")
        raise BadPosition(text.format(seats=", ".join(seats)))


def left_in_box(counts: Mapping[str, int], named: Iterable[str | None], what: str) -> list[str]:
    """The faces that a position names nowhere."""
    used = Counter(face for face in named if face is not None)
    for face, count in used.items():
        if face not in counts:
            raise BadPosition(unknown(what, face, counts))
        if count > counts[face]:
            text = _("The position has {count} of {face!r}, but the game has only {most}.")
            raise BadPosition(text.format(count=count, face=face, most=counts[face]))
    return [face for face, count in counts.items() for _ in range(count - used[face])]
