"""Rule text: one Markdown file per language, with "# Chapter" and "## ID Title" headings.

`[[name]]` begins the part of a rule that belongs to the step of that name. The part runs to the
next mark, which may be a bare `[[]]`, or to the end of its paragraph.

A comment on a line of its own holds players' words, which only the search reads:

    <!-- ID "a few words of the sentence that answers": a question; another -->
    <!-- the book's word = a player's word for it; another -->
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from .language import N_, _
from .prose import listed
from .variant import Rewrite

_PART = re.compile(r"\[\[(\w+)\]\](.*?)(?:\[\[\]\]|(?=\s*\[\[\w+\]\]|\n\n|\Z))", re.DOTALL)
_HEADING = re.compile(r"^(##?) (.+)$", re.MULTILINE)
_COMMENT = re.compile(r"^<!-- .* -->\n", re.MULTILINE)
_QUESTIONS = re.compile(r'^<!-- (\S+) "(.*)": (.+) -->$', re.MULTILINE)
_SYNONYMS = re.compile(r"^<!-- (.+) = (.+) -->$", re.MULTILINE)
_RULING = ("> **Ruling", "> **裁定")
REWRITTEN = N_("**House rule ({credit}):** {text}")
UNTOLD = N_("The step `{step}` is changed, and no text says how.")


@dataclass(frozen=True)
class Rule:
    """A rule's Markdown. Plain text is the designer's; rulings and blanks are marked quotes."""

    id: str
    title: str
    chapter: str
    text: str
    # Where a variant has rewritten the rule: the text as it was.
    original: str = ""

    @property
    def rulings(self) -> list[str]:
        return [part[2:] for part in self.text.split("\n\n") if part.startswith(_RULING)]

    @property
    def is_numbered(self) -> bool:
        """Whether the id is one that players cite, as "M14" is and "magic-mirror" is not."""
        return self.id[-1].isdigit()

    @property
    def heading(self) -> str:
        return f"{self.id} · {self.title}" if self.is_numbered else self.title

    def markdown(self) -> str:
        return f"### {self.heading}\n\n{with_original(self)}"

    def _repr_markdown_(self) -> str:
        return self.markdown()


def with_original(rule: Rule) -> str:
    """The text, and after it as a quotation what a variant has replaced."""
    if not rule.original:
        return rule.text
    quoted = re.sub("^", "> ", f"{_('**The original rule:**')}\n\n{rule.original}", flags=re.M)
    return f"{rule.text}\n\n{quoted}"


def read_rules(
    markdown: str, house_rules: Mapping[str, list[str]] = {}, rewrites: Sequence[Rewrite] = ()
) -> dict[str, Rule]:
    """A later rule takes the place of an earlier one with its id."""
    rules, firsts = {}, dict[str, str]()
    sections = list(_sections(markdown))
    # A step that cites no rule has its text under its own name.
    strays = {e.step for e in rewrites if e.rules == (e.step,)} - {each[0] for each in sections}
    sections += [(name, name, _("House rules"), "") for name in sorted(strays)]
    for rule_id, title, chapter, marked in sections:
        usual = firsts.setdefault(rule_id, _PART.sub(r"\2", marked))
        changes = [each for each in rewrites if rule_id in each.rules]
        text, notes = _rewritten(rule_id, marked, changes, rewrites)
        quotes = [f"> {note}" for note in (*dict.fromkeys(notes), *house_rules.get(rule_id, []))]
        original = usual if changes and usual != text else ""
        rules[rule_id] = Rule(
            rule_id, title, chapter, "\n\n".join([text, *quotes]).strip(), original
        )
    return rules


def parts_of_rules(markdown: str) -> dict[str, str]:
    """Each step's part of the text, by the step's name."""
    parts: dict[str, list[str]] = {}
    for name, text in _PART.findall(markdown):
        parts.setdefault(name, []).append(text.strip())
    return {name: "\n\n".join(texts) for name, texts in parts.items()}


def _sections(markdown: str) -> Iterator[tuple[str, str, str, str]]:
    parts, chapter = _HEADING.split(markdown)[1:], ""
    for level, heading, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if level == "#":
            chapter = heading
        else:
            rule_id, _space, title = heading.partition(" ")
            yield rule_id, title, chapter, text.strip()


def _rewritten(
    rule_id: str, marked: str, changes: Sequence[Rewrite], rewrites: Sequence[Rewrite]
) -> tuple[str, list[str]]:
    """The rule with the variant's words in place of the steps' parts, and notes to follow it."""
    new: dict[str, list[str]] = {}
    notes = []
    for each in changes:
        mark = _(REWRITTEN)
        if each.text:
            # A line of a docstring must not pass for the heading of another rule.
            told = mark.format(credit=each.credit, text=re.sub("(?m)^#", r"\\#", each.text))
            new.setdefault(each.step, []).extend([told] if rule_id == each.rules[0] else [])
        elif each.step:
            added = [e.rules[0] for e in rewrites if not e.step and e.name == each.name]
            text = _("See also {rules}.") if added else _(UNTOLD)
            text = text.format(step=each.step, rules=listed(added))
            notes.append(mark.format(credit=each.credit, text=text))
        else:
            text = _("This rule is not the designer's.")
            notes.append(mark.format(credit=each.credit, text=text))
    if any(each.whole and each.text and rule_id == each.rules[0] for each in changes):
        marked = marked if _PART.search(marked) else ""

    def in_place(part: re.Match[str]) -> str:
        if part[1] not in new:
            return part[2]
        told, new[part[1]] = new[part[1]], []
        return " ".join(told)

    text = "\n\n".join([_PART.sub(in_place, marked), *chain.from_iterable(new.values())])
    # A designer's words are no ruling of this project's.
    text = re.sub(r"(?m)^> \*\*[^*]+\*\* (?=\*\*)", "> ", text) if new else text
    # What is left of a paragraph, a ruling or a list's item once its words are gone.
    text = re.sub(r"(?m)^(> \*\*[^*]+\*\*|-|\d\.)? *$", "", text) if new else text
    return re.sub(r"\n{3,}", "\n\n", text).strip() if new else text, notes


def packaged(package: str) -> Callable[[str], str]:
    """Reads the rulebooks that a game keeps in its `text` folder."""
    return cache(lambda language: _COMMENT.sub("", _read(package, language)))


class PlayersWords(NamedTuple):
    # By rule or card, and then by a quotation from the sentence that answers them.
    questions: dict[str, dict[str, list[str]]]
    # The book's words for each of the players'.
    synonyms: dict[str, str]


def players_words(package: str, language: str) -> PlayersWords:
    markdown, found = _read(package, language), PlayersWords({}, {})
    for rule_id, quote, asked in _QUESTIONS.findall(markdown):
        found.questions.setdefault(rule_id, {}).setdefault(quote, []).extend(asked.split("; "))
    for word, others in _SYNONYMS.findall(markdown):
        for other in others.split("; "):
            found.synonyms[other] = f"{found.synonyms.get(other, '')} {word}".strip()
    return found


@cache
def _read(package: str, language: str) -> str:
    return (files(package) / f"{language}.md").read_text(encoding="utf-8")
