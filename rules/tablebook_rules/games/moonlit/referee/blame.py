"""Which own card or replaced step forbids a choice: without it, the choice would be on offer."""

from itertools import combinations

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.snapshot import snapshot
from tablebook_rules.engine.core.steps import Steps

from ..cards.hooks import Condition
from ..rules.every_step import STEPS
from ..rules.movement import routes_of
from ..rules.state import Player, Table
from ..rules.turn import turn_choices

_FORBIDDING = ("may", "may_take", "choices", "routes")


def forbidder(table: Table, question: Ask, choice: str, excused: str) -> str | None:
    """The id of that card or condition, if there is one other than the `excused`."""
    suspects = [
        power
        for power in table.players[question.actor].powers
        if power != excused
        and table.card(power).author
        and any(power in table.kit.hooks[hook] for hook in _FORBIDDING)
    ]
    if not suspects:
        return None
    table = snapshot(table)
    player = table.players[question.actor]
    powers = player.powers
    # Two cards may each forbid the same thing.
    for count in range(1, len(suspects) + 1):
        for without in combinations(suspects, count):
            player.powers = tuple(power for power in powers if power not in without)
            if choice in map(str.lower, _offered(table, player, question)):
                return without[0]
    return None


def forbidding_steps(table: Table, question: Ask, choice: str) -> list[str]:
    """The fewest replaced steps that, if they were the usual ones, would allow the choice."""
    varied = table.steps
    if not varied.replaced:
        return []
    table = snapshot(table)

    def is_offered(usual: list[str]) -> bool:
        table.steps = Steps(varied)
        table.steps.update({STEPS[name].function: STEPS[name].function for name in usual})
        table.steps.replaced = varied.replaced.difference(usual)
        table.steps.off = varied.off.difference(usual)
        return choice in map(str.lower, _offered(table, table.players[question.actor], question))

    # A variant's own choice is on offer only while its `choices` stays.
    for needed in sorted(varied.replaced), sorted(varied.replaced - {"choices"}):
        if needed and is_offered(needed):
            for name in needed[:]:
                if is_offered(fewer := [other for other in needed if other != name]):
                    needed = fewer
            return needed
    return []


def _offered(table: Table, player: Player, question: Ask) -> list[str]:
    match question.kind, question.rule:
        case "turn", "M7":
            return turn_choices(table, player)
        case "destination", "M8" if "steps" in question.about:
            return [f"to {s}" for s in routes_of(table, player, question.about["steps"]).squares]
    return []


def rule_of(table: Table, power: str) -> str:
    """A condition has no entry in the rulebook, but the card that brings it has."""
    card = table.kit.cards.get(power)
    return str(card.card.id) if isinstance(card, Condition) else power
