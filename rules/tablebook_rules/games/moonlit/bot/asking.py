"""What the bot learns of changed rules by asking their steps, on a sample's table."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tablebook_rules.bots.imagining import Narrowed

from ..rules import checks, combat, health, odds
from ..rules.state import Player, Table
from ..rules.view_parts import Pawn

_BLOWS = frozenset({"attack_check", "hits", "attack_damage", "damage_taken", "strikes_back"})
# Checks rolled to guess the odds of a new one, and how far off a new melee may reach.
_ROLLS, FARTHEST = 24, 4


class Blows(NamedTuple):
    """One pawn's blows at another. `answers` is whether it strikes back when attacked."""

    hit: float
    damage: int
    answers: bool


class Asker:
    def __init__(self, view: Narrowed) -> None:
        self._view, self._blows = view, dict[tuple[Player, Player], Blows]()
        self.has_new_blows = not view.replaced.isdisjoint(_BLOWS)
        self.has_new_reach = "targets" in view.replaced
        self.has_new_stabs = not view.replaced.isdisjoint(("is_backstab", "backstab_factor"))

    @cached_property
    def _table(self) -> Table:
        table: Table = self._view.scratch_table()
        return table

    def _piece(self, pawn: Pawn) -> Player:
        found = self._table.pawn_at(pawn["square"])
        assert found is not None
        return found

    def blows(self, striker: Pawn, target: Pawn) -> Blows:
        table, pair = self._table, (self._piece(striker), self._piece(target))
        if pair not in self._blows:
            steps = table.steps
            blow = health.Blow(steps[combat.attack_damage](table, *pair), pair[0].seat, "M13")
            damage = steps[health.damage_taken](table, pair[1], blow)
            answers = steps[combat.strikes_back](table, *pair)
            hit = table.adjust(pair[1], "hurt_odds", self._hit_odds(*pair))
            self._blows[pair] = Blows(float(hit), damage, answers)
        # The pawn may be imagined with more attack, as after a potion.
        found, more = self._blows[pair], striker["attack"] - table.stat(pair[0], "attack")
        return found._replace(damage=max(0, found.damage + more))

    def _hit_odds(self, striker: Player, target: Player) -> Fraction:
        table = self._table
        if "attack_check" not in self._view.replaced:
            return odds.hit_odds(table, striker, target)
        margins = [self._margin(striker, target) for _roll in range(_ROLLS)]
        hits = sum(table.steps[combat.hits](table, striker, target, m) for m in margins)
        return Fraction(hits, _ROLLS)

    def _margin(self, striker: Player, target: Player) -> int:
        flow = self._table.steps[checks.attack_check](self._table, striker, target)
        try:
            asked = next(flow)
            while True:
                asked = flow.send(self._view.rng.choice(asked.choices))
        except StopIteration as end:
            return int(end.value)

    def stances(self, me: Pawn, foe: Pawn, blocked: set[str]) -> dict[int, list[str]]:
        """The squares from which the foe can be attacked, by what the damage is multiplied by."""
        table, mover, target = self._table, self._piece(me), self._piece(foe)
        home, found = mover.square, dict[int, list[str]]()
        near = table.grid.walk(target.square, FARTHEST if self.has_new_reach else 1, set())
        for square in dict.fromkeys([home, *near]):
            mover.square = square
            if square not in blocked and target in table.steps[combat.targets](table, mover):
                found.setdefault(combat.stab(table, mover, target) or 1, []).append(square)
        mover.square = home
        return found
