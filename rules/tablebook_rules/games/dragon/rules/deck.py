"""Drawing from the deck (D9)."""

from .state import DragonTable, Player


def restock(table: DragonTable) -> bool:
    """An empty deck is rebuilt from the discards. False if there are none of those either."""
    if count := len(table.deck.take_all(table.discard)):
        table.shuffle(table.deck)
        table.announce("D9", "reshuffled", count=count)
    else:
        table.announce("D9", "deck_empty")
    return count > 0


def draw(table: DragonTable, player: Player) -> None:
    if table.deck or restock(table):
        player.hand.put(card := table.deck.pop())
        table.confide(player.seat, {"card": card.face}, "D9", "drew", seat=player.seat)
