"""Finding rules and cards by a question, a name or an id, in any of the languages."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import LANGUAGES, _, current_language, speaking
from tablebook_rules.engine.text.rulebook import Rule
from tablebook_rules.library import find_rules
from tablebook_widgets.search.ranking import LONGEST_QUESTION, Answer, Ranking, is_named, names_of
from tablebook_widgets.search.terms import mentions, runs

from .extras import extras_of

_SUGGESTIONS = 3


class Index:
    """A game's rules under one set of options, and the cards that its rulebook does not list."""

    def __init__(self, rules: Rules[Any], options: Mapping[str, Any] | None) -> None:
        kit = rules.kit(options)
        self._ranking = Ranking(rules.id, kit.words)
        self.books: dict[str, dict[str, Rule]] = {}
        self._cards: dict[str, list[str]] = {}
        for language in LANGUAGES:
            with speaking(language):
                cards = extras_of(rules.id).cards(kit)
            self.books[language] = {**self._ranking.books[language], **cards}
            for face, card in cards.items():
                self._cards.setdefault(face, []).extend(names_of(card))
        # "Mage 7" is found by its whole name alone, or ten Mages would crowd out the rules.
        self._kinds = {face: names for face, names in self._cards.items() if not face[-1].isdigit()}

    def answers(self, words: str) -> list[Answer]:
        """Best first. With no words, everything in the book's order."""
        if not words.strip():
            return [Answer(key) for key in (*self._ranking.names, *self._kinds)]
        asked = " ".join(runs(words[:LONGEST_QUESTION]))
        ranked = self._ranking.answers(words)
        named = [each for each in ranked if is_named(asked, self._ranking.names[each.id])]
        named += [Answer(face) for face, names in self._cards.items() if is_named(asked, names)]
        # These cards only repeat rules, so the rules themselves come before them.
        mentioned = [
            Answer(face)
            for face, names in self._kinds.items()
            if asked and any(mentions(asked, name) or mentions(name, asked) for name in names)
        ]
        return list(dict.fromkeys([*named, *ranked, *mentioned]))

    def search(self, words: str) -> list[str]:
        return [answer.id for answer in self.answers(words)]

    def suggest(self, words: str) -> list[str]:
        """Searches like this one that do find something."""
        typed = runs(words[:LONGEST_QUESTION])
        names = {name for each in (self._ranking.names | self._kinds).values() for name in each}
        known, whole = self._ranking.vocabulary, " ".join(typed)
        mended = [(get_close_matches(term, known, 1, 0.75) or [term])[0] for term in typed]
        near = get_close_matches(whole, names, _SUGGESTIONS, 0.7 if whole.isascii() else 0.5)
        guesses = dict.fromkeys([*near, " ".join(mended)])
        return [guess for guess in guesses if guess and self.search(guess)][:_SUGGESTIONS]


def search_rules(
    game: str | Rules[Any],
    words: str,
    *,
    options: Mapping[str, Any] | None = None,
    language: str | None = None,
) -> list[Rule]:
    """The rules and cards for a question, word, name or id in either language, best first."""
    with speaking(language):
        if not isinstance(words, str):
            text = _("Search for text, such as 'D14' or 'vote', not {words!r:.40}.")
            raise TablebookError(text.format(words=words))
        index = Index(find_rules(game), options)
        book = index.books[current_language()]
        return [book[found] for found in index.search(words) if found in book]
