"""HP, damage, death and revival (M5, M19)."""

from dataclasses import dataclass

from tablebook_rules.engine.core.questions import Flow, subject

from .hands import drop_all
from .state import Change, Player, Table


@dataclass
class Blow:
    """Damage on its way: from an attack, a shot or a mine."""

    amount: int
    source: str | None
    rule: str


def heal(table: Table, player: Player, rule: str, amount: int | None = None) -> None:
    """Restore so much HP, or all. M5: healing never lowers HP."""
    missing = player.max_hp - player.hp
    if (gain := missing if amount is None else min(amount, missing)) > 0:
        player.hp += gain
        table.report(rule, "healed", seat=player.seat, amount=gain, hp=player.hp, why=rule)


def change_stat(
    table: Table, player: Player, stat: str, amount: int, rule: str, for_turn: bool = False
) -> None:
    """Add to a player's "attack", "speed" or "hp" (max HP), for good or for this turn."""
    player.changes.append(Change(rule, stat, amount, for_turn))
    table.refresh(player)
    now = table.stat(player, stat)
    table.announce(rule, "stat_changed", seat=player.seat, stat=stat, now=now, why=rule)


def lose_hp(table: Table, player: Player, amount: int, rule: str) -> Flow[None]:
    """A cost, trap, curse or scenario. It is not damage, and it can kill."""
    if amount > 0:
        player.hp = max(0, player.hp - amount)
        table.report(rule, "lost_hp", seat=player.seat, amount=amount, hp=player.hp, why=rule)
    yield from face_death(table, player, rule)


def wound(table: Table, player: Player, blow: Blow) -> Flow[None]:
    """Take damage. The caller then has the player `face_death`."""
    if blow.amount > 0:
        yield from table.fire(player, "before_damage", blow)
    if blow.amount > 0:
        player.hp, player.hurt_by = max(0, player.hp - blow.amount), blow.source
        table.report(blow.rule, "damaged", seat=player.seat, amount=blow.amount, hp=player.hp)


def face_death(table: Table, player: Player, cause: str, final: bool = False) -> Flow[None]:
    """M19: if the player is at 0 HP, they die. No skill escapes a `final` death."""
    if player.hp or not player.alive:
        return
    player.deaths += 1
    yield from table.fire(player, "dying")
    if not final and player.max_hp > 0:
        yield from table.fire(player, "cheat_death")
        if player.hp:
            return
    table.report("M19", "died", seat=player.seat, cause=cause, square=player.square)
    yield from drop_all(table, player)
    player.alive, player.heading, player.copied = False, None, None
    player.conditions = {c: v for c, v in player.conditions.items() if table.card(c).outlives}
    set_master(player, None)
    table.refresh(player)
    for thrall in table.living():
        if thrall.master == player.seat:
            table.announce("M19", "thrall_fell", seat=thrall.seat, master=player.seat)
            thrall.hp = 0
            yield from face_death(table, thrall, "thrall", final=True)


def set_condition(table: Table, player: Player, condition: str, value: object = True) -> None:
    """Put a player in a condition. A false value ends it."""
    if value:
        player.conditions[condition] = value
    else:
        player.conditions.pop(condition, None)
    table.refresh(player)


def set_master(player: Player, master: Player | None) -> None:
    player.master = master.seat if master else None
    for zone in player.items, player.identity_card:
        zone.seen_by = player.eyes
        for card in zone:
            card.known |= player.eyes


def reveal(table: Table, player: Player, rule: str = "M5") -> Flow[None]:
    """M5: turn the identity up for good. Its bonuses and skill work from now on."""
    yield from table.show(player.identity_card[0], table.kit.groups["identities"], rule)
    player.identity_card[0].turn_up()
    player.revealed = True
    table.announce(rule, "revealed", seat=player.seat, identity=player.identity)
    table.refresh(player)
    yield from face_death(table, player, "M5")


def revivable(table: Table, reviver: Player) -> list[Player]:
    """Corpses that can be brought back. A thrall revives nobody."""
    dead = (p for p in table.players.values() if not p.alive and p.square and p.max_hp > 0)
    return [] if reviver.master else list(dead)


def choose_target(table: Table, player: Player, among: list[Player], rule: str) -> Flow[Player]:
    choice = yield table.ask(player, "target", [f"target {p.seat}" for p in among], rule, why=rule)
    return table.players[subject(choice)]


def revive(table: Table, player: Player, rule: str, master: Player | None = None) -> Flow[None]:
    """At full HP and with no items, on the corpse's square or the nearest free one."""
    yield from table.fire(player, "revived")
    blocked, grid, corpse = table.blocked(), table.grid, player.square
    free = [square for square in grid.places if square not in blocked]
    player.square = min(free, key=lambda square: grid.distance(corpse, square), default=corpse)
    player.alive, player.hurt_by, player.conditions = True, None, {}
    player.revivals += 1
    set_master(player, master)
    table.refresh(player)
    player.hp = player.max_hp
    table.announce(rule, "revived", seat=player.seat, square=player.square, master=player.master)
    if table.explored and not player.revealed:
        yield from reveal(table, player, "M21")
