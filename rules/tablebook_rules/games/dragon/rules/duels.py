"""One card against one (D5 to D7), and the duels of a battle (D15 to D17)."""

from tablebook_rules.engine.core.cards import Card
from tablebook_rules.engine.core.questions import Ask, Flow, subject
from tablebook_rules.engine.core.steps import (
    YES_OR_NO,
    Gives,
    step,
)
from tablebook_rules.engine.text.language import N_

from ..cards.troops import DRAGONS, HERMIT, Verdict, duel, troop
from .chips import change_prestige
from .dice import roll_for
from .state import Army, Battle, DragonTable, Player


@step("D5", gives=YES_OR_NO)
def type_beats(table: DragonTable, card: str, other: str) -> bool:
    """D5: whether a card beats one of another type. Cards go by id, such as "mage-3"."""
    return duel(card, other, table.options).winner == 0


@step("D6", gives=YES_OR_NO)
def value_beats(table: DragonTable, card: str, other: str) -> bool:
    """D6: whether a card beats one of its own type."""
    return duel(card, other, table.options).winner == 0


@step("D7", gives=YES_OR_NO)
def hermit_beats(table: DragonTable, card: str, other: str) -> bool:
    """D7: whether a card beats another, when one of them is a Hermit."""
    return duel(card, other, table.options).winner == 0


@step("D7", "D5", "D6", gives=YES_OR_NO)
def spares(table: DragonTable, card: str, beaten: str) -> bool:
    """D7: whether a card that was beaten, or tied with, goes back to its hand and does not die."""
    return card == HERMIT


_DECIDED_BY = {"D5": type_beats, "D6": value_beats, "D7": hermit_beats}


def verdict(table: DragonTable, first: str, second: str) -> Verdict:
    """Who wins a duel at this table. If each card beats the other, or neither does, it is a tie."""
    usual = duel(first, second, table.options)
    if not table.steps.replaced:
        return usual
    beats = table.steps[_DECIDED_BY[usual.rule]]
    wins, loses = beats(table, first, second), beats(table, second, first)
    return Verdict(None if wins == loses else int(loses), usual.rule)


def fight_duel(table: DragonTable, battle: Battle) -> Flow[None]:
    """D15: the attacker leads, the defender answers, and D5 to D7 decide."""
    armies, steps = (table.attacker, table.defender), table.steps
    lead = (yield from _send_forward(table, armies[0], "lead")).face
    answer = (yield from _send_forward(table, armies[1], "answer")).face
    winner, rule = verdict(table, lead, answer)
    battle.duels.append((lead, answer, None if winner is None else armies[winner].side))
    if winner is None:
        _tie(table, lead, answer, rule)
        return
    victor, loser = armies[winner], armies[1 - winner]
    won, lost = (lead, answer) if winner == 0 else (answer, lead)
    spared = bool(steps[spares](table, won, lost))
    table.announce(rule, "duel_won", seat=victor.player.seat, card=won, beaten=lost, spared=spared)
    _fall(table, loser, spared)
    wounded = steps[is_wounded](table, victor, won)
    (victor.wounded if wounded else victor.fresh).take_all(victor.duelling)
    steps[reward](table, victor.player, won, None if spared else lost)
    # A variant's reward may have moved the card on.
    if wounded and victor.wounded and steps[may_recover](table, victor, won):
        card = victor.wounded[-1]
        recovered = bool((yield from steps[recovers](table, victor, won)))
        if recovered and card in victor.wounded:
            victor.wounded.remove(card)
            victor.fresh.put(card)
        table.announce("D17", "recovery", seat=victor.player.seat, card=won, recovered=recovered)


def _send_forward(table: DragonTable, army: Army, verb: str) -> Flow[Card]:
    face = yield from table.steps[champion](table, army, verb)
    army.duelling.put(card := table.take_fresh(army, face))
    yield from table.turn_up(army, card)
    kind = "led" if verb == "lead" else "answered"
    table.announce("D15", kind, seat=army.player.seat, card=card.face)
    return card


_FRESH = Gives(
    N_("the id of one of the army's fresh troops"),
    lambda table, face: any(
        face == card.face
        for army in (table.attacker, table.defender)
        for card in army.fresh + army.hidden
    ),
)


@step("D15", gives=_FRESH)
def champion(table: DragonTable, army: Army, verb: str) -> Flow[str]:
    """D15: the id of the fresh troop with which an army is to "lead" or "answer"."""
    return subject(
        (yield Ask(army.player.seat, verb, lambda: table.fresh_choices(army, verb), "D15"))
    )


def _fall(table: DragonTable, army: Army, spared: bool) -> None:
    if spared and table.steps.replaced and table.battle:
        table.battle.sent_back += ((len(table.battle.duels) - 1, army.side),)
    if spared and army is table.attacker and table.battle:
        table.battle.spared.append(army.duelling[0].face)
    (army.player.hand if spared else table.discard).take_all(army.duelling)


def _tie(table: DragonTable, lead: str, answer: str, rule: str) -> None:
    """D6: identical cards both die. D7: two Hermits both go home."""
    is_spared = table.steps[spares]
    lead_lives = bool(is_spared(table, answer, lead))
    answer_lives = bool(is_spared(table, lead, answer))
    if lead_lives != answer_lives:
        home, dead = (lead, answer) if lead_lives else (answer, lead)
        table.announce(rule, "duel_split", card=home, other=dead)
    elif lead == answer:
        table.announce(rule, "duel_tied", card=lead, spared=lead_lives)
    else:
        table.announce(rule, "duel_drawn", card=lead, other=answer, spared=lead_lives)
    for army, other, spared, other_lives in (
        (table.attacker, answer, lead_lives, answer_lives),
        (table.defender, lead, answer_lives, lead_lives),
    ):
        _fall(table, army, spared)
        if table.options.mutual_dragon_kill and not other_lives:
            table.steps[reward](table, army.player, None, other)


@step("D15", gives=YES_OR_NO)
def is_wounded(table: DragonTable, army: Army, card: str) -> bool:
    """D15: whether a card that has won a duel sits out. If not, it stays fresh."""
    return True


@step("D16")
def reward(table: DragonTable, player: Player, won: str | None, killed: str | None) -> None:
    """D16: prestige after a duel. `won` is None after a tie, and `killed` if none died."""
    earned = table.options.dragon_win_prestige if won in DRAGONS else 0
    earned += table.options.dragon_kill_prestige if killed in DRAGONS else 0
    if earned:
        change_prestige(table, player, earned, "D16")


@step("D17", gives=YES_OR_NO)
def may_recover(table: DragonTable, army: Army, card: str) -> bool:
    """D17: whether a card that has just been wounded tries to recover."""
    value = troop(card).value
    return value is not None and value <= table.options.recovery_value


@step("D17", gives=YES_OR_NO)
def recovers(table: DragonTable, army: Army, card: str) -> Flow[bool]:
    """D17: roll for a wounded card, and say whether it is fresh again."""
    who = table.options.recovery_reroll
    askable = [
        player
        for player in table.around_from(army.player)
        if who == "anyone" or (who == "dead" and not player.life)
    ]
    die = yield from roll_for("recovery", table, army.player, 1, askable, card)
    return die >= (troop(card).value or 6)
