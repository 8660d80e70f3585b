"""What a study notes about alliances, in a game with pacts. Most of its facts are by seat."""

from collections.abc import Mapping

from .observer import Data, DragonObserver
from .rules.promises import FEWEST_LIVING
from .rules.view_parts import ATTACKER, DEFENDER


class PactObserver(DragonObserver):
    def coverable(self) -> Mapping[str, list[str]]:
        found, has_pacts = super().coverable(), self.table.options.pacts
        return {**found, "rule": [rule for rule in found["rule"] if has_pacts or rule != "D24"]}

    def on_pact_accepted(self, rule: str, data: Data) -> None:
        self.note("pacts_made", data["seat"])
        self.note("pacts_made", data["to"])

    def on_promise_kept(self, rule: str, data: Data) -> None:
        self.note("pacts_broken", data["seat"], False)

    def on_promise_broken(self, rule: str, data: Data) -> None:
        self.note("pacts_broken", data["seat"])
        self.note("betrayed", data["to"])

    def on_lost_life(self, rule: str, data: Data) -> None:
        is_on_the_brink = data["life"] == 1 and self.table.options.pacts
        if is_on_the_brink and len(self.table.living()) >= FEWEST_LIVING:
            self.note("brink", data["seat"])

    def on_died(self, rule: str, data: Data) -> None:
        super().on_died(rule, data)
        if not self.table.options.pacts:
            return
        living = sorted(self.table.living(), key=lambda player: player.life)
        if len(living) == FEWEST_LIVING:
            if living[0].life < living[1].life:
                self.note("last_of_three", living[0].seat)
            if living[2].life > living[1].life:
                self.note("first_of_three", living[2].seat)
        elif len(living) == 1:
            self.note("dead_decide", "winner", self._owes_it_to_the_dead(living[0].seat))

    def _owes_it_to_the_dead(self, winner: str) -> bool:
        """The game ended in a battle, in which the winner led the vote only thanks to the dead."""
        battle = self.table.battle
        if battle is None or battle.votes is None:
            return False
        own = ATTACKER if battle.attacker == winner else DEFENDER
        lead = {seat: n if side == own else -n for seat, (side, n) in battle.votes.items()}
        return sum(lead.values()) > 0 >= lead.get(battle.attacker, 0) + lead.get(battle.defender, 0)
