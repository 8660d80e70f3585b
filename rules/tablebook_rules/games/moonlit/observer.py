"""What a study notes about a game of Strange Tales of the Moonlit Night."""

from collections.abc import Mapping
from typing import Any

from tablebook_rules.engine.core.observer import Observer

from .rules.state import Player, Table

Data = dict[str, Any]

# A designer's card with one of these is in play in every turn of a player who has it.
_STANDING = ("stat", "may", "may_take", "draw_count", "hurt_odds")


class MoonlitObserver(Observer[Table]):
    keeps_looking = False

    def look(self) -> None:
        """Characters and identities are traits, which leaves the items."""
        for player in self.table.players.values():
            self._hold(player)

    def _hold(self, player: Player) -> None:
        for card in player.items:
            self.held[player.seat].add(card.face)

    def traits(self, seat: str) -> Mapping[str, str | None]:
        player = self.table.players[seat]
        held = player.identity_card
        return {"character": player.character or None, "identity": held[0].face if held else None}

    def standing(self) -> Mapping[str, float]:
        return {player.seat: player.hp for player in self.table.living()}

    def coverable(self) -> Mapping[str, list[str]]:
        kit = self.table.kit
        cards = [card for group in kit.groups.values() for card in group]
        rules = [rule for rule in kit.words.rules if rule not in kit.printed]
        return {"rule": rules, "card": [card for card in cards if self._does_something(card)]}

    def _does_something(self, card_id: str) -> bool:
        """A character with no skill has nothing to fire."""
        kit = self.table.kit
        facts = kit.printed[card_id]
        has_hook = any(card_id in hooks for hooks in kit.hooks.values())
        return facts["group"] != "characters" or has_hook or bool(facts.get("active"))

    def note(self, measure: str, key: str, hit: bool = True) -> list[int]:
        """An event's rule may be a card."""
        is_card = measure == "rule" and key in self.table.kit.printed
        return Observer.note(self, "card" if is_card else measure, key, hit)

    def _player(self, data: Data) -> Player:
        return self.table.pawn(data["seat"])

    def _note_silent(self, hook: str, data: Data) -> None:
        """A hook that only adjusts a value makes no event of its own."""
        hooks = self.table.kit.hooks[hook]
        for power in self._player(data).powers:
            if power in hooks:
                self.note("card", power)

    def on_backstabbed(self, rule: str, data: Data) -> None:
        self._note_silent("backstab", data)

    def on_struck(self, rule: str, data: Data) -> None:
        self._note_silent("combat_dice", data)

    def on_rolled_move(self, rule: str, data: Data) -> None:
        self._note_silent("steps", data)
        self._note_silent("routes", data)

    def on_triggered(self, rule: str, data: Data) -> None:
        self.note("rule", "M6")

    def on_scenario_began(self, rule: str, data: Data) -> None:
        self.note("card", data["card"])
        self.note("scenario", data["card"])

    def on_neutral_placed(self, rule: str, data: Data) -> None:
        self.note("card", self._player(data).character)

    def on_gained(self, rule: str, data: Data) -> None:
        self._hold(self._player(data))
        if not self.table.item_deck:
            self.note("dry", "item_deck")

    def on_deck_empty(self, rule: str, data: Data) -> None:
        self.note("dry", "encounter_deck" if self.table.item_deck else "item_deck")

    def on_turn(self, rule: str, data: Data) -> None:
        super().on_turn(rule, data)
        player, kit = self._player(data), self.table.kit
        self.tally("turns", player.square)
        self._hold(player)
        for power in player.powers:
            is_new = "author" in kit.printed.get(power, ())
            if is_new and any(power in kit.hooks[hook] for hook in _STANDING):
                self.note("card", power)

    def on_died(self, rule: str, data: Data) -> None:
        super().on_died(rule, data)
        self.tally("deaths", data["square"])
