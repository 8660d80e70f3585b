"""Information-set Monte Carlo tree search, for games that have no heuristic bot.

Each rollout is played in a sample. A node belongs to one seat, and stands for all that this seat
has seen since the search began, so no seat in the tree acts on a secret or a sealed choice.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf, log, sqrt
from random import Random

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.game import Game, table_of
from tablebook_rules.engine.play.views import View

from .expedition import Expedition
from .routes import Place, Routes, Stride
from .sure_wins import SureWin
from .verdicts import Verdict

# These two are in spans: a span is the gap between a seat's best and worst rollouts so far.
# How far a little-tried choice gets the benefit of the doubt, and one on a route is favoured.
_EXPLORE, _LEAN = 0.5, 2.0
# How often a rollout leaves a known route.
_WHIM = 0.5
# For how many visits the worth of a choice made later on is trusted as much as its own.
_HEARSAY = 15
# In spans: how far an untried choice is favoured for having won on the spot elsewhere.
_KILLER = 1.0
# The most replies to a first choice that are tried outright, in case one wins on the spot.
_REPLIES = 12


@dataclass(slots=True)
class Branch:
    """One choice at a node. `proof` is how it is certain to end, with the best play."""

    visits: int = 0
    worth: float = 0
    chances: Counter[str] = field(default_factory=Counter)
    proof: Verdict | None = None
    # The rollouts in which its seat made this choice here or later, and their mean worth.
    echoes: int = 0
    echo: float = 0

    def chance(self, seat: str) -> float:
        return self.proof.chances[seat] if self.proof else self.chances[seat] / self.visits


class Node:
    __slots__ = ("branches", "mean", "seat", "visits")

    def __init__(self, question: Ask, rng: Random) -> None:
        self.seat, self.visits, self.mean = question.seat, 0, 0.0
        # Shuffled, since ties go to the first.
        shuffled = rng.sample(question.choices, len(question.choices))
        self.branches = {choice: Branch() for choice in shuffled}

    def proof(self) -> Verdict | None:
        proofs = [branch.proof for branch in self.branches.values() if branch.proof]
        if not proofs:
            return None
        best = max(proofs, key=lambda proof: proof.worth[self.seat])
        return best if best.is_won_by(self.seat) or len(proofs) == len(self.branches) else None

    def ranked(self) -> list[str]:
        """The choices that were tried, best first: the most tried, unless one is proved better."""
        tried = {choice: branch for choice, branch in self.branches.items() if branch.visits}
        proved = {c: b.proof.worth[self.seat] for c, b in tried.items() if b.proof}
        order = sorted(
            (choice for choice in tried if choice not in proved),
            key=lambda choice: (-tried[choice].visits, -tried[choice].worth),
        )
        for choice in sorted(proved, key=proved.__getitem__):
            proof = tried[choice].proof
            is_won = proof is not None and proof.is_won_by(self.seat)
            worse = (
                place
                for place, other in enumerate(order)
                if proved[choice] >= proved.get(other, -inf if is_won else tried[other].worth)
            )
            order.insert(next(worse, len(order)), choice)
        return order


class Tree:
    """One question's search. `world` is any sample of the view."""

    def __init__(self, view: View, world: Game, rng: Random, turns: int = 1) -> None:
        self._view, self._rng, self._turns = view, rng, turns
        self._first_seed = rng.getrandbits(48)
        self._nodes: dict[int, Node] = {}
        self._routes = Routes(table_of(world))
        self._killers: Counter[tuple[str, str]] = Counter()
        self._spans = dict.fromkeys(world.seats, (inf, -inf))
        # Where the rollouts began. There are several if the viewer cannot see all that the asked
        # seat can.
        self._roots: list[Node] = []
        question = world.question
        assert question is not None
        self._home = self._routes.place(table_of(world), question)
        self._own = Node(question, rng) if question.seat == view.viewer else None

    def grow(self, rollouts: int, evenly: int = 0) -> "Tree":
        """The first `evenly` of the rollouts are shared equally among the viewer's choices."""
        for number in range(rollouts):
            first, own = None, self._own
            if own is not None:
                tries = {c: branch.visits for c, branch in own.branches.items() if not branch.proof}
                if not tries:
                    break
                first = self._select(own, self._home, tries_all=2 * len(own.branches) <= rollouts)
                if number < evenly:
                    first = min(tries, key=tries.__getitem__)
                # Every choice meets the same samples in the same order, so luck mostly cancels.
                number = own.branches[first].visits
            self._roll_out(self._first_seed + number, first)
        return self

    def advice(self, win: SureWin | None) -> list[tuple[str, float]]:
        """The viewer's choices that were tried, best first, each with its chance of winning."""
        own = self._own
        assert own is not None
        order = own.ranked()
        chances = {choice: own.branches[choice].chance(own.seat) for choice in order}
        if win:
            best = own.branches[order[0]]
            worth = best.proof.worth[own.seat] if best.proof else best.worth
            plays_on = win.is_for_all and worth > win.verdict.worth[own.seat]
            order = [*dict.fromkeys([*order[:plays_on], win.choice, *order])]
            chances[win.choice] = 1
        return [(choice, chances[choice]) for choice in order]

    def chance(self, seat: str) -> float:
        """A seat's chance of winning, if the asked seat makes the best choice that was found."""
        best = [(root.visits, root.branches[root.ranked()[0]]) for root in self._roots]
        return sum(n * branch.chance(seat) for n, branch in best) / sum(n for n, _branch in best)

    def _roll_out(self, seed: int, first: str | None) -> None:
        sample, rng = self._view.sample(seed), Random(seed + 1)
        trip, table = Expedition(sample), table_of(sample)
        path: list[tuple[Node, Branch, bool]] = []
        strides: list[Stride] = []
        verdict, is_new = None, False
        planned = first
        while not verdict and (planned or not is_new) and (question := trip.question()):
            node = self._own if first and not path else self._node(trip.knowledge(), question)
            assert node is not None
            place = self._routes.place(table, question)
            choice = planned or self._select(node, place, wavers=not trip.is_open)
            branch = node.branches[choice]
            strides.append(Stride(question.seat, place, choice))
            path.append((node, branch, is_certain := trip.explore(choice)))
            verdict, is_new = branch.proof, not branch.visits
            planned = (
                self._winning_reply(trip) if is_new and is_certain and len(path) == 1 else None
            )
        is_exact = verdict is not None or sample.result is not None
        if verdict is None:
            trip.stop_after(self._turns)
            while question := trip.question():
                place = self._routes.place(table, question)
                choice = self._guess(sample, place, rng)
                strides.append(Stride(question.seat, place, choice))
                trip.play(choice)
            verdict = trip.verdict()
        if sample.result and strides[-1].seat in sample.result.winners:
            self._killers[strides[-1].seat, strides[-1].choice] += 1
        self._routes.learn(strides, sample.result and sample.result.winners)
        self._back_up(path, strides, verdict, is_exact)

    def _winning_reply(self, trip: Expedition) -> str | None:
        if (question := trip.question()) is None:
            return None
        likely = sorted(question.choices, key=lambda choice: -self._killers[question.seat, choice])
        return next(filter(trip.wins_at_once, likely[:_REPLIES]), None)

    def _guess(self, sample: Game, place: Place, rng: Random) -> str:
        assert sample.question is not None
        known = place.best() if rng.random() > _WHIM else ()
        return rng.choice(known or sample.question.choices)

    def _node(self, knowledge: int, question: Ask) -> Node:
        if knowledge not in self._nodes:
            self._nodes[knowledge] = Node(question, self._rng)
        return self._nodes[knowledge]

    def _select(
        self, node: Node, place: Place, tries_all: bool = False, wavers: bool = False
    ) -> str:
        """It `wavers` where there are secrets, or a rival would learn the order of its tries."""
        low, high = self._spans[node.seat]
        span = high - low if high > low else 1
        doubt, known = _EXPLORE * span * sqrt(log(node.visits + 2)), place.best()
        best, most = "", -inf
        for choice, branch in node.branches.items():
            visits = branch.visits
            if branch.proof:
                if node is self._own:
                    continue
                appeal = branch.proof.worth[node.seat]
            elif tries_all and not visits:
                return choice
            else:
                heard = _HEARSAY * branch.echoes / (branch.echoes + _HEARSAY)
                total = branch.worth * visits + branch.echo * heard + node.mean * 0.01
                appeal = total / (visits + heard + 0.01)
                appeal += doubt / sqrt(visits + 0.5) * (self._rng.expovariate(1) if wavers else 1)
                if not visits and (kills := self._killers[node.seat, choice]):
                    appeal += _KILLER * span * kills / (kills + 2)
                if choice in known:
                    appeal += _LEAN * span / sqrt(visits + 1)
            if appeal > most:
                best, most = choice, appeal
        return best

    def _back_up(
        self,
        path: Sequence[tuple[Node, Branch, bool]],
        strides: Sequence[Stride],
        verdict: Verdict,
        is_exact: bool,
    ) -> None:
        if not (root := path[0][0]).visits:
            self._roots.append(root)
        for seat, (low, high) in self._spans.items():
            self._spans[seat] = min(low, verdict.worth[seat]), max(high, verdict.worth[seat])
        last_made = {(seat, choice): n for n, (seat, _place, choice) in enumerate(strides)}
        proof = verdict if is_exact else None
        for depth, (node, branch, is_certain) in reversed([*enumerate(path)]):
            worth = verdict.worth[node.seat]
            node.visits += 1
            node.mean += (worth - node.mean) / node.visits
            branch.visits += 1
            branch.worth += (worth - branch.worth) / branch.visits
            if not depth:
                branch.chances.update(verdict.chances)
            for choice, other in node.branches.items():
                if last_made.get((node.seat, choice), -1) >= depth:
                    other.echoes += 1
                    other.echo += (worth - other.echo) / other.echoes
            if proof and is_certain:
                branch.proof = proof
                proof = node.proof()
            else:
                proof = None
