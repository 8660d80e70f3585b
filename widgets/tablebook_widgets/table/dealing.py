"""Deals between players, which people make beside the game and never hold it up for.

The rules give each seat regular chances to deal. A match lets a person's go by, unless they have
queued something to say.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.seats import SPECTATOR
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

    @property
    def offers(self) -> list[Terms]:
        return [each for terms in self.terms.values() for each in terms]

    def can_queue(self, choice: str) -> bool:
        """An offer is queued in only one manner, and gets only one answer."""
        groups = [
            *(tuple(deal.answers.values()) for deal in self.deals),
            *(each[1:] for each in self.offers),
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


class DealQueue:
    """What each person will say at their next chances to deal."""

    def __init__(self, dealing: Dealing | None) -> None:
        self._dealing = dealing
        self.by_seat: dict[str, list[str]] = {}

    def desk(self, view: View, seat: str | None) -> Desk | None:
        """What is queued is the seat's secret, and only its own view shows it."""
        desk = self._dealing.desk(view, seat) if self._dealing else None
        if desk is None or seat is None:
            return desk
        queued = [choice for choice in self.by_seat.get(seat, ()) if choice in desk.choices]
        if view.viewer == SPECTATOR:
            in_private = {each.privately for each in desk.offers}
            queued = [choice for choice in queued if choice not in in_private]
        return replace(desk, queued=queued)

    def add(self, view: View, seat: str, choice: str) -> None:
        """It is judged by the view on their screen, since a refusal in the open tells a secret."""
        desk = self.desk(view, seat)
        if desk and desk.can_queue(choice):
            self.by_seat.setdefault(seat, []).append(choice)

    def remove(self, seat: str, choice: str) -> None:
        self._keep(seat, lambda each: each != choice)

    def take(self, question: Ask) -> str | None:
        """The asked seat's first that can still be said. Those that cannot are dropped."""
        self._keep(question.seat, question.choices.__contains__)
        wanted = self.by_seat[question.seat]
        return wanted.pop(0) if wanted else None

    def drop_answers(self, view_of: Callable[[str], View]) -> None:
        """After an undo, an answer might meet another offer than the one that it was meant for."""
        for seat in [seat for seat, queued in self.by_seat.items() if queued]:
            desk = self.desk(view_of(seat), seat) or Desk()
            self._keep(seat, {choice for each in desk.offers for choice in each[1:]}.__contains__)

    def _keep(self, seat: str, is_kept: Callable[[str], bool]) -> None:
        self.by_seat[seat] = list(filter(is_kept, self.by_seat.get(seat, ())))
