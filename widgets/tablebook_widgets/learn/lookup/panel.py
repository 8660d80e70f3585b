"""The RuleLookup: search the rules, read one, and watch it in play."""

from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.rulebook import Rule
from tablebook_rules.library import OwnCards, find_rules
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.variants import full_title
from tablebook_widgets.drawing import to_img
from tablebook_widgets.learn.gallery import card_picture
from tablebook_widgets.replay.replay import Replay, hide_opener
from tablebook_widgets.search.sentences import marked

from .extras import extras_of
from .index import Index
from .spotter import Spotter

_PAGE = Markup('<div class="tb-rule"><p class="tb-chapter">{}</p><h3>{}</h3>{}</div>')
_BESIDE = Markup('<div class="tb-rule-and-card">{}{}</div>')
_FROM_A_GAME = N_("This is a bot game, at a step where it comes into play. Every secret is shown.")
_PREPARED = N_("This position and its first moves were prepared to show it. Bots play the rest.")
_BLANK = N_("There is no example: the designer left this card blank, so it is never in play.")
_ROWS, _GUESSES = 14, 3


class RuleLookup(Panel):
    """Search a game's rules and cards by question, name or id, in either language."""

    _replay_type: type[Replay] = Replay

    def __init__(
        self,
        game: str | Rules[Any],
        options: Mapping[str, Any] | None = None,
        language: str | None = None,
        *,
        cards: OwnCards = None,
    ) -> None:
        super().__init__(language)
        with speaking(self._ui.language):
            rules = find_rules(game, cards)
            self._index, self._spotter = Index(rules, options), Spotter(rules, options)
        extras, self._book_words = extras_of(rules.id), rules.kit().words
        self._kit, self._picture = rules.kit(options), partial(card_picture, rules.id)
        self._remarks, self._blanks = extras.remarks, extras.blanks(self._kit)
        self._replay: Replay | None = None
        self._is_prepared = False
        self._build()
        self._search("")
        self.refresh()

    def _build(self) -> None:
        self._words = self._ui.field(N_("A question, a card or a rule's number"), lambda: None)
        self._words.observe(lambda change: self._ui.safely(self._search, change["new"]), "value")
        self._tally, self._page, self._remark = self._ui.html(), self._ui.html(), self._ui.html()
        self._title = self._ui.html()
        show(self._title, self._book_words.variant is not None)
        self._guesses = [self._ui.button("", partial(self._take_guess, n)) for n in range(_GUESSES)]
        matches = widgets.Select(rows=_ROWS)
        self._matches = self._ui.control(
            matches, N_("Rules found"), self._choose, "tb-unlabelled", "tb-matches"
        )
        self._watch = self._ui.button(N_("See it in play"), self._open_example, "tb-main")
        # The button comes first, or a long rule would push it out of the window.
        found = self._ui.column(
            self._ui.bar(self._watch, self._remark),
            self._ui.notice_box,
            self._page,
            look="tb-found",
        )
        self._results = self._ui.own(widgets.HBox([self._matches, found]), "tb-lookup")
        self._ui.add_style("lookup.css", files(__package__))
        self._searching = [
            self._title,
            self._ui.bar(self._words, self._ui.language_menu()),
            self._ui.bar(self._tally, *self._guesses),
            self._results,
            self._ui.style,
        ]
        self._caption = self._ui.html("tb-example-caption")
        back = self._ui.button(N_("‹ Back to the rules"), self._close_example)
        self._above_example = self._ui.bar(back, self._caption)

    def _search(self, words: str) -> None:
        self._found = self._index.search(words)
        self._near = [] if self._found else self._index.suggest(words)
        self._chosen = self._found[0] if self._found else ""

    def _take_guess(self, place: int) -> None:
        self._words.value = self._near[place]

    def _choose(self, rule_id: str | None) -> None:
        self._chosen = rule_id or self._chosen

    def _open_example(self) -> None:
        game, step, self._is_prepared = self._spotter.find(self._chosen)
        self._close_example()
        replay = self._replay_type(game, step=step, viewer=REFEREE, language=self._ui.language)
        self._replay = self._nest(replay)
        # Another game would make the caption untrue.
        hide_opener(replay)

    def _close_example(self) -> None:
        if self._replay is not None:
            self._replay.close()
            self._replay = None

    def _rule(self, rule_id: str) -> Rule:
        return self._index.books[self._ui.language].get(rule_id) or self._index.books["en"][rule_id]

    def _draw(self) -> None:
        if self._replay is not None:
            source = _(_PREPARED if self._is_prepared else _FROM_A_GAME)
            heading = render("heading", text=_heading(self._rule(self._chosen)))
            self._caption.value = heading + render("hint", text=source)
            self.children = [self._above_example, self._replay, self._ui.style]
            return
        self.children = self._searching
        self._title.value = render("heading", text=full_title(self._book_words))
        self._draw_matches()
        if self._chosen:
            self._draw_rule(self._rule(self._chosen))

    def _draw_matches(self) -> None:
        if self._found:
            tally = _("Found: {count}").format(count=len(self._found))
        elif self._near:
            tally = _("Nothing found. Did you mean:")
        else:
            tally = _("Nothing found. Try other words, or clear the box to see every rule.")
        self._tally.value = render("hint", text=tally)
        for place, button in enumerate(self._guesses):
            button.description = self._near[place] if place < len(self._near) else ""
            show(button, bool(button.description))
        listed = [(_heading(self._rule(found)), found) for found in self._found]
        set_choices(self._matches, listed, self._chosen or None)
        show(self._results, bool(listed))

    def _draw_rule(self, rule: Rule) -> None:
        # Asked afresh, since the sentence depends on the language.
        answer = dict(self._index.answers(self._words.value)).get(rule.id)
        page = _PAGE.format(rule.chapter, _heading(rule), marked(rule, answer))
        if rule.id in self._kit.box.printed and (card := self._picture(self._kit, rule.id)):
            page = _BESIDE.format(page, Markup(to_img(card)))
        self._page.value = str(page)
        is_blank = rule.id in self._blanks
        remark = _BLANK if is_blank else self._remarks.get(rule.id)
        self._remark.value = render("hint", text=_(remark) if remark else "")
        show(self._watch, not is_blank)

    def close(self) -> None:
        if replay := getattr(self, "_replay", None):
            replay.close()
        super().close()


def _heading(rule: Rule) -> str:
    """A card such as "mage-7" ends in a number, but is not cited by it."""
    return rule.title if "-" in rule.id else rule.heading
