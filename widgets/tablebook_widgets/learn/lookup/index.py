"""Finding rules and cards by a word, a name or an id, in any of the languages."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import LANGUAGES, _, current_language, speaking
from tablebook_rules.engine.text.rulebook import Rule
from tablebook_rules.library import find_rules

from .extras import extras_of

# Chinese has no spaces, so a run of it is one term, which may match inside a sentence.
_TERM = re.compile(r"[a-z]\d+|[a-z]+|\d+|[^\W\da-z_]+")
_FILLER = frozenset(["a", "an", "the", "of", "to", "is", "do", "does", "i", "how", "what", "can"])
_LONGEST_QUERY = 200
_SUGGESTIONS = 3


def _terms(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).casefold()
    return _TERM.findall(re.sub("['’]", "", plain))


def _count(term: str, text: str) -> int:
    """Numbers and ids match whole, and English at the start of a word."""
    if not term.isascii():
        return text.count(term)
    if term[-1].isdigit():
        return text.split().count(term)
    stem = term.removesuffix("s") if len(term) > 3 else term
    return f" {text}".count(f" {stem}")


def _searched_text(rule: Rule) -> str:
    """The rule itself is there twice, so that it outranks a passing mention in a ruling."""
    before_rulings = rule.text.partition("\n\n>")[0]
    return f"{before_rulings} {rule.text} {rule.chapter}"


class _Entry(NamedTuple):
    id: str
    names: list[str]
    text: str

    def score(self, terms: list[str]) -> tuple[bool, int, int] | None:
        """Its very name counts most, then words in its name, then words in its text."""
        is_named = "".join(terms) in [name.replace(" ", "") for name in self.names]
        in_name = [bool(_count(term, " ".join(self.names))) for term in terms]
        in_text = [_count(term, self.text) for term in terms]
        if not is_named and not all(map(any, zip(in_name, in_text, strict=True))):
            return None
        return is_named, sum(in_name), self.text.count(" ".join(terms)) + min(in_text)


class Index:
    """A game's rules and cards under one set of options."""

    def __init__(self, rules: Rules[Any], options: Mapping[str, Any] | None) -> None:
        kit = rules.kit(options)
        self.books: dict[str, dict[str, Rule]] = {}
        for language in LANGUAGES:
            with speaking(language):
                cards = extras_of(rules.id).cards(kit)
                self.books[language] = {**kit.words.rules, **cards}
        self._cards = set(cards)
        self._numbered = {face for face in cards if face[-1].isdigit()}
        self._entries = [self._entry(rule_id) for rule_id in self.books["en"]]

    def _entry(self, rule_id: str) -> _Entry:
        versions = [book[rule_id] for book in self.books.values() if rule_id in book]
        names = [rule_id, *(part for rule in versions for part in re.split("[,，·]", rule.title))]
        # An extra card's text only repeats rules, which are found for themselves.
        texts = [] if rule_id in self._cards else list(map(_searched_text, versions))
        names = [" ".join(_terms(name)) for name in names]
        return _Entry(rule_id, names, " ".join(_terms(" ".join(texts))))

    def search(self, words: str) -> list[str]:
        """Ids, best match first. With no words, all of them in the book's order."""
        if not words.strip():
            return [entry.id for entry in self._entries if entry.id not in self._numbered]
        typed = _terms(words[:_LONGEST_QUERY])
        as_typed = self._scores(typed)
        # Filler words are left out, unless they are part of the very name.
        named = {key: score for key, score in as_typed.items() if score[0]}
        scores = as_typed | self._scores([t for t in typed if t not in _FILLER]) | named
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def _scores(self, terms: list[str]) -> dict[str, tuple[bool, int, int]]:
        scores = {entry.id: entry.score(terms) for entry in self._entries if terms}
        # "Mage 7" is found by its name alone, or ten Mages would crowd out the rules.
        return {key: s for key, s in scores.items() if s and (s[0] or key not in self._numbered)}

    def suggest(self, words: str) -> list[str]:
        """Searches like this one that do find something."""
        typed = _terms(words[:_LONGEST_QUERY])
        listed = [entry for entry in self._entries if entry.id not in self._numbered]
        names = {name for entry in listed for name in entry.names}
        known = {word for entry in listed for word in entry.text.split() if word.isascii()}
        known |= {word for name in names for word in name.split()}
        whole = " ".join(typed)
        mended = [(get_close_matches(term, known, 1, 0.75) or [term])[0] for term in typed]
        near = get_close_matches(whole, names, _SUGGESTIONS, 0.7 if whole.isascii() else 0.5)
        within = sorted(name for name in names if len(name) > 1 and _count(name, whole))
        guesses = dict.fromkeys([*near, " ".join(mended), *within])
        return [guess for guess in guesses if guess and self.search(guess)][:_SUGGESTIONS]


def search_rules(
    game: str | Rules[Any],
    words: str,
    *,
    options: Mapping[str, Any] | None = None,
    language: str | None = None,
) -> list[Rule]:
    """The rules and cards that match a word, name or id in either language, best first."""
    with speaking(language):
        if not isinstance(words, str):
            text = _("Search for text, such as 'D14' or 'vote', not {words!r:.40}.")
            raise TablebookError(text.format(words=words))
        index = Index(find_rules(game), options)
        book = index.books[current_language()]
    return [book[found] for found in index.search(words) if found in book]
