"""The battle, from the attack to the last duel (D12 to D14, D18)."""

from typing import cast

from tablebook_rules.engine.core.questions import Choices, Flow, subject
from tablebook_rules.engine.core.sealed import ask_sealed
from tablebook_rules.engine.core.seats import EYES
from tablebook_rules.engine.core.steps import FROM_0, YES_OR_NO, step
from tablebook_rules.engine.core.unknown_cards import hide_picks, pickable, show_picks
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

from .duels import fight_duel
from .promises import judge_attack, judge_votes
from .results import ARMY_OR_NONE, BALLOTS, FACES
from .spoils import settle
from .state import Army, Battle, DragonTable, Player
from .view_parts import ATTACKER, DEFENDER, Side

_VOTES: dict[str, Side] = {"vote attacker": ATTACKER, "vote defender": DEFENDER}


def fight(table: DragonTable, attacker: Player, defender: Player) -> Flow[None]:
    """A whole battle between two players, from the attack to the spoils."""
    if table.is_varied:
        if not (attacker.life and defender.life):
            return
        _prepare_the_field(table, attacker, defender)
    battle = table.battle = Battle(attacker.seat, defender.seat)
    attack, defence, steps = table.attacker, table.defender, table.steps
    attack.player, defence.player = attacker, defender
    if table.listener:
        table.announce("D12", "attacked", seat=attacker.seat, target=defender.seat)
    if table.promises:
        judge_attack(table, battle)
    yield from vote(table, battle)
    if table.promises:
        judge_votes(table, battle)
    battle.stage = "deploy"
    attack.allowed = frozenset(steps[deployable](table, attack.player))
    defence.allowed = frozenset(steps[deployable](table, defence.player))
    yield from steps[deploy](table, attack, defence)
    battle.stage = "duels"
    while steps[goes_on](table) and attack.can_fight and defence.can_fight:
        yield from fight_duel(table, battle)
    if victor := steps[battle_winner](table):
        yield from settle(table, battle, victor, defence if victor is attack else attack)
    elif table.listener:
        table.announce("D18", "battle_drawn")
    if table.is_varied:
        _clear_the_field(table)
    battle.stage = "over"
    table.battle, table.last_battle = None, battle
    attack.limit = defence.limit = None


def _prepare_the_field(table: DragonTable, attacker: Player, defender: Player) -> None:
    """A variant may call `fight` anywhere, and may lay cards face down from anywhere."""
    if table.battle:
        text = _("A battle cannot begin during another. Fight after `super().perform(…)`.")
        raise TablebookError(text)
    if attacker is defender:
        raise TablebookError(_("A battle needs two different players."))
    table.attacker.hidden.seen_by = EYES[attacker.seat]
    table.defender.hidden.seen_by = EYES[defender.seat]


def _clear_the_field(table: DragonTable) -> None:
    """Whatever a variant's steps have left: the wounded are discarded, and the rest go home."""
    for army in table.attacker, table.defender:
        if army.wounded:
            cards = table.discard.take_all(army.wounded)
            table.announce("D20", "wounded_left", seat=army.player.seat, cards=cards, to="discard")
        for row in army.hidden, army.fresh, army.duelling, army.hunters:
            army.player.hand.take_all(row)
        army.chosen = []
        if not army.player.life:
            army.player.hand.sort(key=lambda card: table.kit.box.rank[card.face])
            table.discard.take_all(army.player.hand)


def vote(table: DragonTable, battle: Battle) -> Flow[None]:
    """D13: everyone with a vote backs a side."""
    weigh, limit = table.steps[vote_weight], table.steps[army_limit]
    attack, defence, voters = table.attacker, table.defender, []
    for player in table.around_from(attack.player):
        if weigh(table, player):
            voters.append(player)
    if voters:
        for_attack, for_defence = yield from _poll(table, battle, voters)
    else:
        battle.votes, for_attack, for_defence = {}, 0, 0
    attack.limit = limit(table, attack, for_attack)
    defence.limit = limit(table, defence, for_defence)
    if table.listener:
        table.announce("D13", "tallied", attacker=for_attack, defender=for_defence)


def _poll(table: DragonTable, battle: Battle, voters: list[Player]) -> Flow[tuple[int, int]]:
    """Take the ballots, and give the attacker's total and the defender's."""
    asking = table.steps[ballots](table, voters)
    is_replaced = "ballots" in table.steps.replaced
    sides = yield from (_noting_open_votes(asking, battle) if is_replaced else asking)
    battle.votes = {}
    totals: dict[Side, int] = {ATTACKER: 0, DEFENDER: 0}
    for seat, side in sides.items():
        voter = table.players[seat]
        weight = table.steps[vote_weight](table, voter)
        battle.votes[seat] = (side, weight)
        totals[side] += weight
        if table.listener:
            table.announce("D13", "voted", seat=seat, side=side, weight=weight, dead=not voter.life)
    return totals[ATTACKER], totals[DEFENDER]


def _noting_open_votes(asking: Flow[dict[str, Side]], battle: Battle) -> Flow[dict[str, Side]]:
    """A vote that is not sealed is for all to see as it is cast."""
    try:
        question = next(asking)
        while True:
            answer = yield question
            if not question.sealed and answer in _VOTES:
                battle.open_votes += ((question.seat, _VOTES[answer]),)
            question = asking.send(answer)
    except StopIteration as end:
        return cast(dict[str, Side], end.value)


@step("D13", gives=FROM_0)
def vote_weight(table: DragonTable, player: Player) -> int:
    """D13: how much a player's vote counts. At 0 they are not asked."""
    return player.prestige


@step("D13", gives=BALLOTS)
def ballots(table: DragonTable, voters: list[Player]) -> Flow[dict[str, Side]]:
    """D13: ask the voters, and give the side that each seat backs: "attacker" or "defender"."""
    answers = yield from ask_sealed(table, [p.seat for p in voters], "vote", _votes, "D13")
    return {seat: _VOTES[answer] for seat, (answer,) in answers.items()}


def _votes(_seat: str, _given: list[str]) -> Choices:
    return ("vote attacker", "vote defender")


@step("D14", gives=FROM_0)
def army_limit(table: DragonTable, army: Army, votes: int) -> int:
    """D14: how many cards a side with so many votes may deploy."""
    return votes


@step("D14", "D2", gives=FACES)
def deployable(table: DragonTable, player: Player) -> frozenset[str]:
    """D14: the ids of all the troops that the player may deploy, whether held or not."""
    return table.unbanned[player.location]


@step("D14", gives=YES_OR_NO)
def attacker_hides(table: DragonTable) -> bool:
    """D14: whether the attacker's troops stay face down until they are played."""
    return True


@step("D14")
def deploy(table: DragonTable, attack: Army, defence: Army) -> Flow[None]:
    """D14: each side picks its troops unseen, and then the defender shows."""
    attacker, defender = attack.player.seat, defence.player.seat

    def choices(seat: str, given: list[str]) -> Choices:
        army = attack if seat == attacker else defence
        if len(given) >= (army.limit or 0):
            return ("done",)
        faces = pickable(table, army.player.hand, [*map(subject, given)], army.allowed)
        return (*[f"deploy {face}" for face in faces], "done")

    is_sealed = table.options.deployment == "sealed"
    first = (attacker, defender) if is_sealed else (attacker,)
    answers = yield from ask_sealed(table, first, "deploy", choices, "D14", _is_done)
    picks = attack.chosen = _picked(table, answers[attacker])
    if table.listener:
        table.confide(attacker, {"cards": picks[:]}, "D14", "hid", seat=attacker, count=len(picks))
    if not is_sealed:
        answers = yield from ask_sealed(table, (defender,), "deploy", choices, "D14", _is_done)
    defence.chosen = _picked(table, answers[defender])
    is_hidden = table.steps[attacker_hides](table)
    if attack.chosen or defence.chosen or table.listener:
        yield from _lay_down(table, attack, defence, is_hidden)


def _lay_down(table: DragonTable, attack: Army, defence: Army, is_hidden: bool) -> Flow[None]:
    """The chosen troops leave the hands, and are shown unless they are a hidden attacker's."""
    if is_hidden and attack.chosen:
        hide_picks(table, attack.player.hand, attack.chosen, attack.allowed)
    for army in (defence,) if is_hidden else (attack, defence):
        if army.chosen:
            yield from show_picks(table, army.player.hand, army.chosen, army.allowed, "D14")
        if table.listener:
            table.announce("D14", "showed", seat=army.player.seat, cards=army.chosen)
    for army, row in (
        (attack, attack.hidden if is_hidden else attack.fresh),
        (defence, defence.fresh),
    ):
        for face in army.chosen:
            row.put(table.take(army.player.hand, face))
        army.chosen = []


def _is_done(given: list[str]) -> bool:
    return "done" in given


def _picked(table: DragonTable, given: list[str]) -> list[str]:
    """The faces that were named before "done"."""
    return table.kit.box.in_order(map(subject, given[:-1])) if len(given) > 1 else []


@step("D18", gives=YES_OR_NO)
def goes_on(table: DragonTable) -> bool:
    """D18: whether there is another duel. If neither side has fresh troops, the wounded `rally`."""
    attack, defence = table.attacker, table.defender
    if (attack.wounded or defence.wounded) and not (attack.can_fight or defence.can_fight):
        table.steps[rally](table)
    return attack.can_fight and defence.can_fight


@step("D18")
def rally(table: DragonTable) -> None:
    """D18: all the wounded are fresh again."""
    for army in table.attacker, table.defender:
        army.fresh.take_all(army.wounded)
    table.announce("D18", "rallied")


@step("D18", gives=ARMY_OR_NONE)
def battle_winner(table: DragonTable) -> Army | None:
    """D18: the victor's army once the duels are over, or None for a draw."""
    if table.attacker.can_fight:
        return table.attacker
    return table.defender if table.defender.can_fight else None
