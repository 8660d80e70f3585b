"""What differs between the rules of two studies, in the rulebook's words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import HOUSE_RULE
from tablebook_rules.engine.text.prose import listed, sentences

from ..report.parts import unmarked
from ..results.background import Background

_SENTENCE_END = re.compile(r"(?<=[.?!]) +(?![a-z(])|(?<=[。？！])")


class RuleChange(NamedTuple):
    """`a` and `b` have a line of settings, and one of the sentences that the other lacks."""

    rule: str
    heading: str
    a: str
    b: str


def changed_options(a: Background, b: Background) -> list[str]:
    # A number that only one side has comes with its rule or card, unless it was set.
    return [
        name
        for name in dict.fromkeys([*a.changes, *b.changes])
        if _value(a, name) != _value(b, name)
        and (
            all(name in side.described or not side.rules for side in (a, b))
            or any(name in side.plan.options for side in (a, b))
        )
    ]


def _value(side: Background, name: str) -> object:
    usual = side.described[name].default if name in side.described else ...
    return side.changes.get(name, usual)


def _rule_of(name: str, a: Background, b: Background) -> str:
    option = b.described.get(name) or a.described.get(name)
    return option.rule if option else ""


def _rewritten(side: Background) -> list[str]:
    rewrites = side.variant.about.rewrites if side.variant else ()
    return [rule for each in rewrites for rule in each.rules[:1]]


def rule_changes(a: Background, b: Background) -> list[RuleChange]:
    options: dict[str, list[str]] = {}
    for name in changed_options(a, b):
        options.setdefault(_rule_of(name, a, b), []).append(name)
    rewritten = [*_rewritten(a), *_rewritten(b)]
    rows = []
    for rule in dict.fromkeys([*rewritten, *a.own_cards, *b.own_cards, *options]):
        cells = [_cell(rule, options.get(rule, []), *pair) for pair in ((a, b), (b, a))]
        found = b.words.rules.get(rule) or a.words.rules.get(rule)
        if any(cells):
            heading = found.heading if found else b.words.name(rule) or _("Options")
            rows.append(RuleChange(rule, heading, cells[0] or "–", cells[1] or "–"))
    if a.variant and b.variant and a.variant.about.code != b.variant.about.code:
        # Any of their rules may then play differently, though it reads the same.
        same, told = _("The same words, but the variants' code differs."), {r.rule for r in rows}
        rules = [rule for rule in b.words.rules.values() if rule.id in set(rewritten) - told]
        rows += [RuleChange(rule.id, rule.heading, "–", same) for rule in rules]
    return rows


def _cell(rule: str, options: list[str], side: Background, other: Background) -> str:
    settings = listed(
        _("{name}: {value}").format(name=side.title_of(name), value=side.words.setting(value))
        for name in options
        if (value := _value(side, name)) is not ...
    )
    theirs = set(_sentences(rule, other))
    own = sentences(*(each for each in _sentences(rule, side) if each not in theirs))
    if not (side.words.rules and other.words.rules):
        # A saved study of one's own game carries a rulebook only if it has a variant.
        own = unmarked(side.words.house_rule(rule))
    elif rule in other.words.rules and rule not in side.words.rules:
        own = _("Not in these rules.")
    lines = [own, settings] if rule in _rewritten(side) else [settings, own]
    return "\n".join(filter(None, lines))


def _sentences(rule: str, side: Background) -> Iterator[str]:
    """As plain text, less the notes on options, since the settings stand beside them."""
    text = side.words.rules[rule].text if rule in side.words.rules else ""
    note = "> " + _(HOUSE_RULE).partition("{")[0]
    for block in re.split(r"\n\n|\n(?=\||- |\d+\. )", text):
        if not block.startswith(note):
            plain = re.sub(r"(?m)^(> |- |\d+\. )", "", unmarked(block)).strip("| ")
            yield from filter(None, _SENTENCE_END.split(" ".join(plain.replace("|", "·").split())))


def subjects(a: Background, b: Background) -> list[str]:
    """The ids of what was changed: rules, cards, and whatever an option's name mentions."""
    named = [part for name in changed_options(a, b) for part in name.split(".")[1:-1]]
    return list(dict.fromkeys([*(row.rule for row in rule_changes(a, b) if row.rule), *named]))
