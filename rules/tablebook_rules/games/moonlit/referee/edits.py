"""The referee's edits. They are made between deeds, when no rule is in the middle of anything."""

from tablebook_rules.engine.core import edits
from tablebook_rules.engine.core.edits import (
    Edits,
    at_once,
    dead,
    free_card,
    not_now,
    number,
    one_of,
)
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.text.errors import BadPosition
from tablebook_rules.engine.text.language import N_, _

from ..rules.catalogue import NOUNS
from ..rules.exploration import UNOPENED, begin_scenario, notice_explored
from ..rules.grid import ORTHOGONAL
from ..rules.hands import put_under
from ..rules.health import face_death, reveal, revive
from ..rules.options import TOKENS
from ..rules.state import OBSTACLES, Card, Change, Player, Table
from ..rules.turn import clear_turn
from ..rules.victory import check_victory
from .positions import on_board


def edit(table: Table, words: list[str], question: Ask) -> bool:
    verbs = {form.split()[0] for form in EDITS} - {"turn"}
    if table.is_set_up and question.kind != "turn" and words and words[0].lower() in verbs:
        raise not_now(table, _("A move, fight or card is still being carried out."))
    if edits.carry_out(EDITS, table, words, question):
        return True
    if question.kind != "turn":
        return False
    for player in *table.players.values(), *table.neutrals():
        at_once(table, face_death(table, player, "M19", final=True))
    check_victory(table)
    if table.players[table.turn].alive:
        return False
    _drop_turn(table)
    return True


def _hp(table: Table, _question: Ask, seat: str, amount: str) -> None:
    player, hp = _any_pawn(table, seat), number(amount)
    if hp and not player.alive:
        if not player.square:
            text = _("{seat} has no corpse. Put their pawn on a square first.")
            raise BadPosition(text.format(seat=player.seat))
        if player.max_hp:
            at_once(table, revive(table, player, "M19"))
    if hp > max(player.max_hp, player.hp):
        text = _("{seat} has a max HP of {most}. Raise it first, with “max-hp {seat} {hp}”.")
        raise BadPosition(text.format(seat=player.seat, most=player.max_hp, hp=hp))
    player.hp = hp


def _set_stat(table: Table, seat: str, stat: str, amount: str) -> None:
    player, value = _any_pawn(table, seat), number(amount)
    # Again if need be, since a stat below 0 shows as 0.
    while gap := value - table.stat(player, stat):
        player.changes.append(Change("position", stat, gap))
    table.refresh(player)


def _pawn(table: Table, _question: Ask, seat: str, square: str) -> None:
    player = _any_pawn(table, seat)
    other = table.pawn_at(_standing_room(table, square))
    if player.alive and other not in (None, player):
        raise _occupied(square)
    player.square = square


def _heading(table: Table, _question: Ask, seat: str, heading: str) -> None:
    one_of(N_("heading"), heading, (*ORTHOGONAL, "none"))
    (_neutral(table, seat) or _living(table, seat)).heading = None if heading == "none" else heading


def _token(table: Table, _question: Ask, square: str, token: str) -> None:
    one_of(N_("token"), token, (*TOKENS, "none"))
    if on_board(table, square) in table.flood:
        raise _occupied(square)
    pawns = [player.square for player in (*table.players.values(), *table.neutrals())]
    if token in OBSTACLES and square in (*pawns, *table.ground, *table.laid):
        raise _occupied(square)
    before = table.tokens.pop(square, None)
    if token != "none":
        table.tokens[square] = token
    if token in UNOPENED:
        table.explored = False
    elif before in UNOPENED:
        at_once(table, notice_explored(table))


def _give(table: Table, _question: Ask, seat: str, item: str, facing: str = "down") -> None:
    player = _living(table, seat)
    player.items.put(_free_item(table, item, facing))
    table.refresh(player)


def _take(table: Table, _question: Ask, seat: str, item: str) -> None:
    player = _living(table, seat)
    put_under(table.item_deck, edits.held_card(table, player.items, _id(table, "items", item)))
    table.refresh(player)


def _ground(table: Table, _question: Ask, square: str, item: str, facing: str = "down") -> None:
    pile = table.pile(table.ground, _standing_room(table, square))
    if item != "none":
        pile.put(_free_item(table, item, facing))
        return
    while pile:
        put_under(table.item_deck, pile.pop())
    table.tidy(table.ground, square)


def _top(table: Table, _question: Ask, card: str) -> None:
    items, encounters = table.kit.groups["items"], table.kit.groups["encounters"]
    is_item = one_of(N_("card"), card, items + encounters) in items
    deck = table.item_deck if is_item else table.encounter_deck
    deck.put(free_card(table, card, deck))


def _character(table: Table, _question: Ask, seat: str, character: str) -> None:
    player = _living(table, seat)
    for other in table.players.values():
        if other is not player and other.character == character:
            text = _("{seat} is already “{card}”, and characters are unique (M2).")
            raise BadPosition(text.format(seat=other.seat, card=character))
    player.character, player.copied = _id(table, "characters", character), None
    table.refresh(player)


def _identity(table: Table, _question: Ask, seat: str, identity: str) -> None:
    player = _player(table, seat)
    held = player.identity_card
    if edits.find(table, held, _id(table, "identities", identity)):
        return
    card = free_card(table, identity, table.box)
    put_under(table.box, held.pop())
    held.put(card)
    if player.revealed:
        card.turn_up()
    table.refresh(player)


def _reveal(table: Table, _question: Ask, seat: str) -> None:
    if not (player := _living(table, seat)).revealed:
        at_once(table, reveal(table, player))


def _round(table: Table, _question: Ask, count: str) -> None:
    table.round = number(count, 1, table.options.max_rounds)


def _scenario(table: Table, _question: Ask, scenario: str) -> None:
    if table.scenario:
        raise BadPosition(_("A scenario has begun already, and a game has only one."))
    at_once(table, begin_scenario(table, _id(table, "scenarios", scenario)))


def _turn(table: Table, question: Ask, seat: str) -> bool:
    player = _living(table, seat)
    dying = any(not other.hp for other in table.pawns())
    if dying or table.aside or question.rule == table.scenario:
        raise BadPosition(_("This cannot be left half done. Answer the question first."))
    while table.drawn:
        card = table.drawn.pop()
        is_item = card.face in table.kit.groups["items"]
        (table.item_deck if is_item else table.encounter_deck).put(card)
    while table.encounter:
        put_under(table.encounter_deck, table.encounter.pop())
    _drop_turn(table)
    table.next_place = table.order.index(player.seat)
    return True


def _drop_turn(table: Table) -> None:
    # As if moved, so that the pawn keeps its heading.
    table.moved = True
    clear_turn(table, table.players[table.turn])


def _free_item(table: Table, item: str, facing: str) -> Card:
    card = free_card(table, _id(table, "items", item), table.item_deck, table.lost)
    card.marks.clear()
    card.up = False
    if one_of(N_("facing"), facing, ("up", "down")) == "up":
        card.turn_up()
    return card


def _id(table: Table, group: str, card: str) -> str:
    return one_of(NOUNS[group], card, table.kit.groups[group])


def _player(table: Table, seat: str) -> Player:
    return table.players[edits.seat_named(table, seat)]


def _neutral(table: Table, name: str) -> Player | None:
    return next((piece for piece in table.neutrals() if piece.seat == name.lower()), None)


def _any_pawn(table: Table, name: str) -> Player:
    return _neutral(table, name) or _player(table, name)


def _living(table: Table, seat: str) -> Player:
    if not (player := _player(table, seat)).alive:
        raise dead(player.seat)
    return player


def _standing_room(table: Table, square: str) -> str:
    if table.tokens.get(on_board(table, square)) in OBSTACLES or square in table.flood:
        raise _occupied(square)
    return square


def _occupied(square: str) -> BadPosition:
    return BadPosition(_("There is no room on {square}. Clear it first.").format(square=square))


EDITS: Edits = {
    "hp SEAT NUMBER": _hp,
    "max-hp SEAT NUMBER": lambda table, _q, seat, n: _set_stat(table, seat, "hp", n),
    "attack SEAT NUMBER": lambda table, _q, seat, n: _set_stat(table, seat, "attack", n),
    "speed SEAT NUMBER": lambda table, _q, seat, n: _set_stat(table, seat, "speed", n),
    "pawn SEAT SQUARE": _pawn,
    "heading SEAT north|east|south|west|none": _heading,
    "token SQUARE tree|stone|chest|encounter|none": _token,
    "give SEAT ITEM [up|down]": _give,
    "take SEAT ITEM": _take,
    "ground SQUARE ITEM|none [up|down]": _ground,
    "top CARD": _top,
    "character SEAT CHARACTER": _character,
    "identity SEAT IDENTITY": _identity,
    "reveal SEAT": _reveal,
    "round NUMBER": _round,
    "scenario SCENARIO": _scenario,
    "turn SEAT": _turn,
}
