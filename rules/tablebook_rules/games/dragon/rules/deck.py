"""Drawing from the deck (D9)."""

from tablebook_rules.engine.core.cards import Card

from .state import Player, Table


def top_card(table: Table) -> Card | None:
    """An empty deck is rebuilt from the discards. None if there are none of those either."""
    if not table.deck and table.discard:
        count = len(table.deck.take_all(table.discard))
        table.shuffle(table.deck)
        table.announce("D9", "reshuffled", count=count)
    if not table.deck:
        table.announce("D9", "deck_empty")
        return None
    return table.deck.pop()


def draw(table: Table, player: Player) -> None:
    if card := top_card(table):
        player.hand.put(card)
        table.confide(player.seat, {"card": card.face}, "D9", "drew", seat=player.seat)
