"""Set-up and the turn (D8 to D12)."""

from typing import Any

from tablebook_rules.engine.core.cards import Card
from tablebook_rules.engine.core.questions import Ask, Flow, subject
from tablebook_rules.engine.core.steps import (
    CHOICES,
    FROM_0,
    YES_OR_NO,
    may_ask,
    step,
)
from tablebook_rules.engine.core.tabletop import UNFINISHED
from tablebook_rules.engine.core.unknown_cards import glimpse
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

from ..options import new_places
from .battle import fight
from .chips import change_life, change_prestige
from .deck import draw
from .dice import roll_for
from .pacts import talk
from .results import LIVING_PLAYER, LOCATION, RING
from .state import SHORTER_WAY, DragonTable, Player


@step("D8")
def set_up(table: DragonTable) -> Flow[None]:
    """D8: lay the ring, shuffle and deal."""
    table.ring = yield from table.steps[lay_ring](table)
    table.announce("D8", "ring_laid", ring=table.ring[:])
    table.deck.extend(map(Card, table.kit.box.faces()))
    table.shuffle(table.deck)
    for player in table.players.values():
        yield from table.steps[deal](table, player)
    table.next_seat = (yield from table.steps[first_player](table)).seat


@step("D8", gives=RING)
def lay_ring(table: DragonTable) -> Flow[list[int]]:
    """D8: the locations' numbers, in the order in which they lie."""
    ring = yield from table.lay_out([str(number) for number in table.ring], "D8")
    return [int(number) for number in ring]


@step("D8")
@may_ask
def deal(table: DragonTable, player: Player) -> None:
    """D8: one player's first hand."""
    for _card in range(table.options.hand):
        player.hand.put(table.deck.pop())
    if table.listener:
        seat, cards = player.seat, table.kit.box.in_order([card.face for card in player.hand])
        table.confide(seat, {"cards": cards}, "D8", "dealt", seat=seat, count=len(cards))


@step("D8", gives=LIVING_PLAYER)
@may_ask
def first_player(table: DragonTable) -> Player:
    """D8: who starts."""
    return table.players[table.seats[0]]


@step("D9")
def take_turn(table: DragonTable) -> Flow[None]:
    """D9: begin the next turn, have it played, and pass on. It also keeps the turn limit."""
    if table.turn_number >= table.options.max_turns:
        table.finish([], {}, UNFINISHED, "D23")
    player = table.players[table.next_seat]
    table.begin_turn(player.seat, "D9")
    if table.options.pacts:
        yield from talk(table)
    if table.steps.replaced & {"destination", "play_turn"}:
        # No new roll may come to take the last one's place.
        table.last_roll = None
    yield from table.steps[play_turn](table, player)
    table.next_seat = table.steps[next_player](table, player).seat


@step("D9", gives=LIVING_PLAYER)
def next_player(table: DragonTable, player: Player) -> Player:
    """D9: whose turn comes after this player's."""
    for other in table.around_from(player)[1:]:
        if other.life:
            return other
    return player


@step("D9")
def play_turn(table: DragonTable, player: Player) -> Flow[None]:
    """D9: draw, roll and move, then perhaps attack."""
    steps = table.steps
    yield from steps[draw_cards](table, player)
    if player.life:
        yield from move(table, player, (yield from steps[destination](table, player)))
    for _action in range(steps[actions](table, player)):
        if not player.life:
            break
        choice = yield Ask(
            player.seat, "attack", lambda: steps[choices](table, player) or ["pass"], "D12"
        )
        yield from steps[perform](table, player, choice)
        if choice == "pass":
            break


@step("D9")
@may_ask
def draw_cards(table: DragonTable, player: Player) -> None:
    """D9: the draw that begins a turn."""
    for _card in range(table.options.draw):
        draw(table, player)


@step("D9", gives=FROM_0)
def actions(table: DragonTable, player: Player) -> int:
    """D9: how often the player may attack, or make another of their `choices`, until they pass."""
    return 1


@step("D10", gives=LOCATION)
def destination(table: DragonTable, player: Player) -> Flow[int]:
    """D10: the number of the location to go to."""
    return (yield from roll_for("move", table, player, 2, table.around_from(player)))


def move(table: DragonTable, player: Player, number: int) -> Flow[None]:
    """Put a pawn on the location with this number, which then takes effect."""
    if player.life:
        player.location = number
        table.announce("D10", "moved", seat=player.seat, to=number)
        yield from table.steps[arrive](table, player)


@step("D2")
def arrive(table: DragonTable, player: Player) -> Flow[None]:
    """D2: do what the player's location says."""
    number = player.location or 0
    if new := new_places(table.options).get(number):
        yield from new.arrive(table, player)
    else:
        yield from take_effect(table, player, table.locations[number], "D2")


def take_effect(table: DragonTable, player: Player, place: Any, rule: str) -> Flow[None]:
    """Apply a location's `prestige`, `life` and `discard`."""
    if place.prestige:
        change_prestige(table, player, place.prestige, rule)
    if place.life and player.life:
        change_life(table, player, place.life, rule)
    if place.discard:
        yield from discard(table, player, place.discard)


def discard(table: DragonTable, player: Player, count: int = 1) -> Flow[None]:
    """The player chooses cards to discard, as far as their hand goes."""
    for _card in range(min(count, len(player.hand))):
        choice = yield Ask(player.seat, "discard", lambda: _discards(table, player), "D10")
        table.discard.put(card := table.take(player.hand, subject(choice)))
        yield from glimpse(table, card, "D10")
        if table.listener:
            table.announce("D2", "discarded", seat=player.seat, card=card.face)


def _discards(table: DragonTable, player: Player) -> list[str]:
    return [f"discard {face}" for face in table.faces(player.hand)]


@step("D3", gives=YES_OR_NO)
def in_range(table: DragonTable, player: Player, other: Player) -> bool:
    """D3: whether `player` may attack `other`, both being on the ring."""
    ring = table.ring
    return (
        SHORTER_WAY[ring.index(player.location or 0) - ring.index(other.location or 0)]
        <= player.life
    )


@step("D12", gives=CHOICES)
def choices(table: DragonTable, player: Player) -> list[str]:
    """D12: what the player may do after moving, such as "attack B" and "pass"."""
    found, reaches = [], table.steps[in_range]
    for other in table.players.values() if player.location else ():
        if other is not player and other.location and reaches(table, player, other):
            found.append(f"attack {other.seat}")
    found.append("pass")
    return found


@step("D12")
def perform(table: DragonTable, player: Player, choice: str) -> Flow[None]:
    """D12: carry out one of the player's `choices`."""
    if choice == "pass":
        table.announce("D12", "passed", seat=player.seat)
    elif choice.startswith("attack "):
        yield from fight(table, player, table.players[subject(choice)])
    else:
        text = _("Nothing carries out the choice “{choice}”. Do that in the step `perform`.")
        raise TablebookError(text.format(choice=choice))
