"""A journal's games by version of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import listed

from .entry import Entry


@dataclass
class Version:
    number: int
    entries: list[Entry] = field(default_factory=list)
    # Its place among versions of one name, from 1, or 0 if it is the only one.
    namesake: int = 0

    @property
    def changes(self) -> str:
        """How it differs from the usual rules, in words."""
        entry = self.entries[0]
        words, pair = entry.words, _("{name} ({figure})")
        numbers = [
            pair.format(name=_title_of(name, words), figure=words.setting(value))
            for name, value in entry.changes.items()
            if name.partition(".")[0] not in entry.cards
        ]
        cards = [words.name(card) for card in entry.cards]
        return listed([*numbers, *cards, *([_("From a set position")] if entry.position else [])])

    @property
    def bare_name(self) -> str:
        own = listed(dict.fromkeys(e.rules_name for e in self.entries if e.rules_name))
        return own or (_("House rules") if self.changes else _("The usual rules"))

    @property
    def name(self) -> str:
        return f"{self.bare_name} ({self.namesake})" if self.namesake else self.bare_name

    @property
    def title(self) -> str:
        return self.entries[0].title

    def by_players(self) -> dict[int, list[Entry]]:
        counts = sorted({len(entry.seats) for entry in self.entries})
        return {n: [entry for entry in self.entries if len(entry.seats) == n] for n in counts}


def _title_of(option: str, words: Words) -> str:
    try:
        return words.option(option)
    except KeyError:  # A file carries no titles for the options of a variant or an own game.
        return option


def versions_of(entries: Sequence[Entry]) -> list[Version]:
    """In the order in which they were first played."""
    found: dict[str, Version] = {}
    for entry in entries:
        found.setdefault(entry.version_key, Version(len(found))).entries.append(entry)
    versions = list(found.values())
    names = [(version.entries[0].game, version.bare_name) for version in versions]
    for place, (version, name) in enumerate(zip(versions, names, strict=True)):
        version.namesake = names[: place + 1].count(name) if names.count(name) > 1 else 0
    return versions
