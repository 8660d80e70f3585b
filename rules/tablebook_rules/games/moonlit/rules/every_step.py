"""The steps that a variant or a scenario may replace, by name."""

from tablebook_rules.engine.core.steps import steps_in

from . import (
    checks,
    combat,
    exploration,
    hands,
    health,
    movement,
    ranged,
    set_up,
    trades,
    turn,
    victory,
)

STEPS = steps_in(
    set_up, turn, movement, exploration, hands, trades, checks, combat, ranged, health, victory
)
