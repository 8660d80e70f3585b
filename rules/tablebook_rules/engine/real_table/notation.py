"""Splitting the notes on a real game into statements, however loosely they were typed."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ..core.tabletop import Habits, Tabletop
from ..text.language import LANGUAGES, speaking

_COMMENT = re.compile(r"(^|\s)#.*|//.*")
_SEAT = re.compile(r"\s*([A-Za-z])\s*:")
# Where a statement can end: after a word, but not after a seat's colon.
_END = re.compile(r"[^\s,;:，；：、](?=[\s,;，；、]|$)(?!\s*[:：])")
_SYNONYMS = {"roll": "die", "rolls": "die", "dice": "die", "cards": "card"}


class Statement(NamedTuple):
    """One choice or edit. `seat` is who must be asked, if the notes say."""

    line: int
    seat: str | None
    words: list[str]
    # A layout's last place is never asked for, so it comes along with the one before it.
    last: str | None = None


class Notation:
    """Reads cards by id or by name, in any language, with or without spaces and hyphens."""

    def __init__(self, table: Tabletop) -> None:
        self._habits = habits = table.habits or Habits()
        self._verbs = {**_SYNONYMS, habits.layout: "pick"}
        self._ids: dict[str, str] = {}
        for language in LANGUAGES:
            with speaking(language):
                for face in habits.named(table.kit):
                    self._ids |= {_bare(table.kit.words.name(face)): face, _bare(face): face}

    def statements(self, text: str) -> Iterator[Statement]:
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            plain = unicodedata.normalize("NFKC", line).replace("\ufeff", "")
            for part in _COMMENT.sub("", plain).split(";"):
                seat = None
                if prefix := _SEAT.match(part):
                    seat, part = prefix[1].upper(), part[prefix.end() :]
                if words := re.sub(r"[,、\[\]]", " ", part).split():
                    yield from self._expand(number, seat, words)

    def without_last(self, line: str) -> str:
        """The line less its last statement, such as one die of a list. A comment stays."""
        said, comment = list(self.statements(line)), ""
        for end in reversed([word.end() for word in _END.finditer(line)]):
            kept = line[:end]
            if list(self.statements(kept)) == said:
                comment = line[end:].rstrip(" ,;，；、")
                continue
            # A layout with a place missing is only a list of picks.
            for shorter in kept, re.sub(rf"(?i)\b{self._habits.layout or 'pick'}\b", "pick", kept):
                if list(self.statements(shorter)) == said[:-1]:
                    return shorter + comment
        return comment.lstrip(" ,;，；、")

    def _expand(self, line: int, seat: str | None, words: list[str]) -> Iterator[Statement]:
        first = words[0].lower()
        if first in ("edit", "note"):
            yield Statement(line, None, ["edit", *self._with_ids(words[first == "edit" :])])
            return
        words = [word.lower() for word in self._with_ids(words)]
        if words[0] in self._ids.values() or first.isdecimal():
            words.insert(0, "die" if first.isdecimal() else "card")
        verb, rest = self._verbs.get(words[0], words[0]), words[1:]
        rounds = ("die", *self._habits.rounds)
        if verb not in ("pick", "card", *self._habits.lists, *rounds) or not rest:
            yield Statement(line, seat, [verb, *rest])
            return
        for place, word in enumerate(rest, 1):
            if first == self._habits.layout and place == len(rest) - 1:
                yield Statement(line, seat, [verb, word], rest[-1])
                return
            yield Statement(line, None if place > 1 and verb in rounds else seat, [verb, word])

    def _with_ids(self, words: list[str]) -> list[str]:
        found, place = [], 0
        while place < len(words):
            spans = (n for n in (3, 2, 1) if _bare("".join(words[place : place + n])) in self._ids)
            span = next(spans, 1)
            found.append(self._ids.get(_bare("".join(words[place : place + span])), words[place]))
            place += span
        return found


def _bare(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.lower())
