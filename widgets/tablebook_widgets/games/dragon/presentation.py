"""Dragon-Slaying Hooligans on a screen."""

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_
from tablebook_widgets.table.presentation import Presentation

from .board import DragonBoard


def _openly_forced(view: View) -> bool:
    question, battle = view["question"], view["battle"]
    if question["kind"] == "discard":
        return len(view["seats"][question["seat"]]["hand"]) == 1
    if question["kind"] in ("lead", "hunt"):
        army = battle["sides"][battle["victor"] or "attacker"]
        return not army["hidden"] or len(army["hidden"]) + len(army["fresh"]) == 1
    if question["kind"] == "deploy":
        return not any(army["limit"] for army in battle["sides"].values())
    return True


PRESENTATION = Presentation(
    DragonBoard(),
    passes={"reroll": "accept"},
    passes_label=N_("Offer rerolls"),
    runs=("deploy", "lead", "answer", "hunt"),
    openly_forced=_openly_forced,
    tracks={"life": N_("Life"), "prestige": N_("Prestige")},
    jumps={"attacked": N_("Next battle"), "died": N_("Next death")},
)
