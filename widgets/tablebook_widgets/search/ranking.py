"""Ranking a game's rules for a question, with SQLite's full-text search and BM25."""

import re
import sqlite3
import weakref
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple, TypeVar

from tablebook_rules.engine.text.language import LANGUAGES, current_language, speaking
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.rulebook import PlayersWords, Rule, players_words
from tablebook_rules.packs import part_of

from .sentences import Sentence, sentences_of
from .terms import SLIGHT, in_the_books_words, mentions, runs, terms

LONGEST_QUESTION = 200
# A rule is scored as a whole, by its best sentence, and by the nearest thing that players ask.
_TABLES = {"rules": 3.0, "sentences": 0.8, "questions": 1.0}
# What a match is worth in the title, the players' words and the text.
_COLUMNS = "3.0, 0.6, 0.4"
_PAIR, _CHARACTER = 0.4, 0.6
# A word that has a synonym is searched twice, so it counts for less itself.
_SLIGHT, _DOUBLED = 0.4, 0.6
# A question that names a rule or card is likely about it. Otherwise rules come before cards.
_NAMED_RULE, _NAMED_CARD, _OTHER_CARD = 1.25, 1.5, 0.85
_WHOLE = 1.5
_ABOUT = "id, language, place, size"
_Key = TypeVar("_Key")


class _Row(NamedTuple):
    number: int
    id: str
    language: str
    # Of the sentence that it is, or that answers it.
    place: int | None
    size: int


class Answer(NamedTuple):
    id: str
    # In the reader's language. None if the question points at no part of the rule.
    sentence: Sentence | None = None


def names_of(rule: Rule) -> list[str]:
    return [" ".join(runs(name)) for name in (rule.id, *re.split("[,，·]", rule.title))]


class Ranking:
    """The rules as these words have them, with any house rules, variant and own cards."""

    def __init__(self, game: str, words: Words) -> None:
        # Callbacks may come on any thread, one at a time.
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        for table in _TABLES:
            columns = f"title, asked, text, {_ABOUT.replace(',', ' UNINDEXED,')} UNINDEXED"
            self._db.execute(f"CREATE VIRTUAL TABLE {table} USING fts5({columns}, tokenize=porter)")
        self.books: dict[str, Mapping[str, Rule]] = {}
        self.names: dict[str, list[str]] = {}
        self.vocabulary: set[str] = set()
        self._seen: dict[str, list[str]] = {}
        self._cards: set[str] = set()
        self._synonyms: dict[str, str] = {}
        self._sentences: dict[tuple[str, str], list[Sentence]] = {}
        package = part_of(game, "players_words")
        for language in LANGUAGES:
            said = players_words(package.__name__, language) if package else PlayersWords({}, {})
            self._synonyms |= {" ".join(runs(other)): w for other, w in said.synonyms.items()}
            with speaking(language):
                self.books[language] = words.rules
            for rule in self.books[language].values():
                self._add(rule, language, said.questions.get(rule.id, {}))

    def _add(self, rule: Rule, language: str, questions: Mapping[str, list[str]]) -> None:
        self.names.setdefault(rule.id, []).extend(names_of(rule))
        if not rule.is_numbered:
            self._cards.add(rule.id)
        sentences = self._sentences[rule.id, language] = sentences_of(rule)

        def row(table: str, title: str, asked: list[str], text: str, place: int | None) -> None:
            columns = [terms(title), [t for each in asked for t in self._terms(each)], terms(text)]
            self.vocabulary.update(*columns)
            values = (*map(" ".join, columns), rule.id, language, place, sum(map(len, columns)))
            self._db.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?, ?)", values)

        # A variant may have replaced the sentence. Its questions still belong to the rule.
        by_place: dict[int | None, list[str]] = {}
        for quote, asked in questions.items():
            place = next((n for n, each in enumerate(sentences) if quote in each.text), None)
            by_place.setdefault(place, []).extend(asked)
            for question in asked:
                row("questions", "", [question], "", place)
        row("questions", "", [rule.title], "", None)
        for n, sentence in enumerate(sentences):
            row("sentences", "", by_place.get(n, []), sentence.text, n)
        everything = [question for asked in questions.values() for question in asked]
        row("rules", f"{rule.id} {rule.title}", everything, f"{rule.text} {rule.chapter}", None)

    def answers(self, question: str) -> list[Answer]:
        """Whatever has that very id or name, and then every rule that shares a term, best first."""
        question = question[:LONGEST_QUESTION]
        asked = " ".join(runs(question))
        question = self._mended(question)
        weights, meant = self._weights(question), " ".join(runs(question))
        scores: dict[str, float] = defaultdict(float)
        places: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for table, worth in _TABLES.items():
            rows = self._scores(table, weights)
            for rule_id, score in _best((row.id, score) for row, score in rows.items()).items():
                scores[rule_id] += worth * score
            read = [
                ((row.id, row.place), score)
                for row, score in rows.items()
                if row.place is not None and row.language == current_language()
            ]
            for (rule_id, place), score in _best(read).items():
                places[rule_id][place] += worth * score
        for key in scores:
            if any(len(name) > 1 and mentions(meant, name) for name in self.names[key]):
                scores[key] *= _NAMED_CARD if key in self._cards else _NAMED_RULE
            elif key in self._cards:
                scores[key] *= _OTHER_CARD
        named = [key for key, names in self.names.items() if is_named(asked, names)]
        ranked = [key for key in self.names if key in scores and key not in named]
        return [Answer(key) for key in named] + [
            Answer(key, self._sentence(key, places[key], question))
            for key in sorted(ranked, key=lambda key: -scores[key])
        ]

    def _sentence(self, rule_id: str, places: dict[int, float], question: str) -> Sentence | None:
        if not places:
            return None
        sentences = self._sentences[rule_id, current_language()]
        # Asked for no more than its title, a rule answers with its opening.
        if terms(question) == terms(self.books[current_language()][rule_id].title):
            return sentences[0]
        return sentences[max(places, key=places.__getitem__)]

    def _terms(self, text: str) -> list[str]:
        if text not in self._seen:
            own = terms(text)
            meant = in_the_books_words(text, self._synonyms)
            self._seen[text] = own + [term for term in dict.fromkeys(meant) if term not in own]
        return self._seen[text]

    def _weights(self, question: str) -> dict[str, float]:
        """What each FTS5 phrase is worth. A term is only letters or digits, so quotes hold it."""
        typed, meant = terms(question), in_the_books_words(question, self._synonyms)
        english = [term for term in typed if term.isascii()]
        unknown = self._unknown(typed)
        weights = {f'"{term}"': self._worth(term) for term in meant}
        weights |= {f'"{first} {second}"': _PAIR for first, second in pairwise(english)}
        # An unknown word may be one that is still being typed.
        return weights | {f'"{t}"{"*" if t in unknown else ""}': self._worth(t) for t in typed}

    def _worth(self, term: str) -> float:
        """One Chinese character says less than a word, and so does a digit."""
        worth = _CHARACTER if len(term) == 1 else 1.0
        if term in SLIGHT:
            return worth * _SLIGHT
        return worth * (_DOUBLED if {term, term.removesuffix("s")} & self._synonyms.keys() else 1)

    def _mended(self, question: str) -> str:
        """A slip among good words is mended. Alone, it is better asked about."""
        typed = terms(question)
        unknown = self._unknown(typed)
        if len(unknown) == len(typed):
            return question
        slips = [term for term in unknown if term not in self._synonyms]
        near = [
            word for slip in slips for word in get_close_matches(slip, self.vocabulary, 1, 0.85)
        ]
        return " ".join([question, *near])

    def _unknown(self, typed: list[str]) -> list[str]:
        english = [term for term in typed if term.isascii() and len(term) > 2]
        query = "SELECT 1 FROM rules(?)"
        return [term for term in english if not self._db.execute(query, (f'"{term}"',)).fetchone()]

    def _scores(self, table: str, weights: Mapping[str, float]) -> dict[_Row, float]:
        """BM25 is a sum over phrases, so they can be asked for one by one and weighted."""
        query = f"SELECT rowid, {_ABOUT}, -bm25({table}, {_COLUMNS}) FROM {table}(?)"
        found: dict[_Row, list[float]] = defaultdict(list)
        for phrase, weight in weights.items():
            for *row, score in self._db.execute(query, (phrase,)):
                found[_Row(*row)].append(weight * score)
        # A short row counts for more when it is matched whole.
        return {
            row: sum(parts) * (1 + _WHOLE * min(1, len(parts) / row.size) ** 2)
            for row, parts in found.items()
        }


def _best(scores: Iterable[tuple[_Key, float]]) -> dict[_Key, float]:
    return dict(sorted(scores, key=lambda pair: pair[1]))


def is_named(asked: str, names: list[str]) -> bool:
    return bool(asked) and asked.replace(" ", "") in [name.replace(" ", "") for name in names]
