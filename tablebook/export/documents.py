"""The rulebook, the crib and the sheets, each as the text of one HTML file."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import count, groupby
from typing import Any

from markupsafe import Markup

from tablebook.workshop.house_rules.house_rules import HouseRules
from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.core.options import flatten
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.start import count_players
from tablebook_rules.engine.text.errors import BadOption, TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _, current_language
from tablebook_rules.engine.text.phrases import HOUSE_RULE, Words
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.engine.text.rulebook import REWRITTEN, UNTOLD, Rule
from tablebook_rules.packs import part_of
from tablebook_widgets.base.markup import gist, markdown, templates
from tablebook_widgets.base.option_rows import change_rows
from tablebook_widgets.base.variants import changed_rules
from tablebook_widgets.drawing import Scene, to_svg

from .edition import Edition
from .plain_edition import plain_edition
from .sheets import PAPERS, card_sheets, piece_sheets


def documents(rules: Rules[Any], options: Any, paper: str, players: int | None) -> dict[str, str]:
    """Each document by its name, in the current language."""
    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        raise TablebookError(unknown(N_("paper"), str(paper), PAPERS))
    house = HouseRules(rules, options)
    kit, size = rules.kit(house), PAPERS[paper.lower()]
    players = _most_players(rules, kit.options, players)
    own = part_of(rules.id, "edition")
    edition: Edition = own or plain_edition(rules, house, players)
    cards, pieces = edition.cards(kit, players), edition.pieces(kit, players)
    words, values = kit.words, flatten(kit.options.model_dump())
    pictures, changed = count(), set(changed_rules(words))

    def svg(scene: Scene) -> Markup:
        # Pictures in one page share their ids. Text cannot match, since its quotes are escaped.
        return Markup(re.sub(r'( id="| href="#|"url\(#)p', rf"\1s{next(pictures)}p", to_svg(scene)))

    common = {
        "title": words.title or rules.id,
        "plain": own is None,
        "language": {"zh": "zh-Hans"}.get(current_language(), "en"),
        "paper": size,
        "players": players,
        "credit": edition.credit and _(edition.credit),
        "house_name": house.name,
        "changes": change_rows(rules, kit),
        "variant": words.variant,
        "changed": [rule for rule in words.rules.values() if rule.id in changed],
        "chart": edition.chart(kit) if changed.isdisjoint(edition.charted) else None,
        "svg": svg,
        "marked": lambda text: _marked(_without_code(text, values)),
    }

    def page(kind: str, heading: str, **parts: Any) -> str:
        template = templates("tablebook.export").get_template(f"{kind}.html")
        return template.render(common, heading=heading, **parts)

    faces = {card.id: Scene(250, 350, card.face, caption=words.name(card.id)) for card in cards}
    kinds = [card.kind for card in cards for _copy in range(card.copies)]
    figures, notes = edition.figures(standard(rules).kit()), edition.crib_notes(kit)
    pages = {
        "rulebook": page(
            "rulebook",
            _("Rulebook"),
            opening=_opening(edition, words, values) if own else edition.premise,
            fan=[faces[card] for card in edition.cover if card in faces],
            contents=Counter(kinds + [piece.kind for piece in pieces]),
            tips=[_(tip) for tip in edition.tips],
            chapters=[(c, list(r)) for c, r in groupby(words.rules.values(), lambda r: r.chapter)],
            figures={rule: scene for rule, scene in figures.items() if rule not in changed},
            portraits={card.id: Scene(100, 100, card.portrait) for card in cards if card.portrait},
        ),
        "crib": page("crib", _("Crib sheet"), crib=list(_crib(edition, words, values, notes))),
        "cards": page(
            "sheets",
            _("Cards"),
            sheets=card_sheets(cards, size),
            advice=_("Print on both sides, turning on the long edge. Cut along the marks."),
        ),
        "pieces": page(
            "sheets",
            _("Boards and pieces"),
            sheets=piece_sheets(pieces, size),
            advice=_("Print on one side. The rulebook says how to use the pieces.")
            if own
            else _("Print on one side."),
        ),
    }
    has = {"crib": words.rules, "cards": cards, "pieces": pieces}
    return {name: html for name, html in pages.items() if has.get(name, True)}


def _opening(edition: Edition, words: Words, values: Mapping[str, Any]) -> str:
    """What the game is and how to win, in Markdown."""
    changed = set(changed_rules(words))
    outline = [line for line, rules in edition.outline.items() if changed.isdisjoint(rules)]
    game = sentences(*map(_, [edition.premise, *outline]))
    parts = [
        f"{rule} · {gist(words.rule(rule))}" if rule in changed else words.fill(_(line), values)
        for rule, line in edition.goal.items()
    ]
    goal = sentences(*parts) if changed.isdisjoint(edition.goal) else "\n\n".join(parts)
    return _("**The game:** {game}\n\n**How to win:** {goal}").format(game=game, goal=goal)


def _crib(
    edition: Edition, words: Words, values: Mapping[str, Any], notes: Mapping[str, str]
) -> Iterator[tuple[Rule, str]]:
    """A rule that a variant has changed is given in its own words, since no summary has them."""
    changed = changed_rules(words)
    # A changed rule with no line of its own follows the line that stated it.
    order = []
    for key in edition.crib:
        others = edition.crib_also.get(key, ((), ""))[0]
        order += [key, *(r for r in others if r in changed and r not in edition.crib)]
    for key in dict.fromkeys([*order, *changed, *notes]):
        rule, line = words.rule(key), edition.crib.get(key, "")
        others, shorter = edition.crib_also.get(key, ((), ""))
        if any(other in changed for other in others):
            line = shorter
        if (line or key in notes) and key not in changed:
            yield rule, sentences(line and words.fill(_(line), values), notes.get(key, ""))
        elif not any(edition.crib.values()):
            yield rule, gist(rule)  # A crib with no summaries runs on as far as it must.
        else:
            yield rule, re.sub(r"(?m)^\|.*\n?", "", gist(rule))  # There is no room for a table.


def _most_players(rules: Rules[Any], options: Any, wanted: int | None) -> int:
    """As many as were asked for, or else as many as can play under these house rules."""
    fewest, most = rules.players[0], rules.players[-1]
    if wanted is not None:
        fewest = most = count_players(rules, wanted, None)
    for players in range(most, fewest, -1):
        with suppress(BadOption):
            rules.check_options(options, players)
            return players
    rules.check_options(options, fewest)
    return fewest


def _without_code(text: str, options: Collection[str]) -> str:
    """The names of options and steps are for the keyboard, and mean nothing at a table."""
    untold = re.escape(_(UNTOLD)).replace(re.escape("{step}"), r"\w+")
    text = re.sub(untold, _("This rule is changed, and no text says how."), text)
    aside = r" ?[(（](?:Option: |选项：)?`([\w.]+)`[)）]"
    return re.sub(aside, lambda found: "" if found[1] in options else found[0], text)


def _marked(text: str) -> Markup:
    """Rule text, with each ruling and each house rule in a box of its own kind."""
    kinds = {
        _("**Ruling:** {text}"): "ruling",
        _(HOUSE_RULE): "house",
        _(REWRITTEN).partition("{")[0]: "house",
    }
    html = str(markdown(text))
    for phrase, kind in kinds.items():
        start = f"\n<p><strong>{phrase.split('**')[1]}"
        html = html.replace(f"<blockquote>{start}", f'<blockquote class="{kind}">{start}')
    mark = f"<strong>{_(REWRITTEN).partition('{')[0][2:]}"
    return Markup(html.replace(mark, mark.replace("<strong>", '<strong class="house">')))
