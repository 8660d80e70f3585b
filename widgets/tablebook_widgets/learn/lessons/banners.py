"""The HTML of a course. Markup escapes what is put into it, so a teacher's text stays text."""

from collections.abc import Collection

from markupsafe import Markup

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.rulebook import Rule
from tablebook_widgets.base.markup import gist, rule_html


def progress(place: int, count: int, solved: Collection[int], label: str) -> str:
    dots = Markup().join(
        Markup('<i class="{}{}"></i>').format("tb-solved" * (n in solved), " tb-at" * (n == place))
        for n in range(count)
    )
    line = Markup('<p class="tb-progress"><span aria-hidden="true">{}</span>{}</p>')
    return str(line.format(dots, label))


def lesson_card(title: str, text: str) -> str:
    return str(Markup('<div class="tb-lesson"><h4>{}</h4><p>{}</p></div>').format(title, text))


def rule_card(rule: Rule, link: str, is_aim: bool) -> str:
    """The designer's words alone. The rulings are a click away."""
    card = Markup(
        '<div class="tb-new-rule" role="status"><small>{}</small><h4>{} {}</h4>'
        '<div tabindex="0">{}</div></div>'
    )
    label = _("How to win") if is_aim else _("A new rule")
    return str(card.format(label, rule.title, Markup(link), rule_html(rule, gist(rule))))
