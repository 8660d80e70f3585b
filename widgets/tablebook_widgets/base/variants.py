"""What the panels need to know of variants: their names, their classes, and their warnings."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tablebook_rules.engine.authoring.lineage import variants_of
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.library import find_rules

from .frame import Frame
from .markup import render


def full_title(words: Words) -> str:
    """The game's title, and its variant's name and author."""
    credit = words.variant.credit if words.variant else ""
    return " · ".join(filter(None, [words.title, credit]))


def changed_rules(words: Words) -> list[str]:
    """The rules that a variant rewrites or adds, in the book's order."""
    rewrites = words.variant.rewrites if words.variant else ()
    return [rule for rule in words.rules if any(rule in each.rules for each in rewrites)]


def class_name(rules: Rules[Any]) -> str:
    """Empty for a standard game."""
    variant = variant_of(rules)
    return variant.class_name if variant else ""


def variant_named(name: str, rules: Rules[Any]) -> Rules[Any] | None:
    """These rules if they are that variant, or else the notebook's class of that name."""
    if name == class_name(rules):
        return rules
    return next((kind() for kind in variants_of(rules) if kind.__name__ == name), None)


@contextmanager
def cautions() -> Iterator[list[str]]:
    """After the block, the list has its warnings. Jupyter would hide those of a callback."""
    texts: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield texts
    texts += dict.fromkeys(str(each.message) for each in caught)


class StandardNote:
    """For a panel that teaches the standard game. It has a widget only if `given` is a variant."""

    def __init__(self, ui: Frame, given: object) -> None:
        self._variant = variant_of(find_rules(given)) if isinstance(given, Rules) else None
        self.widgets = [ui.html()] if self._variant else []

    def draw(self) -> None:
        if self._variant:
            text = _("This teaches the standard game, and not the variant {name}.")
            said = text.format(name=_(self._variant.name))
            self.widgets[0].value = render("notice", text=said, tone="news")
