"""The Stage's Ask tab: look up a rule without leaving the game."""

from markupsafe import Markup

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.rulebook import Rule
from tablebook_widgets.base.frame import Frame
from tablebook_widgets.base.markup import render
from tablebook_widgets.search.ranking import Answer, Ranking
from tablebook_widgets.search.sentences import quoted, sentences_of

_SHOWN = 5


class RulesTab:
    def __init__(self, ui: Frame) -> None:
        self._box = ui.field(N_("Ask about the rules"), lambda: None)
        self._box.observe(lambda _change: ui.safely(lambda: None, keep_notice=True), "value")
        self._page = ui.html("tb-fill")
        self.parts = (ui.bar(self._box), self._page)
        self._viewer = ""
        self._answerer = Answerer()

    def draw(self, game: str, view: View, is_open: bool, prefix: str) -> None:
        if view.viewer != self._viewer:
            # A question can give a hand away to the next player at this screen.
            self._viewer, self._box.value = view.viewer, ""
        asked = self._box.value
        self._page.value = self._answerer.html(game, view.words, asked, prefix) if is_open else ""


class Answerer:
    """It makes its index at the first question."""

    def __init__(self) -> None:
        self._indexed: tuple[Words, Ranking] | None = None

    def html(self, game: str, words: Words, question: str, prefix: str) -> str:
        rules = words.rules
        if not question.strip():
            listed = [(rule, "") for rule in rules.values()]
            return render("answers", answers=listed, prefix=prefix)
        if self._indexed is None or self._indexed[0] is not words:
            self._indexed = (words, Ranking(game, words))
        found = [each for each in self._indexed[1].answers(question) if each.id in rules]
        if not found:
            text = _("Nothing found. Try other words, or clear the box to see every rule.")
            return render("hint", text=text)
        answers = [(rules[each.id], _quote(rules[each.id], each)) for each in found[:_SHOWN]]
        return render("answers", answers=answers, prefix=prefix)


def _quote(rule: Rule, answer: Answer) -> Markup:
    if answer.sentence:
        return quoted(rule, answer.sentence)
    return Markup("<p>{}</p>").format(" ".join(each.text for each in sentences_of(rule)[:2]))
