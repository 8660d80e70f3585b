"""After the battle: penalty, gift and hunt (D19 to D21)."""

from tablebook_rules.engine.core.questions import Ask, Flow, subject
from tablebook_rules.engine.core.unknown_cards import turn_over

from ..cards.troops import captures
from .chips import change_life, change_prestige
from .deck import restock
from .state import Army, Battle, DragonTable
from .view_parts import DEFENDER


def settle(table: DragonTable, battle: Battle, victor: Army, loser: Army) -> Flow[None]:
    battle.victor = victor.side
    table.announce("D18", "battle_won", seat=victor.player.seat, side=victor.side)
    punish(table, loser)
    if victor.wounded:
        battle.stage = "gift"
        yield from gift(table, victor)
    battle.stage = "hunt"
    yield from hunt(table, battle, victor)


def punish(table: DragonTable, loser: Army) -> None:
    """D19: a beaten defender loses life, and a beaten attacker prestige."""
    options, player = table.options, loser.player
    if loser.wounded:
        place = player.hand if options.loser_wounded == "hand" else table.discard
        cards = place.take_all(loser.wounded)
        table.announce("D19", "wounded_left", seat=player.seat, cards=cards, to=place.kind)
    if loser.side == DEFENDER:
        change_life(table, player, -options.defender_penalty, "D19")
    else:
        change_prestige(table, player, -options.attacker_penalty, "D19")


def gift(table: DragonTable, victor: Army) -> Flow[None]:
    """D20: the wounded are discarded for nothing, or given away for life."""
    giver = victor.player

    def choices() -> list[str]:
        return [*[f"gift {p.seat}" for p in table.living() if p is not giver], "discard wounded"]

    choice = yield Ask(giver.seat, "gift", choices, "D20")
    if choice == "discard wounded":
        cards = table.discard.take_all(victor.wounded)
        table.announce("D20", "wounded_left", seat=giver.seat, cards=cards, to="discard")
    else:
        cards = table.players[subject(choice)].hand.take_all(victor.wounded)
        table.announce("D20", "gifted", seat=giver.seat, to=subject(choice), cards=cards)
        change_life(table, giver, table.options.gift_life, "D20")


def hunt(table: DragonTable, battle: Battle, victor: Army) -> Flow[None]:
    """D21: each fresh troop, in the victor's order, meets one card from the deck."""
    seat, hand = victor.player.seat, victor.player.hand
    while victor.can_fight:
        choice = yield Ask(seat, "hunt", lambda: table.fresh_choices(victor, "hunt"), "D21")
        victor.hunters.put(card := table.take_fresh(victor, subject(choice)))
        yield from table.turn_up(victor, card)
        table.announce("D21", "lined_up", seat=seat, card=card.face)
    for hunter in victor.hunters:
        if not (table.deck or restock(table)):
            break
        prey = yield from turn_over(table, table.deck, "D21")
        caught = captures(hunter.face, prey.face, table.options)
        (hand if caught else table.discard).put(prey)
        battle.hunts.append((hunter.face, prey.face, caught))
        table.announce("D21", "hunted", seat=seat, card=hunter.face, prey=prey.face, caught=caught)
    hand.take_all(victor.hunters)
