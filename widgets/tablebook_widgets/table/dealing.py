"""Deals between players, which people make beside the game and never hold it up for.

The rules give each seat regular chances to deal. A match lets a person's go by, unless they have
queued something to say.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tablebook_rules.engine.play.views import View


class Deal(NamedTuple):
    """An offer or an agreement that stands."""

    seats: tuple[str, ...]
    text: str
    # How long it has left, and whether it is private.
    note: str = ""
    # The choices that answer it, by their labels.
    answers: Mapping[str, str] = {}


class Terms(NamedTuple):
    """Something that can be offered: its label, and its choice in the open and in private."""

    label: str
    openly: str
    privately: str


@dataclass(frozen=True)
class Desk:
    """The deals that a viewer knows of, and what one seat can say."""

    deals: Sequence[Deal] = ()
    # By the seat that it would go to. Only those among the `choices` can be offered now.
    terms: Mapping[str, Sequence[Terms]] = field(default_factory=dict)
    choices: Sequence[str] = ()
    hint: str = ""
    queued: Sequence[str] = ()

    def can_queue(self, choice: str) -> bool:
        """An offer is queued in only one manner, and gets only one answer."""
        groups = [
            *(tuple(deal.answers.values()) for deal in self.deals),
            *(each[1:] for terms in self.terms.values() for each in terms),
        ]
        rivals = next((group for group in groups if choice in group), ())
        return choice in self.choices and not any(rival in self.queued for rival in rivals)


@dataclass(frozen=True)
class Dealing:
    """How a game's deals are shown. Its question is the one that its rules call `table_talk`."""

    title: str
    rule: str
    # The choice that lets a chance go by.
    silence: str
    # From a view, for the seat that speaks, if any. None in a game that is played without deals.
    desk: Callable[[View, str | None], Desk | None]
