"""The rulebook, the crib and the sheets, each as the text of one HTML file."""

import re
from dataclasses import replace
from functools import cache
from itertools import count, groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tablebook_rules.engine.errors import TablebookError, unknown
from tablebook_rules.engine.language import _, current_language
from tablebook_rules.engine.options import flatten
from tablebook_rules.engine.rules import Rules
from tablebook_rules.engine.seats import REFEREE
from tablebook_widgets.drawing import Scene, to_svg
from tablebook_widgets.examples import examples_of
from tablebook_widgets.option_rows import change_rows
from tablebook_widgets.pages import markdown
from tablebook_widgets.staging import staging_for
from tablebook_widgets.toy import Toy

from ..workshop.house_rules import HouseRules
from . import dragon, moonlit
from .sheets import PAPERS, card_sheets, piece_sheets

_EDITIONS = {"dragon": dragon.EDITION, "moonlit": moonlit.EDITION}


def documents(rules: Rules[Any], options: Any, paper: str) -> dict[str, str]:
    """Each document by its name, in the current language."""
    if rules.id not in _EDITIONS:
        raise TablebookError(f"Only dragon and moonlit can be printed, not {rules.id!r}.")
    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        raise TablebookError(unknown("paper", str(paper), PAPERS))
    house = HouseRules(rules, options)
    edition, kit, size = _EDITIONS[rules.id], rules.kit(house), PAPERS[paper.lower()]
    words, cards, values = kit.words, edition.cards(kit), flatten(kit.options.model_dump())
    pictures = count()

    def svg(scene: Scene) -> Markup:
        # Pictures in one page share their ids. Text cannot match, since its quotes are escaped.
        return Markup(re.sub(r'( id="| href="#)p', rf"\1s{next(pictures)}p", to_svg(scene)))

    def page(kind: str, heading: str, **parts: Any) -> str:
        return (
            _templates()
            .get_template(f"{kind}.html")
            .render(
                title=words.title,
                heading=heading,
                language={"zh": "zh-Hans"}.get(current_language(), "en"),
                paper=size,
                credit=_(edition.credit),
                house_name=house.name,
                changes=change_rows(rules, kit),
                svg=svg,
                **parts,
            )
        )

    faces = {card.id: Scene(250, 350, card.face, caption=words.name(card.id)) for card in cards}
    # A card with an entry of its own is shown beside it, and the others at the end.
    beside = {key: faces.pop(key) for key in words.rules if key in faces}
    shown = [*beside.values(), *faces.values()]
    chart = edition.chart(kit)
    crib = [(words.rule(key), words.fill(_(text), values)) for key, text in edition.crib.items()]
    return {
        "rulebook": page(
            "rulebook",
            _("Rulebook"),
            chapters=[(c, list(r)) for c, r in groupby(words.rules.values(), lambda r: r.chapter)],
            figures={rule: _figure(rules.id, name) for rule, name in edition.examples.items()},
            beside=beside,
            faces=list(faces.values()),
            fan=shown[:: max(1, len(shown) // 5 + 2)][:4] + shown[-2:-1],
            chart=chart,
        ),
        "crib": page("crib", _("Crib sheet"), crib=crib, chart=chart),
        "cards": page(
            "sheets",
            _("Cards"),
            sheets=card_sheets(cards, size),
            advice=_("Print on both sides, turning on the long edge. Cut along the marks."),
        ),
        "pieces": page(
            "sheets",
            _("Boards and pieces"),
            sheets=piece_sheets(edition.pieces(kit), size),
            advice=_(edition.assembly),
        ),
    }


def _figure(game: str, name: str) -> tuple[Scene, list[str]]:
    """An example's last picture, and what led to it."""
    example = examples_of(game)[name]
    if isinstance(example, Toy):
        scene = example.draw({key: knob.start for key, knob in example.knobs.items()})
        knobs = [
            (_(k.label), {v: t for t, v in k.values()}[k.start]) for k in example.knobs.values()
        ]
        return scene, [_("{name}: {value}.").format(name=n, value=v) for n, v in knobs]
    played = example.start()
    for choice, _remark in example.script:
        played.play(choice)
    scene = staging_for(game).board.draw(played.view(REFEREE))
    remarks = [_(remark) for _choice, remark in example.script]
    return replace(scene, caption=_(example.closing)), [*remarks, _(example.closing)]


def _marked(text: str) -> Markup:
    """Rule text, with each ruling, blank, house rule and new card in a box of its own kind."""
    kinds = {
        _("**Ruling:** {text}"): "ruling",
        _("**House rule:** {option}: {now}, in place of {usual}."): "house",
    }
    html = str(markdown(text))
    for phrase, kind in kinds.items():
        start = f"\n<p><strong>{phrase.split('**')[1]}"
        html = html.replace(f"<blockquote>{start}", f'<blockquote class="{kind}">{start}')
    return Markup(html)


@cache
def _templates() -> Environment:
    loader = PackageLoader("tablebook.export", "print")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    templates.globals.update(_=_, marked=_marked)
    return templates
