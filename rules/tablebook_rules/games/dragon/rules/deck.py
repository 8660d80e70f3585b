"""Drawing from the deck (D9)."""

from .state import DragonTable, Player


def can_draw(table: DragonTable) -> bool:
    """An empty deck is rebuilt from the discards, if there are any."""
    if not table.deck and table.discard:
        count = len(table.deck.take_all(table.discard))
        table.shuffle(table.deck)
        table.announce("D9", "reshuffled", count=count)
    if not table.deck:
        table.announce("D9", "deck_empty")
        return False
    return True


def draw(table: DragonTable, player: Player) -> None:
    if can_draw(table):
        player.hand.put(card := table.deck.pop())
        table.confide(player.seat, {"card": card.face}, "D9", "drew", seat=player.seat)
