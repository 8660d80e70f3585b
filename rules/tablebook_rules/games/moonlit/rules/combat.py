"""Attacks at close quarters (M13, M14, M16)."""

from tablebook_rules.engine.core.questions import Flow

from .checks import attack_check, report_contest, throw
from .health import Blow, face_death, wound
from .movement import back_of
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
    """M13: it hits if the striker's die is at least the target's."""
    margin = yield from attack_check(table, striker, target, "M13")
    yield from land(table, striker, target, damage if margin >= 0 else None, rule)
    yield from face_death(table, target, rule)


def backstab_factor(table: Table, striker: Player, target: Player) -> int | None:
    """M16: the multiplier, if the striker stands directly behind the target."""
    if back_of(table, target) != striker.square:
        return None
    return table.adjust(striker, "backstab", 1)


def melee(table: Table, attacker: Player, target: Player) -> Flow[None]:
    """M14: exchanges of blows, until one falls or the faster one stops."""
    table.report("M14", "attacked", seat=attacker.seat, target=target.seat)
    factor = backstab_factor(table, attacker, target)
    if factor is not None:
        table.report("M16", "backstabbed", seat=attacker.seat, target=target.seat, factor=factor)
    deaths = attacker.deaths + target.deaths
    exchange = _opposed if table.options.melee == "opposed" else _blow_for_blow
    for left in reversed(range(table.options.max_exchanges)):
        yield from exchange(table, attacker, target, factor or 1)
        factor = None
        if attacker.deaths + target.deaths > deaths or not left:
            break
        faster = yield from speed_contest(table, attacker, target)
        rival = target if faster is attacker else attacker
        if (
            yield table.ask(faster, "fight", ("continue", "stop"), "M14", rival=rival.seat)
        ) == "stop":
            table.report("M14", "stopped", seat=faster.seat)
            break
    for player in attacker, target:
        if player.alive:
            yield from table.fire(player, "after_melee")


def _blow_for_blow(table: Table, attacker: Player, target: Player, factor: int) -> Flow[None]:
    deaths = attacker.deaths + target.deaths
    yield from strike(table, attacker, target, table.stat(attacker, "attack") * factor, "M13")
    if attacker.deaths + target.deaths == deaths and table.may(target, "attack"):
        yield from strike(table, target, attacker, table.stat(target, "attack"), "M13")


def _opposed(table: Table, attacker: Player, target: Player, factor: int) -> Flow[None]:
    """One roll each: the higher deals damage, and a tie hurts both."""
    margin = yield from attack_check(table, attacker, target, "M13")
    damage, counter = table.stat(attacker, "attack") * factor, table.stat(target, "attack")
    yield from land(table, attacker, target, damage if margin >= 0 else None, "M13")
    if margin <= 0 and table.may(target, "attack"):
        yield from land(table, target, attacker, counter, "M13")
    for player in target, attacker:
        yield from face_death(table, player, "M13")


def speed_contest(table: Table, attacker: Player, target: Player) -> Flow[Player]:
    """M14: a die plus speed each, with ties rolled again."""
    speeds = (table.stat(attacker, "speed"), table.stat(target, "speed"))
    while True:
        mine = yield from throw(table, attacker, "M14", in_combat=True)
        theirs = yield from throw(table, target, "M14", in_combat=True)
        report_contest(table, "M14", "raced", mine, theirs, speeds)
        if margin := mine.value + speeds[0] - theirs.value - speeds[1]:
            return attacker if margin > 0 else target
