"""What the bot makes of its view. Each part is worked out only if a choice needs it."""

from random import Random
from typing import Any

from tablebook_rules.bots.imagining import Narrowed
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.remembered import remembered
from tablebook_rules.engine.play.views import LiveView, piece_of, seats_at

from ..cards import BUILT_IN
from ..rules.grid import Grid, grid_of
from ..rules.options import MoonlitOptions
from ..rules.state import OBSTACLES
from ..rules.view_parts import Pawn, parts_of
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
        self.view, self.question, self.rng = parts_of(view), question, rng
        self.cards, self._players = self.view["cards"], seats_at(view)
        self.options: MoonlitOptions = view.options
        self.seat, self.choices, self.about = question.actor, question.choices, question.about
        # By the foe's square, and what the first blow is multiplied by.
        self.melee_values: dict[tuple[str, int], float] = {}
        # The plain type first, since `isinstance` is slow with a Mapping.
        self.asker: Asker | None = None
        if type(view) is not LiveView and isinstance(view, Narrowed) and view.replaced:
            self.asker = Asker(view)

    def is_familiar(self) -> bool:
        """Whether the question comes from a rule or card that the bot knows, or is a common one."""
        rule, kind = self.question.rule, self.question.kind
        common = kind in ("encounter", "aim", "target", "keep")
        return common or self.was_taught(rule) or rule not in self.cards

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

        Neutral pieces are among them.
        """
        players = {
            seat: self.me if seat == self.seat else piece_of(self.view, "seats", seat)
            for seat in self._players
        }
        return players | self.neutrals if self.neutrals else players

    @remembered
    def neutrals(self) -> dict[str, Any]:
        return self.view.get("neutrals", {})

    @remembered
    def me(self) -> Pawn:
        seat = self.seat
        is_player = seat in self._players
        pawn: Pawn = piece_of(self.view, "seats", seat) if is_player else self.neutrals[seat]
        return pawn

    @remembered
    def has_acted(self) -> bool:
        return bool(piece_of(self.view, "spent", "acted"))

    @remembered
    def held(self) -> list[str]:
        return [card["card"] for card in self.me["items"]]  # type: ignore[misc]

    @remembered
    def grid(self) -> Grid:
        return grid_of(self.view["size"])

    @remembered
    def obstacles(self) -> set[str]:
        return {square for square, token in self.view["tokens"].items() if token in OBSTACLES}

    @remembered
    def pawns(self) -> frozenset[str]:
        """The squares of the other living pawns."""
        others = [p for p in self.seats.values() if p["alive"] and p is not self.me]
        return frozenset([pawn["square"] for pawn in others])

    @remembered
    def blocked(self) -> set[str]:
        return self.obstacles.union(self.pawns, self.view["flood"])

    @remembered
    def doomed(self) -> frozenset[str]:
        """The squares that will be flooded when this round ends."""
        return frozenset(self.view["notes"].get("next", ()) if self.view["scenario"] else ())

    @remembered
    def clearance(self) -> dict[str, int]:
        """During a flood, each square's steps from it."""
        return clearance(self.grid.size, self.doomed.union(self.view["flood"]))

    @remembered
    def has_goal(self) -> bool:
        scenario = self.view["scenario"]
        return bool(scenario and self.cards[scenario].get("has_goal")) or self.has_teams

    @remembered
    def has_teams(self) -> bool:
        return True in ["team" in pawn for pawn in self.seats.values()]

    def is_neutral(self, pawn: Pawn) -> bool:
        return self.cards[pawn["character"]]["group"] == "neutrals"

    def is_mate(self, seat: str) -> bool:
        return "team" in self.me and self.seats[seat].get("team") == self.me["team"]

    @remembered
    def mates(self) -> list[Pawn]:
        """The living of the bot's team, itself included."""
        return [pawn for seat, pawn in self.seats.items() if pawn["alive"] and self.is_mate(seat)]

    def side(self, seat: str) -> object:
        """Pawns on the same side win together (M20, M22)."""
        lord = self.seats[seat]["master"] or seat
        if self.has_goal:
            if "team" in self.seats[lord]:
                return "team", self.seats[lord]["team"]
            notes = self.view["notes"]
            return lord == notes["mutant"] if "rabid" in notes else lord
        return self.seats[lord]["identity"] or lord

    def is_friend(self, seat: str) -> bool:
        return self.side(seat) == self.side(self.seat)

    @remembered
    def foes(self) -> dict[str, Pawn]:
        mine = self.side(self.seat)
        foes = {}
        for seat, pawn in self.seats.items():
            if pawn["alive"] and seat != self.seat and self.side(seat) != mine:
                foes[seat] = pawn
        for name in self.neutrals:
            if not self.cards[self.seats[name]["character"]].get("hostile"):
                foes.pop(name, None)
        return foes

    @remembered
    def hunting(self) -> bool:
        view = self.view
        all_opened = len(self.obstacles) == len(view["tokens"])
        return all_opened or self.has_goal or view["round"] >= _HUNT_BY

    @remembered
    def caution(self) -> float:
        """From 1 down to 0. Waiting for better odds wins nothing once time runs out."""
        if self.view["scenario"] == "zombie-tide" and "mutant" in self.me["conditions"]:
            return 0
        last = min(_RECKLESS_BY, 0.6 * self.options.max_rounds)
        left = max(0, min(1, 1.4 * (1 - self.view["round"] / last)))
        return left * min(1, max(0, max(self.clearance.values()) - 3) / 6) if self.doomed else left

    @remembered
    def nerve(self) -> float:
        return self.caution * (_NERVE_HUNTING if self.hunting else _NERVE_EXPLORING)

    def distance(self, pawn: Pawn) -> int:
        return self.grid.distance(self.me["square"], pawn["square"])

    def is_threatened(self) -> bool:
        """Whether a foe could walk up and attack on their next turn."""
        return any(self.distance(foe) <= foe["speed"] + 1 for foe in self.foes.values())


def has_power(pawn: Pawn, card: str) -> bool:
    """Whether this character's skill, or this identity's, works for the pawn."""
    is_own = card == pawn["character"] or card == pawn["copied"]
    return is_own or (card == pawn["identity"] and pawn["revealed"])
