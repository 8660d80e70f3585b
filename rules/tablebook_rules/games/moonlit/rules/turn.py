"""Rounds and turns (M4, M7, M11): what a player may do, and doing it."""

from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.tabletop import UNFINISHED

from .combat import melee
from .exploration import begin_scenario, can_trigger, trigger
from .hands import drop, is_used, own_card, pick_up, use_up, why_not_take
from .health import face_death, reveal
from .movement import chop, move
from .state import Card, Player, Table
from .trades import can_trade, trade
from .unknown_cards import could, show_as
from .victory import check_victory


def take_turn(table: Table) -> Flow[None]:
    """M7: one move and one action, in either order, among any number of free things."""
    if scenario := table.waiting_scenario:
        table.waiting_scenario = None
        yield from begin_scenario(table, scenario)
        yield from settle(table)
    player = yield from next_player(table)
    table.moved, table.acted, table.this_turn = False, False, {}
    table.begin_turn(player.seat, "M7")
    yield from table.fire(player, "turn_starts")
    yield from settle(table)
    while player.alive:
        table.tray_is_stale = True
        choice = yield table.ask(player, "turn", lambda: turn_choices(table, player), "M7")
        if choice == "end":
            break
        yield from perform(table, player, choice)
        yield from settle(table)
    end_turn(table, player)


def next_player(table: Table) -> Flow[Player]:
    while True:
        if table.next_place == len(table.order):
            yield from end_round(table)
        player = table.players[table.order[table.next_place]]
        table.next_place += 1
        if player.alive:
            return player


def end_round(table: Table) -> Flow[None]:
    if table.scenario:
        yield from table.card(table.scenario).round_ends(table) or ()
        yield from settle(table)
    if table.round >= table.options.max_rounds:
        table.finish([], {}, UNFINISHED, "M20")
    table.round, table.next_place = table.round + 1, 0
    table.announce("M4", "round", number=table.round)


def end_turn(table: Table, player: Player) -> None:
    if not table.moved:
        player.heading = None
    for anyone in table.players.values():
        if anyone.changes and any(change.for_turn for change in anyone.changes):
            anyone.changes = [change for change in anyone.changes if not change.for_turn]
            table.refresh(anyone)


def settle(table: Table) -> Flow[None]:
    """Anyone whom a card left at 0 HP dies, and then the game may be won."""
    for player in table.players.values():
        if player.alive and not player.hp:
            yield from face_death(table, player, "M19")
    check_victory(table)


def turn_choices(table: Table, player: Player) -> list[str]:
    neighbours = table.beside(player)
    choices = ["move"] if not table.moved and table.may(player, "move") else []
    if not table.acted:
        near = table.grid.neighbours[player.square]
        if table.may(player, "attack"):
            choices += [f"attack {other.seat}" for other in neighbours]
            choices += [f"attack corpse {dead.seat}" for dead in _corpses(table, player)]
        choices += [f"chop {square}" for square in near if table.tokens.get(square) == "tree"]
    if can_trigger(table, player):
        choices.append("trigger")
    for place, card in enumerate(table.ground.get(player.square, ()), 1):
        if why_not_take(table, player, card) is None:
            choices.append(f"pickup {place}")
    usable = [card for card in player.items if could(table, player, card, can_use)]
    choices += [f"use {face}" for face in table.faces(usable)]
    if active_skill(table, player):
        choices.append("skill")
    for face in table.faces(player.items):
        choices += f"drop {face} up", f"drop {face} down"
    choices += [f"trade {other.seat}" for other in neighbours if can_trade(table, player, other)]
    if not player.revealed and table.round > table.options.hidden_rounds:
        choices.append("reveal")
    return [*table.adjust(player, "choices", choices), "end"]


def _corpses(table: Table, player: Player) -> list[Player]:
    """Those on or next to the player's square that something would come of attacking."""
    hooks, near = table.kit.hooks["corpse_attacked"], table.grid.neighbours[player.square]
    return [
        dead
        for dead in table.players.values()
        if not dead.alive
        and (dead.square == player.square or dead.square in near)
        and any(power in hooks for power in dead.powers)
    ]


def can_use(table: Table, player: Player, card: Card) -> bool:
    """M11: each item works once a turn, whoever holds it."""
    item = table.card(card.face)
    if is_used(table, card) or (item.cost != "free" and table.acted):
        return False
    return (item.cost != "attack" or table.may(player, "attack")) and item.can_use(
        table, player, card
    )


def active_skill(table: Table, player: Player) -> str | None:
    """The character, the player's own or a copied one, whose `skill` can be used now."""
    for character in player.copied, player.character:
        if (
            character
            and table.card(character).can_use(table, player)
            and not table.has_done(player, character)
        ):
            return character
    return None


def perform(table: Table, player: Player, choice: str) -> Flow[None]:
    match choice.split():
        case ["move"]:
            yield from move(table, player)
        case ["attack", "corpse", seat]:
            table.acted = True
            table.announce("M7", "attacked_corpse", seat=player.seat, target=seat)
            yield from table.fire(table.players[seat], "corpse_attacked")
        case ["attack", seat]:
            table.acted = True
            yield from melee(table, player, table.players[seat])
        case ["chop", square]:
            chop(table, player, square)
        case ["trigger"]:
            yield from trigger(table, player)
        case ["pickup", number]:
            yield from pick_up(table, player, int(number) - 1)
        case ["drop", face, facing]:
            yield from drop(table, player, own_card(table, player, face), facing == "up")
        case ["use", face]:
            yield from use(table, player, face)
        case ["skill"]:
            yield from use_skill(table, player)
        case ["trade", seat]:
            yield from trade(table, player, table.players[seat])
        case ["reveal"]:
            yield from reveal(table, player)
        case _:
            yield from table.fire(player, "perform", choice)


def use(table: Table, player: Player, face: str) -> Flow[None]:
    """M11: using an item shows its card, and it stays face up."""
    card = own_card(table, player, face, lambda card: could(table, player, card, can_use))
    yield from show_as(table, player, card, can_use, "M11")
    face, item = card.face, table.card(card.face)
    card.turn_up()
    card.marks["used"] = table.turn_number
    table.acted = table.acted or item.cost != "free"
    table.refresh(player)
    table.announce(face, "used", seat=player.seat, card=face)
    yield from item.use(table, player, card) or ()
    if item.one_use and card in player.items:
        use_up(table, player, card)


def use_skill(table: Table, player: Player) -> Flow[None]:
    character = active_skill(table, player)
    assert character is not None
    table.first_time(player, character)
    table.announce(character, "used_skill", seat=player.seat, card=character)
    yield from table.card(character).skill(table, player) or ()
