"""The sentences of a rule as it is shown, so that one of them can be marked or quoted."""

import re
from typing import NamedTuple

from markupsafe import Markup

from tablebook_rules.engine.text.rulebook import Rule
from tablebook_widgets.base.markup import markdown, rule_html

# The HTML is our own rendering of Markdown, in which people's text has been escaped.
_BLOCK = re.compile(r"<tr>\n<td.*?</tr>|(?<=<p>).*?(?=</p>)|(?<=<li>)[^\n]+?(?=</li>)", re.DOTALL)
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s)|[。！？]|$)", re.DOTALL)
_CELL = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>")
_ROW = "<tr>"


class Sentence(NamedTuple):
    """A sentence or a table's row, by its place in the rule's HTML."""

    start: int
    end: int
    text: str


def sentences_of(rule: Rule) -> list[Sentence]:
    html, found = str(markdown(rule.text)), []
    for block in _BLOCK.finditer(html):
        parts = [block] if block[0].startswith(_ROW) else _SENTENCE.finditer(html, *block.span())
        found += [Sentence(*part.span(), Markup(part[0]).striptags()) for part in parts]
    # An aside in brackets, such as the name of an option, answers nothing.
    return [each for each in found if not each.text.startswith(("(", "（"))]


def marked(rule: Rule, answer: Sentence | None) -> Markup:
    """The whole rule, with the answer marked."""
    html = str(rule_html(rule))
    if answer is None:
        return Markup(html)
    return Markup(html[: answer.start] + _mark(html, answer) + html[answer.end :])


def quoted(rule: Rule, answer: Sentence) -> Markup:
    """The answer alone. A row is too wide for that, so its cells follow their headings."""
    html, text = str(rule_html(rule)), answer.text
    if html.startswith(_ROW, answer.start):
        headings = _CELL.findall(html, html.rindex("<table>", 0, answer.start), answer.start)
        cells = zip(headings, _CELL.findall(html, answer.start, answer.end), strict=False)
        text = " · ".join(Markup(f"{head} {cell}").striptags() for head, cell in cells if cell)
    return Markup("<p><mark>{}</mark></p>").format(text)


def _mark(html: str, answer: Sentence) -> str:
    part = html[answer.start : answer.end]
    if part.startswith(_ROW):
        return part.replace(_ROW, '<tr class="tb-answer">')
    return f"<mark>{part}</mark>"
