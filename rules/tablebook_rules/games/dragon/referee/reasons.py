"""Why a choice is illegal, told from the view of the seat that tried it."""

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import Reason
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences

from ..cards.troops import troop
from ..rules.state import ATTACKER, DEFENDER, distance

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
    kind = view["question"]["kind"]
    if verb != kind and verb in _WHEN:
        rule, when = _WHEN[verb]
        return Reason(rule, sentences(_(when), view.words.prompt(view["question"])))
    if verb != kind or not subject:
        return None
    if verb in ("attack", "gift"):
        return _about_seat(view, verb, subject.upper())
    if verb == "vote":
        return Reason("D13", _("Nobody abstains: back the attacker or the defender."))
    return _about_card(view, verb, subject) if verb != "reroll" else None


def _about_seat(view: View, verb: str, seat: str) -> Reason:
    rule = "D12" if verb == "attack" else "D20"
    me, other = view["seats"][view.viewer], view["seats"].get(seat)
    if other is None:
        return Reason(rule, _("There is no seat {seat} at this table.").format(seat=seat))
    if seat == view.viewer:
        return Reason(rule, _("Choose another player, not yourself."))
    if not other["alive"]:
        rule = "D22" if verb == "attack" else rule
        return Reason(rule, _("{seat} is dead, and has left the ring.").format(seat=seat))
    # The referee can lift the attacker's own pawn, too.
    for owner in view.viewer, seat:
        if view["seats"][owner]["location"] is None:
            return Reason("D3", _("{seat}'s pawn is not on the ring yet.").format(seat=owner))
    steps = distance(view["ring"], me["location"], other["location"])
    text = _("{seat} is {steps} steps away, and your range, which is your life, is {life}.")
    return Reason("D3", text.format(seat=seat, steps=steps, life=me["life"]))


def _about_card(view: View, verb: str, face: str) -> Reason:
    me, rule = view["seats"][view.viewer], view["question"]["rule"]
    if verb in ("discard", "deploy") and face not in me["hand"]:
        return _say(view, rule, _("You have no {card:bare} in your hand."), face)
    battle = view["battle"]
    army = battle["sides"][ATTACKER if battle["attacker"] == view.viewer else DEFENDER]
    if verb == "deploy":
        return _about_deployment(view, face, army["limit"])
    if face in army["wounded"]:
        return _say(view, rule, _("{card} is wounded, and sits out."), face)
    return _say(view, rule, _("{card} is not among your fresh troops."), face)


def _about_deployment(view: View, face: str, limit: int) -> Reason:
    place, name = view["seats"][view.viewer]["location"], view.words.name
    ban = view["locations"][str(place)]["ban"]
    if troop(face).kind == ban:
        text = _("You stand at the {place}, where {troops} cannot be deployed.")
        return Reason("D14", text.format(place=name(f"location-{place}"), troops=name(ban)))
    if len(view["question"]["sealed"][view.viewer]) >= limit:
        text = _("Your side has {limit} in votes, so you can deploy no more cards than that.")
        return Reason("D14", text.format(limit=limit))
    return _say(view, "D14", _("You have already picked every {card:bare} you hold."), face)


def _say(view: View, rule: str, text: str, face: str) -> Reason:
    return Reason(rule, view.words.fill(text, {"card": face}))
