"""All that a card needs: the public names of `tablebook.moonlit`, which built-in cards use too."""

# Every name imported here is for export.
# ruff: noqa: F401
# mypy: implicit-reexport

from tablebook_rules.engine.core.questions import Flow, subject

from ..rules.checks import Check, check, duel, roll, vote
from ..rules.combat import land, melee, strike
from ..rules.exploration import begin_scenario, flood, leave_on_board
from ..rules.grid import DIRECTIONS, ORTHOGONAL, turned
from ..rules.hands import (
    choose_item,
    draw_item,
    draw_several,
    drop_all,
    dropper,
    keep_items,
    use_up,
)
from ..rules.health import (
    Blow,
    change_stat,
    choose_target,
    face_death,
    heal,
    lose_hp,
    reveal,
    revivable,
    revive,
    set_condition,
    wound,
)
from ..rules.movement import Listed, Routes, Walks, teleport
from ..rules.neutrals import place_neutral, step_towards
from ..rules.odds import Plan, aimed_plans, at_least, hit_odds, melee_plan, volley_plan
from ..rules.ranged import Lane, aim, aimed_shot, lane
from ..rules.state import STATS, Card, Player, Table
from ..rules.teams import form_teams
from .hooks import Character, Condition, Effect, Encounter, Identity, Item, Neutral, Scenario
