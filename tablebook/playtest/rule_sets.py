"""The sets of rules that the Playtest panel offers for one game."""

from pathlib import Path
from typing import Any

from tablebook.workshop.house_rules.house_rules import read_house_rules
from tablebook.workshop.house_rules.nearby import Nearby
from tablebook_rules.engine.authoring.lineage import signed, variants_of
from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import OwnCards, find_rules

USUAL, _GIVEN, _CLASS, _FILE = "", "given", "class ", "file "
_CARDS = " with cards"


class RuleSets:
    """Each goes by a key, so that it is read afresh after its cell is rerun or its file saved."""

    def __init__(self, game: str | Rules[Any], cards: OwnCards = None) -> None:
        self._given, self._cards = find_rules(game), cards
        self.usual = standard(self._given)
        self.first = _GIVEN if variant_of(self._given) else USUAL
        if cards:
            self.first += _CARDS
        self._nearby = Nearby(self.usual)

    def _classes(self) -> dict[str, type]:
        return {f"{_CLASS}{c.__module__}.{c.__name__}": c for c in variants_of(self.usual)}

    def menu(self) -> list[tuple[str, str]]:
        variant, house = _("Variant: {name}"), _("House rules: {name}")
        found, given = [(_("The usual rules"), USUAL)], variant_of(self._given)
        if given:
            found.append((variant.format(name=_(given.name)), _GIVEN))
        for key, kind in self._classes().items():
            if not (given and isinstance(self._given, kind) and kind.__name__ == given.class_name):
                found.append((variant.format(name=_(signed(kind, [kind])["name"])), key))
        for path in self._nearby.files():
            if about := self._nearby.describe(path):
                found.append((house.format(name=about), f"{_FILE}{path}"))
        if self._cards:
            text = _("{rules}, with the new cards")
            found += [(text.format(rules=label), key + _CARDS) for label, key in found]
        return found

    def read(self, key: str) -> tuple[Rules[Any], dict[str, Any]]:
        """Its rules, and its options."""
        if key.endswith(_CARDS):
            rules, options = self.read(key.removesuffix(_CARDS))
            return find_rules(rules, self._cards), options
        if key.startswith(_FILE):
            return self.usual, dict(
                read_house_rules(Path(key.removeprefix(_FILE)), game=self.usual)
            )
        if not key.startswith(_CLASS):
            return (self._given if key == _GIVEN else self.usual), {}
        if (kind := self._classes().get(key)) is None:
            raise TablebookError(_("That variant is no longer defined. Run its cell again."))
        return find_rules(kind()), {}
