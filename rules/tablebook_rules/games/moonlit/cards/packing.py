"""A set of cards, as options, as a box, and ready to play with those options' numbers."""

from collections.abc import Sequence
from types import MethodType
from typing import Any, Literal, cast

from pydantic import create_model

from tablebook_rules.engine.authoring.own_cards import numbers
from tablebook_rules.engine.core.options import Options, group, number, switch
from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.text.language import N_

from ..rules.catalogue import MoonlitKit, groups_of
from ..rules.options import MoonlitOptions
from ..rules.view_parts import Printed
from .hooks import HOOKS, Character, Definition, Item, Scenario

Cards = Sequence[type[Definition]]

HIGHEST = 99
# A number's title and lowest value, by its name. Any other name is its own title.
_NUMBERS = {
    "attack": (N_("Attack"), 0),
    "speed": (N_("Speed"), 0),
    "hp": (N_("HP"), 1),
    "weight": (N_("Weight"), 0),
    "copies": (N_("Copies"), 0),
    "damage": (N_("Damage"), 0),
    "reach": (N_("Reach"), 0),
    "width": (N_("Width"), 0),
    "factor": (N_("Multiplier"), 1),
    "divisor": (N_("Divisor"), 1),
    "dice": (N_("Dice"), 1),
    "roll": (N_("Roll needed"), 1),
    "draws": (N_("Cards drawn"), 1),
    "keeps": (N_("Cards kept"), 0),
    "price": (N_("Price in HP"), 0),
    "loss": (N_("HP lost"), 0),
    "gain": (N_("Gain"), 0),
    "left": (N_("HP left"), 1),
    "jump": (N_("Steps for a jump"), 1),
    "limit": (N_("Longest move"), 0),
    "rows": (N_("Rows a round"), 1),
}


def lowest(card: type[Definition], name: str) -> int:
    is_bonus = card.group == "identities" and name in ("attack", "speed", "hp")
    return _NUMBERS[name][1] if name in _NUMBERS and not is_bonus else -HIGHEST


def options_model(cards: Cards) -> type[MoonlitOptions]:
    """The rules' options, and a group for each kind of card: "characters.mulan.attack"."""
    groups: dict[str, Any] = {}
    for name, title in groups_of(cards).items():
        fields = {c.id: _card_options(c) for c in cards if c.group == name and _has_options(c)}
        groups[name] = _group(name, fields, title)
    ids = (None, *(card.id for card in cards if card.group == "scenarios" and not card.blank))
    groups["first_scenario"] = (Literal[ids], switch(None, "M22", N_("Scenario to start with")))
    return create_model("MoonlitOptions", __base__=MoonlitOptions, **groups)


def _has_options(card: type[Definition]) -> bool:
    return not card.blank and bool(numbers(card))


def _card_options(card: type[Definition]) -> Any:
    fields = {}
    for name, value in numbers(card).items():
        title = _NUMBERS[name][0] if name in _NUMBERS else name
        fields[name] = (int, number(value, card.id, title, lowest(card, name), HIGHEST))
    return _group(card.id, fields, card.name)


def _group(name: str, fields: dict[str, Any], title: str) -> Any:
    model = create_model(name, __base__=Options, **fields)
    return model, group(model(), title)


def box(cards: Cards, options: MoonlitOptions) -> dict[str, int]:
    counts = {}
    for card in cards:
        if card.blank:
            continue
        if card.group in ("items", "encounters"):
            counts[card.id] = getattr(getattr(options, card.group), card.id).copies
        elif card.group == "identities":
            # Enough for everyone to pick the same.
            counts[card.id] = len(SEATS) * options.identity_picks
    return counts


def pack(kit: Kit, definitions: Cards) -> MoonlitKit:
    cards: dict[str, Any] = {}
    for definition in definitions:
        card = cards[definition.id] = definition()
        if _has_options(definition):
            vars(card).update(vars(getattr(getattr(kit.options, card.group), card.id)))
        for brought in definition.brings:
            cards[brought.id] = brought()
            cards[brought.id].card = card
    hooks = {
        hook: {
            card.id: getattr(card, hook)
            for card in cards.values()
            if getattr(type(card), hook) is not getattr(Definition, hook)
        }
        for hook in HOOKS
    }
    groups = {
        g: [c.id for c in definitions if c.group == g and not c.blank]
        for g in groups_of(definitions)
    }
    timelines = {card.slot: card for card in cards.values() if isinstance(card, Scenario)}
    printed = {definition.id: _printed(cards[definition.id]) for definition in definitions}
    mines = [item for item in groups["items"] if type(cards[item]).picked_up is not Item.picked_up]
    return MoonlitKit(
        kit.options,
        kit.box,
        kit.words,
        cards,
        groups,
        hooks,
        timelines,
        printed,
        mines,
        Item(),
        {card.id: found for card in timelines.values() if (found := _steps_of(card))},
        steps=kit.steps,
    )


def _steps_of(scenario: Scenario) -> list[Any]:
    marked = (part for part in vars(type(scenario)).values() if hasattr(part, "replaces"))
    return [MethodType(method, scenario) for method in marked]


def _printed(card: Any) -> Printed:
    marks = ("blank", "author", "one_use", "compulsory", "has_goal", "cost", "hostile")
    facts = {mark: value for mark in marks if (value := getattr(card, mark, None))}
    if isinstance(card, Character) and type(card).skill is not Character.skill:
        facts["active"] = True
    if isinstance(card, Scenario):
        facts["slot"] = list(card.slot)
    return cast(Printed, {"group": card.group, **facts, **({} if card.blank else numbers(card))})
