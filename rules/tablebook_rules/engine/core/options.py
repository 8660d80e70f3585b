"""Options: every number and ruling of a game, each tied to its rule."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..text.errors import BadOption, unknown
from ..text.language import N_, _


class Options(BaseModel):
    """A game's options, or a group of them. Groups nest: "locations.lair.prestige"."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


O = TypeVar("O", bound=Options)  # noqa: E741
T = TypeVar("T")


def by_options(work_out: Callable[[O], T]) -> Callable[[O], T]:
    """Cache what depends on the options alone. Hashing them is slow, so identity goes first."""
    by_value: Callable[[O], T] = lru_cache(maxsize=16)(work_out)
    # The options are kept too, so that their id is not given to others.
    recent: dict[int, tuple[O, T]] = {}

    @wraps(work_out)
    def cached(options: O) -> T:
        if (found := recent.get(id(options))) is None:
            if len(recent) >= 16:
                recent.clear()
            found = recent[id(options)] = options, by_value(options)
        return found[1]

    return cached


def number(default: int | None, rule: str, title: str, low: int = 0, high: int = 99) -> Any:
    """A whole number in the rules."""
    return Field(default, ge=low, le=high, title=title, json_schema_extra={"rule": rule})


def switch(default: object, rule: str, title: str) -> Any:
    """A choice between readings of a rule; the field is a bool or a Literal."""
    return Field(default, title=title, json_schema_extra={"rule": rule})


def group(default: Options, title: str, rule: str = "") -> Any:
    return Field(default, title=title, json_schema_extra={"rule": rule})


@dataclass(frozen=True)
class Option:
    """One option, described. It has either `values` to choose from, or `low` and `high`."""

    name: str
    titles: tuple[str, ...]
    rule: str
    default: Any
    values: tuple[Any, ...] = ()
    low: int = 0
    high: int = 0


@lru_cache(maxsize=32)
def describe(model: type[Options]) -> dict[str, Option]:
    """Every option by its dotted name."""
    return {option.name: option for option in _walk(model(), "", (), "")}


def _walk(usual: Options, prefix: str, titles: tuple[str, ...], rule: str) -> Iterator[Option]:
    for name, field in type(usual).model_fields.items():
        extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        facts = (prefix + name, (*titles, field.title or name), str(extra.get("rule") or rule))
        default = getattr(usual, name)
        if isinstance(default, Options):
            yield from _walk(default, f"{prefix}{name}.", *facts[1:])
        elif field.metadata:
            yield Option(*facts, default, low=field.metadata[0].ge, high=field.metadata[1].le)
        else:
            values = (False, True) if field.annotation is bool else get_args(field.annotation)
            yield Option(*facts, default, values)


def flatten(options: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested options by their dotted names."""
    flat: dict[str, Any] = {}
    for name, value in options.items():
        if isinstance(value, Mapping):
            flat |= flatten(value, f"{prefix}{name}.")
        else:
            flat[f"{prefix}{name}"] = value
    return flat


def nest(flat: Mapping[str, Any]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for name, value in flat.items():
        *groups, last = name.split(".")
        place = nested
        for key in groups:
            place = place.setdefault(key, {})
        place[last] = value
    return nested


def whole(value: Any) -> Any:
    """NumPy's integers and 3.0 are whole numbers too. Anything else is left as it is."""
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:
        value = value.item()
    return int(value) if isinstance(value, float) and value.is_integer() else value


def read_options(model: type[O], changes: Mapping[str, Any]) -> O:
    """The usual options with these changes, which may be nested or have dotted names."""
    if not isinstance(changes, Mapping):
        text = _("Options must be a dict of names and values, not {changes!r:.60}.")
        raise BadOption(text.format(changes=changes))
    known = describe(model)
    values = {name: option.default for name, option in known.items()}
    for name, value in flatten(changes).items():
        if name not in known:
            raise BadOption(unknown(N_("option"), name, known))
        values[name] = whole(value)
    try:
        return model.model_validate(nest(values))
    except ValidationError as error:
        option = known[".".join(map(str, error.errors()[0]["loc"]))]
        raise _impossible(option, values[option.name]) from None


def _impossible(option: Option, given: object) -> BadOption:
    if option.values:
        text = _("The option {name!r} must be one of {values}, not {given!r:.60}.")
    else:
        text = _(
            "The option {name!r} must be a whole number from {low} to {high}, not {given!r:.60}."
        )
    allowed = {
        "values": ", ".join(map(repr, option.values)),
        "low": option.low,
        "high": option.high,
    }
    return BadOption(text.format(name=option.name, given=given, **allowed))
