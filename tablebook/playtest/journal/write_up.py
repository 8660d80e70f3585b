"""A journal's whole report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import nan
from pathlib import Path
from typing import Any

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences

from ..report.document import Document, chapters
from ..report.evidence import ENOUGH_GAMES, Evidence
from ..report.parts import Link, Section
from ..results.stats import Estimate
from ..study.study import Study
from . import evenings, voices
from .contrast import contrast
from .entry import BOTS, MIXED, Entry
from .tables import as_study
from .versions import Version
from .wording import day_of

# Bot games under the rules of this game, or None if none are wanted.
Baseline = Callable[[Entry], Study | None]


@dataclass
class Contents:
    """What was found in a folder."""

    folder: Path
    is_missing: bool
    entries: list[Entry]
    versions: list[Version]
    unreadable: Mapping[str, str]

    @property
    def peoples(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.played_by != BOTS]

    def caution(self) -> str:
        """How little these games can show, unless they are enough."""
        if self.is_missing:
            return _("There is no folder {folder}.").format(folder=self.folder)
        if not self.entries:
            return _("There are no saved games in {folder}.").format(folder=self.folder)
        count = len(self.peoples) or len(self.entries)
        little = _("{count} games prove little.") if count > 1 else _("One game proves little.")
        advice = _(
            "That is too few to tell a real difference from luck, so take the figures as "
            "questions for the next evening. Flags and notes are worth reading from the first game."
        )
        if not self.peoples:
            advice = _("These are all bot games. Games that people play will be shown apart.")
        elif count >= ENOUGH_GAMES:
            return ""
        return sentences(little.format(count=count) if count < ENOUGH_GAMES else "", advice)


class _Evidence(Evidence):
    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__(as_study(entries))
        self._entries = {entry.number: entry for entry in entries}

    def link(self, game: Any, step: Any = None) -> Link:
        entry = self._entries[int(game)]
        return entry.link(entry.steps if step is None else int(step))


def write_up(contents: Contents, baseline: Baseline) -> Document:
    """The report, in the current language."""
    entries, peoples, versions = contents.entries, contents.peoples, contents.versions
    bots = [entry for entry in entries if entry.played_by == BOTS]
    totals = [
        (_("People's games"), len(peoples)),
        (_("Bot games"), len(bots)),
        (_("Named players"), len(evenings.seats_by_player(peoples).keys() - {""})),
        (_("Flags"), sum(len(entry.flags) for entry in entries)),
    ]
    days = sorted(filter(None, map(day_of, entries)))
    setting = [(_("Dates"), " – ".join(dict.fromkeys([days[0], days[-1]])))] if days else []
    titles, folder = {entry.title for entry in entries}, contents.folder.resolve().name
    caveat = _(
        "The same friends playing again are not a fresh sample: they learn the game, and each "
        "other. The intervals do not allow for that, so another group may get other results."
    )
    invitation = _("Play on one screen, on phones or at a real table, and save into this folder.")
    document = Document(
        titles.pop() if len(titles) == 1 else folder,
        totals,
        [(_("Folder"), folder), *setting],
        list(filter(None, [contents.caution()])),
        kicker=_("Playtest journal"),
        caveat=caveat if peoples else invitation,
        watching=_("Press Watch where it is offered, or run journal.replay(game, step)."),
    )
    if entries:
        played = [
            evenings.versions(versions),
            evenings.games("peoples-games", _("People's games"), peoples, versions),
            evenings.players(peoples),
            evenings.games("bot-games", _("Bot games"), bots, versions),
        ]
        document.add(_("What was played"), played)
    document.add(_("What players said"), [voices.flags(entries), voices.ratings(entries)])
    document.add(_("Where people took longest"), voices.pauses(entries))
    for version in sorted(versions, key=lambda version: version.entries[0].game):
        for players, games in version.by_players().items():
            heading = _("{title} · {rules} · {players} players")
            heading = heading.format(title=version.title, rules=version.name, players=players)
            _add_chapter(document, heading, games, baseline)
    document.add(_("Files"), [evenings.unreadable(contents.unreadable), evenings.remarks(entries)])
    return document


def _add_chapter(document: Document, heading: str, games: list[Entry], baseline: Baseline) -> None:
    """People's games beside bots', and behind a fold, a study's report of each kind."""
    ours = _countable([entry for entry in games if entry.played_by != BOTS])
    theirs = _countable([entry for entry in games if entry.played_by == BOTS])
    sections, folds = [], []
    if ours:
        evidence = _Evidence(ours)
        if section := _beside_bots(evidence, ours, baseline):
            section.key += f"-{len(document.chapters)}"
            sections.append(section)
        words = _("The full report of people's finished games ({count})")
        folds.append((words.format(count=len(ours)), _report_of(evidence, ours)))
    if theirs:
        words = _("The full report of the folder's finished bot games ({count})")
        folds.append((words.format(count=len(theirs)), _report_of(_Evidence(theirs), theirs)))
    if folds:
        document.folds[len(document.chapters)] = folds
        document.chapters.append((heading, sections))


def _countable(entries: list[Entry]) -> list[Entry]:
    """Finished games. One with only a log would pass for a game with no lead and no cards."""
    finished = [entry for entry in entries if entry.result]
    return [entry for entry in finished if entry.is_observed] or finished


def _report_of(evidence: Evidence, entries: list[Entry]) -> list[Section]:
    sections = [s for _title, part in chapters(evidence, entries[0].is_observed) for s in part]
    for row in (row for section in sections for table in section.tables for row in table.rows):
        # Two games with the same score have no spread, which is not certainty.
        if len(entries) < ENOUGH_GAMES and row.estimate and row.estimate.low == row.estimate.high:
            row.estimate = Estimate(row.estimate.n, row.estimate.value, nan, nan)
    if not entries[0].is_observed:
        # A log names only what came into play, and not what might have.
        return [section for section in sections if section.key != "rule"]
    for section in sections:
        if entries[0].humans and section.key in ("rule", "card"):
            section.notes = [_("The rarest come first.")]
    return sections


def _beside_bots(evidence: Evidence, entries: list[Entry], baseline: Baseline) -> Section | None:
    if not entries[0].is_observed:
        text = _("Bots cannot be set beside these games, of which only the logs could be read.")
        return Section("people-and-bots", _("People and bots"), [text])
    if (bots := baseline(entries[0])) is None:
        return None
    # A card that nobody noted is one choice, whatever the hand really offered.
    skipped = {"real_choices"} if any(entry.is_real_table for entry in entries) else set()
    section = contrast(evidence, bots, skipped | {"crashed"})
    if mixed := sum(entry.played_by == MIXED for entry in entries):
        text = _("Bots had a seat in {count} of people's games, which may narrow the gaps.")
        section.notes = [sentences(*section.notes, text.format(count=mixed))]
    return section
