"""What a study was played under. A saved one may be opened without its rules, cards or variant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.core.options import describe
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Described, Phrases, Words
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import find_rules
from tablebook_rules.packs import PACKS
from tablebook_rules.summaries import Plan

from .saved_variant import SavedVariant, saved_variant


@dataclass
class Background:
    plan: Plan
    # What cut the study short, if it was not its user.
    failure: str = ""
    # Cards that a saved study was opened without. Stand-ins give their words and numbers.
    missing_cards: Sequence[str] = ()
    # The file's own, whichever variant is given to play its games again.
    from_file: SavedVariant | None = None

    @property
    def game(self) -> str:
        game = self.plan.game
        return game if isinstance(game, str) else game.id

    @cached_property
    def rules(self) -> Rules[Any] | None:
        """Those at hand, which may lack the study's variant."""
        game = self.plan.game
        return find_rules(game) if isinstance(game, Rules) or game in PACKS else None

    @cached_property
    def variant(self) -> SavedVariant | None:
        return self.from_file or (saved_variant(self.rules) if self.rules else None)

    @property
    def own_cards(self) -> dict[str, dict[str, Any]]:
        return self.rules.own_cards() if self.rules else {}

    @cached_property
    def described(self) -> Mapping[str, Described]:
        """The options, with the standard game's defaults."""
        usual = describe(standard(self.rules).options) if self.rules else {}
        return {**(self.variant.options if self.variant else {}), **usual}

    @cached_property
    def changes(self) -> dict[str, Any]:
        """The variant's numbers, and the house rules on top of them."""
        own = self.variant.options if self.variant else {}
        return {name: option.default for name, option in own.items()} | dict(self.plan.options)

    def title_of(self, option: str) -> str:
        return self.words.option(option) if option in self.described else option

    @cached_property
    def words(self) -> Words:
        if self.rules and not self.from_file:
            return self.plan.start().kit.words
        phrases = standard(self.rules).phrases if self.rules else Phrases(self.game)
        if not self.from_file:
            return Words(phrases, {})
        phrases = phrases.with_saved(self.from_file.text.model_dump())
        return Words(phrases, self.changes, self.described, self.from_file.about)

    @cached_property
    def coverable(self) -> dict[str, list[str]]:
        if not self.rules:
            return {}
        start = self._plan_for(standard(self.rules) if self.from_file else self.rules).start()
        observer = start.rules.observer()
        observer.table = start.run().table
        found = dict(observer.coverable())
        added = [rule for rule in self.words.rules if rule not in start.kit.words.rules]
        return found | {"rule": [*found.get("rule", ()), *added]}

    def _plan_for(self, rules: Rules[Any]) -> Plan:
        """A variant's numbers stay those of the study, whatever its defaults are today."""
        if not self.from_file:
            return self.plan
        known = describe(rules.options)
        usual = {name: option.default for name, option in self.described.items()}
        options = {name: v for name, v in (usual | self.changes).items() if name in known}
        return replace(self.plan, game=rules, options=options)

    def playable(self) -> Plan:
        """The plan by which to play a game again, or an error that says what is missing."""
        if self.missing_cards:
            text = _(
                "This study has a designer's own cards ({cards:.200}). "
                "Give them to load_study(), as cards=[…], to see its games."
            )
            raise TablebookError(text.format(cards=listed(self.missing_cards)))
        if self.from_file and not (self.rules and variant_of(self.rules)):
            text = _(
                "This study was played under the variant {variant:.200}. "
                "Give that to load_study(), as game={name:.200}(), to see its games."
            )
            about = self.from_file.about
            raise TablebookError(text.format(variant=about.credit, name=about.class_name))
        return self._plan_for(self.rules) if self.rules else self.plan

    def change_of_bots(self) -> str:
        """Only in the standard games are the bots' choices fixed for ever."""
        if self.rules and self.rules.built_in and not self.own_cards:
            return ""
        return _(
            "The bots have changed how they play a designer's own cards and games. The study's "
            "tables still stand for the bots of its day; run it again for today's."
        )

    def change_of_code(self) -> str:
        """How the variant at hand is not the one that the study was played under."""
        given = variant_of(self.rules) if self.rules else None
        if not self.from_file or not given:
            return ""
        saved = self.from_file.about
        if saved.class_name != given.class_name:
            text = _("This study was played under {then}, and not under {now}.")
            return text.format(then=saved.credit, now=given.credit)
        text = _("The code of {name} has changed since this study, or Python's version has.")
        return "" if saved.code == given.code else text.format(name=given.class_name)
