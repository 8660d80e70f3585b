"""What a study notes about a game of Dragon-Slaying Hooligans."""

from collections.abc import Mapping
from typing import Any

from tablebook_rules.engine.core.observer import Observer

from .rules.state import DragonTable
from .rules.view_parts import ATTACKER, DEFENDER

Data = dict[str, Any]

# Armies of this size or more are counted together.
LARGE_ARMY = 5


class DragonObserver(Observer[DragonTable]):
    _armies = (0, 0)

    def standing(self) -> Mapping[str, float]:
        return {seat: player.life for seat, player in self.table.players.items() if player.life}

    def coverable(self) -> Mapping[str, list[str]]:
        faces = [face for face, count in self.table.kit.box.counts.items() if count]
        return {**super().coverable(), "card": faces}

    def on_ring_laid(self, rule: str, data: Data) -> None:
        self.note("rule", "D1")

    def on_attacked(self, rule: str, data: Data) -> None:
        self.note("rule", "D3")

    def on_reshuffled(self, rule: str, data: Data) -> None:
        self.note("dry", "deck")

    on_deck_empty = on_reshuffled

    def on_tallied(self, rule: str, data: Data) -> None:
        """The dead swing a vote when it would have had another leader, or none, without them."""
        battle, living = self.table.battle, {ATTACKER: 0, DEFENDER: 0}
        assert battle is not None
        for seat, (side, weight) in (battle.votes or {}).items():
            living[side] += weight if self.table.players[seat].life else 0
        if sum(living.values()) < data[ATTACKER] + data[DEFENDER]:
            self.note("dead_swing", "vote", _ahead(living) != _ahead(data))

    def on_showed(self, rule: str, data: Data) -> None:
        self._armies = (len(self.table.attacker.chosen), len(data["cards"]))

    def on_battle_won(self, rule: str, data: Data) -> None:
        sizes = "v".join(str(min(size, LARGE_ARMY)) for size in self._armies)
        self.note("armies", sizes, data.get("side") == ATTACKER)

    on_battle_drawn = on_battle_won

    def on_led(self, rule: str, data: Data) -> None:
        self.note("card", data["card"])

    on_answered = on_hunted = on_led


def _ahead(votes: Mapping[str, int]) -> int:
    return (votes[ATTACKER] > votes[DEFENDER]) - (votes[ATTACKER] < votes[DEFENDER])
