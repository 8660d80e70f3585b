"""The bot that deals. In all that pacts do not touch, it plays as the heuristic bot does."""

from collections.abc import Sequence
from random import Random
from typing import cast

from tablebook_rules.bots.imagining import Narrowed
from tablebook_rules.bots.improviser import heuristic_of
from tablebook_rules.bots.tempers import PACTS, checked_temper, temper_name
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.views import LiveView, View, run_behind

from ..rules.view_parts import ATTACKER, DEFENDER, DragonView
from . import rivals
from .cards import troops_of
from .dealing import deal
from .heuristic import HeuristicBot
from .ties import Ties
from .values import standing


class Negotiator:
    """A Dragon bot that makes pacts, and spares, backs and gives to its allies.

    `loyalty` is the chance that it keeps its word, each time that breaking it would pay.
    `grudge` is how long it holds a betrayal against someone: 0 is not at all, and 1 is ten rounds.
    Without the option `pacts`, it makes the very choices of the heuristic bot.
    """

    def __init__(self, loyalty: float = 1.0, grudge: float = 1.0) -> None:
        self._temper = checked_temper(loyalty, grudge)

    @property
    def loyalty(self) -> float:
        return self._temper.loyalty

    @property
    def grudge(self) -> float:
        return self._temper.grudge

    @property
    def name(self) -> str:
        return temper_name(self._temper)

    def __repr__(self) -> str:
        return f"Negotiator(loyalty={self.loyalty}, grudge={self.grudge})"

    def choose(self, view: View, rng: Random) -> str:
        decision = _Decision(cast(LiveView, view), rng)
        question = decision.question
        if len(question.choices) == 1 or not getattr(decision.view.options, PACTS, False):
            return decision.sensibly()
        if question.kind == "pact":
            return deal(Ties(view, self.grudge), question.choices, rng)
        if question.kind not in _WAYS:
            return decision.sensibly()
        faithful, selfish = _WAYS[question.kind](decision, self.grudge)
        return faithful if faithful == selfish or rng.random() < self.loyalty else selfish


class _Decision:
    """One question. Each of its ways gives the faithful choice, and then the selfish one."""

    def __init__(self, view: LiveView, rng: Random) -> None:
        question, sensible = view.question, heuristic_of(run_behind(view).rules)
        assert question is not None
        assert sensible is not None
        self.view, self.rng, self.question, self._sensible = view, rng, question, sensible
        self._parts = cast(DragonView, view)

    def sensibly(self, without: Sequence[str] = ()) -> str:
        """The heuristic bot's choice, leaving some out if that leaves any."""
        choices = [choice for choice in self.question.choices if choice not in without]
        if len(choices) in (0, len(self.question.choices)):
            return self._sensible.choose(self.view, self.rng)
        return self._sensible.choose(Narrowed(self.view, choices, self.rng, False), self.rng)

    def attack(self, grudge: float) -> tuple[str, str]:
        ties = Ties(self.view, grudge)
        spared = {*ties.allies, *ties.promised("truce")}
        if foes := ties.foes.intersection(ties.living) - spared:
            revenge = self._best_attack(ties, set(ties.living) - foes)
            if revenge.startswith("attack "):
                return revenge, revenge
        faithful = self._best_attack(ties, spared)
        selfish = self._best_attack(ties, set()) if spared else faithful
        return faithful, selfish if selfish.removeprefix("attack ") in spared else faithful

    def _best_attack(self, ties: Ties, spared: set[str]) -> str:
        """It counts on its allies' votes, where the usual rules let it work them out."""
        without, asked = [f"attack {seat}" for seat in spared], self.question
        if type(self._sensible) is not HeuristicBot:
            return self.sensibly(without)
        troops = len(troops_of(ties.seats[ties.me], self.view.options))

        def terms(target: str) -> rivals.Terms:
            weights = {name: seat["prestige"] for name, seat in ties.seats.items()}
            for backer in ties.backers() - {target}:
                weights[ties.me] += weights.pop(backer)
            return rivals.Terms(weights, troops, lambda _side, votes: votes, None)

        choices = [choice for choice in asked.choices if choice not in without]
        question = Ask(asked.seat, asked.kind, choices, asked.rule)
        return rivals.attack(self._parts, self.view.options, question, self.rng, terms)

    def vote(self, grudge: float) -> tuple[str, str]:
        ties, battle = Ties(self.view, grudge), self._parts["battle"]
        if battle and {"vote attacker", "vote defender"} <= {*self.question.choices}:
            sides = {f"vote {side}": battle[side] for side in (ATTACKER, DEFENDER)}
            owed = ties.promised("backing")
            ranks = {vote: (seat in owed, ties.liking(seat)) for vote, seat in sides.items()}
            if ties.me not in sides.values() and len({*ranks.values()}) > 1:
                faithful = max(ranks, key=ranks.__getitem__)
                if sides[faithful] not in (*owed, *ties.allies):  # Only a grudge is at work.
                    return faithful, faithful
                # It pays to let an ally lose who is ahead of the other side.
                lead = {vote: standing(ties.seats[seat]) for vote, seat in sides.items()}
                return faithful, min(lead, key=lambda vote: (lead[vote], vote != faithful))
        usual = self.sensibly()
        return usual, usual

    def gift(self, grudge: float) -> tuple[str, str]:
        ties = Ties(self.view, grudge)
        usual = self.sensibly([f"gift {foe}" for foe in ties.foes])
        friends = [f"gift {seat}" for seat in (*ties.promised("gift", due=True), *ties.allies)]
        return next((gift for gift in friends if gift in self.question.choices), usual), usual

    def reroll(self, grudge: float) -> tuple[str, str]:
        """It does not spoil an ally's move."""
        usual, about = self.sensibly(), self.question.about
        is_spite = usual == "reroll" and about.get("purpose") == "move"
        if is_spite and about["roller"] in Ties(self.view, grudge).allies:
            return "accept", usual
        return usual, usual


_WAYS = {
    "attack": _Decision.attack,
    "vote": _Decision.vote,
    "gift": _Decision.gift,
    "reroll": _Decision.reroll,
}
