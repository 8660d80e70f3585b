"""Questions that need no curtain: what of them a shared screen may show with everyone looking."""

from tablebook_rules.engine.core.questions import Choices
from tablebook_rules.engine.core.seats import SPECTATOR
from tablebook_rules.engine.play.game import Game, rules_of
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import _

from .presentation import presentation_for


def open_choices(game: Game, show_hands: bool) -> Choices:
    """The choices that show no secret. With none, the question is for behind the curtain."""
    question, view, shown = game.question, game.view(), presentation_for(game.id)
    if question is None:
        return ()
    if question.sealed:
        return shown.hands.get((question.kind, question.rule), ()) if show_hands else ()
    variant = view.words.variant
    if variant and any(question.rule in each.rules for each in variant.rewrites):
        return ()
    if fixed := shown.always_open.get((question.kind, question.rule)):
        return fixed
    # Nothing says what a designer's code makes a choice rest on.
    if variant or rules_of(game).own_cards():
        return ()
    return shown.open_choices(view, question.choices)


def open_view(game: Game, choices: Choices) -> View:
    """A spectator's view, in which these choices are on offer."""
    view, asked = game.view(), game.question
    assert asked is not None
    question = view["question"] | {"seat": asked.seat, "actor": asked.actor, "choices": [*choices]}
    return View(SPECTATOR, {**view, "question": question}, view.words)


def open_refusal(game: Game, choice: str) -> tuple[str, str]:
    """Why a choice is not among the open ones, and the rule. It may be legal, and must not show."""
    question = game.question
    assert question is not None
    view = game.view(question.seat)
    is_open = choice.startswith(presentation_for(game.id).open_refusals)
    if is_open and not view.words.variant and (reason := rules_of(game).explain(view, choice)):
        return reason.text, reason.rule
    text = _("That is not on offer with everyone looking. To see all your choices, look first.")
    return text, question.rule
