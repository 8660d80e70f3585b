"""The form's pages: one for each rule, and for each card or place that has options."""

from typing import Any, NamedTuple

from tablebook_rules.engine.authoring.lineage import steps_of
from tablebook_rules.engine.core.options import Option, describe
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.language import _, speaking
from tablebook_rules.engine.text.phrases import Words


class Page(NamedTuple):
    rule: str
    options: list[Option]

    def titles(self, words: Words) -> tuple[str, str]:
        """Its chapter or kind of card; and its rule, card or place."""
        rule = words.rules.get(self.rule)
        if rule and not rule.is_numbered:
            return rule.chapter or _("Rules"), rule.title
        if self.options and len(titles := self.options[0].titles) > 2:
            return _(titles[0]), _(titles[1])
        if rule:
            return rule.chapter or _("Rules"), rule.heading
        return _("Rules"), self.rule or _("Other")


def pages_of(rules: Rules[Any]) -> list[list[Page]]:
    """By chapter, in the rulebook's order. Steps that cite no rule have a page at the end."""
    chapters: dict[str, dict[str, Page]] = {}
    words, steps = rules.kit().words, steps_of(rules).values()
    with speaking("en"):
        order = {rule: place for place, rule in enumerate(words.rules)}
        cited = {rule for step in steps for rule in step.rules or [""]}
        bare = [rule.id for rule in words.rules.values() if rule.is_numbered or rule.id in cited]
        pages = [Page(rule, []) for rule in bare + [""] * ("" in cited)]
        pages += [Page(option.rule, [option]) for option in describe(rules.options).values()]
        for page in sorted(pages, key=lambda page: order.get(page.rule, len(order))):
            chapter, title = page.titles(words)
            merged = chapters.setdefault(chapter, {}).setdefault(title, Page(page.rule, []))
            merged.options.extend(page.options)
    return [list(pages.values()) for pages in chapters.values()]
