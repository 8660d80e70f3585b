"""Dealing again what a viewer has not seen."""

from random import Random

from tablebook_rules.engine.core.cards import Card
from tablebook_rules.engine.core.clues import deal_again

from .pacts import forget_unseen
from .state import Army, DragonTable
from .views import sees_hand

# Deals left wholly to chance, before one is helped to fit a terrain ban.
_FAIR_TRIES = 30
_MOST_TRIES = 300


def redeal(table: DragonTable, eyes: int, rng: Random) -> None:
    """Deal the unseen cards again, and pick each army's unseen troops afresh from its hand."""
    if table.offers or table.promises:
        forget_unseen(table, eyes)
    # Only in a variant can the defender's lie face down.
    counts = {
        army: count
        for army, picks in ((table.attacker, table.attacker.chosen), (table.defender, []))
        if (count := len(army.hidden) + len(picks)) and not sees_hand(army.player, eyes)
    }
    face_down, home = [army for army in counts if army.hidden], table.sent_home() if counts else []
    for army in counts:
        army.player.hand.take_all(army.hidden)
    held = {army: [card for card in army.player.hand if card not in home] for army in counts}
    for army, allowed in _deal_armies(table, held, counts, eyes, rng).items():
        hand, picks = army.player.hand, sorted([card.face for card in allowed])
        faces = table.kit.box.in_order(rng.sample(picks, min(counts[army], len(picks))))
        hand.sort(key=lambda card: (card.face, card.known))
        if army not in face_down:
            army.chosen = faces
            continue
        for face in faces:
            card = table.take(allowed, face)
            hand.remove(card)
            army.hidden.append(card)


def _deal_armies(
    table: DragonTable,
    held: dict[Army, list[Card]],
    counts: dict[Army, int],
    eyes: int,
    rng: Random,
) -> dict[Army, list[Card]]:
    """Deal until enough of each army's held cards could be deployed, and give all that could."""
    for tries in range(1, _MOST_TRIES):
        deal_again(table.cards(), table.clues, eyes, rng)
        for army, cards in held.items() if tries > _FAIR_TRIES else ():
            banned = [card for card in cards if card.face not in army.allowed]
            _swap_out(table, army, banned, len(banned) + counts[army] - len(cards), eyes, rng)
        allowed = {army: [c for c in held[army] if c.face in army.allowed] for army in held}
        if all(len(allowed[army]) >= counts[army] for army in held):
            return allowed
    # The true deal would fit, unless a variant has laid down troops that are banned.
    return held


def _swap_out(
    table: DragonTable, army: Army, banned: list[Card], excess: int, eyes: int, rng: Random
) -> None:
    """Trade banned faces for others from elsewhere. Chance alone may never fit a huge army."""
    hand, deployable = army.player.hand, army.allowed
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
