"""Attacks at close quarters (M13, M14, M16)."""

from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.steps import FROM_0, YES_OR_NO, step

from .checks import attack_check, report_contest, throw
from .health import Blow, face_death, wound
from .movement import back_of
from .results import LIVING_PLAYER, LIVING_PLAYERS
from .state import Player, Table


def land(
    table: Table, striker: Player, target: Player, damage: int | None, rule: str
) -> Flow[None]:
    """The outcome of one attack, short of death: a hit for `damage`, or None for a miss."""
    if damage is None:
        table.report(rule, "missed", seat=striker.seat, target=target.seat)
    else:
        yield from wound(table, target, Blow(damage, striker.seat, rule))
    yield from table.fire(target, "attacked", striker)
    if damage is not None:
        yield from table.fire(striker, "hit", target)


def strike(table: Table, striker: Player, target: Player, damage: int, rule: str) -> Flow[None]:
    """M15: an attack check with no blow in return."""
    yield from table.steps[shoot](table, striker, target, damage, rule)


def melee(table: Table, attacker: Player, target: Player) -> Flow[None]:
    """M14: exchanges of blows, until one falls or the faster one stops."""
    yield from table.steps[fight](table, attacker, target)


@step("M13", gives=YES_OR_NO)
def hits(table: Table, striker: Player, target: Player, margin: int) -> bool:
    """M13: whether an attack hits. `margin` is the striker's die less the target's."""
    return margin >= 0


@step("M13", gives=FROM_0)
def attack_damage(table: Table, striker: Player, target: Player) -> int:
    """M13: the damage of a blow in a melee, before a backstab multiplies it."""
    return table.stat(striker, "attack")


def _blow(table: Table, striker: Player, target: Player, damage: int, rule: str) -> Flow[None]:
    margin = yield from table.steps[attack_check](table, striker, target)
    is_hit = table.steps[hits](table, striker, target, margin)
    yield from land(table, striker, target, damage if is_hit else None, rule)
    yield from face_death(table, target, rule)


@step("M15")
def shoot(table: Table, striker: Player, target: Player, damage: int, rule: str) -> Flow[None]:
    """M15: one attack from afar that makes an attack check. `rule` is the weapon's id."""
    yield from _blow(table, striker, target, damage, rule)


@step("M16", gives=YES_OR_NO)
def is_backstab(table: Table, striker: Player, target: Player) -> bool:
    """M16: whether the striker stands directly behind the target."""
    return back_of(table, target) == striker.square


@step("M16", gives=FROM_0)
def backstab_factor(table: Table, striker: Player, target: Player) -> int:
    """M16: what a backstab's damage is multiplied by, before cards."""
    return 1


def stab(table: Table, striker: Player, target: Player) -> int | None:
    """M16: the multiplier, if this is a backstab."""
    if not table.steps[is_backstab](table, striker, target):
        return None
    return table.adjust(striker, "backstab", table.steps[backstab_factor](table, striker, target))


@step("M14", gives=LIVING_PLAYERS)
def targets(table: Table, player: Player) -> list[Player]:
    """M14: whom a player may attack in a melee."""
    return table.within_reach(player)


@step("M14")
def fight(table: Table, attacker: Player, target: Player) -> Flow[None]:
    """M14: a whole melee."""
    table.report("M14", "attacked", seat=attacker.seat, target=target.seat)
    factor = stab(table, attacker, target)
    if factor is not None:
        table.report("M16", "backstabbed", seat=attacker.seat, target=target.seat, factor=factor)
    deaths = attacker.deaths + target.deaths
    for left in reversed(range(table.options.max_exchanges)):
        yield from table.steps[exchange](table, attacker, target, factor or 1)
        factor = None
        if attacker.deaths + target.deaths > deaths or not left:
            break
        if not (yield from table.steps[fight_goes_on](table, attacker, target)):
            break
    for player in attacker, target:
        if player.alive:
            yield from table.fire(player, "after_melee")


@step("M14")
def exchange(table: Table, attacker: Player, target: Player, factor: int) -> Flow[None]:
    """M14: one blow each. `factor` multiplies the attacker's damage."""
    if table.options.melee == "opposed":
        yield from _opposed(table, attacker, target, factor)
        return
    deaths, damage = attacker.deaths + target.deaths, table.steps[attack_damage]
    yield from _blow(table, attacker, target, damage(table, attacker, target) * factor, "M13")
    if attacker.deaths + target.deaths == deaths and _answers(table, target, attacker):
        yield from _blow(table, target, attacker, damage(table, target, attacker), "M13")


def _opposed(table: Table, attacker: Player, target: Player, factor: int) -> Flow[None]:
    """One roll each: the higher deals damage, and a tie hurts both."""
    steps = table.steps
    margin = yield from steps[attack_check](table, attacker, target)
    damage = steps[attack_damage](table, attacker, target) * factor
    counter = steps[attack_damage](table, target, attacker)
    is_hit = steps[hits](table, attacker, target, margin)
    yield from land(table, attacker, target, damage if is_hit else None, "M13")
    if steps[hits](table, target, attacker, -margin) and _answers(table, target, attacker):
        yield from land(table, target, attacker, counter, "M13")
    for player in target, attacker:
        yield from face_death(table, player, "M13")


@step("M14", gives=YES_OR_NO)
def strikes_back(table: Table, target: Player, attacker: Player) -> bool:
    """M14: whether the target of a melee answers a blow."""
    return True


def _answers(table: Table, target: Player, attacker: Player) -> bool:
    return table.may(target, "attack") and table.steps[strikes_back](table, target, attacker)


@step("M14", gives=YES_OR_NO)
def fight_goes_on(table: Table, attacker: Player, target: Player) -> Flow[bool]:
    """M14: after an exchange, the faster decides whether there is another."""
    faster = yield from table.steps[speed_contest](table, attacker, target)
    rival = target if faster is attacker else attacker
    if faster.is_neutral:
        choice = "continue" if table.card(faster.character).hostile else "stop"
    else:
        choice = yield table.ask(faster, "fight", ("continue", "stop"), "M14", rival=rival.seat)
    if choice == "stop":
        table.report("M14", "stopped", seat=faster.seat)
        return False
    return True


@step("M14", gives=LIVING_PLAYER)
def speed_contest(table: Table, attacker: Player, target: Player) -> Flow[Player]:
    """M14: who is the faster: a die plus speed each, with ties rolled again."""
    speeds = (table.stat(attacker, "speed"), table.stat(target, "speed"))
    while True:
        mine = yield from throw(table, attacker, "M14", in_combat=True)
        theirs = yield from throw(table, target, "M14", in_combat=True)
        report_contest(table, "M14", "raced", mine, theirs, speeds)
        if margin := mine.value + speeds[0] - theirs.value - speeds[1]:
            return attacker if margin > 0 else target
