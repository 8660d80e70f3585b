"""A game's words, made on display: names, log lines, prompts, buttons and rule text.

A phrase is plain text with fields:

    {card}                the value, by its name if it has one; a list is joined
    {to:location}         the name of "location-7"
    {card:the}            "the Dagger", but "Pandora's Book" and "an unknown card"
    {card:bare}           for after "no" or "every": "Dagger", "unknown card"
    {bonus:signed}        a number with its + or −
    {lost|1=a|*=# more}   the first case that matches; # stands for the value
    {card:the|=nothing}   both: with no case that matches, it is the value

It is not `str.format`, which can reach attributes: a phrase may come from a file.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Protocol

from .errors import TablebookError, unknown
from .language import N_, _, current_language, speaking
from .pictures import Picture, carried_picture
from .prose import listed, sentences
from .rulebook import Rule, read_rules
from .variant import Rewrite, Variant

# The face of a card on a real table that nobody has noted yet.
UNKNOWN = "?"

_FIELD = re.compile(r"\{([\w.-]+)(?::([\w-]+))?(?:\|([^{}]*))?\}")
_ARTICLE = re.compile(r"(the|an?) ", re.IGNORECASE)

HOUSE_RULE = N_("**House rule:** {option} = {now} (usually {usual}).")

_TABLES = ("names", "events", "prompts", "choices")
_EVENTS = {
    "edited": N_("The referee edits the position{edit|=|*=: #}."),
    "noted": N_("A card is noted{card|=|*=: #}."),
    "turn": N_("Turn {number}: {seat}"),
    "ended": N_("{winners|=Nobody wins.|*=Victory for #.} {ending:ending}"),
}
_PROMPTS = {
    "die": N_("What did {actor}'s die show?"),
    "pick": N_("{what|=|*=#: }Which one came up?"),
    "card": N_("Which card came to light?"),
}
_CHOICES = {"yes": N_("Yes"), "no": N_("No")} | dict.fromkeys(_PROMPTS, "{subject}")
_NAMES = {
    UNKNOWN: N_("an unknown card"),
    f"bare-{UNKNOWN}": N_("unknown card"),
    "referee": N_("Referee"),
    "spectator": N_("Spectator"),
    "ending-unfinished": N_("The game reached its length limit, and stops unfinished."),
    "setting-True": N_("Yes"),
    "setting-False": N_("No"),
    "setting-None": N_("Not set"),
    "zone-deck": N_("Deck"),
    "zone-discard": N_("Discards"),
    "zone-hand": N_("{owner}'s hand"),
}


@dataclass(frozen=True)
class Phrases:
    """A game's English, which the catalogue translates. Missing phrases fall back on ids."""

    title: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    events: Mapping[str, str] = field(default_factory=dict)
    prompts: Mapping[str, str] = field(default_factory=dict)
    choices: Mapping[str, str] = field(default_factory=dict)
    # The rulebook's Markdown in a language.
    rulebook: Callable[[str], str] = lambda language: ""

    def to_dict(self) -> dict[str, Any]:
        tables = {name: dict(getattr(self, name)) for name in _TABLES}
        with speaking("en"):
            return {"title": self.title, **tables, "rulebook": self.rulebook("en")}

    def with_saved(self, saved: Mapping[str, Any]) -> "Phrases":
        """These, and the words that a saved game brought with it."""
        tables = {name: saved[name] for name in _TABLES}
        return joined(
            self, Phrases(saved["title"], rulebook=lambda _l: _(saved["rulebook"]), **tables)
        )


def joined(first: Phrases, more: Phrases) -> Phrases:
    tables = {name: {**getattr(first, name), **getattr(more, name)} for name in _TABLES}
    return Phrases(
        more.title or first.title,
        rulebook=lambda language: f"{first.rulebook(language)}\n\n{more.rulebook(language)}",
        **tables,
    )


class Described(Protocol):
    """What the words need to know of an option."""

    @property
    def titles(self) -> tuple[str, ...]: ...
    @property
    def rule(self) -> str: ...
    @property
    def default(self) -> Any: ...


class Words:
    """A game's phrases under one set of options, which go by their dotted names."""

    def __init__(
        self,
        phrases: Phrases,
        options: Mapping[str, Any],
        described: Mapping[str, Described] = {},
        variant: Variant | None = None,
        own_cards: Mapping[str, Mapping[str, Any]] = {},
    ) -> None:
        self._own_cards = own_cards
        self.variant = variant
        # So that a prompt or a rule can hold back what a replaced step may have made untrue.
        self._replaced_steps = (
            {f"replaced.{e.step}": True for e in variant.rewrites} if variant else {}
        )
        self._phrases = phrases
        self._names = {**_NAMES, **phrases.names}
        self._described = described
        usual = {name: option.default for name, option in self._described.items()}
        self._options = usual | dict(options)
        self._rulebooks: dict[str, dict[str, Rule]] = {}
        # Cards whose usual numbers are not the model's: a designer's own, in a saved game.
        self.replaced: set[str] = set()

    @property
    def title(self) -> str:
        return _(self._phrases.title)

    def name(self, thing: object) -> str:
        """What players call a card, place or other id."""
        if thing is None:
            return _("an unseen card")
        if isinstance(thing, list | tuple):
            return listed(self.name(part) for part in thing)
        key = str(thing)
        if key in self._names:
            return _(self._names[key])
        holder, _hash, place = key.partition("#")
        if place.isdigit():
            where = (
                _("{holder}'s card {place}") if holder.isupper() else _("card {place} at {holder}")
            )
            return where.format(holder=holder, place=place)
        kind, _dash, value = key.rpartition("-")
        if value.isdigit() and kind in self._names:
            return _("{kind} {value}").format(kind=_(self._names[kind]), value=value)
        return key

    def picture(self, card: str) -> Picture | None:
        """The picture on a designer's own card, if it has one."""
        data = self._own_cards.get(card)
        return carried_picture(data.get("picture")) if data else None

    def _with_article(self, thing: object) -> str:
        """The name with "the", unless it has its own, or `names` has an "article-" for it."""
        if isinstance(thing, list | tuple):
            return listed(map(self._with_article, thing))
        with speaking("en"):
            has_one = _ARTICLE.match(self.name(thing)) or "#" in str(thing)
        usual = "{name}" if has_one else N_("the {name}")
        return _(self._names.get(f"article-{thing}", usual)).replace("{name}", self.name(thing))

    def zone(self, name: str) -> str:
        kind, _space, owner = name.partition(" ")
        return self.fill(_(self._names.get(f"zone-{kind}", name)), {"owner": owner})

    def part(self, path: Sequence[str]) -> str:
        """A place in a view: in words if it is a seat's number, or else by its dotted path."""
        match path:
            case ["seats", seat, stat] if f"stat-{stat}" in self._names:
                return _("{seat}'s {stat}").format(seat=seat, stat=self.name(f"stat-{stat}"))
        return ".".join(path)

    def event(self, kind: str, data: Mapping[str, Any]) -> str:
        phrase = self._phrases.events.get(kind) or _EVENTS.get(kind)
        if phrase is None:
            facts = ", ".join(f"{key} {self.name(value)}" for key, value in data.items())
            return f"{kind}: {facts}" if facts else kind
        return self.fill(_(phrase), data)

    def prompt(self, question: Mapping[str, Any]) -> str:
        kind, prompts = question["kind"], self._phrases.prompts
        phrase = prompts.get(f"{kind} {question['rule']}") or prompts.get(kind)
        phrase = phrase or _PROMPTS.get(kind) or N_("Make your choice.")
        facts = {"actor": question["actor"], "sealed": question.get("sealed", {}) is not None}
        return self.fill(_(phrase), facts | self._replaced_steps | dict(question["about"]))

    def choice(self, notation: str) -> str:
        """A choice as a button shows it. The phrase for its longest known start is used."""
        parts = notation.split(" ")
        for length in range(len(parts), 0, -1):
            start, rest = " ".join(parts[:length]), parts[length:]
            if phrase := self._phrases.choices.get(start) or _CHOICES.get(start):
                data = {"subject": " ".join(rest)} | {str(n): v for n, v in enumerate(rest, 1)}
                return self.fill(_(phrase), data)
        return notation[:1].upper() + notation[1:] if self.variant else notation

    def option(self, name: str) -> str:
        return " · ".join(_(title) for title in self._described[name].titles)

    def usual(self, name: str) -> Any:
        """An option's value as the designer had it, or None if there is no such option."""
        return self._described[name].default if name in self._described else None

    def setting(self, value: object) -> str:
        """An option's value in words."""
        key = f"setting-{value}"
        return self.name(key if key in self._names else value)

    @property
    def rules(self) -> Mapping[str, Rule]:
        """The rules by id, with today's numbers in them and house rules marked."""
        language = current_language()
        if language not in self._rulebooks:
            text = self.fill(self._phrases.rulebook(language), self._options | self._replaced_steps)
            self._rulebooks[language] = read_rules(text, self._house_rules(), self._rewrites())
        return self._rulebooks[language]

    def rule(self, rule_id: str) -> Rule:
        if rule_id not in self.rules:
            raise TablebookError(unknown(N_("rule"), rule_id, self.rules))
        return self.rules[rule_id]

    def _rewrites(self) -> list[Rewrite]:
        """In the current language, and with this game's numbers."""
        return [
            each.model_copy(update={"text": self.fill(_(each.text), self._options)})
            for each in (self.variant.rewrites if self.variant else ())
        ]

    def rewrites_of(self, *steps: str) -> list[Rewrite]:
        """What a variant says of those of these steps that it replaces."""
        is_wanted = self.variant and any(each.step in steps for each in self.variant.rewrites)
        return [each for each in self._rewrites() if each.step in steps] if is_wanted else []

    def house_rule(self, rule_id: str) -> str:
        """What a variant says of a rule that it changes or adds, or else nothing."""
        changes = [each for each in self._rewrites() if rule_id in each.rules]
        texts = (
            e.text or (e.credit if e.step else self.rule(rule_id).text.partition("\n\n>")[0])
            for e in changes
        )
        return sentences(*(" ".join(text.split()) for text in texts))

    def _house_rules(self) -> dict[str, list[str]]:
        notes: dict[str, list[str]] = {}
        for name, option in self._described.items():
            if self._options[name] != option.default and option.rule not in self.replaced:
                note = _(HOUSE_RULE).format(
                    option=self.option(name),
                    now=self.setting(self._options[name]),
                    usual=self.setting(option.default),
                )
                notes.setdefault(option.rule, []).append(note)
        return notes

    def fill(self, phrase: str, data: Mapping[str, Any]) -> str:
        def say(found: re.Match[str]) -> str:
            key, prefix, cases = found.groups()
            value = data.get(key)
            said = _case(cases or "", value, self._value(value, prefix))
            opens = found.start() == 0 and found.end() < len(phrase)
            if opens and (prefix == "the" or value == UNKNOWN):
                return said[:1].upper() + said[1:]
            return said

        return _FIELD.sub(say, phrase)

    def _value(self, value: object, prefix: str | None) -> str:
        if prefix == "the":
            return self._with_article(value)
        if prefix == "signed" and isinstance(value, int):
            return signed(value)
        if prefix and f"{prefix}-{value}" in self._names:
            return self.name(f"{prefix}-{value}")
        return self.name(value)


def _case(cases: str, value: object, name: str) -> str:
    label = "" if value is None or value == [] else str(value)
    for case in cases.split("|") if cases else ():
        match, _equals, text = case.partition("=")
        if match in (label, "*"):
            return text.replace("#", name)
    return name


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def with_names(words: Words, names: Mapping[str, str]) -> Words:
    more = copy(words)
    more._names = {**names, **words._names}
    return more


def needed_fields(phrase: str) -> set[str]:
    """A field with cases may be left unfilled."""
    return {key for key, _prefix, cases in _FIELD.findall(phrase) if not cases}
