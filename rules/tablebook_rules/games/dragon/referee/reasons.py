"""Why a choice is illegal, told from the view of the seat that tried it."""

from typing import cast

from tablebook_rules.engine.core.view_parts import QuestionPart
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import Reason
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import sentences

from ..cards.troops import troop
from ..rules.state import distance
from ..rules.view_parts import DragonView, battle_in, sides_for

# For a choice of the right kind at the wrong time: its rule, and when it may be made.
_WHEN = {
    "attack": ("D12", N_("You attack once in your own turn, after you have moved.")),
    "reroll": ("D11", N_("A reroll can be bought only just after a roll.")),
    "vote": ("D13", N_("Votes are cast just after an attack.")),
    "deploy": ("D14", N_("Troops are deployed after the vote, and before the first duel.")),
    "lead": ("D15", N_("Only the attacker leads, at the start of a duel.")),
    "answer": ("D15", N_("Only the defender answers, once the attacker has led.")),
    "gift": ("D20", N_("Only a victor with wounded troops may give them away.")),
    "hunt": ("D21", N_("Only the victor hunts, at the end of a battle.")),
}


def explain(view: View, choice: str) -> Reason | None:
    verb, _space, subject = choice.partition(" ")
    parts, question = cast(DragonView, view), cast(QuestionPart, view["question"])
    kind = question["kind"]
    if verb != kind and verb in _WHEN:
        rule, when = _WHEN[verb]
        return Reason(rule, sentences(_(when), view.words.prompt(question)))
    if verb != kind or not subject:
        return None
    if verb in ("attack", "gift"):
        return _about_seat(parts, verb, subject.upper())
    if verb == "vote":
        return Reason("D13", _("Nobody abstains: back the attacker or the defender."))
    return _about_card(parts, view.words, question, subject) if verb != "reroll" else None


def _about_seat(view: DragonView, verb: str, seat: str) -> Reason:
    rule = "D12" if verb == "attack" else "D20"
    me, other = view["seats"][view["viewer"]], view["seats"].get(seat)
    if other is None:
        return Reason(rule, _("There is no seat {seat} at this table.").format(seat=seat))
    if seat == view["viewer"]:
        return Reason(rule, _("Choose another player, not yourself."))
    if not other["alive"]:
        rule = "D22" if verb == "attack" else rule
        return Reason(rule, _("{seat} is dead, and has left the ring.").format(seat=seat))
    # The referee can lift the attacker's own pawn, too.
    if me["location"] is None or other["location"] is None:
        owner = seat if me["location"] else view["viewer"]
        return Reason("D3", _("{seat}'s pawn is not on the ring yet.").format(seat=owner))
    steps = distance(view["ring"], me["location"], other["location"])
    text = _("{seat} is {steps} steps away, and your range, which is your life, is {life}.")
    return Reason("D3", text.format(seat=seat, steps=steps, life=me["life"]))


def _about_card(view: DragonView, words: Words, question: QuestionPart, face: str) -> Reason:
    def say(text: str) -> Reason:
        return Reason(question["rule"], words.fill(text, {"card": face}))

    seat, verb = view["viewer"], question["kind"]
    if verb in ("discard", "deploy") and face not in view["seats"][seat]["hand"]:
        return say(_("You have no {card:bare} in your hand."))
    battle = battle_in(view)
    army = battle["sides"][sides_for(battle, seat)[0]]
    if verb != "deploy":
        if face in army["wounded"]:
            return say(_("{card} is wounded, and sits out."))
        return say(_("{card} is not among your fresh troops."))
    place, name = view["seats"][seat]["location"], words.name
    ban = view["locations"][str(place)]["ban"]
    if troop(face).kind == ban:
        text = _("You stand at the {place}, where {troops} cannot be deployed.")
        return Reason("D14", text.format(place=name(f"location-{place}"), troops=name(ban)))
    if len((question["sealed"] or {})[seat]) >= (army["limit"] or 0):
        text = _("Your side has {limit} in votes, so you can deploy no more cards than that.")
        return Reason("D14", text.format(limit=army["limit"]))
    return say(_("You have already picked every {card:bare} you hold."))
