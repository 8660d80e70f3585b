"""The whole report, and its HTML."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from tablebook_rules.bots import bot_title
from tablebook_rules.bots.tempers import PACTS, any_negotiator, idle_negotiators
from tablebook_rules.engine.text.language import _, current_language
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import listed
from tablebook_widgets.base.markup import templates
from tablebook_widgets.drawing import palette

from ..results.results import Results, background_of, measure_faults
from . import cards_held, charts, course, coverage, guesswork, new_cards, own_measures, winning
from .closer_look import closer_look_at
from .evidence import Evidence
from .parts import Section, short_span, unmarked


@dataclass
class Document:
    title: str
    totals: list[tuple[str, int]]
    setting: list[tuple[str, str]]
    warnings: list[str]
    chapters: list[tuple[str, list[Section]]] = field(default_factory=list)
    kicker: str = field(default_factory=lambda: _("Playtest report"))
    # What to bear in mind, and how to watch a game. A study's are in the template.
    caveat: str = ""
    watching: str = ""
    # By a chapter's place: the words behind which more sections wait, and those sections.
    folds: dict[int, list[tuple[str, list[Section]]]] = field(default_factory=dict)

    @property
    def sections(self) -> dict[str, Section]:
        return {section.key: section for _title, chapter in self.chapters for section in chapter}

    def add(self, title: str, sections: Iterable[Section | None]) -> None:
        if kept := [section for section in sections if section is not None]:
            self.chapters.append((title, kept))

    def html(self, live: bool = False, pages: Mapping[int, str] = {}) -> str:
        """A `live` report has buttons. Any other links to a game's page, or names it in words."""
        return str(_macros().report(self, live, pages))

    def page(self, pages: Mapping[int, str] = {}) -> str:
        return whole_page(f"{self.title} · {self.kicker}", self.html(pages=pages))


def write_up(study: Results) -> Document:
    """The report, in the current language."""
    endings = study.games["ending"]
    totals = [
        (_("Bot games"), len(study)),
        (_("Players"), study.players),
        (_("Unfinished"), int((endings == "unfinished").sum())),
        (_("Crashed"), int((endings == "crashed").sum())),
    ]
    title = background_of(study).words.title or study.game
    document = Document(title, totals, _setting(study), _warnings(study))
    if any_negotiator(study.bots) and background_of(study).changes.get(PACTS):
        document.caveat = _(
            "These are bot games. Negotiators deal by a few fixed rules, and cannot plead, bluff "
            "or threaten, so try what you find here at a real table."
        )
    if not len(study):
        return document
    for heading, sections in chapters(evidence := Evidence(study)):
        document.add(heading, sections)
    document.add(_("New cards"), new_cards.sections(evidence))
    return document


def chapters(evidence: Evidence, closely: bool = True) -> list[tuple[str, list[Section]]]:
    """`closely` adds the game's own sections, which need its rules."""
    own = closer_look_at(evidence.study.game)
    how = list(filter(None, course.sections(evidence, own.questions)))
    for section in how:
        if own.lead and section.key == "leads":
            section.notes = [_(own.lead)]
    held = cards_held.section(evidence, own.held)
    closer = [write(evidence) for write in own.sections if closely]
    return [
        (_("Who wins"), [*winning.sections(evidence), *([held] if held else [])]),
        (_("Your own measures"), list(own_measures.sections(evidence))),
        (_("How games go"), how),
        (_("A closer look"), list(filter(None, closer))),
        (_("What comes into play"), [*coverage.sections(evidence), *guesswork.sections(evidence)]),
    ]


def _setting(study: Results) -> list[tuple[str, str]]:
    background = background_of(study)
    words, pair = background.words, _("{name} ({figure})")
    bots = [
        bot if bot_title(bot) == bot else pair.format(name=bot_title(bot), figure=bot)
        for bot in dict.fromkeys(study.bots)
    ]
    changes = [
        pair.format(name=background.title_of(name), figure=words.setting(value))
        for name, value in background.changes.items()
    ]
    cards = [
        pair.format(name=words.name(card), figure=_("By {author}").format(author=facts["author"]))
        for card, facts in background.own_cards.items()
    ]
    house_rules = listed(changes) or ("" if words.variant else _("None: the usual rules"))
    return [
        (_("Bots"), listed(bots)),
        *_variant(words),
        *([(_("House rules"), house_rules)] if house_rules else []),
        *([(_("New cards, not the designer's"), listed(cards))] if cards else []),
        (_("Study seed"), str(study.seed)),
    ]


def _variant(words: Words) -> list[tuple[str, str]]:
    """Its name, and each rule that it changes or adds."""
    if (variant := words.variant) is None:
        return []
    changed = {rule for each in variant.rewrites for rule in each.rules[:1]}
    rules = [rule for rule in words.rules.values() if rule.id in changed]
    return [
        (_("Variant"), variant.credit),
        *((rule.heading, unmarked(words.house_rule(rule.id))) for rule in rules),
    ]


def _warnings(study: Results) -> list[str]:
    warnings = measure_faults(study)
    if not len(study):
        warnings.append(_("This study has no games, so there is nothing to report."))
    if study.interrupted:
        warnings.append(_("This study was stopped early. It holds the games played until then."))
    if failure := background_of(study).failure:
        warnings.append(failure)
    if idle := idle_negotiators(study.bots, background_of(study).changes):
        warnings.append(idle)
    if set(study.bots) == {"random"}:
        warnings.append(
            _(
                "Every bot here plays at random. That tests the rules, "
                "but says little about balance between players who try to win."
            )
        )
    return warnings


def whole_page(title: str, html: str) -> str:
    """A file's worth, around HTML from these templates."""
    return str(_macros().page(title, Markup(html), current_language()))


def section_html(section: Section) -> str:
    """A section as a page by itself."""
    return _pages().get_template("section.html").render(section=section)


def _macros() -> Any:
    return _pages().get_template("report.html").module


@cache
def _pages() -> Environment:
    pages = templates(__package__, ".")
    pages.globals.update(
        palette=palette,
        short_span=short_span,
        picture=lambda svg, alt: Markup(charts.to_img(svg, alt)),
        style=Markup((files(__package__) / "report.css").read_text("utf-8")),
    )
    return pages
