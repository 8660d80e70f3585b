"""The mistakes in a new troop or location that show before any game is played."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from inspect import isfunction, isgeneratorfunction

from tablebook_rules.engine.authoring import own_cards
from tablebook_rules.engine.authoring.code import names_in, read_on_self
from tablebook_rules.engine.text.errors import unknown
from tablebook_rules.engine.text.language import N_, _

from ..cards.troops import DRAGONS, KINDS, troop
from ..options import EFFECTS, PLACES, DragonOptions
from ..text.phrases import PHRASES
from .kinds import Location, NewCard, StandIn, Troop, has_usual_effects, kind_of, limits, numbers

_WANTED = {int: N_("a whole number"), str: N_("text")}


def mistakes(card: NewCard, cards: Sequence[NewCard]) -> Iterator[str]:
    """Stop at the first: each check counts on those before it."""
    kind = kind_of(card)
    for name, value in own_cards.written(card, kind).items():
        usual = type(getattr(kind, name, None))
        if usual in _WANTED and type(value) is not usual:
            text = _("{name} must be {wanted}, not {found}.")
            yield text.format(name=name, wanted=_(_WANTED[usual]), found=f"{value!r:.50}")
    yield from own_cards.shape_mistakes(card, kind)
    if not issubclass(card, StandIn):
        yield from _code(card)
    kinds = [*KINDS, *(other.id for other in cards if issubclass(other, Troop))]
    yield from _troop(card, kinds) if issubclass(card, Troop) else _location(card, cards, kinds)
    yield from _taken_id(card)
    for name, value in numbers(card).items():
        yield from own_cards.number_mistakes(name, value, *limits(card, name))
    yield from own_cards.field_mistakes(card, [*numbers(card), "ban"], DragonOptions)


def _code(card: NewCard) -> Iterator[str]:
    """A name that neither the rules nor the card's own code would ever look at is misspelt."""
    kind = kind_of(card)
    own = own_cards.written(card, kind)
    used = names_in(value for base in card.__mro__ for value in vars(base).values())
    known = [name for name in (*dir(kind), *kind.__annotations__) if name[0] != "_"]
    known.append("picture")
    for name, value in own.items():
        if name == "arrive" and kind is Location:
            yield from own_cards.hook_mistakes(name, value, Location.arrive)
        elif isfunction(value) and kind is Troop:
            text = _("a troop has no hooks, so {name} is never called. Put it in a variant.")
            yield text.format(name=name)
        elif name not in (*known, *used) and name[0] != "_" and f"{{{name}" not in card.text:
            if isfunction(value):
                yield unknown(_("{kind} hook").format(kind=kind.__name__), name, ["arrive"])
            elif nearest := get_close_matches(name.lower(), known, 1, 0.8):
                yield unknown(N_("attribute"), name, nearest)
        if isfunction(value) and not isgeneratorfunction(value) and "Ask" in names_in([value]):
            yield _("Ask(…) asks nothing by itself. Write just `yield` before it.")
    yield from own_cards.loose_dice(own)
    if kind is Location and not has_usual_effects(card):
        text = _(
            "{name} does nothing, since `arrive` takes the place of the usual effects. "
            "Add `yield from super().arrive(table, me)` to it."
        )
        read = read_on_self(own.values())
        yield from (text.format(name=n) for n in EFFECTS if own.get(n) and n not in read)


def _troop(card: type[Troop], kinds: Collection[str]) -> Iterator[str]:
    beats = card.beats
    if not isinstance(beats, list | tuple | set) or {*map(type, beats)} - {str}:
        yield _('beats must be a list of kinds or ids, such as `beats = ["cavalry"]`.')
    for name in beats:
        if name == card.id:
            yield _("a troop ties with its own kind, so it cannot be in its own `beats`.")
        if name not in (*kinds, *DRAGONS) and not troop(name).value:
            yield unknown(N_("troop"), name, [*kinds, *DRAGONS])
    if hasattr(card, "value"):
        yield _("a new troop has no value. Take `value` away, and say in `beats` whom it beats.")


def _location(
    card: type[Location], cards: Sequence[NewCard], kinds: Collection[str]
) -> Iterator[str]:
    number = getattr(card, "number", None)
    if type(number) is not int or number not in PLACES:
        yield _("it needs the number whose place it takes, from 2 to 12, such as `number = 8`.")
    for other in cards:
        is_rival = other is not card and issubclass(other, Location)
        if is_rival and getattr(other, "number", None) == number:
            text = _("the number {number} is taken by {other!r}.")
            yield text.format(number=number, other=other.id)
    if card.ban is not None and card.ban not in kinds:
        yield unknown(N_("kind of troop"), card.ban, kinds)


def _taken_id(card: NewCard) -> Iterator[str]:
    """A location may have the id of the one that it replaces, if that has no twin."""
    gone = card.number if issubclass(card, Location) else None
    places = [place for number, place in PLACES.items() if number != gone]
    # The board reads "archer-2" as an Archer of value 2, and "discard wounded" is a choice.
    if card.id in (*PHRASES.names, *places, "wounded") or re.search(r"\b\d+$", card.id):
        yield _("the id {name!r} already means something else in the game.").format(name=card.id)
