"""Dragon-Slaying Hooligans on a screen."""

from typing import cast

from tablebook_rules.engine.core.questions import Choices
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_
from tablebook_rules.games.dragon.rules.view_parts import ArmyPart, DragonView, battle_in
from tablebook_widgets.table.presentation import Presentation

from .board import DragonBoard
from .news import DIGEST
from .pacts import DEALING


def _openly_forced(view: View, seat: str) -> bool:
    parts, question = cast(DragonView, view), view.question
    assert question is not None
    # Nothing says what a variant's own question rests on.
    variant = view.words.variant
    if variant and question.rule in {rule for each in variant.rewrites for rule in each.rules}:
        return False
    if variant and question.kind not in ("attack", "reroll", "discard") and not parts["battle"]:
        return False
    if question.kind == "discard":
        return len(parts["seats"][seat]["hand"]) == 1
    if question.kind in ("lead", "hunt"):
        army = _army_of(parts, seat)
        return not army["hidden"] or len(army["hidden"]) + len(army["fresh"]) == 1
    if question.kind == "deploy":
        return not (_army_of(parts, seat)["limit"] and parts["seats"][seat]["hand"])
    return True


def _army_of(parts: DragonView, seat: str) -> ArmyPart:
    battle = battle_in(parts)
    return battle["sides"]["attacker" if seat == battle["attacker"] else "defender"]


def _open_choices(view: View, choices: Choices) -> Choices:
    question = view["question"]
    if question["kind"] in ("lead", "answer", "hunt"):
        return () if _army_of(cast(DragonView, view), question["seat"])["hidden"] else choices
    return choices if question["kind"] in ("attack", "gift") else ()


PRESENTATION = Presentation(
    DragonBoard(),
    aim="D23",
    passes={"reroll": "accept"},
    passes_label=N_("Offer rerolls"),
    offers_to_all=("reroll",),
    runs=("deploy", "lead", "answer", "hunt"),
    openly_forced=_openly_forced,
    open_choices=_open_choices,
    always_open={("reroll", rule): ("accept", "reroll") for rule in ("D11", "D17")},
    hands={("vote", "D13"): ("vote attacker", "vote defender")},
    open_refusals=("attack ", "gift "),
    tracks={"life": N_("Life"), "prestige": N_("Prestige")},
    jumps={"attacked": N_("Next battle"), "died": N_("Next death")},
    digest=DIGEST,
    dealing=DEALING,
)
