"""A designer's own cards: checked, marked with their author, and put in among the others."""

import re
from collections.abc import Mapping
from inspect import isgeneratorfunction
from typing import Any

from tablebook_rules.engine.authoring.inspector import Mistake
from tablebook_rules.engine.authoring.own_cards import given_cards, numbers, refuse, word_clashes
from tablebook_rules.engine.authoring.watch import do_nothing, tracked, watched
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.pictures import carried_picture

from ..cards.hooks import Definition, Neutral, Scenario
from ..cards.packing import Cards
from ..rules.catalogue import GROUPS
from ..text.phrases import phrases
from .inspector import CardInspector, shown
from .proofreading import KINDS, hooks_of, kind_of, mistakes, written
from .scenario_steps import REPLACEABLE, UsualSteps, steps_written
from .watch import watched_hook

ANONYMOUS = "Anonymous"
_WORDS = ("name", "title", "author", "text", "ruling")


def listed(cards: object) -> list[type[Definition]]:
    """What was given as `cards=`, if each is a card."""
    text = _(
        "{found!r:.60} is not a card. A card is a class made from Character, Identity, "
        "Item, Encounter or Scenario. A Condition goes in its card's `brings`."
    )
    return given_cards(cards, KINDS, text)


def with_neutrals(cards: Cards) -> list[type[Definition]]:
    """The cards, and the neutral pieces that they bring, each of which is a card too."""
    found = {card.id: card for card in cards}
    waiting = list(cards)
    for card in waiting:
        for each in card.brings if isinstance(card.brings, list | tuple) else ():
            if not isinstance(each, type) or not issubclass(each, Neutral):
                continue
            if each.id not in found:
                found[each.id] = each
                waiting.append(each)
            elif not issubclass(found[each.id], Neutral):
                refuse(each, _("two of the cards given have this id."))
    return list(found.values())


def shuffled_in(cards: Cards, own: Cards) -> list[type[Definition]]:
    """All the cards. One of the designer's own takes the place of any with its id."""
    by_id = {card.id: card for card in cards}
    conditions: dict[type[Definition], type[Definition]] = {}
    for card in own:
        by_id[card.id] = _ready(card, by_id.get(card.id), conditions)
    for card in own:
        _check_clashes(by_id[card.id], [other for other in by_id.values() if other.id != card.id])
    return list(by_id.values())


def _ready(
    card: type[Definition],
    replaced: type[Definition] | None,
    conditions: dict[type[Definition], type[Definition]],
) -> type[Definition]:
    """A subclass with its hooks under watch. The designer's class is left as it is."""
    for mistake in mistakes(card):
        refuse(card, mistake)
    if replaced and replaced.group != card.group:
        text = _("that id is taken by one of the {group}.")
        refuse(card, text.format(group=_(GROUPS[replaced.group]).lower()))
    parts: dict[str, Any] = {"id": card.id, "text": card.text, "blank": False}
    parts |= {"name": " ".join(card.name.split()) or card.id, "__setattr__": _keep_nothing}
    parts["author"] = " ".join(card.author.split()) or ANONYMOUS
    if replaced and replaced.name == parts["name"]:
        parts["proper_name"] = card.proper_name or replaced.proper_name
    for name in "title", "slot":
        if hasattr(replaced, name) and not getattr(card, name, None):
            parts[name] = getattr(replaced, name)
    if issubclass(card, Scenario):
        parts["slot"] = _slot(card, parts.get("slot") or getattr(card, "slot", None))
        if "winners" in vars(card) and "has_goal" not in written(card):
            parts["has_goal"] = True
    inspector = CardInspector(card, events=card.says, prompts=card.asks)
    for name, value in written(card).items():
        if name in hooks_of(kind_of(card)):
            parts[name] = watched_hook(name, value, inspector)
        elif isgeneratorfunction(value):
            parts[name] = tracked(value, is_verb=False)
    steps = steps_written(card)
    for name, method in steps.items():
        step = REPLACEABLE[name]
        parts[name] = watched(method or do_nothing, name, inspector, step.gives, step.asks)
        # By this mark `packing` knows it for a step.
        vars(parts[name]).update(replaces=step, is_off=method is None)
    brings = [each for each in card.brings if not issubclass(each, Neutral)]
    for brought in brings:
        conditions[brought] = conditions.get(brought) or _ready(brought, None, conditions)
    parts["brings"] = tuple(conditions[brought] for brought in brings)
    bases = (card, _TrackedNeutral) if issubclass(card, Neutral) else (card,)
    return type(card.__name__, (*bases, UsualSteps) if steps else bases, parts)


class _TrackedNeutral(Neutral):
    """What `super()` meets, so that a forgotten `yield from` is named."""

    act = tracked(Neutral.act, is_verb=False)


def _keep_nothing(card: Definition, name: str, value: object) -> None:
    """One card serves many games, and undo does not know of it."""
    if name != "card" or name in vars(card):
        text = _("a card cannot keep self.{name}. Use table.notes or a condition.")
        raise Mistake(text.format(name=name))
    vars(card)[name] = value


def _slot(card: type[Definition], slot: object) -> tuple[int, ...]:
    dice = tuple(slot) if isinstance(slot, list | tuple) else ()
    if len(dice) != 2 or not all(type(die) is int and 1 <= die <= 6 for die in dice):
        text = _("slot must be two numbers from 1 to 6, such as (2, 1), not {found}.")
        refuse(card, text.format(found=shown(slot)))
    return dice


def _check_clashes(card: type[Definition], others: Cards) -> None:
    for other in others:
        if issubclass(card, Scenario) and getattr(other, "slot", None) == card.slot:
            text = _(
                "the slot {slot} is taken by {other!r}. To replace that card, use its id. "
                "The draft has nothing in rows 2, 3, 4 and 6."
            )
            refuse(card, text.format(slot=card.slot, other=other.id))
    taken = phrases(others)
    theirs = [condition for other in others for condition in other.brings]
    for each in card, *card.brings:
        is_shared = any(issubclass(each, condition) for condition in theirs)
        if (each.id in taken.names and not is_shared) or (each is not card and each.id == card.id):
            text = _("the id {name!r} already means something else in the game.")
            refuse(card, text.format(name=each.id))
        for clash in word_clashes(each, taken):
            refuse(card, clash)


def as_data(card: type[Definition]) -> dict[str, Any]:
    """All but its behaviour, for a saved game or study."""
    words = {name: getattr(card, name) for name in _WORDS if hasattr(card, name)}
    slot = {"slot": list(card.slot)} if issubclass(card, Scenario) else {}
    return {"group": card.group, **words, **slot, "numbers": numbers(card)}


def stand_in(card_id: str, data: Mapping[str, Any]) -> type[Definition]:
    """A card with the saved words and numbers, and no behaviour: enough for a study's report."""
    kind = {kind.group: kind for kind in KINDS}[data["group"]]
    parts = {n: int(v) for n, v in dict(data["numbers"]).items() if re.match(r"[^\W_]", n)}
    words = {name: data[name] for name in (*_WORDS, "slot") if name in data}
    # Never a file's name: opening a study must not read the reader's own files.
    if picture := carried_picture(data.get("picture")):
        words["picture"] = picture.uri
    return type("StandIn", (kind,), {**parts, **words, "id": card_id})
