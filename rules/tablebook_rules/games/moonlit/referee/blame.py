"""Which of a designer's own cards forbids a choice: the one without which it would be on offer."""

from itertools import combinations

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.snapshot import snapshot

from ..cards.hooks import Condition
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


def _offered(table: Table, player: Player, question: Ask) -> list[str]:
    match question.kind, question.rule:
        case "turn", "M7":
            return turn_choices(table, player)
        case "destination", "M8":
            return [f"to {s}" for s in routes_of(table, player, question.about["steps"]).squares]
    return []


def rule_of(table: Table, power: str) -> str:
    """A condition has no entry in the rulebook, but the card that brings it has."""
    card = table.kit.cards.get(power)
    return str(card.card.id) if isinstance(card, Condition) else power
