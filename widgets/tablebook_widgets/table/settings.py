"""How the people at a table like it to run. Saved games carry this, so that it is resumed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Final, Literal

from pydantic import BaseModel, Field, ValidationError

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.records.record import Record, tree_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _

from .dealing import Dealing

# When a seat is shown the prompts that recur.
Offer = Literal["always", "own turn", "never"]
ALWAYS: Final = "always"
OWN_TURN: Final = "own turn"
NEVER: Final = "never"
OFFERS = {ALWAYS: N_("Always"), OWN_TURN: N_("On my turn"), NEVER: N_("Never: auto-pass")}
_PACES = {1.5: N_("Slow"), 0.7: N_("Steady"), 0.2: N_("Quick"), 0.0: N_("At once")}


@dataclass(frozen=True, kw_only=True)
class Shortcuts:
    """The questions of a game that the settings can have answered for people."""

    # Prompts that recur, by kind, with the choice that lets each pass; and what to call them.
    passes: Mapping[str, str] = field(default_factory=dict)
    passes_label: str = ""
    # Those of them that go round the table until somebody takes one up, with nothing logged on the
    # way. Seats with a screen each are asked all at once.
    offers_to_all: tuple[str, ...] = ()
    # Questions that have a sensible answer, by kind; and what to call giving it.
    usual: Mapping[str, Callable[[View], str]] = field(default_factory=dict)
    usual_label: str = ""
    dealing: Dealing | None = None
    # Given a spectator's view of a question that has one choice, and the seat that it is put to:
    # can everyone tell that it has?
    openly_forced: Callable[[View, str], bool] = lambda view, seat: False


class TableSettings(BaseModel):
    pace: float = Field(default=0.7, ge=0, allow_inf_nan=False)
    offers: dict[str, Offer] = {}
    skip_forced: bool = True
    give_usual: bool = True
    # The seats that give those answers themselves all the same.
    by_hand: list[str] = []
    # Whether people at one screen cast sealed votes by pointing all at once, and then enter them.
    show_hands: bool = False

    def changes(self) -> dict[str, object]:
        offers = {seat: when for seat, when in self.offers.items() if when != ALWAYS}
        return self.model_copy(update={"offers": offers}).model_dump(exclude_defaults=True)


def saved_settings(record: Record | None) -> TableSettings:
    """They decide nothing about the game, so damaged ones give way to the usual ones."""
    with suppress(ValidationError):
        if record is not None:
            return TableSettings.model_validate(tree_of(record).header.get("table", {}))
    return TableSettings()


def checked_pace(pace: object) -> float:
    if not (isinstance(pace, int | float) and 0 <= pace < inf):
        text = _("The pace must be a number of seconds, 0 or more, not {pace!r:.60}.")
        raise TablebookError(text.format(pace=pace))
    return pace


def pace_choices(now: float) -> list[tuple[str, float]]:
    paces = {now: f"{now:g} s"} | _PACES
    return [(_(paces[each]), each) for each in sorted(paces, reverse=True)]
