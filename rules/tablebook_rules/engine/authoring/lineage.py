"""A variant's classes: which is the game, which are the designer's changes, and what each says."""

import re
import sys
from collections.abc import Iterator, Mapping
from inspect import cleandoc, isfunction, signature
from typing import Any

from ..core.steps import ANYTHING, Step
from ..play.rules import Rules, declared_steps
from ..text.language import N_, _
from ..text.phrases import Phrases
from ..text.rulebook import read_rules
from ..text.variant import Rewrite
from .code import names_in, texts_in

ANONYMOUS = N_("Anonymous")
_OFF = N_("This is switched off.")
# A variant's words, by the names that a card's have, and the tables of Phrases that they join.
TABLES = {"names": "names", "says": "events", "asks": "prompts", "buttons": "choices"}


def game_class(kind: type) -> type:
    """The class that gives the game its id."""
    return next((base for base in kind.__mro__ if "id" in vars(base)), kind)


def pitch_of(rules: Rules[Any]) -> str:
    """What a designer's game is: the first paragraph of its class's docstring."""
    return cleandoc(game_class(type(rules)).__doc__ or "").partition("\n\n")[0]


def variant_classes(kind: type) -> list[type]:
    """The designer's changes to the game, the last made first. With none, it is no variant."""
    game = game_class(kind)
    is_playable = issubclass(game, Rules) and not getattr(game, "__abstractmethods__", ())
    return [base for base in kind.__mro__ if base not in game.__mro__] if is_playable else []


def variants_of(rules: Rules[Any]) -> list[type]:
    """A game's variants that have been defined so far, each as its cell was last run."""

    def below(kind: type) -> Iterator[type]:
        child: type
        for child in kind.__subclasses__():
            if "id" not in vars(child):
                yield child
                yield from below(child)

    found = dict.fromkeys(below(game_class(type(rules))))
    return [c for c in found if getattr(sys.modules.get(c.__module__), c.__name__, None) is c]


def steps_of(rules: Rules[Any]) -> dict[str, Step]:
    """Those that the game declares. If it declares none, every method that takes the table."""
    if declared := declared_steps(rules):
        return dict(declared)
    game, found = game_class(type(rules)), {}
    ids = list(read_rules(game.phrases.rulebook("en")))  # type: ignore[attr-defined]
    for name in dict.fromkeys(name for base in reversed(game.__mro__) for name in vars(base)):
        method = getattr(game, name)
        is_rule = name in ("set_up", "take_turn") or not hasattr(Rules, name)
        is_method = isfunction(method) and list(signature(method).parameters)[1:2] == ["table"]
        if is_rule and is_method and name[0] != "_":
            # A rule is cited in the docstring, or else by the questions and events.
            cited = [*re.findall(r"\w+", method.__doc__ or ""), *texts_in(method)]
            found[name] = Step(
                method, tuple(dict.fromkeys(filter(ids.__contains__, cited))), ANYTHING
            )
    return found


def worded(text: object) -> str:
    """Text in one language, or a dict of it by language, as one text that `_` chooses from."""
    if isinstance(text, Mapping):
        return "\n".join(f"{language}: {cleandoc(str(part))}" for language, part in text.items())
    return cleandoc(str(text))


def own(kind: type, name: str) -> Any:
    """One of a variant's special attributes, unless the game uses that name for something else."""
    return None if hasattr(game_class(kind), name) else vars(kind).get(name)


def signed(kind: type, classes: list[type]) -> dict[str, str]:
    """A class's name in words, and its author: its own, or those of the classes that it joins."""
    words = " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+|[^\W_]+", kind.__name__))
    authors = [str(own(each, "author") or ANONYMOUS) for each in kind.__mro__ if each in classes]
    has_steps = any(isfunction(part) for part in vars(kind).values())
    # A class that changes something is its own author's, or else its parent's.
    named = [author for author in authors if author != ANONYMOUS][:1] or [ANONYMOUS]
    is_one = has_steps or own(kind, "author") or len(kind.__bases__) == 1
    author = named[0] if is_one else ", ".join(dict.fromkeys(authors[1:]))
    return {"name": worded(own(kind, "name") or words), "author": " ".join(str(author).split())}


def is_rewrite(kind: type, name: str) -> bool:
    """A number or a dict under a step's name is an option's default."""
    return name in vars(kind) and (vars(kind)[name] is None or isfunction(vars(kind)[name]))


def rewrites(classes: list[type], steps: Mapping[str, Step], usual: Phrases) -> Iterator[Rewrite]:
    for name, step in steps.items():
        others = {rule for other in steps.values() if other is not step for rule in other.rules}
        whole = bool(step.rules) and step.rules[0] not in others and step.gives is ANYTHING
        for kind in (kind for kind in classes if is_rewrite(kind, name)):
            method = vars(kind)[name]
            text = _OFF if method is None else cleandoc(method.__doc__ or "")
            about = {"step": name, "rules": step.rules or (name,), "whole": whole, "text": text}
            yield Rewrite(**signed(kind, classes), **about)  # type: ignore[arg-type]
            # An earlier class's step still counts only if this one goes on to call it.
            if name not in names_in([method]):
                break
    for kind in classes:
        for rule in read_rules(new_rules(kind, usual, "en")):
            yield Rewrite(**signed(kind, classes), rules=(rule,))  # type: ignore[arg-type]


def new_rules(kind: type, usual: Phrases, language: str) -> str:
    """The Markdown of the rules that one class adds."""
    phrases = vars(kind).get("phrases")
    text = phrases.rulebook(language) if isinstance(phrases, Phrases) else ""
    inherited = (getattr(base, "phrases", usual).rulebook(language) for base in kind.__bases__)
    return "" if text in (usual.rulebook(language), *inherited) else text


def own_phrases(classes: list[type], usual: Phrases) -> Phrases:
    """All the words that the classes bring."""
    tables: dict[str, dict[str, str]] = {table: {} for table in TABLES.values()}
    title = ""
    for kind in reversed(classes):
        given = vars(kind).get("phrases", Phrases())
        title = given.title or title
        for short, table in TABLES.items():
            known = getattr(usual, table)
            new = {**getattr(given, table), **(own(kind, short) or {})}
            tables[table] |= {k: worded(text) for k, text in new.items() if known.get(k) != text}

    def rulebook(language: str) -> str:
        texts = [text for kind in classes[::-1] if (text := new_rules(kind, usual, language))]
        return "\n\n".join([f"# {_('House rules')}", *texts]) if texts else ""

    return Phrases(title, rulebook=rulebook, **tables)
