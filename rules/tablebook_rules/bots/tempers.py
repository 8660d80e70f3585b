"""Bots that make pacts, by temper, for any game whose option `pacts` allows them."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _

PACTS = "pacts"


class Temper(NamedTuple):
    loyalty: float
    grudge: float


TEMPERS = {"negotiator": Temper(1, 1), "trusting": Temper(1, 0), "treacherous": Temper(0, 1)}
TEMPER_TITLES = {
    "negotiator": N_("Loyal negotiator"),
    "trusting": N_("Trusting negotiator"),
    "treacherous": N_("Treacherous negotiator"),
}
_NUMBER = r"(\d+(?:\.\d+)?(?:e[-+]\d+)?|inf)"
_OTHER = re.compile(f"negotiator:{_NUMBER}:{_NUMBER}")


def checked_temper(loyalty: Any, grudge: Any) -> Temper:
    if not (isinstance(loyalty, Real) and 0 <= float(loyalty) <= 1):
        text = _("loyalty is a chance, from 0 to 1, not {value!r:.40}.")
        raise TablebookError(text.format(value=loyalty))
    if not (isinstance(grudge, Real) and float(grudge) >= 0):
        text = _("grudge is a number, 0 or more, not {value!r:.40}.")
        raise TablebookError(text.format(value=grudge))
    return Temper(abs(float(loyalty)), abs(float(grudge)))


def temper_name(temper: Temper) -> str:
    """Any temper has a name, so that a saved game or study can seat the very same bot."""
    named = (name for name, each in TEMPERS.items() if each == temper)
    return next(named, f"negotiator:{temper.loyalty}:{temper.grudge}")


def temper_of(name: str) -> Temper | None:
    if found := _OTHER.fullmatch(name):
        temper = Temper(*map(float, found.groups()))
        return temper if temper.loyalty <= 1 else None
    return TEMPERS.get(name)


def temper_title(name: str) -> str | None:
    if name in TEMPER_TITLES:
        return _(TEMPER_TITLES[name])
    text, temper = _("Negotiator (loyalty {loyalty:g}, grudge {grudge:g})"), temper_of(name)
    return text.format(**temper._asdict()) if temper else None


def any_negotiator(names: Iterable[str]) -> bool:
    return any(map(temper_of, names))


def idle_negotiators(names: Iterable[str], options: Mapping[str, Any]) -> str:
    """What to say if one of these bots would deal, but may not."""
    if options.get(PACTS) or not any_negotiator(names):
        return ""
    return _(
        "Pacts are off, so a negotiator plays just as the sensible bot does. "
        "To let it deal, start with the option “pacts” on."
    )
