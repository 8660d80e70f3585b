"""Chests, encounters and scenarios (M10, M21, M22)."""

from collections.abc import Iterable

from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.steps import YES_OR_NO, step

from .hands import draw_item, draw_one, is_used, put_under
from .health import face_death, reveal
from .state import Card, Player, Table

UNOPENED = ("chest", "encounter")


def can_trigger(table: Table, player: Player) -> bool:
    is_laid = player.square in table.laid and bool(_laid_here(table, player))
    is_there = is_laid or table.tokens.get(player.square) in UNOPENED
    return is_there and table.steps[may_trigger](table, player)


@step("M10", gives=YES_OR_NO)
def may_trigger(table: Table, player: Player) -> bool:
    """M10: whether a player may trigger the token or encounter on their square."""
    return True


def _laid_here(table: Table, player: Player) -> list[Card]:
    return [card for card in table.laid.get(player.square, ()) if not is_used(table, card)]


@step("M10")
def trigger(table: Table, player: Player) -> Flow[None]:
    """M10: open the token here, which removes it, or use an encounter that was left here."""
    square = player.square
    if table.tokens.get(square) not in UNOPENED:
        card = _laid_here(table, player)[0]
        table.laid[square].remove(card)
        table.tidy(table.laid, square)
        table.encounter.put(card)
        table.announce("M10", "met", seat=player.seat, card=card.face)
        yield from _carry_out(table, player, card)
        return
    token = table.tokens.pop(square)
    table.announce("M10", "triggered", seat=player.seat, token=token, square=square)
    if token == "chest":
        yield from table.steps[open_chest](table, player)
    else:
        yield from table.steps[meet_encounter](table, player)
    yield from notice_explored(table)


@step("M10")
def open_chest(table: Table, player: Player) -> Flow[None]:
    """M10: what a chest gives."""
    yield from draw_item(table, player, "M10")


@step("M10")
def meet_encounter(table: Table, player: Player) -> Flow[None]:
    """M10: turn up an encounter, to be carried out or declined."""
    card = yield from draw_one(table, player, table.encounter_deck, table.encounter)
    if card is None:
        return
    yield from table.show(card, table.kit.groups["encounters"], "M10")
    card.turn_up()
    table.announce("M10", "met", seat=player.seat, card=card.face)
    if table.card(card.face).compulsory or (
        yield from table.confirm(player, "encounter", card.face, card=card.face)
    ):
        yield from _carry_out(table, player, card)
    else:
        table.announce("M10", "declined", seat=player.seat, card=card.face)
        put_under(table.encounter_deck, table.encounter.pop())


def _carry_out(table: Table, player: Player, card: Card) -> Flow[None]:
    card.marks["used"] = table.turn_number
    yield from table.card(card.face).happen(table, player, card) or ()
    if table.encounter:
        put_under(table.encounter_deck, table.encounter.pop())


def leave_on_board(table: Table, square: str) -> None:
    """The encounter being carried out stays on a square, face up, for anyone to trigger."""
    table.pile(table.laid, square).take_all(table.encounter)


def notice_explored(table: Table) -> Flow[None]:
    """M21: once the last chest or encounter token has gone, all the living reveal."""
    if table.explored or not table.steps[is_explored](table):
        return
    table.explored = True
    table.announce("M21", "explored")
    yield from table.steps[all_reveal](table)


@step("M21", gives=YES_OR_NO)
def is_explored(table: Table) -> bool:
    """M21: whether the map is fully explored."""
    return set(UNOPENED).isdisjoint(table.tokens.values())


@step("M21")
def all_reveal(table: Table) -> Flow[None]:
    """M21: what happens once the map is explored."""
    for player in table.living_from(table.turn):
        if player.alive and not player.revealed:
            yield from reveal(table, player, "M21")


def begin_scenario(table: Table, scenario: str) -> Flow[None]:
    """Start the scenario with this id."""
    yield from table.steps[start_scenario](table, scenario)


@step("M22")
def start_scenario(table: Table, scenario: str) -> Flow[None]:
    """M22: the scenario with this id begins."""
    table.scenario, table.steps = scenario, table.kit.steps_during(scenario)
    table.announce("M22", "scenario_began", card=scenario)
    for player in table.players.values():
        table.refresh(player)
    yield from table.card(scenario).begin(table) or ()


def flood(table: Table, squares: Iterable[str], stuff: str, rule: str) -> Flow[None]:
    """Cover squares with lava or water, which kills for good and destroys all that lies there."""
    new = [square for square in squares if square not in table.flood]
    if not new:
        return
    table.flood |= dict.fromkeys(new, stuff)
    table.announce(rule, "flooded", stuff=stuff, count=len(new))
    caught = [player for player in table.living_from(table.turn) if player.square in new]
    caught += [piece for piece in table.neutrals() if piece.square in new]
    # All at once, so that the last of them is not a survivor.
    for player in caught:
        player.hp = 0
    for player in caught:
        yield from face_death(table, player, rule, final=True)
    for player in table.players.values():
        player.square = "" if player.square in table.flood else player.square
    destroyed = [table.tokens.pop(square, None) for square in new]
    for piles in table.ground, table.laid:
        for square in [square for square in piles if square in table.flood]:
            table.lost.take_all(piles[square])
            table.tidy(piles, square)
    if any(token in UNOPENED for token in destroyed):
        yield from notice_explored(table)
