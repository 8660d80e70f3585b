"""New cards taken in: checked, marked with their author, and made into options."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from inspect import isgeneratorfunction
from typing import Any, Literal, get_args

from pydantic import create_model

from tablebook_rules.engine.authoring import own_cards
from tablebook_rules.engine.authoring.inspector import Inspector, NamedMistake
from tablebook_rules.engine.authoring.lineage import ANONYMOUS
from tablebook_rules.engine.authoring.watch import tracked, watched
from tablebook_rules.engine.core.options import Options, group, number, switch
from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.steps import NOTHING
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import joined
from tablebook_rules.engine.text.pictures import carried_picture

from .. import toolkit
from ..options import Ban, DragonOptions, Locations, NewPlace, with_new_cards
from ..options import Location as Effects
from ..rules.state import DragonTable, Player
from ..rules.view_parts import NewCardPart
from ..text.phrases import PHRASES
from .kinds import (
    Location,
    NewCard,
    StandIn,
    Troop,
    has_usual_effects,
    is_usual_number,
    kind_of,
    limits,
    numbers,
)
from .proofreading import mistakes
from .words import own_phrases

_WORDS = ("name", "author", "text", "ruling")
_TITLES = {name: field.title or name for name, field in Effects.model_fields.items()}
_TITLES["copies"] = N_("Copies")


class DragonInspector(Inspector):
    module, verbs = "tablebook.dragon", toolkit.__all__
    hand = "hand"


@dataclass
class _CardInspector(DragonInspector):
    owner: type[Location]

    def named(self, method: str, line: int | None, cause: str) -> NamedMistake:
        return own_cards.blamed(self.owner.id, method, line, cause)


def listed(cards: object) -> list[NewCard]:
    text = _("{found!r:.60} is not a card. A card is a class made from Troop or Location.")
    return own_cards.given_cards(cards, (Troop, Location), text)


def ready(cards: Sequence[NewCard]) -> list[NewCard]:
    """A subclass of each, once it is proofread. The designer's classes are left as they are."""
    for card in cards:
        for mistake in mistakes(card, cards):
            own_cards.refuse(card, mistake)
    made: list[NewCard] = []
    for card in cards:
        for mistake in own_cards.word_clashes(card, joined(PHRASES, own_phrases(made))):
            own_cards.refuse(card, mistake)
        parts: dict[str, Any] = {"id": card.id, "text": card.text}
        parts |= {"name": card.name.strip() or card.id, "__setattr__": own_cards.keep_nothing}
        parts["author"] = " ".join(card.author.split()) or ANONYMOUS
        if issubclass(card, Troop):
            beats = sorted(card.beats) if isinstance(card.beats, set) else card.beats
            # Two that beat each other tie, just as if neither did.
            mutual = [c.id for c in cards if issubclass(c, Troop) and card.id in c.beats]
            parts["beats"] = tuple(name for name in beats if name not in mutual)
        for name, value in own_cards.written(card, kind_of(card)).items():
            if isgeneratorfunction(value) and name != "arrive":
                parts[name] = tracked(value, is_verb=False)
        made.append(type(card.__name__, (card,), parts))
    return made


def options_model(cards: Sequence[NewCard]) -> type[DragonOptions]:
    """The game's options, and a group for each card: "troops.archer.copies"."""
    troops = [card for card in cards if issubclass(card, Troop)]
    places = [card for card in cards if issubclass(card, Location)]
    ban: Any = Literal[(*get_args(Ban), *(card.id for card in troops))]
    own = {c.id: _card_options(c, ban=(ban, switch(c.ban, c.id, _TITLES["ban"]))) for c in places}
    groups = {"locations": _group(Locations, own, N_("Locations"))}
    if troops:
        groups["troops"] = _group(Options, {c.id: _card_options(c) for c in troops}, N_("Troops"))
    model: type[DragonOptions] = create_model("DragonOptions", __base__=DragonOptions, **groups)
    beats = {card.id: card.beats for card in troops}
    return with_new_cards(model, beats, {card.number: _in_play(card) for card in places})


def _card_options(card: NewCard, **more: Any) -> Any:
    fields = {}
    for name, value in numbers(card).items():
        plain = name.replace("_", " ").capitalize()
        title = _TITLES[name] if is_usual_number(card, name) else plain
        fields[name] = (int, number(value, card.id, title, *limits(card, name)))
    return _group(Options, fields | more, card.name)


def _group(base: type[Options], fields: dict[str, Any], title: str) -> Any:
    model = create_model(base.__name__, __base__=base, **fields)
    return model, group(model(), title)


def _in_play(card: type[Location]) -> NewPlace:
    hook: Any = card.arrive
    if hook is not Location.arrive:
        hook = watched(hook, "arrive", _CardInspector(card, card.says, card.asks), NOTHING, True)

    def arrive(table: DragonTable, player: Player) -> Flow[None]:
        """On a card of its own, so that `self.toll` is this game's number."""
        bound = card()
        vars(bound).update(vars(getattr(table.options.locations, card.id)))
        yield from hook(bound, table, player)

    return NewPlace(card.id, has_usual_effects(card), hook is not Location.arrive, arrive)


def printed(card: NewCard) -> NewCardPart:
    """What a board needs to know of it, even in a saved game."""
    if issubclass(card, Troop):
        return {"group": card.group, "beats": list(card.beats)}
    is_scripted = card.arrive is not Location.arrive
    return {"group": card.group, "number": card.number, "scripted": is_scripted}


def as_data(card: NewCard) -> dict[str, Any]:
    """All but its code, for a saved game or study."""
    data = {**printed(card), **{name: getattr(card, name) for name in _WORDS}}
    if issubclass(card, Location):
        data |= {"ban": card.ban, "usual_effects": has_usual_effects(card)}
    return data | {"numbers": numbers(card)}


def stand_in(card_id: str, data: Mapping[str, Any]) -> type:
    """A card with the saved words and numbers, and no code: enough for a study's report."""
    kind = {kind.group: kind for kind in (Troop, Location)}[data["group"]]
    parts = {n: int(v) for n, v in dict(data["numbers"]).items() if re.match(r"[^\W_]", n)}
    words = {name: data[name] for name in (*_WORDS, "beats", "number", "ban") if name in data}
    words["has_usual_effects"] = bool(data.get("usual_effects"))
    # Never a file's name: opening a study must not read the reader's own files.
    if picture := carried_picture(data.get("picture")):
        words["picture"] = picture.uri
    return type("StandIn", (kind, StandIn), {**parts, **words, "id": card_id})
