"""The battle, from the attack to the last duel (D12 to D18)."""

from tablebook_rules.engine.core.cards import Card
from tablebook_rules.engine.core.questions import Ask, Choices, Flow, subject
from tablebook_rules.engine.core.sealed import ask_sealed
from tablebook_rules.engine.core.unknown_cards import hide_picks, pickable, show_picks

from ..cards.troops import DRAGONS, duel, troop
from .chips import change_prestige
from .dice import contested_roll
from .spoils import settle
from .state import Army, Battle, DragonTable, Player
from .view_parts import ATTACKER, DEFENDER, Side

_VOTES: dict[str, Side] = {"vote attacker": ATTACKER, "vote defender": DEFENDER}


def fight(table: DragonTable, attacker: Player, defender: Player) -> Flow[None]:
    """D12: one battle, from the attack to the spoils."""
    battle = table.battle = Battle(attacker.seat, defender.seat)
    attack, defence = table.attacker, table.defender
    attack.player, defence.player = attacker, defender
    table.announce("D12", "attacked", seat=attacker.seat, target=defender.seat)
    yield from vote(table, battle)
    yield from deploy(table, battle)
    battle.stage = "duels"
    while both_can_fight(table):
        yield from fight_duel(table, battle)
    if attack.can_fight:
        yield from settle(table, battle, victor=attack, loser=defence)
    elif defence.can_fight:
        yield from settle(table, battle, victor=defence, loser=attack)
    else:
        table.announce("D18", "battle_drawn")
    battle.stage = "over"
    table.battle, table.last_battle = None, battle
    attack.limit = defence.limit = None


def vote(table: DragonTable, battle: Battle) -> Flow[None]:
    """D13: everyone with prestige backs a side in secret."""
    voters = [p.seat for p in table.around_from(table.attacker.player) if p.prestige]
    answers = (yield from ask_sealed(table, voters, "vote", _votes, "D13")) if voters else {}
    battle.votes = {}
    totals: dict[Side, int] = {ATTACKER: 0, DEFENDER: 0}
    for seat, (answer,) in answers.items():
        side, voter = _VOTES[answer], table.players[seat]
        battle.votes[seat] = (side, voter.prestige)
        totals[side] += voter.prestige
        table.announce(
            "D13", "voted", seat=seat, side=side, weight=voter.prestige, dead=not voter.life
        )
    table.attacker.limit, table.defender.limit = totals[ATTACKER], totals[DEFENDER]
    table.announce("D13", "tallied", attacker=totals[ATTACKER], defender=totals[DEFENDER])


def _votes(_seat: str, _given: list[str]) -> Choices:
    return ("vote attacker", "vote defender")


def deploy(table: DragonTable, battle: Battle) -> Flow[None]:
    """D14: each side picks its troops unseen, and then the defender shows."""
    battle.stage = "deploy"
    attack, defence = table.attacker, table.defender
    if table.options.deployment == "sealed":
        rounds: list[tuple[str, ...]] = [(battle.attacker, battle.defender)]
    else:
        rounds = [(battle.attacker,), (battle.defender,)]

    def choices(seat: str, given: list[str]) -> Choices:
        army = attack if seat == battle.attacker else defence
        if len(given) >= (army.limit or 0):
            return ("done",)
        faces = pickable(table, army.player.hand, [*map(subject, given)], table.deployable(army))
        return (*[f"deploy {face}" for face in faces], "done")

    for seats in rounds:
        answers = yield from ask_sealed(table, seats, "deploy", choices, "D14", _is_done)
        if battle.attacker in answers:
            attack.chosen = _picked(table, answers[battle.attacker])
            seat, count = battle.attacker, len(attack.chosen)
            table.confide(seat, {"cards": attack.chosen[:]}, "D14", "hid", seat=seat, count=count)
    defence.chosen = _picked(table, answers[battle.defender])
    hand = defence.player.hand
    if attack.chosen:
        hide_picks(table, attack.player.hand, attack.chosen, table.deployable(attack))
    if defence.chosen:
        yield from show_picks(table, hand, defence.chosen, table.deployable(defence), "D14")
    table.announce("D14", "showed", seat=battle.defender, cards=defence.chosen)
    for face in attack.chosen:
        attack.hidden.put(table.take(attack.player.hand, face))
    for face in defence.chosen:
        defence.fresh.put(table.take(hand, face))
    attack.chosen, defence.chosen = [], []


def _is_done(given: list[str]) -> bool:
    return "done" in given


def _picked(table: DragonTable, given: list[str]) -> list[str]:
    """The faces that were named before "done"."""
    return table.kit.box.in_order(map(subject, given[:-1])) if len(given) > 1 else []


def both_can_fight(table: DragonTable) -> bool:
    """D18: when neither side has fresh troops, all the wounded get up."""
    attack, defence = table.attacker, table.defender
    if (attack.wounded or defence.wounded) and not (attack.can_fight or defence.can_fight):
        attack.fresh.take_all(attack.wounded)
        defence.fresh.take_all(defence.wounded)
        table.announce("D18", "rallied")
    return attack.can_fight and defence.can_fight


def fight_duel(table: DragonTable, battle: Battle) -> Flow[None]:
    """D15: the attacker leads, the defender answers, and D5 to D7 decide."""
    armies = (table.attacker, table.defender)
    lead = yield from _send_forward(table, armies[0], "lead")
    answer = yield from _send_forward(table, armies[1], "answer")
    winner, rule = duel(lead.face, answer.face)
    side = None if winner is None else armies[winner].side
    battle.duels.append((lead.face, answer.face, side))
    if winner is None:
        _tie(table, lead.face, rule)
        return
    victor, loser = armies[winner], armies[1 - winner]
    won, lost = (lead.face, answer.face) if winner == 0 else (answer.face, lead.face)
    table.announce(
        rule, "duel_won", seat=victor.player.seat, card=won, beaten=lost, spared=rule == "D7"
    )
    (loser.player.hand if rule == "D7" else table.discard).take_all(loser.duelling)
    victor.wounded.take_all(victor.duelling)
    if rule != "D7":
        _reward_dragons(table, victor.player, won, lost)
    value = troop(won).value
    if value is not None and value <= table.options.recovery_value:
        yield from recover(table, victor, value)


def _send_forward(table: DragonTable, army: Army, verb: str) -> Flow[Card]:
    seat = army.player.seat
    choice = yield Ask(seat, verb, lambda: table.fresh_choices(army, verb), "D15")
    army.duelling.put(card := table.take_fresh(army, subject(choice)))
    yield from table.turn_up(army, card)
    table.announce("D15", "led" if verb == "lead" else "answered", seat=seat, card=card.face)
    return card


def _tie(table: DragonTable, face: str, rule: str) -> None:
    """D6: identical cards both die. D7: two Hermits both go home."""
    table.announce(rule, "duel_tied", card=face, spared=rule == "D7")
    for army in table.attacker, table.defender:
        (army.player.hand if rule == "D7" else table.discard).take_all(army.duelling)
        if face in DRAGONS and table.options.mutual_dragon_kill:
            change_prestige(table, army.player, table.options.dragon_kill_prestige, "D16")


def _reward_dragons(table: DragonTable, player: Player, won: str, lost: str) -> None:
    """D16: prestige for winning with a Dragon, and for killing one."""
    earned = table.options.dragon_win_prestige if won in DRAGONS else 0
    earned += table.options.dragon_kill_prestige if lost in DRAGONS else 0
    if earned:
        change_prestige(table, player, earned, "D16")


def recover(table: DragonTable, army: Army, value: int) -> Flow[None]:
    """D17: a small winner rolls at once, and may be fresh again."""
    card, who = army.wounded[-1], table.options.recovery_reroll
    askable = [
        player
        for player in table.around_from(army.player)
        if who == "anyone" or (who == "dead" and not player.life)
    ]
    recovered = (yield from contested_roll(table, army.player, 1, askable, card.face)) >= value
    if recovered:
        army.wounded.remove(card)
        army.fresh.put(card)
    table.announce("D17", "recovery", seat=army.player.seat, card=card.face, recovered=recovered)
