"""The mistakes in a designer's code that show only in play, and how to put each right."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from inspect import Signature, isgenerator, signature
from typing import Any, ClassVar

from ..core.cards import Card
from ..core.questions import Ask, was_one_string
from ..core.seats import REFEREE
from ..core.tabletop import Tabletop
from ..text.errors import TablebookError, unknown
from ..text.language import N_, _


class Mistake(TablebookError):
    """What went wrong, before it is told whose code it was."""


class NamedMistake(TablebookError):
    """A mistake in a designer's variant or card."""


_signature: Callable[[Callable[..., Any]], Signature] = cache(signature)
_KINDS = {int: N_("a whole number"), str: N_("text"), Card: N_("a card")}
_PLAYER = N_("a player, such as table.players['B']")


@dataclass
class Inspector:
    """Looks over one class as it is played. A game subclasses this to know more mistakes."""

    # Where the game's verbs are imported from, and their names.
    module: ClassVar[str] = ""
    verbs: ClassVar[Collection[str]] = ()
    # The table's plain methods whose calls are checked, and what a designer asks with.
    table_verbs: ClassVar[tuple[str, ...]] = ("ask", "announce", "confide")
    asking: ClassVar[str] = "Ask"
    # The attribute of a player that holds their cards, in a game that has players.
    hand: ClassVar[str] = ""

    owner: type
    events: Mapping[str, str] = field(default_factory=dict)
    prompts: Mapping[str, str] = field(default_factory=dict)

    def named(self, method: str, line: int | None, cause: str) -> NamedMistake:
        text = _("The variant {name}, in its step {step}: {cause}")
        if line is not None:
            text = _("The variant {name}, in its step {step}, line {line}: {cause}")
        name = self.owner.__name__
        return NamedMistake(text.format(name=name, step=method, line=line, cause=cause))

    def shown(self, value: object) -> str:
        """A value, briefly, and as a designer would know it."""
        match value:
            case Tabletop():
                return "table"
            case _ if isinstance(value, self.owner):
                return "self"
            case _ if is_dataclass(value) and hasattr(value, "seat"):
                return _("player {seat}").format(seat=value.seat)
            case list():
                text = f"[{', '.join(map(self.shown, value[:8]))}]"
            case dict():
                text = "{" + ", ".join(f"{key!r}: …" for key in list(value)[:8]) + "}"
            case _:
                text = str(getattr(value, "__name__", "")) or repr(value)
        return text if len(text) <= 50 else f"{text[:49]}…"

    def check_call(
        self, verb: Callable[..., Any], facts: tuple[Any, ...], more: dict[str, Any]
    ) -> None:
        """Before a verb runs, so that the error speaks of the designer's line and not of ours."""
        wanted = _signature(verb)
        try:
            given = _bound(wanted, facts, more)
        except TypeError:
            raise _miscalled(verb) from None
        table = given.get("table", given.get("self"))
        if "table" in given and not isinstance(table, Tabletop):
            raise _miscalled(verb)
        for name, value in given.items():
            if what := self.misfit(name, wanted.parameters[name].annotation, value):
                text = _("in `{call}`, {name} must be {wanted}, not {found}.")
                found = self.shown(value)
                raise Mistake(text.format(call=usage(verb), name=name, wanted=_(what), found=found))
            self.check_meaning(table, name, value)
        if verb.__name__ in ("announce", "confide") and "self" in given:
            self.check_event(given["kind"], given.get("data", {}) | given.get("secret", {}))

    def misfit(self, name: str, kind: Any, value: object) -> str:
        """What an argument should have been, if it is not that."""
        if kind in _KINDS and not isinstance(value, kind):
            return N_("a rule's id, such as 'H1'") if name == "rule" else _KINDS[kind]
        if isinstance(kind, type) and is_dataclass(kind) and not isinstance(value, kind):
            return _PLAYER if "seat" in kind.__annotations__ else kind.__name__
        return ""

    def check_meaning(self, table: Any, argument: str, value: Any) -> None:
        if argument == "names" and not value:
            raise Mistake(_("table.pick(…) has nothing to pick from."))

    def check_event(self, kind: str, data: Mapping[str, Any]) -> None:
        call = f"table.announce(…, {kind!r})"
        check_plain(data, call)
        _check_phrase(self.events.get(kind, ""), data, call)

    def check_question(self, table: Any, asked: object) -> None:
        if isgenerator(asked):
            raise Mistake(_("it yields another rule. Write `yield from` in place of `yield`."))
        if not isinstance(asked, Ask):
            text = _("it yields {found}, which is not a question.")
            raise Mistake(text.format(found=self.shown(asked)))
        if not asked.choices:
            text = _("its question {kind!r} has no choices. Check for that before asking.")
            raise Mistake(text.format(kind=asked.kind))
        texts = (*asked.choices, asked.kind, asked.rule)
        if was_one_string(asked) or not all(isinstance(text, str) for text in texts):
            raise Mistake(
                _("a question's kind and rule are text, and its choices a list of texts.")
            )
        if asked.seat not in (*table.seats, REFEREE):
            text = _("it asks {found}, but a question goes to a seat, such as player.seat.")
            raise Mistake(text.format(found=self.shown(asked.seat)))
        call = f"{self.asking}(…, {asked.kind!r})"
        check_plain(dict(asked.about), call)
        _check_phrase(self.prompts.get(asked.kind, ""), ("actor", *asked.about), call)

    def before(self, table: Any) -> object:
        """What `after` needs to know of the table as a step begins."""
        return _count(table)

    def after(self, table: Any, before: Any) -> None:
        """What a step leaves behind must be something that the rules can go on with."""
        now = _count(table)
        if table.is_set_up and now not in (before, sum(table.kit.box.counts.values())):
            if now < before:
                text = _("it loses cards ({count}). Put each one that it takes in some zone.")
            else:
                text = _("it leaves cards too many ({count}). Take a card before you put it down.")
            raise Mistake(text.format(count=abs(now - before)))
        for zone in table.zones.values() if self.hand else ():
            holder = table.players.get(zone.owner) if zone.kind == self.hand else table
            if (zone.kind == self.hand or not zone.owner) and getattr(
                holder, zone.kind, zone
            ) is not zone:
                text = _(
                    "it puts another pile in place of `{name}`, so the wrong people would see it. "
                    "Move the cards instead, as in `new_pile.take_all(old_pile)`."
                )
                raise Mistake(text.format(name=zone.kind))
            # A card that was added as to a plain list is seen, as one that was `put` there is.
            for card in zone if zone.seen_by else ():
                card.known |= zone.seen_by

    def explained(self, error: Exception) -> str:
        """One of Python's own errors, in words that say what to do, where that is clear."""
        match error:
            case NameError(name=str(name)) if hasattr(self.owner, name):
                return _("{name} belongs to the class. Write `self.{name}`.").format(name=name)
            case NameError(name=str(name)) if name in self.verbs:
                text = _("{name} is not imported. Run `from {module} import {name}` first.")
                return text.format(name=name, module=self.module)
            case NameError(name=str(name)):
                text = _(
                    "{name} is not defined. Check its spelling, or run the cell that defines it."
                )
                return text.format(name=name)
            case AttributeError(obj=Ask()):
                return _("Ask(…) asks nothing by itself. Write just `yield` before it.")
            case AttributeError(obj=thing, name=str(name)) if hasattr(thing, "__dict__"):
                return unknown(N_("attribute"), name, [n for n in dir(thing) if n[0] != "_"])
            case TablebookError():
                return str(error)
        return _("Python stops with {kind}: {error}").format(kind=type(error).__name__, error=error)


def _count(table: Tabletop) -> int:
    return sum(map(len, table.zones.values()))


def usage(verb: Callable[..., Any]) -> str:
    """How a verb is called."""
    parameters = _signature(verb).parameters.values()
    names = [p.name for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    owner = "" if names[:1] != ["self"] else "self." if "table" in names else "table."
    return f"{owner}{verb.__name__}({', '.join(names[bool(owner) :])})"


def _bound(wanted: Signature, facts: tuple[Any, ...], more: dict[str, Any]) -> dict[str, Any]:
    """`bind` is slow, and most calls just give every argument in order."""
    each = wanted.parameters
    is_plain = not more and len(facts) == len(each)
    if is_plain and all(p.kind is p.POSITIONAL_OR_KEYWORD for p in each.values()):
        return dict(zip(each, facts, strict=True))
    return wanted.bind(*facts, **more).arguments


def _miscalled(verb: Callable[..., Any]) -> Mistake:
    text = _("{verb}(…) has the wrong arguments. Write `{call}`.")
    return Mistake(text.format(verb=verb.__name__, call=usage(verb)))


def check_plain(value: object, where: str) -> None:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):
        text = _("what is in {where} cannot be saved. Use numbers, text and lists, such as seats.")
        raise Mistake(text.format(where=where)) from None


def _check_phrase(phrase: str, facts: Collection[str], call: str) -> None:
    for name in re.findall(r"\{(\w+)(?::[\w-]+)?\}", phrase):
        if name not in facts:
            text = _("its words {phrase!r} need {name}. Add `{name}=…` to {call}.")
            raise Mistake(text.format(phrase=phrase, name=name, call=call))
