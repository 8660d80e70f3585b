"""Why a choice is illegal, told from the view of the seat that tried it."""

from typing import cast

from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.core.view_parts import QuestionPart
from tablebook_rules.engine.play.views import LiveView, View, run_behind
from tablebook_rules.engine.text.errors import Reason, SureReason
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import sentences

from ..cards.troops import troop
from ..rules.state import DragonTable, distance
from ..rules.turn import in_range
from ..rules.view_parts import DragonView, VariantView, battle_in, sides_for
from .pact_reasons import about_pact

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
# The steps that settle when each kind of choice is made. The first also settles what is on offer.
_STEPS = {
    "attack": ("choices", "actions", "play_turn", "take_turn"),
    "reroll": ("may_reroll",),
    "vote": ("ballots",),
    "deploy": ("deploy",),
    "lead": ("champion",),
    "answer": ("champion",),
    "gift": ("gift",),
    "hunt": ("hunt",),
}


def explain(view: View, choice: str) -> Reason | None:
    """Each reason is one that holds at this table, or else names the step that replaced it."""
    text = about_pact(view, choice)
    reason = Reason("D24", text) if text else _explain(view, choice)
    return SureReason(reason.rule, reason.text) if reason and view.words.variant else reason


def _explain(view: View, choice: str) -> Reason | None:
    verb, _space, subject = choice.partition(" ")
    question = cast(QuestionPart, view["question"])
    kind, words = question["kind"], view.words
    is_offered = any(each.split(" ")[0].lower() == verb for each in question["choices"])
    if verb != kind and verb in _WHEN and not is_offered:
        rule, when = _WHEN[verb]
        usual = Reason(rule, sentences(_(when), words.prompt(question)))
        return _blame(words, choice, *_STEPS[verb]) or usual
    if verb == kind and subject and (reason := _about(view, question, choice)):
        return reason
    if not words.variant:
        return None
    # One of the variant's own choices. A slip of the pen is better met with the list of them.
    if kind == "attack" and (is_offered or words.choice(choice) != choice):
        return _blame(words, choice, "choices")
    text = words.house_rule(question["rule"]) if is_offered else ""
    return _house_rule(question["rule"], choice, text) if text else None


def _house_rule(rule: str, choice: str, text: str) -> Reason:
    choice = " ".join(w.upper() if w.upper() in SEATS else w for w in choice.split(" "))
    words = _("“{choice}” is not possible under this house rule: {rule}")
    return Reason(rule, words.format(choice=choice, rule=text))


def _blame(words: Words, choice: str, *steps: str) -> Reason | None:
    """The variant's own words, if it replaces any of these steps."""
    found = words.rewrites_of(*steps)
    text = sentences(*(" ".join((each.text or each.credit).split()) for each in found))
    return _house_rule(found[0].rules[0], choice, text) if found else None


def _about(view: View, question: QuestionPart, choice: str) -> Reason | None:
    verb, _space, subject = choice.partition(" ")
    parts, words = cast(DragonView, view), view.words
    if verb == "attack":
        return _about_seat(parts, verb, subject.upper()) or _about_range(view, subject.upper())
    if verb == "gift":
        return _blame(words, choice, "gift") or _about_seat(parts, verb, subject.upper())
    if verb == "vote" and parts["battle"]:
        usual = Reason("D13", _("Nobody abstains: back the attacker or the defender."))
        return _blame(words, choice, "ballots") or usual
    if verb in ("discard", "deploy", "lead", "answer", "hunt"):
        return _about_card(parts, words, question, subject)
    return None


def _about_seat(view: DragonView, verb: str, seat: str) -> Reason | None:
    rule = "D12" if verb == "attack" else "D20"
    other = view["seats"].get(seat)
    if other is None:
        return Reason(rule, _("There is no seat {seat} at this table.").format(seat=seat))
    if seat == view["viewer"]:
        return Reason(rule, _("Choose another player, not yourself."))
    if not other["alive"]:
        rule = "D22" if verb == "attack" else rule
        return Reason(rule, _("{seat} is dead, and has left the ring.").format(seat=seat))
    return None


def _about_range(view: View, seat: str) -> Reason | None:
    parts, words, choice = cast(VariantView, view), view.words, f"attack {seat}"
    me, other, ring = parts["seats"][view.viewer], parts["seats"][seat], parts["ring"]
    # The referee can lift the attacker's own pawn, too.
    if (here := me["location"]) is None or other["location"] is None:
        owner = seat if here else view.viewer
        return Reason("D3", _("{seat}'s pawn is not on the ring yet.").format(seat=owner))
    steps = distance(ring, here, other["location"])
    if words.rewrites_of("in_range"):
        table = cast(DragonTable, run_behind(cast(LiveView, view)).table)
        if not table.steps[in_range](table, table.players[view.viewer], table.players[seat]):
            return _blame(words, choice, "in_range")
    elif steps > me["life"]:
        # A variant's `choices` may pay no heed to range.
        reach = parts.get("reach", [])
        if reach is not None and all(distance(ring, here, n) <= me["life"] for n in reach):
            text = _("{seat} is {steps} steps away, and your range, which is your life, is {life}.")
            return Reason("D3", text.format(seat=seat, steps=steps, life=me["life"]))
    return _blame(words, choice, "choices") or _blame(words, choice, "play_turn", "take_turn")


def _about_card(view: DragonView, words: Words, question: QuestionPart, face: str) -> Reason | None:
    def say(text: str) -> Reason:
        return Reason(question["rule"], words.fill(text, {"card": face}))

    seat, verb, battle = view["viewer"], question["kind"], view["battle"]
    choice = f"{verb} {face}"
    if verb in ("discard", "deploy") and face not in view["seats"][seat]["hand"]:
        return say(_("You have no {card:bare} in your hand."))
    if verb == "discard" or battle is None:
        return None
    if verb == "deploy":
        return _about_deployment(view, words, question, face)
    if blamed := _blame(words, choice, *_STEPS[verb]):
        return blamed
    if face in battle["sides"][sides_for(battle, seat)[0]]["wounded"]:
        return say(_("{card} is wounded, and sits out."))
    return say(_("{card} is not among your fresh troops."))


def _about_deployment(
    view: DragonView, words: Words, question: QuestionPart, face: str
) -> Reason | None:
    seat, battle, choice = view["viewer"], battle_in(view), f"deploy {face}"
    if blamed := _blame(words, choice, "deploy"):
        return blamed
    limit = battle["sides"][sides_for(battle, seat)[0]]["limit"]
    picks = (question["sealed"] or {}).get(seat, [])
    place, name = view["seats"][seat]["location"], words.name
    ban = view["locations"][str(place)]["ban"] if place else None
    if troop(face).kind == ban and not words.rewrites_of("deployable"):
        text = _("You stand at the {place}, where {troops} cannot be deployed.")
        return Reason("D14", text.format(place=name(f"location-{place}"), troops=name(ban)))
    if len(picks) >= (limit or 0):
        text = _("Your side has {limit} in votes, so you can deploy no more cards than that.")
        return _blame(words, choice, "army_limit") or Reason("D14", text.format(limit=limit))
    if choice not in picks and (blamed := _blame(words, choice, "deployable")):
        return blamed
    text = _("You have already picked every {card:bare} you hold.")
    return Reason(question["rule"], words.fill(text, {"card": face}))
