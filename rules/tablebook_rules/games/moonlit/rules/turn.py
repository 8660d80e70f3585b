"""Rounds and turns (M4, M7, M11): what a player may do, and doing it."""

from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.steps import CHOICES, FROM_0, YES_OR_NO, may_ask, step
from tablebook_rules.engine.core.tabletop import UNFINISHED
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

from .combat import fight, targets
from .exploration import begin_scenario, can_trigger, notice_explored, trigger
from .hands import drop_item, is_used, may_drop, own_card, pick_up, use_up, why_not_take
from .health import face_death, may_reveal, reveal
from .movement import chop, choppable, move
from .results import LIVING_PLAYER
from .state import Card, Player, Table
from .trades import can_trade, trade, trade_partners
from .unknown_cards import could, show_as
from .victory import check_victory

# The step behind each choice, which is not offered if that step is switched off.
BEHIND_CHOICE = {
    "move": "move",
    "attack": "fight",
    "chop": "chop",
    "trigger": "trigger",
    "pickup": "pick_up",
    "drop": "drop_item",
    "use": "use_item",
    "skill": "use_skill",
    "trade": "trade",
    "reveal": "reveal_identity",
}


@step("M7")
def take_turn(table: Table) -> Flow[None]:
    """M7: the next player's whole turn. It also keeps the round limit."""
    if not table.round:
        raise TablebookError(_("A variant's set_up must have `yield from super().set_up(table)`."))
    if scenario := table.waiting_scenario:
        table.waiting_scenario = None
        yield from begin_scenario(table, scenario)
        yield from settle(table)
    player = yield from table.steps[next_player](table)
    table.this_turn, table.has_moved = {}, False
    table.begin_turn(player.seat, "M7")
    table.moves_left = table.steps[moves](table, player)
    table.actions_left = table.steps[actions](table, player)
    if "start_turn" in table.steps.replaced:
        yield from table.steps[start_turn](table, player)
    yield from table.fire(player, "turn_starts")
    yield from settle(table)
    while player.alive:
        table.tray_is_stale = True
        choice = yield table.ask(player, "turn", lambda: turn_choices(table, player), "M7")
        if choice == "end":
            break
        if choice == "move":
            table.moved = True
        if table.steps[costs_action](table, player, choice):
            table.acted = True
        yield from table.steps[perform](table, player, choice)
        yield from settle(table)
    if "end_turn" in table.steps.replaced:
        yield from table.steps[end_turn](table, player)
        yield from settle(table)
    clear_turn(table, player)


@step("M4", gives=LIVING_PLAYER)
def next_player(table: Table) -> Flow[Player]:
    """M4: whose turn is next. After the last in `table.order`, it begins a new round."""
    while True:
        if table.next_place >= len(table.order):
            yield from _new_round(table)
        player = table.players[table.order[table.next_place]]
        table.next_place += 1
        if player.alive:
            return player


def _new_round(table: Table) -> Flow[None]:
    yield from table.steps[end_round](table)
    for piece in table.neutrals():
        if piece.alive:
            yield from table.card(piece.character).act(table, piece) or ()
            yield from settle(table)
    if table.scenario:
        yield from table.card(table.scenario).round_ends(table) or ()
    if table.scenario or "end_round" in table.steps.replaced:
        yield from settle(table)
    if table.round >= table.options.max_rounds:
        table.finish([], {}, UNFINISHED, "M20")
    table.round, table.next_place = table.round + 1, 0
    table.announce("M4", "round", number=table.round)


@step("M4")
@may_ask
def end_round(table: Table) -> None:
    """M4: everyone has had a turn. Nothing happens, but for what a scenario then does."""


@step("M7", gives=FROM_0)
def moves(table: Table, player: Player) -> int:
    """M7: how many moves the turn has."""
    return 1


@step("M7", gives=FROM_0)
def actions(table: Table, player: Player) -> int:
    """M7: how many actions the turn has."""
    return 1


@step("M7", gives=YES_OR_NO)
def costs_action(table: Table, player: Player, choice: str) -> bool:
    """M7: whether a choice takes an action. Items and skills have their own cost besides."""
    return choice.startswith(("attack ", "chop ")) and (
        choice.count(" ") == 1 or "corpse" in choice
    )


@step("M7")
@may_ask
def start_turn(table: Table, player: Player) -> None:
    """M7: a turn begins. Nothing happens, but for what cards then do."""


@step("M7")
@may_ask
def end_turn(table: Table, player: Player) -> None:
    """M7: a turn is over, perhaps because the player has died. Nothing happens."""


def clear_turn(table: Table, player: Player) -> None:
    if not table.has_moved:
        player.heading = None
    for anyone in *table.players.values(), *table.pieces.values():
        if anyone.changes and any(change.for_turn for change in anyone.changes):
            anyone.changes = [change for change in anyone.changes if not change.for_turn]
            table.refresh(anyone)


def settle(table: Table) -> Flow[None]:
    """Anyone whom a card left at 0 HP dies, and then the game may be won."""
    if "is_explored" in table.steps.replaced:
        yield from notice_explored(table)
    for player in table.players.values():
        if player.alive and not player.hp:
            yield from face_death(table, player, "M19")
    for piece in table.neutrals() if table.pieces else ():
        yield from face_death(table, piece, "M19")
    check_victory(table)


def turn_choices(table: Table, player: Player) -> list[str]:
    steps = table.steps
    offered = table.adjust(player, "choices", list(steps[choices](table, player)))
    if steps.replaced:
        offered = [
            choice
            for choice in dict.fromkeys(offered)
            if choice != "end"
            and BEHIND_CHOICE.get(choice.partition(" ")[0]) not in steps.off
            and not (table.acted and steps[costs_action](table, player, choice))
        ]
    return [*offered, "end"]


@step("M7", gives=CHOICES)
def choices(table: Table, player: Player) -> list[str]:
    """M7: what a player may do now, before cards, and apart from ending the turn."""
    # Loops, since on this hottest path a comprehension that finds nothing costs much more.
    steps = table.steps
    found = ["move"] if table.moves_left and table.may(player, "move") else []
    if table.actions_left or "costs_action" in steps.replaced:
        if table.may(player, "attack"):
            for other in steps[targets](table, player):
                if other is not player:
                    found.append(f"attack {other.seat}")
            for dead in table.players.values():
                if not dead.alive and _may_attack_corpse(table, player, dead):
                    found.append(f"attack corpse {dead.seat}")
        for square in steps[choppable](table, player):
            found.append(f"chop {square}")
    if can_trigger(table, player):
        found.append("trigger")
    if pile := table.ground.get(player.square):
        for place, card in enumerate(pile, 1):
            if why_not_take(table, player, card) is None:
                found.append(f"pickup {place}")
    usable = []
    for card in player.items:
        if could(table, player, card, can_use):
            usable.append(card)
    droppable: list[Card] = player.items
    if "may_drop" in steps.replaced:
        droppable = [card for card in droppable if steps[may_drop](table, player, card)]
    for face in table.faces(usable) if usable else ():
        found.append(f"use {face}")
    if active_skill(table, player):
        found.append("skill")
    for face in table.faces(droppable) if droppable else ():
        found += f"drop {face} up", f"drop {face} down"
    for other in steps[trade_partners](table, player):
        if can_trade(player, other):
            found.append(f"trade {other.seat}")
    if not player.revealed and steps[may_reveal](table, player):
        found.append("reveal")
    return found


def _may_attack_corpse(table: Table, player: Player, dead: Player) -> bool:
    """It lies on or next to the player's square, and something would come of it."""
    is_near = dead.square == player.square or dead.square in table.grid.neighbours[player.square]
    return is_near and any(power in table.kit.hooks["corpse_attacked"] for power in dead.powers)


@step("M11", gives=YES_OR_NO)
def may_use(table: Table, player: Player, card: Card) -> bool:
    """M11: whether an item is ready: each works once a turn, whoever holds it."""
    return not is_used(table, card)


@step("M11", gives=YES_OR_NO)
def may_use_skill(table: Table, player: Player, character: str) -> bool:
    """M11: whether a character's skill is ready: it works once a turn."""
    return not table.has_done(player, character)


def can_use(table: Table, player: Player, card: Card) -> bool:
    item = table.kit.cards[card.face]
    is_paid_for = table.actions_left or item.cost == "free"
    if not (is_paid_for and table.steps[may_use](table, player, card)):
        return False
    return (item.cost != "attack" or table.may(player, "attack")) and item.can_use(
        table, player, card
    )


def active_skill(table: Table, player: Player) -> str | None:
    """The character, the player's own or a copied one, whose `skill` can be used now."""
    for character in player.copied, player.character:
        if (
            character
            and table.kit.cards[character].can_use(table, player)
            and table.steps[may_use_skill](table, player, character)
        ):
            return character
    return None


@step("M7")
def perform(table: Table, player: Player, choice: str) -> Flow[None]:
    """M7: carry out one of the `choices`. Its move or action has been spent."""
    steps = table.steps
    match choice.split():
        case ["move"]:
            yield from steps[move](table, player)
        case ["attack", "corpse", seat]:
            table.announce("M7", "attacked_corpse", seat=player.seat, target=seat)
            yield from table.fire(table.players[seat], "corpse_attacked")
        case ["attack", seat]:
            yield from steps[fight](table, player, table.pawn(seat))
        case ["chop", square]:
            yield from steps[chop](table, player, square)
        case ["trigger"]:
            yield from steps[trigger](table, player)
        case ["pickup", number]:
            yield from steps[pick_up](table, player, table.ground[player.square][int(number) - 1])
        case ["drop", face, facing]:
            card = own_card(table, player, face, lambda card: steps[may_drop](table, player, card))
            yield from steps[drop_item](table, player, card, facing == "up")
        case ["use", face]:
            yield from _use(table, player, face)
        case ["skill"]:
            character = active_skill(table, player)
            assert character is not None
            table.first_time(player, character)
            yield from steps[use_skill](table, player, character)
        case ["trade", seat]:
            table.first_time(player, f"trade {seat}")
            yield from steps[trade](table, player, table.players[seat])
        case ["reveal"]:
            yield from reveal(table, player)
        case _:
            yield from table.fire(player, "perform", choice)


def _use(table: Table, player: Player, face: str) -> Flow[None]:
    card = own_card(table, player, face, lambda card: could(table, player, card, can_use))
    yield from show_as(table, player, card, can_use, "M11")
    card.marks["used"] = table.turn_number
    if table.card(card.face).cost != "free":
        table.acted = True
    yield from table.steps[use_item](table, player, card)


@step("M11")
def use_item(table: Table, player: Player, card: Card) -> Flow[None]:
    """M11: an item is shown and takes effect. It stays face up, unless it has one use."""
    face, item = card.face, table.card(card.face)
    card.turn_up()
    table.refresh(player)
    table.announce(face, "used", seat=player.seat, card=face)
    yield from item.use(table, player, card) or ()
    if item.one_use and card in player.items:
        use_up(table, player, card)


@step("M11")
def use_skill(table: Table, player: Player, character: str) -> Flow[None]:
    """M11: the skill of the character with this id takes effect."""
    table.announce(character, "used_skill", seat=player.seat, card=character)
    yield from table.card(character).skill(table, player) or ()
