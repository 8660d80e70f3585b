"""Every number and ruling of the game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from tablebook_rules.engine.core.options import Options, group, number, switch
from tablebook_rules.engine.text.language import N_

Ban = Literal[None, "infantry", "spearman", "cavalry", "mage", "dragon", "hermit"]
EFFECTS = ("prestige", "life", "discard")


class NewPlace(NamedTuple):
    """A designer's location. `arrive` takes the table and a player."""

    id: str
    has_usual_effects: bool
    # It has an `arrive` of its own.
    is_scripted: bool
    arrive: Callable[..., Any]


class Location(Options):
    prestige: int = number(0, "D2", N_("Prestige on arrival"), low=-9, high=9)
    life: int = number(0, "D2", N_("Life on arrival"), low=-9, high=9)
    discard: int = number(0, "D2", N_("Cards to discard"), high=9)
    ban: Ban = switch(None, "D2", N_("Banned troops"))


class Locations(Options):
    lair: Location = group(Location(prestige=1), N_("Dragon's Lair"))
    swamp: Location = group(Location(ban="infantry"), N_("Swamp"))
    mountains: Location = group(Location(ban="spearman"), N_("Mountains"))
    forest: Location = group(Location(ban="cavalry"), N_("Forest"))
    tavern: Location = group(Location(prestige=-1), N_("Tavern"))
    market: Location = group(Location(discard=1, ban="hermit"), N_("Market"))
    volcano: Location = group(Location(life=-1), N_("Volcano"))
    spring: Location = group(Location(life=1), N_("Spring of Life"))


class Points(Options):
    winner: int = number(5, "D23", N_("Last player alive"), low=-99)
    runner_up: int = number(0, "D23", N_("Last to die"), low=-99)
    others: int = number(2, "D23", N_("Those who died earlier"), low=-99)


class DragonOptions(Options):
    # A game with new cards has a model of its own, so nothing cached by options can mix two sets.
    _new_troops: ClassVar[Mapping[str, Sequence[str]]] = {}
    _new_places: ClassVar[Mapping[int, NewPlace]] = {}

    highest_value: int = number(10, "D1", N_("Highest troop value"), low=1, high=20)
    troop_copies: int = number(2, "D1", N_("Copies of each numbered troop"), high=8)
    dragon_copies: int = number(8, "D1", N_("Dragons of each colour"), high=32)
    hermits: int = number(4, "D1", N_("Hermits"), high=32)
    locations: Locations = group(Locations(), N_("Locations"))
    life: int = number(5, "D8", N_("Starting life"), low=1)
    prestige: int = number(1, "D8", N_("Starting prestige"))
    hand: int = number(5, "D8", N_("Starting cards"))
    draw: int = number(1, "D9", N_("Cards drawn each turn"), high=9)
    reroll_cost: int = number(1, "D11", N_("Price of a reroll"), low=1, high=9)
    reroll_with_life: bool = switch(False, "D11", N_("Life may pay for a reroll"))
    deployment: Literal["sealed", "attacker_first"] = switch(
        "sealed", "D14", N_("Who deploys first")
    )
    dragon_win_prestige: int = number(1, "D16", N_("Prestige for winning with a Dragon"))
    dragon_kill_prestige: int = number(3, "D16", N_("Prestige for killing a Dragon"))
    mutual_dragon_kill: bool = switch(True, "D16", N_("Identical Dragons earn prestige"))
    recovery_value: int = number(6, "D17", N_("Highest value that may recover"), high=6)
    recovery_reroll: Literal["anyone", "dead", "nobody"] = switch(
        "anyone", "D17", N_("Who may reroll a recovery")
    )
    defender_penalty: int = number(1, "D19", N_("Life lost by a beaten defender"))
    attacker_penalty: int = number(1, "D19", N_("Prestige lost by a beaten attacker"))
    loser_wounded: Literal["discard", "hand"] = switch(
        "discard", "D19", N_("Where the loser's wounded go")
    )
    gift_life: int = number(1, "D20", N_("Life for a gift"))
    hunt: Literal["duel", "type"] = switch("duel", "D21", N_("Which wins capture in a hunt"))
    hermit_hunts: bool = switch(False, "D21", N_("A Hermit can capture"))
    points: Points = group(Points(), N_("Points"))
    max_turns: int = number(1000, "D23", N_("Turn limit"), low=1, high=100_000)
    pacts: bool = switch(False, "D24", N_("Players may make pacts"))


# D2: the kind of location that each number is.
PLACES = {
    2: "lair",
    3: "swamp",
    4: "mountains",
    5: "forest",
    6: "tavern",
    7: "market",
    8: "volcano",
    9: "swamp",
    10: "mountains",
    11: "forest",
    12: "spring",
}


def location(options: DragonOptions, number: int) -> Location:
    if number not in options._new_places:
        place: Location = getattr(options.locations, PLACES[number])
        return place
    new = options._new_places[number]
    own = getattr(options.locations, new.id)
    names = (*EFFECTS, "ban") if new.has_usual_effects else ("ban",)
    return Location.model_construct(**{name: getattr(own, name) for name in names})


def new_troops(options: DragonOptions) -> Mapping[str, Sequence[str]]:
    """The kinds and ids that each beats, by its id."""
    return options._new_troops


def new_places(options: DragonOptions) -> Mapping[int, NewPlace]:
    return options._new_places


def with_new_cards(
    model: type[DragonOptions], troops: Mapping[str, Sequence[str]], places: Mapping[int, NewPlace]
) -> type[DragonOptions]:
    model._new_troops, model._new_places = troops, places
    return model
