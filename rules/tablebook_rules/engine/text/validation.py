"""Why data does not fit its model, in the reader's language and not in pydantic's words."""

from pydantic import ValidationError

from .language import N_, _

_WHOLE, _NUMBER = N_("it must be a whole number"), N_("it must be a number")
_LIST, _DICT = N_("it must be a list"), N_("it must be a dict of names and values")
_SHORT, _LONG = N_("it is too short"), N_("it is too long")
_FLAG = N_("it must be true or false")
_CAUSES = {
    "extra_forbidden": N_("it does not belong here"),
    "literal_error": N_("it must be {expected}"),
    "greater_than_equal": N_("it must be at least {ge}"),
    "greater_than": N_("it must be more than {gt}"),
    "less_than_equal": N_("it must be at most {le}"),
    "less_than": N_("it must be less than {lt}"),
    "value_error": "{error}",
    "string_type": N_("it must be text"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _FLAG),
    **dict.fromkeys(("list_type", "tuple_type"), _LIST),
    **dict.fromkeys(("dict_type", "model_type"), _DICT),
    **dict.fromkeys(("too_short", "string_too_short"), _SHORT),
    **dict.fromkeys(("too_long", "string_too_long"), _LONG),
}


def misfit(error: ValidationError, within: str = "") -> str:
    """The first fault, as in "seats.A.life is wrong: it must be a whole number (found 'x')."."""
    fault = error.errors()[0]
    facts = fault.get("ctx", {})
    if "expected" in facts:
        facts["expected"] = facts["expected"].replace(" or ", _(" or "))
    cause = _(_CAUSES.get(fault["type"], N_("it is not of the right kind"))).format(**facts)
    # In a union, pydantic adds the name of the type that it tried to the place.
    steps = [str(step) for step in fault["loc"] if not _is_type_name(str(step))]
    place = ".".join([within, *steps]).strip(".")
    if not place:
        return _("the whole of it is wrong: {cause}.").format(cause=cause)
    if fault["type"] == "missing":
        return _("{place} is missing.").format(place=place)
    text = _("{place} is wrong: {cause} (found {found!r:.60}).")
    return text.format(place=place, cause=cause, found=fault["input"])


def _is_type_name(step: str) -> bool:
    return "[" in step or step in ("int", "str", "constrained-int")
