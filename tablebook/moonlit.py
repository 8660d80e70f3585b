"""All that a new card for Strange Tales of the Moonlit Night needs. See docs/hooks.md."""

from tablebook_rules.moonlit import toolkit as _toolkit
from tablebook_rules.moonlit.toolkit import (
    DIRECTIONS,
    ORTHOGONAL,
    STATS,
    Blow,
    Card,
    Character,
    Check,
    Condition,
    Effect,
    Encounter,
    Flow,
    Identity,
    Item,
    Lane,
    Listed,
    Plan,
    Player,
    Routes,
    Scenario,
    Table,
    Walks,
    aimed_plans,
    at_least,
    change_stat,
    draw_several,
    dropper,
    heal,
    hit_odds,
    lane,
    leave_on_board,
    melee_plan,
    revivable,
    set_condition,
    subject,
    teleport,
    turned,
    use_up,
    volley_plan,
)
from tablebook_rules.moonlit.watch import tracked as _tracked

# These need `yield from`. Tracking them turns a forgotten one into an error.
aim = _tracked(_toolkit.aim)
aimed_shot = _tracked(_toolkit.aimed_shot)
begin_scenario = _tracked(_toolkit.begin_scenario)
check = _tracked(_toolkit.check)
choose_item = _tracked(_toolkit.choose_item)
choose_target = _tracked(_toolkit.choose_target)
draw_item = _tracked(_toolkit.draw_item)
drop_all = _tracked(_toolkit.drop_all)
duel = _tracked(_toolkit.duel)
face_death = _tracked(_toolkit.face_death)
flood = _tracked(_toolkit.flood)
keep_items = _tracked(_toolkit.keep_items)
land = _tracked(_toolkit.land)
lose_hp = _tracked(_toolkit.lose_hp)
melee = _tracked(_toolkit.melee)
reveal = _tracked(_toolkit.reveal)
revive = _tracked(_toolkit.revive)
roll = _tracked(_toolkit.roll)
strike = _tracked(_toolkit.strike)
vote = _tracked(_toolkit.vote)
wound = _tracked(_toolkit.wound)

__all__ = [
    "DIRECTIONS",
    "ORTHOGONAL",
    "STATS",
    "Blow",
    "Card",
    "Character",
    "Check",
    "Condition",
    "Effect",
    "Encounter",
    "Flow",
    "Identity",
    "Item",
    "Lane",
    "Listed",
    "Plan",
    "Player",
    "Routes",
    "Scenario",
    "Table",
    "Walks",
    "aim",
    "aimed_plans",
    "aimed_shot",
    "at_least",
    "begin_scenario",
    "change_stat",
    "check",
    "choose_item",
    "choose_target",
    "draw_item",
    "draw_several",
    "drop_all",
    "dropper",
    "duel",
    "face_death",
    "flood",
    "heal",
    "hit_odds",
    "keep_items",
    "land",
    "lane",
    "leave_on_board",
    "lose_hp",
    "melee",
    "melee_plan",
    "reveal",
    "revivable",
    "revive",
    "roll",
    "set_condition",
    "strike",
    "subject",
    "teleport",
    "turned",
    "use_up",
    "volley_plan",
    "vote",
    "wound",
]
