"""Who is friend and who is foe, from what one seat has seen of the pacts (D24)."""

from typing import cast

from tablebook_rules.engine.play.views import View

from ..rules.promises import FEWEST_LIVING
from ..rules.view_parts import PactKind, PactView

GRUDGE_ROUNDS = 10  # for a grudge of 1: longer than most games
PATIENCE_ROUNDS = 3  # before asking again after a refusal, so as not to pester

_HEEDED = ("turn", "pact_accepted", "pact_declined", "pact_lapsed", "promise_broken")


class Ties:
    """Worked out afresh for each choice, so that an undo or a resumed game changes nothing."""

    def __init__(self, view: View, grudge: float) -> None:
        parts = cast(PactView, view)
        self.me, self.seats, self.pacts = view.viewer, parts["seats"], parts["pacts"]
        self.living = [name for name, seat in self.seats.items() if seat["alive"]]
        # Partners in a truce, latest first. They stay so between one truce and the next.
        self._friends: list[str] = []
        # Those seen to break their word: to anyone, and to this seat.
        self.distrusted: set[str] = set()
        self.foes: set[str] = set()
        self.refused: set[tuple[str, str]] = set()
        self._recall(view, grudge)
        # A bloc is a pair, or up to half of the living, so there is always someone to fight.
        self.room = max(1, len(self.living) // 2 - 1) if len(self.living) >= FEWEST_LIVING else 0
        friends = [seat for seat in self._friends if seat in self.living]
        truces = self.promised("truce")
        friends.sort(key=lambda seat: seat not in truces)
        self.allies = friends[: self.room if self.me in self.living else 1]

    def _recall(self, view: View, grudge: float) -> None:
        me, now, turn = self.me, view["turn_number"], 0
        for event in view.events(*_HEEDED):
            data = event.data
            if event.kind == "turn":
                turn = data["number"]
                continue
            seat, to, rounds_ago = data["seat"], data["to"], (now - turn) / len(self.seats)
            is_broken = event.kind == "promise_broken"
            is_resented = is_broken and seat != me and rounds_ago < GRUDGE_ROUNDS * grudge
            if is_resented:
                self.distrusted.add(seat)
                self.foes.update([seat] if to == me else [])
            if me not in (seat, to):
                continue
            other, is_accepted = to if seat == me else seat, event.kind == "pact_accepted"
            if seat == me and not (is_accepted or is_broken) and rounds_ago < PATIENCE_ROUNDS:
                self.refused.add((data["pact"], other))
            if is_broken or data["pact"] == "truce":
                # An offer that lapses because its maker died is no refusal.
                if event.kind != "pact_lapsed" or me in self.living:
                    self._friends = [each for each in self._friends if each != other]
                if is_accepted:
                    self._friends.insert(0, other)

    def promised(self, what: PactKind, due: bool = False) -> list[str]:
        """Those to whom this seat has given its word."""
        mine = [p for p in self.pacts["promises"] if p["seat"] == self.me]
        return [p["to"] for p in mine if p["promise"] == what and (p["due"] or not due)]

    def offered(self, what: PactKind) -> list[str]:
        """Those who have yet to answer this seat's offer."""
        mine = [offer for offer in self.pacts["offers"] if offer["seat"] == self.me]
        return [offer["to"] for offer in mine if offer["pact"] == what]

    def liking(self, seat: str) -> int:
        return (seat in self.allies) - (seat in self.foes)

    def backers(self) -> set[str]:
        """Those whose votes it can hope for: its partners, living or dead, and any who promised."""
        owed = [p for p in self.pacts["promises"] if p["to"] == self.me]
        ghosts = [seat for seat in self._friends if seat not in self.living]
        return {*self.allies, *ghosts, *[p["seat"] for p in owed if p["promise"] == "backing"]}
