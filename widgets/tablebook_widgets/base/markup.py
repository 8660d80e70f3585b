"""HTML for the widgets. Templates escape everything, so that people's text stays text."""

from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.rulebook import REWRITTEN, Rule
from tablebook_widgets.drawing.palette import seat_colour, seat_ink

# A saved game's options reach the rule text, so it may hold no HTML, link or picture.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.disable(["image", "link", "autolink", "reference"])


@lru_cache(maxsize=512)
def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


def rule_html(rule: Rule, text: str = "") -> Markup:
    """The rule, or this much of it, and folded under it what a variant has replaced."""
    folded = Markup('<details class="tb-original"><summary>{}</summary>{}</details>')
    original = rule.original and folded.format(_("The original rule"), markdown(rule.original))
    return markdown(text or rule.text) + original


def gist(rule: Rule) -> str:
    """The text without its rulings and notes, except for those that a variant has written in."""
    mark = _(REWRITTEN).partition("{")[0]
    parts = rule.text.split("\n\n")
    return "\n\n".join(part for part in parts if mark in part or not part.startswith(">"))


@lru_cache(maxsize=16)
def seat_badge(seat: str) -> Markup:
    badge = Markup('<span class="tb-seat" style="background:{};color:{}">{}</span>')
    return badge.format(seat_colour(seat), seat_ink(seat), seat)


@cache
def templates(package: str, folder: str = "templates") -> Environment:
    """The templates in a folder of a package."""
    found = Environment(
        loader=PackageLoader(package, folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.globals.update(_=_, markdown=markdown, rule_html=rule_html, seat_badge=seat_badge)
    return found


@cache
def _macros() -> Any:
    return templates("tablebook_widgets.base", ".").get_template("widgets.html").module


def render(macro: str, /, **values: Any) -> str:
    """One macro of widgets.html."""
    return str(getattr(_macros(), macro)(**values))
