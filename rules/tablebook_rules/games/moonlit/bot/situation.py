"""What the bot makes of its view. Each part is worked out only if a choice needs it."""

from functools import lru_cache
from random import Random
from typing import Any

from tablebook_rules.bots.imagining import Narrowed
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.remembered import remembered
from tablebook_rules.engine.core.seats import EYES
from tablebook_rules.engine.play.views import LiveView, outline_of, piece_of

from ..cards import BUILT_IN
from ..rules.grid import Grid, grid_of
from ..rules.options import MoonlitOptions
from ..rules.state import OBSTACLES
from ..rules.view_parts import MoonlitView, Pawn
from .asking import Asker
from .paths import clearance

# The cards that the bot was taught. It can only experiment with the others.
_TAUGHT = frozenset(card.id for card in BUILT_IN if not card.blank)

# The least chance of winning for which it starts a melee, before and after the exploring.
_NERVE_EXPLORING, _NERVE_HUNTING = 0.8, 0.6
# The rounds by which it gives up exploring, and has lost all caution.
_HUNT_BY, _RECKLESS_BY = 14, 40


class Situation:
    """`me` is the pawn being played, which may be the viewer's thrall."""

    def __init__(self, view: LiveView, question: Ask, rng: Random) -> None:
        self.view: MoonlitView = view  # type: ignore[assignment]
        self._live, self.question, self.rng = view, question, rng
        self.cards = self.view["cards"]
        self.seat, self.choices, self.about = question.actor, question.choices, question.about
        # By the foe's square, and what the first blow is multiplied by.
        self.melee_values: dict[tuple[str, int], float] = {}
        # The plain type first, since `isinstance` is slow with a Mapping.
        self.asker: Asker | None = None
        if type(view) is not LiveView and isinstance(view, Narrowed) and view.replaced:
            self.asker = Asker(view)

    @property
    def options(self) -> MoonlitOptions:
        options: MoonlitOptions = self._live.options
        return options

    def is_familiar(self) -> bool:
        """Whether the question comes from a rule or card that the bot knows, or is a common one."""
        rule, common = self.question.rule, ("encounter", "aim", "target", "keep")
        return rule not in self.cards or self.question.kind in common or self.was_taught(rule)

    def was_taught(self, card: str) -> bool:
        """A designer's card is new to the bot, even under a built-in card's id."""
        return card in _TAUGHT and "author" not in self.cards.get(card, ())

    def counts_on(self, pawn: Pawn, card: str) -> bool:
        """Whether the pawn has this skill, as the bot was taught it."""
        may_have = card == pawn["character"] or card == pawn["copied"] or card == pawn["identity"]
        return may_have and has_power(pawn, card) and self.was_taught(card)

    def sometimes(self, chance: float) -> bool:
        return self.rng.random() < chance

    @remembered
    def seats(self) -> dict[str, Pawn]:
        """A square is None in the set-up, and for the dead who left no corpse.

        Neutral pieces are among them. For anyone's items, ask `pawn`.
        """
        seats: dict[str, Any] = outline_of(self.view, "seats")
        if "items" in seats.get(self.seat, ()):
            self.me = seats[self.seat]
        neutrals: dict[str, Any] | None = self.view.get("neutrals")
        return seats | neutrals if neutrals else seats

    @remembered
    def me(self) -> Pawn:
        return self.pawn(self.seat)

    def pawn(self, seat: str) -> Pawn:
        """One of the `seats` in full."""
        pawn: Pawn = piece_of(self.view, "seats", seat) if seat in EYES else self.seats[seat]
        return pawn

    def has_acted(self) -> bool:
        return bool(piece_of(self.view, "spent", "acted"))

    @remembered
    def held(self) -> list[str]:
        return [card["card"] for card in self.me["items"]]  # type: ignore[misc]

    @remembered
    def grid(self) -> Grid:
        return grid_of(self.view["size"])

    @remembered
    def pawns(self) -> frozenset[str]:
        """The squares of the other living pawns."""
        me = self.seat
        return frozenset([p["square"] for s, p in self.seats.items() if p["alive"] and s != me])

    @remembered
    def blocked(self) -> set[str]:
        blocked = {square for square, token in self.view["tokens"].items() if token in OBSTACLES}
        blocked.update(self.pawns, self.view["flood"])
        return blocked

    @remembered
    def doomed(self) -> frozenset[str]:
        """The squares that will be flooded when this round ends."""
        return frozenset(self.view["notes"].get("next", ()) if self.view["scenario"] else ())

    @remembered
    def clearance(self) -> dict[str, int]:
        """During a flood, each square's steps from it."""
        return clearance(self.grid.size, self.doomed.union(self.view["flood"]))

    def _has_goal(self) -> bool:
        for pawn in self.seats.values():
            if "team" in pawn:
                return True
        scenario = self.view["scenario"]
        return bool(scenario and self.cards[scenario].get("has_goal"))

    def is_neutral(self, pawn: Pawn) -> bool:
        return self.cards[pawn["character"]]["group"] == "neutrals"

    def is_mate(self, seat: str) -> bool:
        return "team" in self.me and self.pawn(seat).get("team") == self.me["team"]

    @remembered
    def mates(self) -> list[Pawn]:
        """The living of the bot's team, itself included."""
        return [pawn for seat, pawn in self.seats.items() if pawn["alive"] and self.is_mate(seat)]

    def _sides(self) -> dict[str, object]:
        """Pawns on the same side win together (M20, M22)."""
        seats, has_goal, sides = self.seats, self._has_goal(), {}
        for seat, pawn in seats.items():
            lord = pawn["master"] or seat
            sides[seat] = self._side_by_goal(lord) if has_goal else seats[lord]["identity"] or lord
        return sides

    def _side_by_goal(self, lord: str) -> object:
        if "team" in self.seats[lord]:
            return "team", self.seats[lord]["team"]
        notes = self.view["notes"]
        return lord == notes["mutant"] if "rabid" in notes else lord

    def is_friend(self, seat: str) -> bool:
        sides = self._sides()
        return sides[seat] == sides[self.seat]

    @remembered
    def foes(self) -> dict[str, Pawn]:
        sides, foes = self._sides(), {}
        mine = sides[self.seat]
        for seat, pawn in self.seats.items():
            is_rival = pawn["alive"] and sides[seat] != mine
            if is_rival and (seat in EYES or self.cards[pawn["character"]].get("hostile")):
                foes[seat] = pawn
        return foes

    @remembered
    def hunting(self) -> bool:
        view = self.view
        all_opened = OBSTACLES.issuperset(view["tokens"].values())
        return all_opened or view["round"] >= _HUNT_BY or self._has_goal()

    @remembered
    def caution(self) -> float:
        """From 1 down to 0. Waiting for better odds wins nothing once time runs out."""
        if self.view["scenario"] == "zombie-tide" and "mutant" in self.me["conditions"]:
            return 0
        left = _time_left(self.view["round"], self.options.max_rounds)
        return left * min(1, max(0, max(self.clearance.values()) - 3) / 6) if self.doomed else left

    def nerve(self) -> float:
        return self.caution * (_NERVE_HUNTING if self.hunting else _NERVE_EXPLORING)

    def distance(self, pawn: Pawn) -> int:
        return self.grid.distance(self.me["square"], pawn["square"])

    def is_threatened(self) -> bool:
        """Whether a foe could walk up and attack on their next turn."""
        return any(self.distance(foe) <= foe["speed"] + 1 for foe in self.foes.values())


@lru_cache(maxsize=256)
def _time_left(this_round: int, max_rounds: int) -> float:
    last = min(_RECKLESS_BY, 0.6 * max_rounds)
    return max(0, min(1, 1.4 * (1 - this_round / last)))


def has_power(pawn: Pawn, card: str) -> bool:
    """Whether this character's skill, or this identity's, works for the pawn."""
    is_own = card == pawn["character"] or card == pawn["copied"]
    return is_own or (card == pawn["identity"] and pawn["revealed"])
