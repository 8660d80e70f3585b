"""HP, damage, death and revival (M5, M19)."""

from dataclasses import dataclass

from tablebook_rules.engine.core.questions import Flow, subject
from tablebook_rules.engine.core.steps import FROM_0, FROM_1, YES_OR_NO, may_ask, step

from .hands import drop_all
from .results import FREE_SQUARE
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


@step("M19", gives=FROM_0)
def damage_taken(table: Table, player: Player, blow: Blow) -> int:
    """M19: how much of `blow.amount` reaches a player, before cards."""
    return max(blow.amount, 0)


def wound(table: Table, player: Player, blow: Blow) -> Flow[None]:
    """Take damage. The caller then has the player `face_death`."""
    blow.amount = table.steps[damage_taken](table, player, blow)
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
        if not player.hp and not player.is_neutral:
            yield from table.steps[last_chance](table, player)
        if player.hp:
            return
    if player.is_neutral:
        yield from _remove(table, player, None if final else player.hurt_by)
        return
    table.report("M19", "died", seat=player.seat, cause=cause, square=player.square)
    yield from table.steps[drop_belongings](table, player)
    player.alive, player.heading, player.copied = False, None, None
    player.conditions = {c: v for c, v in player.conditions.items() if table.card(c).outlives}
    set_master(player, None)
    table.refresh(player)
    for thrall in table.living():
        if thrall.master == player.seat:
            table.announce("M19", "thrall_fell", seat=thrall.seat, master=player.seat)
            thrall.hp = 0
            yield from face_death(table, thrall, "thrall", final=True)
    yield from table.steps[after_death](table, player)


def _remove(table: Table, piece: Player, killer: str | None) -> Flow[None]:
    """A neutral piece leaves no corpse. The scenario still sees the square where it fell."""
    piece.alive, piece.heading = False, None
    facts = {"seat": piece.seat, "square": piece.square, "killer": killer}
    table.report(piece.character, "neutral_slain", **facts)
    if table.scenario:
        slayer = table.pawn(killer) if killer else None
        yield from table.card(table.scenario).slain(table, piece, slayer) or ()


@step("M19")
@may_ask
def last_chance(table: Table, player: Player) -> None:
    """M19: a player is at 0 HP, and no card has saved them. With HP after this, they live."""


@step("M19")
def drop_belongings(table: Table, player: Player) -> Flow[None]:
    """M19: what becomes of a dying player's items."""
    yield from drop_all(table, player)


@step("M19")
@may_ask
def after_death(table: Table, player: Player) -> None:
    """M19: a player has died. `player.hurt_by` is the seat that last damaged them, or None."""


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
    yield from table.steps[reveal_identity](table, player, rule)


@step("M5", gives=YES_OR_NO)
def may_reveal(table: Table, player: Player) -> bool:
    """M5: whether a hidden player may reveal now."""
    return table.round > table.options.hidden_rounds


@step("M5")
def reveal_identity(table: Table, player: Player, rule: str) -> Flow[None]:
    """M5: a player's identity is turned up, by choice or because of `rule`."""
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
    """The one whom a player chooses from `among`."""
    choice = yield table.ask(player, "target", [f"target {p.seat}" for p in among], rule, why=rule)
    return table.pawn(subject(choice))


def revive(table: Table, player: Player, rule: str, master: Player | None = None) -> Flow[None]:
    """At full HP and with no items, on the corpse's square or the nearest free one."""
    yield from table.fire(player, "revived")
    player.square = yield from table.steps[revival_square](table, player)
    player.alive, player.hurt_by, player.conditions = True, None, {}
    player.revivals += 1
    set_master(player, master)
    table.refresh(player)
    player.hp = table.steps[revival_hp](table, player)
    table.announce(rule, "revived", seat=player.seat, square=player.square, master=player.master)
    if table.explored and not player.revealed:
        yield from reveal(table, player, "M21")


@step("M19", gives=FREE_SQUARE)
@may_ask
def revival_square(table: Table, player: Player) -> str:
    """M19: where a revived player stands."""
    blocked, grid, corpse = table.blocked(), table.grid, player.square
    if corpse in grid.places and corpse not in blocked:
        return corpse
    free = [square for square in grid.places if square not in blocked]
    return min(free, key=lambda square: grid.distance(corpse, square), default=corpse)


@step("M19", gives=FROM_1)
def revival_hp(table: Table, player: Player) -> int:
    """M19: the HP that a revived player has."""
    return player.max_hp
