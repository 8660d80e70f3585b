"""The heuristic bot under a variant: the same rules of thumb, with the variant's figures."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any

from tablebook_rules.bots.imagining import Taught, seats_and_faces
from tablebook_rules.engine.core.questions import Ask, subject
from tablebook_rules.engine.play.views import LiveView, View

from ..options import new_places, new_troops
from ..rules.view_parts import ATTACKER, DEFENDER, battle_in
from . import asking, cards, dice, rivals
from .heuristic import HeuristicBot

# By kind of question: its fixed choices, and the verb that takes a seat or a card.
_FIXED = {
    "reroll": ("accept", "reroll"),
    "vote": ("vote attacker", "vote defender"),
    "attack": ("pass",),
    "gift": ("discard wounded",),
    "deploy": ("done",),
}
_OF_SEATS = ("attack", "gift")
_OF_CARDS = ("discard", "deploy", "lead", "answer", "hunt")


@lru_cache(maxsize=64)
def _known(kind: str, seats: tuple[str, ...], faces: tuple[str, ...]) -> frozenset[str]:
    named = seats if kind in _OF_SEATS else faces if kind in _OF_CARDS else ()
    return frozenset([*_FIXED.get(kind, ()), *(f"{kind} {name}" for name in named)])


class VariedBot(HeuristicBot, Taught):
    lulls = ("attack",)
    usual_rounds = 6

    def familiar(self, view: LiveView, question: Ask) -> Sequence[str]:
        if question.kind == "pact":
            return question.choices
        known = _known(question.kind, *seats_and_faces(view))
        if known.issuperset(question.choices):
            return question.choices
        return [choice for choice in question.choices if choice in known]

    def offers(self, view: LiveView, question: Ask) -> Mapping[str, str]:
        """A new troop needs no trial: it is rated by what it beats, as the others are."""
        new = new_troops(view.options) if question.kind == "deploy" else ()
        return {choice: subject(choice) for choice in question.choices if subject(choice) in new}

    def asker(self, view: LiveView, question: Ask) -> str:
        is_new = any(place.id == question.rule for place in new_places(view.options).values())
        return question.rule if is_new and question.kind != "reroll" else ""

    def choose(self, view: View, rng: Random) -> str:
        seen: Any = view
        question, replaced = seen.question, seen.replaced
        facts = seen, seen.options, question, rng
        match question.kind:
            case "attack" if not replaced.isdisjoint(asking.ARMIES | asking.PENALTIES):
                terms = partial(asking.attack_terms, seen, seen.scratch_table())
                return rivals.attack(*facts, terms)
            case "reroll":
                place = asking.rolled_place(seen)
                if "pay_for_reroll" not in replaced or not seen["seats"][question.seat]["alive"]:
                    return dice.reroll(*facts, place)
                gain = dice.reroll_gain(*facts[:3], place)
                return "reroll" if gain > 0 and gain > asking.reroll_price(seen) else "accept"
            case "discard":
                return cards.discard(*facts, asking.card_ratings(seen))
            case "deploy":
                return cards.deploy(*facts, asking.card_ratings(seen))
            case "lead":
                mine = [subject(choice) for choice in question.choices]
                theirs = battle_in(seen)["sides"][DEFENDER]["fresh"]
                return cards.lead(*facts, asking.duel_ratings(seen, mine, theirs, leads=True))
            case "answer":
                mine = [subject(choice) for choice in question.choices]
                theirs = [battle_in(seen)["sides"][ATTACKER]["duelling"] or ""]
                return cards.answer(*facts, asking.duel_ratings(seen, mine, theirs, leads=False))
        return super().choose(view, rng)
