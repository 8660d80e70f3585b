"""What the steps must return, where that is particular to this game."""

from tablebook_rules.engine.core.steps import Gives
from tablebook_rules.engine.text.language import N_

from .state import Player
from .view_parts import ATTACKER, DEFENDER

LOCATION = Gives(
    N_("a location's number, from 2 to 12"),
    lambda table, number: type(number) is int and number in table.ring,
)
RING = Gives(
    N_("a list of the numbers 2 to 12, each once"),
    lambda table, ring: (
        isinstance(ring, list) and sorted(ring, key=str) == sorted(table.ring, key=str)
    ),
)
LIVING_PLAYER = Gives(
    N_("a living player, such as table.players['B']"),
    lambda _table, player: isinstance(player, Player) and player.life > 0,
)
FACES = Gives(
    N_("a set of troops' ids, such as 'mage-3'"),
    lambda table, faces: (
        isinstance(faces, set | frozenset | list) and set(faces) <= table.kit.box.counts.keys()
    ),
)
BALLOTS = Gives(
    N_('a dict from seats to "attacker" or "defender"'),
    lambda table, sides: (
        isinstance(sides, dict)
        and all(
            seat in table.seats and side in (ATTACKER, DEFENDER) for seat, side in sides.items()
        )
    ),
)
ARMY_OR_NONE = Gives(
    N_("table.attacker, table.defender or None"),
    lambda table, army: army in (table.attacker, table.defender, None),
)
POINTS = Gives(
    N_("a dict with a number for every seat"),
    lambda table, points: (
        isinstance(points, dict)
        and points.keys() == set(table.seats)
        and all(type(number) in (int, float) for number in points.values())
    ),
)
