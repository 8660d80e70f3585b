"""What a study notes about a game of Dragon-Slaying Hooligans."""

from collections.abc import Mapping
from typing import Any

from tablebook_rules.engine.core.observer import Observer

from .cards.troops import troop
from .options import new_places, new_troops
from .rules.state import DragonTable
from .rules.view_parts import ATTACKER, DEFENDER

Data = dict[str, Any]

# Armies of this size or more are counted together.
LARGE_ARMY = 5


class DragonObserver(Observer[DragonTable]):
    # In a whole game nearly everyone holds every troop, so only the opening hand tells anything.
    keeps_looking = False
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
        if data["card"] in new_troops(self.table.options):
            self.note("rule", data["card"])

    on_answered = on_hunted = on_led

    def on_duel_won(self, rule: str, data: Data) -> None:
        if new := new_troops(self.table.options):
            assert self.table.battle is not None
            lead, answer, winner = self.table.battle.duels[-1]
            for face, side in (lead, ATTACKER), (answer, DEFENDER):
                self.note("duels", face if face in new else troop(face).kind, winner == side)

    on_duel_tied = on_duel_drawn = on_duel_won

    def on_moved(self, rule: str, data: Data) -> None:
        for number, place in new_places(self.table.options).items():
            self.note("visits", place.id, number == data["to"])
            if number == data["to"]:
                self.note("rule", place.id)


def _ahead(votes: Mapping[str, int]) -> int:
    return (votes[ATTACKER] > votes[DEFENDER]) - (votes[ATTACKER] < votes[DEFENDER])
