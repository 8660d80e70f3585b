"""Drawing from the deck (D9)."""

from tablebook_rules.engine.core.steps import step

from .state import DragonTable, Player


@step("D9")
def restock(table: DragonTable) -> None:
    """D9: an empty deck is rebuilt from the discards."""
    if count := len(table.deck.take_all(table.discard)):
        table.shuffle(table.deck)
        table.announce("D9", "reshuffled", count=count)


def can_draw(table: DragonTable) -> bool:
    if not table.deck:
        table.steps[restock](table)
        if not table.deck:
            table.announce("D9", "deck_empty")
            return False
    return True


def draw(table: DragonTable, player: Player) -> None:
    """The player draws one card, if there is any."""
    if table.deck or can_draw(table):
        player.hand.put(card := table.deck.pop())
        table.confide(player.seat, {"card": card.face}, "D9", "drew", seat=player.seat)
