"""Life and prestige (D3, D4), and what follows when life runs out (D22, D23)."""

from .state import DragonTable, Player


def change_life(table: DragonTable, player: Player, change: int, rule: str) -> None:
    change = max(change, -player.life)
    if not change:
        return
    player.life += change
    kind = "gained_life" if change > 0 else "lost_life"
    table.announce(rule, kind, seat=player.seat, amount=abs(change), life=player.life)
    if not player.life:
        die(table, player, rule)


def change_prestige(table: DragonTable, player: Player, change: int, rule: str) -> None:
    """D4: prestige that a player must lose, and does not have, is taken from their life."""
    owed = max(0, -change - player.prestige)
    if change := change + owed:
        player.prestige += change
        kind = "gained_prestige" if change > 0 else "lost_prestige"
        table.announce(rule, kind, seat=player.seat, amount=abs(change), prestige=player.prestige)
    if owed:
        table.announce("D4", "no_prestige", seat=player.seat)
        change_life(table, player, -owed, rule)


def die(table: DragonTable, player: Player, cause: str) -> None:
    """D22: the hand and the pawn go, and the prestige stays."""
    player.location = None
    # In a fixed order, because the order in a hand tells when each card was drawn.
    player.hand.sort(key=lambda card: table.kit.box.rank[card.face])
    cards = table.discard.take_all(player.hand)
    table.announce("D22", "died", seat=player.seat, cause=cause, cards=cards)
    living = table.living()
    if len(living) == 1:
        score(table, winner=living[0], runner_up=player)


def score(table: DragonTable, winner: Player, runner_up: Player) -> None:
    """D23: the last player alive wins, and the last to die gets least."""
    worth = table.options.points
    points = dict.fromkeys(table.seats, worth.others)
    points |= {winner.seat: worth.winner, runner_up.seat: worth.runner_up}
    table.finish([winner.seat], points, "last_survivor", "D23")
