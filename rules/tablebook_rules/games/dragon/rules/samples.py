"""Dealing again what a viewer has not seen."""

from random import Random

from tablebook_rules.engine.core.cards import Card
from tablebook_rules.engine.core.clues import deal_again

from .state import DragonTable
from .views import sees_hand

# Deals left wholly to chance, before one is helped to fit a terrain ban.
_FAIR_TRIES = 30


def redeal(table: DragonTable, eyes: int, rng: Random) -> None:
    """Deal the unseen cards again, and pick the attacker's unseen troops afresh from their hand."""
    army = table.attacker
    count = 0 if sees_hand(army.player, eyes) else len(army.hidden) + len(army.chosen)
    if not count:
        deal_again(table.cards(), table.clues, eyes, rng)
        return
    hand, face_down, home = army.player.hand, bool(army.hidden), table.sent_home()
    hand.take_all(army.hidden)
    allowed = _deal_an_army(table, [card for card in hand if card not in home], count, eyes, rng)
    faces = table.kit.box.in_order(rng.sample(sorted([card.face for card in allowed]), count))
    hand.sort(key=lambda card: (card.face, card.known))
    if not face_down:
        army.chosen = faces
        return
    for face in faces:
        card = table.take(allowed, face)
        hand.remove(card)
        army.hidden.append(card)


def _deal_an_army(
    table: DragonTable, held: list[Card], count: int, eyes: int, rng: Random
) -> list[Card]:
    """Deal until `count` of the held cards could be deployed, and return all that could."""
    deployable, tries = table.attacker.allowed, 0
    # The true deal has enough troops that are not banned, so some deal does.
    while True:
        deal_again(table.cards(), table.clues, eyes, rng)
        banned = [card for card in held if card.face not in deployable]
        tries += 1
        if tries > _FAIR_TRIES:
            _swap_out(table, banned, len(banned) + count - len(held), eyes, rng)
        allowed = [card for card in held if card.face in deployable]
        if len(allowed) >= count:
            return allowed


def _swap_out(table: DragonTable, banned: list[Card], excess: int, eyes: int, rng: Random) -> None:
    """Trade banned faces for others from elsewhere. Chance alone may never fit a huge army."""
    hand, deployable = table.attacker.player.hand, table.attacker.allowed
    # Only cards from the same shuffle may trade, or the viewer's clues would be broken.
    pile = {card: id(clue) for clue in table.clues if clue.eyes == eyes for card in clue.cards}
    spare = [
        card
        for card in table.cards()
        if not card.known & eyes and card not in hand and card.face in deployable
    ]
    rng.shuffle(spare)
    for card in banned:
        other = next((other for other in spare if pile.get(other) == pile.get(card)), None)
        if other and excess > 0 and not card.known & eyes:
            card.face, other.face = other.face, card.face
            spare.remove(other)
            excess -= 1
