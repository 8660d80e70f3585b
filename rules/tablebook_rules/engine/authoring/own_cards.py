"""What a designer's own cards have in common, whichever game they are for."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from inspect import cleandoc, isfunction, signature
from typing import Any, ClassVar, NoReturn

from ..core.options import Options
from ..text.errors import unknown
from ..text.language import N_, _
from ..text.phrases import Phrases
from .code import uses_random
from .inspector import Mistake, NamedMistake

_ID = re.compile(r"[^\W_]+(-[^\W_]+)*")


class CardWords:
    """`id`, `name` and `text` default to the class's name and docstring."""

    group: ClassVar[str]
    id: str
    name: str
    text: str
    ruling = ""
    author = ""
    # Phrases for its own events, its questions and their choices.
    says: ClassVar[Mapping[str, str]] = {}
    asks: ClassVar[Mapping[str, str]] = {}
    buttons: ClassVar[Mapping[str, str]] = {}

    def __init_subclass__(cls) -> None:
        words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+|[^\W_]+", cls.__name__)
        usual = {"id": "-".join(words).lower(), "name": " ".join(words)}
        usual["text"] = cleandoc(cls.__doc__ or "")
        for name, value in usual.items():
            if name not in vars(cls):
                setattr(cls, name, value)


def refuse(card: type[CardWords], cause: str) -> NoReturn:
    raise NamedMistake(_("The card {card!r}: {cause}").format(card=card.id, cause=cause)) from None


def blamed(card: str, hook: str, line: int | None, cause: str) -> NamedMistake:
    text = _("The card {card!r}, in its hook {hook}: {cause}")
    if line is not None:
        text = _("The card {card!r}, in its hook {hook}, line {line}: {cause}")
    return NamedMistake(text.format(card=card, hook=hook, line=line, cause=cause))


def given_cards(cards: object, kinds: tuple[type, ...], not_a_card: str) -> list[Any]:
    """What was given as `cards=`, if each is a card of one of these kinds."""
    given: list[Any] = list(cards) if isinstance(cards, list | tuple) else [cards]
    for card in given:
        if isinstance(card, CardWords):
            text = _("Give the card's class, {name}, without brackets after it.")
            raise NamedMistake(text.format(name=type(card).__name__))
        if not isinstance(card, type) or not issubclass(card, kinds) or card in kinds:
            raise NamedMistake(not_a_card.format(found=getattr(card, "__name__", card)))
    ids = [card.id for card in given]
    for card in given:
        if ids.count(card.id) > 1:
            refuse(card, _("two of the cards given have this id."))
    return given


def numbers(card: type[CardWords] | CardWords) -> dict[str, int]:
    """A card's whole-number attributes, its kind's first."""
    kind = card if isinstance(card, type) else type(card)
    names = dict.fromkeys(name for base in reversed(kind.__mro__) for name in vars(base))
    return {n: v for n in names if n[0] != "_" and type(v := getattr(card, n)) is int}


def written(card: type, kind: type) -> dict[str, Any]:
    """What the card adds to its kind, or changes."""
    bases = [base for base in reversed(card.__mro__) if base not in kind.__mro__]
    return {n: v for base in bases for n, v in vars(base).items() if not n.startswith("__")}


def keep_nothing(_card: CardWords, name: str, _value: object) -> None:
    """A card's `__setattr__`: one card serves many games, and undo does not know of it."""
    text = _("a card cannot keep self.{name}. Keep it on the table, as table.{name}.")
    raise Mistake(text.format(name=name))


def entry(
    card: type[CardWords], heading: str, facts: str, rulings: Iterable[str], own: Iterable[str]
) -> str:
    """A card in the rulebook. `own` are its options' names."""
    quotes = ["> " + _("**Ruling:** {text}").format(text=each) for each in rulings if each]
    credit = _("**New card:** This is by {author}, and is not the designer's.")
    credit = card.author and "> " + credit.format(author=card.author)
    text = "\n\n".join(filter(None, [_(card.text), facts, *quotes, credit]))
    # A line of a card's text must not pass for the heading of another rule.
    text = re.sub(r"^#", r"\\#", text, flags=re.MULTILINE)
    names = "|".join(own) or "$^"
    return f"## {card.id} {heading}\n\n" + re.sub(
        rf"\{{({names})\b", rf"{{{card.group}.{card.id}.\1", text
    )


def shape_mistakes(card: type[CardWords], kind: type[CardWords]) -> Iterator[str]:
    if card.__init__ is not kind.__init__:
        yield _("a card has no __init__. Write its numbers in the class, such as `loss = 1`.")
    if not _ID.fullmatch(card.id) or card.id != card.id.lower() or hasattr(Options, card.id):
        text = _("{found} cannot be an id. Use small letters and hyphens: 'match-girl'.")
        yield text.format(found=f"{card.id!r:.50}")
    if card.group != kind.group:
        yield _("`group` follows from the kind of card, and cannot be set.")
    for name in "says", "asks", "buttons":
        table = getattr(card, name)
        if not isinstance(table, dict) or {type(t) for t in (*table, *table.values())} - {str}:
            yield _("{name} must be a dict from text to text.").format(name=name)


def hook_mistakes(name: str, hook: Any, usual: Any) -> Iterator[str]:
    wanted = list(signature(usual).parameters)
    facts = {"name": name, "right": f"def {name}({', '.join(wanted)}):"}
    if not isfunction(hook):
        text = _("{name} is a hook, so it must be a method. Write `{right}`, or rename it.")
        yield text.format(**facts)
    try:
        signature(hook).bind(*wanted)
    except TypeError:
        yield _("its hook {name} has the wrong arguments. Write `{right}`").format(**facts)
    given = list(signature(hook).parameters)
    if given != wanted and sorted(given) == sorted(wanted):
        text = _("its hook {name} has its arguments in the wrong order. Write `{right}`")
        yield text.format(**facts)


def number_mistakes(name: str, value: int, low: int, high: int) -> Iterator[str]:
    if hasattr(Options, name) or name.startswith("model_"):
        yield _("a number cannot be called {name!r}. Use another name.").format(name=name)
    if not low <= value <= high:
        text = _("{name} must be from {low} to {high}, not {found}.")
        yield text.format(name=name, low=low, high=high, found=value)


def field_mistakes(
    card: type[CardWords], own: Collection[str], options: type[Options]
) -> Iterator[str]:
    for name in re.findall(r"\{((?:self\.)?\w+)[|}]", card.text + card.ruling):
        if name not in own and name not in options.model_fields:
            text = _("its text has {field}. {missing}")
            yield text.format(field=f"{{{name}}}", missing=unknown(N_("whole number"), name, own))


def word_clashes(card: type[CardWords], taken: Phrases) -> Iterator[str]:
    tables = {"says": taken.events, "asks": taken.prompts, "buttons": taken.choices}
    for name, table in tables.items():
        for key, phrase in getattr(card, name).items():
            if table.get(key, phrase) != phrase:
                text = _("the game already has words for {key!r}. Use another key in {name}.")
                yield text.format(key=key, name=name)


def loose_dice(own: Mapping[str, Any]) -> Iterator[str]:
    """Undo and replays play the hooks again, and only the game's own dice fall the same way."""
    for name, method in own.items():
        if isfunction(method) and uses_random(method):
            text = _(
                "its hook {name} uses Python's random, which undo and replays cannot repeat. "
                "Use roll or table.pick."
            )
            yield text.format(name=name)
