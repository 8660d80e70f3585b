"""After the battle: penalty, gift and hunt (D19 to D21)."""

from tablebook_rules.engine.core.questions import Ask, Flow, subject
from tablebook_rules.engine.core.steps import (
    YES_OR_NO,
    may_ask,
    step,
)
from tablebook_rules.engine.core.unknown_cards import turn_over

from ..cards.troops import is_capture
from .chips import change_life, change_prestige
from .deck import can_draw
from .duels import verdict
from .promises import judge_gift
from .state import Army, Battle, DragonTable
from .view_parts import DEFENDER


def settle(table: DragonTable, battle: Battle, victor: Army, loser: Army) -> Flow[None]:
    battle.victor = victor.side
    table.announce("D18", "battle_won", seat=victor.player.seat, side=victor.side)
    if loser.wounded:
        table.steps[clear_wounded](table, loser)
    yield from table.steps[penalty](table, loser)
    if victor.wounded and victor.player.life:
        battle.stage = "gift"
        yield from table.steps[gift](table, victor)
    if victor.player.life:
        battle.stage = "hunt"
        yield from table.steps[hunt](table, victor)


@step("D19")
def clear_wounded(table: DragonTable, loser: Army) -> None:
    """D19: what becomes of the loser's wounded."""
    place = loser.player.hand if table.options.loser_wounded == "hand" else table.discard
    cards = place.take_all(loser.wounded)
    table.announce("D19", "wounded_left", seat=loser.player.seat, cards=cards, to=place.kind)


@step("D19")
@may_ask
def penalty(table: DragonTable, loser: Army) -> None:
    """D19: a beaten defender loses life, and a beaten attacker prestige."""
    if loser.side == DEFENDER:
        change_life(table, loser.player, -table.options.defender_penalty, "D19")
    else:
        change_prestige(table, loser.player, -table.options.attacker_penalty, "D19")


@step("D20")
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
    if table.promises:
        judge_gift(table, giver.seat, subject(choice))


@step("D21")
def hunt(table: DragonTable, victor: Army) -> Flow[None]:
    """D21: each fresh troop, in the victor's order, meets one card from the deck."""
    seat, hand, battle = victor.player.seat, victor.player.hand, table.battle
    assert battle is not None
    while victor.can_fight:
        choice = yield Ask(seat, "hunt", lambda: table.fresh_choices(victor, "hunt"), "D21")
        victor.hunters.put(card := table.take_fresh(victor, subject(choice)))
        yield from table.turn_up(victor, card)
        table.announce("D21", "lined_up", seat=seat, card=card.face)
    for hunter in victor.hunters:
        if not can_draw(table):
            break
        prey = yield from turn_over(table, table.deck, "D21")
        caught = bool(table.steps[captures](table, hunter.face, prey.face))
        (hand if caught else table.discard).put(prey)
        battle.hunts.append((hunter.face, prey.face, caught))
        table.announce("D21", "hunted", seat=seat, card=hunter.face, prey=prey.face, caught=caught)
    hand.take_all(victor.hunters)


@step("D21", gives=YES_OR_NO)
def captures(table: DragonTable, hunter: str, prey: str) -> bool:
    """D21: whether a hunting troop takes the card turned up for it."""
    return is_capture(verdict(table, hunter, prey), table.options)
