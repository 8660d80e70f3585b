"""Set-up (M2 to M6)."""

from tablebook_rules.engine.core.cards import Zone
from tablebook_rules.engine.core.questions import Flow, subject
from tablebook_rules.engine.core.sealed import ask_sealed
from tablebook_rules.engine.core.steps import may_ask, step
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

from .checks import throw
from .grid import grid_of
from .options import TOKENS, board_size
from .results import (
    BOARD_WIDTH,
    CHARACTER,
    CHARACTERS,
    FREE_SQUARE,
    IDENTITIES,
    ORDER,
    TOKEN_COUNTS,
)
from .state import Card, Player, Table
from .unknown_cards import hide_leftovers, secret_picks, take_pick


@step("M1")
def set_up(table: Table) -> Flow[None]:
    """M1 to M6: the whole set-up. Add to it before or after the usual one."""
    steps = table.steps
    table.grid = grid_of(steps[board_width](table))
    table.announce("M1", "board_laid", size=table.grid.size)
    for deck, group in (table.item_deck, "items"), (table.encounter_deck, "encounters"):
        stock(table, deck, group)
        table.shuffle(deck)
    stock(table, table.box, "identities")
    for player in table.players.values():
        take_character(table, player, (yield from steps[choose_character](table, player)))
        table.announce("M2", "became", seat=player.seat, card=player.character)
    yield from steps[scatter](table, 1)
    for player in table.players.values():
        player.square = yield from steps[starting_square](table, player)
        table.announce("M3", "placed", seat=player.seat, square=player.square)
    yield from steps[scatter](table, table.options.second_scatter)
    table.order = yield from steps[turn_order](table)
    table.announce("M4", "ordered", order=table.order[:])
    yield from steps[draft_identities](table)
    _deal_missing_identities(table)
    table.round = 1
    for player in table.players.values():
        yield from steps[starting_items](table, player)


@step("M1", gives=BOARD_WIDTH)
def board_width(table: Table) -> int:
    """M1: how many squares across the board is."""
    return board_size(table.options, len(table.seats))


@step("M6")
@may_ask
def starting_items(table: Table, player: Player) -> None:
    """M6: give a player what they start with, which is nothing."""


def stock(table: Table, zone: Zone[Card], group: str) -> None:
    counts = table.kit.box.counts
    zone.extend([Card(face) for face in table.kit.groups[group] for _ in range(counts[face])])


def free_characters(table: Table) -> list[str]:
    taken = [player.character for player in table.players.values()]
    return [character for character in table.kit.groups["characters"] if character not in taken]


def take_character(table: Table, player: Player, character: str) -> None:
    player.character = character
    table.refresh(player)
    player.hp = player.max_hp


@step("M2", gives=CHARACTERS)
def characters_offered(table: Table, player: Player) -> Flow[list[str]]:
    """M2: those to choose from: all that are free, three drawn, or one."""
    free, draft = free_characters(table), table.options.draft
    offered = free if draft == "free" else []
    count = min(len(free), {"free": 0, "three": table.options.draft_size, "random": 1}[draft])
    for number in range(1, count + 1):
        drawn = yield from table.pick(free, "M2", seat=player.seat, number=number, count=count)
        offered.append(drawn)
        free.remove(drawn)
    return offered


@step("M2", gives=CHARACTER)
def choose_character(table: Table, player: Player) -> Flow[str]:
    """M2: the character that a player takes."""
    offered = list((yield from table.steps[characters_offered](table, player)))
    if table.options.draft == "random" and len(offered) == 1:
        return offered[0]
    choices = [f"character {character}" for character in offered]
    return subject((yield table.ask(player, "character", choices, "M2", offered=offered)))


def open_squares(table: Table) -> list[str]:
    taken = {*table.tokens, *[player.square for player in table.players.values()]}
    return [square for square in table.grid.places if square not in taken]


@step("M3", gives=TOKEN_COUNTS)
def token_counts(table: Table, times: int) -> dict[str, int]:
    """M3: how many of each token a scatter has. `times` is 1 in the first scatter."""
    return {t: getattr(table.options.tokens, t) * times * len(table.seats) for t in TOKENS}


@step("M3")
def scatter(table: Table, times: int) -> Flow[None]:
    """M3: one token to a square, redone unless all stone-free squares connect."""
    counts = dict.fromkeys(TOKENS, 0) | table.steps[token_counts](table, times)
    free = open_squares(table)
    stones = counts["stone"] + list(table.tokens.values()).count("stone")
    unplaced = sum(not player.square for player in table.players.values())
    if sum(counts.values()) + unplaced > len(free) or stones > len(table.grid.places) // 4:
        text = _("The variant has too many tokens or stones for a {size}×{size} board.")
        raise TablebookError(text.format(size=table.grid.size))
    for token, count in counts.items():
        # Only stones can cut the board, so they go first and they alone are redone.
        while True:
            left, chosen = free[:], []
            for number in range(1, count + 1):
                square = yield from table.pick(left, "M3", token, number=number, count=count)
                chosen.append(square)
                left.remove(square)
            if token != "stone" or _all_connect(table, chosen):
                break
            table.announce("M3", "scatter_redone")
        table.tokens |= dict.fromkeys(chosen, token)
        free = left
    table.announce("M3", "scattered", **counts)


def _all_connect(table: Table, new_stones: list[str]) -> bool:
    stones = {square for square, token in table.tokens.items() if token == "stone"}
    stones.update(new_stones)
    clear = [square for square in table.grid.places if square not in stones]
    return len(table.grid.walk(clear[0], len(clear), stones)) == len(clear)


@step("M3", gives=FREE_SQUARE)
def starting_square(table: Table, player: Player) -> Flow[str]:
    """M3: where a player starts."""
    choice = yield table.ask(
        player, "start", lambda: [f"start {s}" for s in open_squares(table)], "M3"
    )
    return subject(choice)


@step("M4", gives=ORDER)
def turn_order(table: Table) -> Flow[list[str]]:
    """M4: the seats, in the order of their turns."""
    return (yield from rank(table, list(table.players.values())))


def rank(table: Table, players: list[Player]) -> Flow[list[str]]:
    """M4: one die each, highest first, and those who tie roll again among themselves."""
    if len(players) < 2:
        return [player.seat for player in players]
    dice = []
    for player in players:
        dice.append((yield from throw(table, player, "M4")))
    seats, values = [die.player.seat for die in dice], [die.value for die in dice]
    table.report("M4", "rolled_order", seats=seats, values=values, rolls=[d.shown() for d in dice])
    order = []
    for value in range(6, 0, -1):
        order += yield from rank(table, [die.player for die in dice if die.value == value])
    return order


@step("M5", gives=IDENTITIES)
def identities_offered(table: Table, player: Player) -> list[str]:
    """M5: the identities that a player may pick from."""
    return table.kit.groups["identities"][:]


@step("M5")
def draft_identities(table: Table) -> Flow[None]:
    """M5: everyone picks in secret, and the picks are shuffled together and dealt back."""
    count, pool = table.options.identity_picks, table.aside

    def choices(seat: str, _given: object) -> list[str]:
        offered = list(table.steps[identities_offered](table, table.players[seat]))
        return [f"identity {face}" for face in secret_picks(table, offered)]

    picks = yield from ask_sealed(
        table, table.seats, "identity", choices, "M5", lambda given: len(given) == count
    )
    for seat, given in picks.items():
        faces = [subject(choice) for choice in given]
        for face in faces:
            pool.put(take_pick(table, table.box, face))
            pool[-1].known |= table.players[seat].eyes
        table.confide(seat, {"cards": faces}, "M5", "wished", seat=seat)
    table.shuffle(pool)
    hide_leftovers(table, table.box)
    for player in table.players.values():
        for _card in range(count):
            player.identity_card.put(pool.pop())
        dealt = [card.face for card in player.identity_card]
        table.confide(player.seat, {"cards": dealt}, "M5", "dealt_identity", seat=player.seat)
    for player in table.players.values() if count > 1 else ():
        yield from _keep_identity(table, player)


def _deal_missing_identities(table: Table) -> None:
    """Whoever a variant's draft leaves without an identity gets one at random."""
    for player in table.players.values():
        if not player.identity_card:
            table.shuffle(table.box)
            player.identity_card.put(table.box.pop())


def _keep_identity(table: Table, player: Player) -> Flow[None]:
    held = player.identity_card
    choice = yield table.ask(
        player, "keep", lambda: [f"keep {f}" for f in table.faces(held)], "M5", left=1
    )
    kept = table.take(held, subject(choice))
    table.box.take_all(held)
    held.put(kept)
    table.tell(kept, "M5", "kept_identity", seat=player.seat)
