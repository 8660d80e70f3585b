"""Rule text: one Markdown file per language, with "# Chapter" and "## ID Title" headings."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_HEADING = re.compile(r"^(##?) (.+)$", re.MULTILINE)
_RULING = ("> **Ruling", "> **裁定")


@dataclass(frozen=True)
class Rule:
    """A rule's Markdown. Plain text is the designer's; rulings and blanks are marked quotes."""

    id: str
    title: str
    chapter: str
    text: str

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
        return f"### {self.heading}\n\n{self.text}"

    def _repr_markdown_(self) -> str:
        return self.markdown()


def read_rules(markdown: str, house_rules: Mapping[str, list[str]]) -> dict[str, Rule]:
    rules, chapter = {}, ""
    parts = _HEADING.split(markdown)[1:]
    for level, heading, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if level == "#":
            chapter = heading
            continue
        rule_id, _, title = heading.partition(" ")
        notes = [f"> {note}" for note in house_rules.get(rule_id, [])]
        rules[rule_id] = Rule(rule_id, title, chapter, "\n\n".join([text.strip(), *notes]))
    return rules


def packaged(package: str) -> Callable[[str], str]:
    """Reads the rulebooks that a game keeps in its `text` folder."""
    return lambda language: _read(package, language)


@cache
def _read(package: str, language: str) -> str:
    return (files(package) / f"{language}.md").read_text(encoding="utf-8")
