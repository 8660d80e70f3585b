"""The turn of `turn.py` with its smallest steps written out, for the standard game.

Calling each of them makes a playout a quarter slower. Change the two files together: a test plays
them side by side.
"""

from tablebook_rules.engine.core.questions import Ask, Flow
from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.core.tabletop import UNFINISHED

from .battle import fight
from .deck import draw
from .dice import roll_for
from .pacts import talk
from .state import SHORTER_WAY, DragonTable, Player
from .turn import take_effect
from .view_parts import Roll

_FARTHEST = max(SHORTER_WAY)
_ATTACKS = {seat: f"attack {seat}" for seat in SEATS}


def quick_turn(table: DragonTable) -> Flow[None]:
    options, seat = table.options, table.next_seat
    if table.turn_number >= options.max_turns:
        table.finish([], {}, UNFINISHED, "D23")
    player = table.players[seat]
    order = table.around_from(player)
    table.begin_turn(seat, "D9")
    if options.pacts:
        yield from talk(table)
    if options.draw == 1 and table.deck and not table.listener:
        player.hand.put(table.deck.pop())
    else:
        for _card in range(options.draw):
            draw(table, player)
    is_contested = options.reroll_with_life or table.chance.typed
    for anyone in order:
        if anyone.prestige or is_contested:
            player.location = yield from roll_for("move", table, player, 2, order)
            break
    else:
        # Nobody can pay for a reroll.
        dice = table.chance.dice(2)
        roll: Roll = {"seat": seat, "purpose": "move", "dice": dice, "card": None, "settled": True}
        table.last_roll, player.location = roll, dice[0] + dice[1]
        if table.listener:
            table.announce("D10", "rolled", seat=seat, dice=dice, total=player.location)
    if table.listener:
        table.announce("D10", "moved", seat=seat, to=player.location)
    place = table.locations[player.location]
    if place.prestige or place.life or place.discard:
        yield from take_effect(table, player, place, "D2")
    if player.life:
        choice = yield Ask(seat, "attack", lambda: _choices(table, player), "D12")
        if choice != "pass":
            yield from fight(table, player, table.players[choice[-1]])
        elif table.listener:
            table.announce("D12", "passed", seat=seat)
    for other in order:
        if other.life and other is not player:
            table.next_seat = other.seat
            break


def _choices(table: DragonTable, player: Player) -> list[str]:
    """D3: whom life puts in range."""
    if player.location is None:
        return ["pass"]
    ring, reach, choices = table.ring, player.life, []
    here = ring.index(player.location)
    for other in table.players.values():
        if other is player or not other.location:
            continue
        if reach >= _FARTHEST or SHORTER_WAY[here - ring.index(other.location)] <= reach:
            choices.append(_ATTACKS[other.seat])
    choices.append("pass")
    return choices
