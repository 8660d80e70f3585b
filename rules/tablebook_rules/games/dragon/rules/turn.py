"""Set-up and the turn (D8 to D12)."""

from tablebook_rules.engine.core.cards import Card
from tablebook_rules.engine.core.questions import Ask, Flow, subject
from tablebook_rules.engine.core.tabletop import UNFINISHED
from tablebook_rules.engine.core.unknown_cards import glimpse

from ..options import Location
from .battle import fight
from .chips import change_life, change_prestige
from .deck import draw
from .dice import contested_roll
from .state import SHORTER_WAY, DragonTable, Player


def set_up(table: DragonTable) -> Flow[None]:
    """D8: lay the ring, shuffle and deal."""
    ring = yield from table.lay_out([str(number) for number in table.ring], "D8")
    table.ring = [int(number) for number in ring]
    table.announce("D8", "ring_laid", ring=table.ring[:])
    table.deck.extend(map(Card, table.kit.box.faces()))
    table.shuffle(table.deck)
    for player in table.players.values():
        for _ in range(table.options.hand):
            player.hand.put(table.deck.pop())
        cards = table.kit.box.in_order([card.face for card in player.hand])
        table.confide(
            player.seat, {"cards": cards}, "D8", "dealt", seat=player.seat, count=len(cards)
        )


def take_turn(table: DragonTable) -> Flow[None]:
    """D9: draw, roll and move, then perhaps attack."""
    if table.turn_number >= table.options.max_turns:
        table.finish([], {}, UNFINISHED, "D23")
    player = table.players[table.next_seat]
    order = table.around_from(player)
    table.begin_turn(player.seat, "D9")
    for _ in range(table.options.draw):
        draw(table, player)
    number = yield from contested_roll(table, player, 2, order)
    place = arrive(table, player, number)
    if place.discard:
        yield from discard(table, player, place.discard)
    if player.life:
        choice = yield Ask(player.seat, "attack", lambda: _attacks(table, player), "D12")
        if choice == "pass":
            table.announce("D12", "passed", seat=player.seat)
        else:
            yield from fight(table, player, table.players[subject(choice)])
    for other in order[1:]:
        if other.life:
            table.next_seat = other.seat
            break


def arrive(table: DragonTable, player: Player, number: int) -> Location:
    """D10: go to the location that the dice name, and gain or lose its chips (D2)."""
    player.location = number
    table.announce("D10", "moved", seat=player.seat, to=number)
    place = table.locations[number]
    if place.prestige:
        change_prestige(table, player, place.prestige, "D2")
    if place.life and player.life:
        change_life(table, player, place.life, "D2")
    return place


def discard(table: DragonTable, player: Player, count: int) -> Flow[None]:
    """D2: pay a location's toll in cards, as far as the hand goes."""
    for _ in range(min(count, len(player.hand))):
        choice = yield Ask(player.seat, "discard", lambda: _discards(table, player), "D10")
        table.discard.put(card := table.take(player.hand, subject(choice)))
        yield from glimpse(table, card, "D10")
        table.announce("D2", "discarded", seat=player.seat, card=card.face)


def _discards(table: DragonTable, player: Player) -> list[str]:
    return [f"discard {face}" for face in table.faces(player.hand)]


def _attacks(table: DragonTable, player: Player) -> list[str]:
    """D3: life is range."""
    if player.location is None:
        return ["pass"]
    ring, choices = table.ring, []
    here = ring.index(player.location)
    for other in table.players.values():
        there = None if other is player else other.location
        if there and SHORTER_WAY[here - ring.index(there)] <= player.life:
            choices.append(f"attack {other.seat}")
    choices.append("pass")
    return choices
