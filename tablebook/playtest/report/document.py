"""The whole report, and its HTML."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from tablebook_rules.bots import bot_title
from tablebook_rules.engine.text.language import _, current_language
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.packs import part_of
from tablebook_widgets.base.markup import templates
from tablebook_widgets.drawing import palette

from . import charts, course, coverage, winning
from .charts import figure
from .evidence import Evidence
from .parts import Section, short_span, span

if TYPE_CHECKING:
    from ..study.study import Study


@dataclass
class Document:
    title: str
    totals: list[tuple[str, int]]
    setting: list[tuple[str, str]]
    warnings: list[str]
    chapters: list[tuple[str, list[Section]]] = field(default_factory=list)

    @property
    def sections(self) -> dict[str, Section]:
        return {section.key: section for _title, chapter in self.chapters for section in chapter}

    def add(self, title: str, sections: Iterable[Section | None]) -> None:
        if kept := [section for section in sections if section is not None]:
            self.chapters.append((title, kept))

    def html(self, live: bool = False) -> str:
        """A `live` report has buttons; any other names each game in words."""
        return str(_macros().report(self, live))

    def page(self) -> str:
        return str(_macros().page(self, current_language()))


def write_up(study: "Study") -> Document:
    """The report, in the current language."""
    endings = study.games["ending"]
    totals = [
        (_("Bot games"), len(study)),
        (_("Players"), study.players),
        (_("Unfinished"), int((endings == "unfinished").sum())),
        (_("Crashed"), int((endings == "crashed").sum())),
    ]
    document = Document(study._words.title or study.game, totals, _setting(study), _warnings(study))
    if not len(study):
        return document
    evidence, own = Evidence(study), part_of(study.game, "report")
    document.add(_("Who wins"), winning.sections(evidence))
    document.add(_("How games go"), course.sections(evidence, own.QUESTIONS if own else {}))
    if own:
        document.add(_("A closer look"), own.sections(evidence))
        if leads := document.sections.get("leads"):
            leads.note = _(own.LEAD)
    document.add(_("What comes into play"), coverage.sections(evidence))
    return document


def _setting(study: "Study") -> list[tuple[str, str]]:
    words, pair = study._words, _("{name} ({figure})")
    bots = [
        bot if bot_title(bot) == bot else pair.format(name=bot_title(bot), figure=bot)
        for bot in dict.fromkeys(study.bots)
    ]
    changes = [
        pair.format(
            name=words.option(name) if study._has_rules else name, figure=words.setting(value)
        )
        for name, value in study.options.items()
    ]
    cards = [
        pair.format(name=words.name(card), figure=_("By {author}").format(author=facts["author"]))
        for card, facts in study._own_cards.items()
    ]
    return [
        (_("Bots"), listed(bots)),
        (_("House rules"), listed(changes) or _("None: the usual rules")),
        *([(_("New cards, not the designer's"), listed(cards))] if cards else []),
        (_("Study seed"), str(study.seed)),
    ]


def _warnings(study: "Study") -> list[str]:
    warnings = []
    if not len(study):
        warnings.append(_("This study has no games, so there is nothing to report."))
    if study.interrupted:
        warnings.append(_("This study was stopped early. It holds the games played until then."))
    if study._failure:
        warnings.append(study._failure)
    if set(study.bots) == {"random"}:
        warnings.append(
            _(
                "Every bot here plays at random. That tests the rules, "
                "but says little about balance between players who try to win."
            )
        )
    return warnings


@cache
def _macros() -> Any:
    pages = templates("tablebook.playtest.report", ".")
    pages.globals.update(
        palette=palette,
        figure=figure,
        span=span,
        short_span=short_span,
        picture=lambda svg, alt: Markup(charts.to_img(svg, alt)),
        style=Markup((files(__package__) / "report.css").read_text("utf-8")),
    )
    return pages.get_template("report.html").module
