"""The cards of one game, as the rules look them up. `cards/packing.py` fills it in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from tablebook_rules.engine.core.steps import Steps
from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.text.language import N_

from .view_parts import Printed

GROUPS = {
    "identities": N_("Identities"),
    "characters": N_("Characters"),
    "items": N_("Items"),
    "encounters": N_("Encounters"),
    "scenarios": N_("Scenarios"),
    "neutrals": N_("Neutral pieces"),
}
# One of each, as an error names it.
NOUNS = {
    "identities": N_("identity"),
    "characters": N_("character"),
    "items": N_("item"),
    "encounters": N_("encounter"),
    "scenarios": N_("scenario"),
}


def groups_of(cards: Iterable[Any]) -> dict[str, str]:
    """The groups' titles. Only a game that has neutral pieces speaks of them."""
    has_neutrals = any(card.group == "neutrals" for card in cards)
    return {name: title for name, title in GROUPS.items() if has_neutrals or name != "neutrals"}


@dataclass(frozen=True)
class MoonlitKit(Kit):
    """`cards` has the conditions too, and `hooks` the cards that override each hook."""

    cards: dict[str, Any]
    groups: dict[str, list[str]]
    hooks: dict[str, dict[str, Callable[..., Any]]]
    timelines: dict[tuple[int, int], Any]
    printed: dict[str, Printed]
    # The items that act when they are picked up.
    mines: list[str]
    # Stands in for the definition of an unknown card. It does nothing.
    inert: object
    # By scenario: its methods that replace steps. Each has `replaces`, a Step, and `is_off`.
    scenario_steps: dict[str, list[Any]]

    def steps_during(self, scenario: str) -> Steps:
        """This game's steps, with the scenario's in their places."""
        methods = self.scenario_steps.get(scenario)
        if not methods:
            return self.steps
        steps = Steps(self.steps)
        steps.update({method.replaces.function: method for method in methods})
        names = {method.replaces.name for method in methods}
        steps.replaced, steps.rules = self.steps.replaced | names, self.steps.rules
        steps.off = self.steps.off - names | {m.replaces.name for m in methods if m.is_off}
        return steps
