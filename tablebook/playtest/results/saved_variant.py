"""What a study's file carries of its variant: the words and the numbers, and never the code."""

from typing import Any

from pydantic import BaseModel

from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.core.options import describe
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.records.recorder import saved_words
from tablebook_rules.engine.text.variant import Variant


class _Text(BaseModel):
    title: str
    names: dict[str, str]
    events: dict[str, str]
    prompts: dict[str, str]
    choices: dict[str, str]
    rulebook: str


class _Option(BaseModel):
    titles: tuple[str, ...]
    rule: str
    default: bool | int | str | None


class SavedVariant(BaseModel):
    """`options` are those that it adds, or gives another default."""

    about: Variant
    text: _Text
    options: dict[str, _Option]


def saved_variant(rules: Rules[Any]) -> SavedVariant | None:
    if (variant := variant_of(rules)) is None:
        return None
    usual = describe(standard(rules).options)
    options = {
        name: _Option(titles=option.titles, rule=option.rule, default=option.default)
        for name, option in describe(rules.options).items()
        if name not in usual or usual[name].default != option.default
    }
    return SavedVariant(about=variant, text=_Text(**saved_words(rules)), options=options)
