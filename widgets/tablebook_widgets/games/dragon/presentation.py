"""Dragon-Slaying Hooligans on a screen."""

from typing import cast

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_
from tablebook_rules.games.dragon.rules.view_parts import DragonView, battle_in
from tablebook_widgets.table.presentation import Presentation

from .board import DragonBoard
from .news import DIGEST


def _openly_forced(view: View) -> bool:
    parts, question = cast(DragonView, view), view.question
    assert question is not None
    # Nothing says what a variant's own question rests on.
    variant = view.words.variant
    if variant and question.rule in {rule for each in variant.rewrites for rule in each.rules}:
        return False
    if variant and question.kind not in ("attack", "reroll", "discard") and not parts["battle"]:
        return False
    if question.kind == "discard":
        return len(parts["seats"][question.seat]["hand"]) == 1
    if question.kind in ("lead", "hunt"):
        battle = battle_in(parts)
        army = battle["sides"][battle["victor"] or "attacker"]
        return not army["hidden"] or len(army["hidden"]) + len(army["fresh"]) == 1
    if question.kind == "deploy":
        return not any(army["limit"] for army in battle_in(parts)["sides"].values())
    return True


PRESENTATION = Presentation(
    DragonBoard(),
    aim="D23",
    passes={"reroll": "accept"},
    passes_label=N_("Offer rerolls"),
    offers_to_all=("reroll",),
    runs=("deploy", "lead", "answer", "hunt"),
    openly_forced=_openly_forced,
    tracks={"life": N_("Life"), "prestige": N_("Prestige")},
    jumps={"attacked": N_("Next battle"), "died": N_("Next death")},
    digest=DIGEST,
)
