"""One side of a comparison: options, house rules, a variant, own cards, or a list of these."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias

from tablebook.workshop.house_rules.house_rules import HouseRules, read_house_rules, rules_behind
from tablebook_rules.engine.core.options import flatten
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.text.errors import BadOption, TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import OwnCards, find_rules

_Part: TypeAlias = Mapping[str, Any] | Rules[Any] | type | str | PathLike[str]
Side: TypeAlias = _Part | Sequence[_Part] | None


def read_side(
    side: Any, game: str | Rules[Any], cards: OwnCards
) -> tuple[Rules[Any], dict[str, Any]]:
    """The side's rules and options. `game` and `cards` are what both sides start from."""
    parts, usual = _flat(side), find_rules(game)
    own = [part for part in parts if isinstance(part, type) and not issubclass(part, Rules)]
    named = [find_rules(part) for part in parts if part not in own and _is_game(part, usual)]
    if len(named) > 1:
        text = _("A side has one variant. To combine two, write: class Both({a}, {b}): pass")
        raise TablebookError(text.format(a=type(named[0]).__name__, b=type(named[1]).__name__))
    houses = [rules_behind(part) for part in parts if isinstance(part, HouseRules)]
    for other in (*named, *houses):
        if other.id != usual.id:
            text = _("Both sides must be rules of {ours}, and one is of {theirs}.")
            raise TablebookError(text.format(ours=usual.id, theirs=other.id))
    # House rules that were made for a variant, or for own cards, bring those with them.
    brought = [rules for rules in houses if variant_of(rules) or rules.own_cards()]
    rules = find_rules([*named, *brought, usual][0], [*_flat(cards), *own])
    options: dict[str, Any] = {}
    for part in parts:
        if not isinstance(part, type) and not _is_game(part, usual):
            options |= flatten(_options(part, rules))
    return rules, options


def _flat(side: Any) -> list[Any]:
    if isinstance(side, list | tuple):
        return [part for each in side for part in _flat(each)]
    return [] if side is None else [side]


def _is_game(part: object, usual: Rules[Any]) -> bool:
    return isinstance(part, Rules | type) or (isinstance(part, str) and part == usual.id)


def _options(part: Any, rules: Rules[Any]) -> Mapping[str, Any]:
    if isinstance(part, str | PathLike) and str(part).lower().endswith(".toml"):
        return read_house_rules(part, game=rules)
    if not isinstance(part, Mapping):
        text = _(
            "A side must be a dict of options, house rules, a variant, your own cards, "
            "or a list of these, not {part!r:.60}."
        )
        raise BadOption(text.format(part=part))
    return part
