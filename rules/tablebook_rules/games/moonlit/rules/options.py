"""The numbers and rulings of the rules. Each card's numbers are added to them by `packing`."""

from typing import Literal

from tablebook_rules.engine.core.options import Options, group, number, switch
from tablebook_rules.engine.text.language import N_

TOKENS = ("stone", "tree", "chest", "encounter")


class Tokens(Options):
    stone: int = number(1, "M3", N_("Stones"), high=5)
    tree: int = number(2, "M3", N_("Trees"), high=9)
    chest: int = number(1, "M3", N_("Chests"), high=9)
    encounter: int = number(1, "M3", N_("Encounter tokens"), high=9)


class MoonlitOptions(Options):
    board_size: int | None = number(None, "M1", N_("Fixed board size"), low=4, high=14)
    draft: Literal["three", "free", "random"] = switch("three", "M2", N_("Choosing characters"))
    draft_size: int = number(3, "M2", N_("Characters drawn to choose from"), low=1, high=9)
    tokens: Tokens = group(Tokens(), N_("Tokens for each player"))
    second_scatter: int = number(2, "M3", N_("Times as many in the second scatter"), high=5)
    identity_picks: int = number(1, "M5", N_("Identities picked"), low=1, high=2)
    hidden_rounds: int = number(1, "M5", N_("Rounds before anyone may reveal"))
    melee: Literal["exchange", "opposed"] = switch("exchange", "M14", N_("How a melee is rolled"))
    max_exchanges: int = number(50, "M14", N_("Exchange limit"), low=1, high=999)
    dodge_roll: int = number(5, "M17", N_("Roll that dodges an aimed shot"), low=1, high=7)
    winner_points: int = number(1, "M20", N_("Points for winning"))
    max_rounds: int = number(100, "M20", N_("Round limit"), low=1, high=10_000)
    noble_rolls_per_turn: int = number(1, "noble", N_("The Noble's rolls each turn"))
    feast_heals: bool = switch(True, "witchs-feast", N_("The feast raises HP too"))
    blank_timeline: Literal["reroll", "nothing"] = switch(
        "reroll", "pandoras-book", N_("When a blank timeline is rolled")
    )
    # `packing` narrows it to the ids of the game's scenarios.
    first_scenario: str | None = None
    zombie_spreads: bool = switch(True, "zombie-tide", N_("Victims become mutants"))


def board_size(options: MoonlitOptions, players: int) -> int:
    """M1: the more players, the more side strips."""
    return options.board_size or (10 if players <= 3 else 12 if players <= 5 else 14)
