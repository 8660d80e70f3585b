"""The search bot: it tries its choices in samples of the game, and so it cannot peek."""

from collections.abc import Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from tablebook_rules.engine.play.game import Game, rules_of
from tablebook_rules.engine.play.rules import Bot
from tablebook_rules.engine.play.views import View

from .habits import has_outlook
from .improviser import heuristic_of
from .rollouts import checked_count, roll_out, short_list
from .sure_wins import sure_win
from .tree import Tree

BUDGET = 48
# In standard errors: a gain that is worth leaving the heuristic for, and one that ends the search.
CLEAR, CERTAIN = 1.0, 3.0
# In wins. An outlook misses much that the heuristic knows, so a smaller gain is not believed.
MARGIN = 0.03
# The budget that it takes to add a choice to the short list, and a sample to the first round.
_PER_CHOICE, _PER_FIRST_SAMPLE = 24, 48
# In wins. So little that points only decide between choices that win equally often.
_POINT = 1e-7
# After overruling its habit this often in one turn it stops, in case it is going round in circles.
_PATIENCE = 20
# With no habit to fall back on, it chooses at random after this many questions in one turn.
_TREE_PATIENCE = 100


class Gain(NamedTuple):
    """How much better than the usual choice another did in the same samples."""

    mean: float
    error: float

    def at_least(self, errors: float) -> float:
        return self.mean - errors * self.error


class Trials:
    """One question's rollouts. Every choice meets the same samples, so luck mostly cancels."""

    def __init__(
        self, view: View, world: Game, habit: Bot, rng: Random, width: int, turns: int
    ) -> None:
        question = view.question
        assert question is not None
        self.view, self.horizon = view, view["turn_number"] + turns
        self.margin = MARGIN if has_outlook(rules_of(world)) else 0
        self.usual = habit.choose(view, rng)
        self.others = short_list([c for c in question.choices if c != self.usual], width - 1, rng)
        if question.kind in rules_of(world).table_talk:
            self.others = []
        self.scores: dict[str, list[float]] = {c: [] for c in (self.usual, *self.others)}
        self.chances = dict.fromkeys(self.scores, 0.0)
        self.spent = 0
        self._first_seed = rng.getrandbits(48)

    def extend(self, others: Sequence[str], samples: int) -> None:
        """Try the usual choice and these others, until each has met this many samples."""
        seat = self.view.viewer
        for choice in self.usual, *others:
            scores = self.scores[choice]
            while len(scores) < samples:
                seed = self._first_seed + 100 * len(scores)
                chances, points = roll_out(self.view.sample(seed), seed, self.horizon, choice)
                scores.append(chances[seat] + _POINT * points.get(seat, 0))
                self.chances[choice] += (chances[seat] - self.chances[choice]) / len(scores)
                self.spent += 1

    def gain(self, choice: str) -> Gain:
        gains = [a - b for a, b in zip(self.scores[choice], self.scores[self.usual], strict=False)]
        count = len(gains)
        mean = fsum(gains) / count
        if count == 1:
            return Gain(mean, 3 * abs(mean))
        return Gain(mean, sqrt(fsum([(g - mean) ** 2 for g in gains]) / (count - 1) / count))


class SearchBot:
    """Starts from the heuristic bot's choice, and leaves it for one that does clearly better.

    In a game that has no heuristic bot, it grows a tree of all seats' choices.

    `budget` is the most rollouts for one question. `turns` is how far they look in a game that
    has an outlook: 1 is to the end of this turn.
    """

    name = "search"

    def __init__(self, budget: int = BUDGET, turns: int = 1) -> None:
        self.budget = checked_count("budget", budget)
        self.turns = checked_count("turns", turns)
        # By seat: the generator, which tells one game from the next, the turn, and a count.
        self._overruled: dict[str, tuple[Random, int, int]] = {}

    def choose(self, view: View, rng: Random) -> str:
        question = view.question
        assert question is not None
        if len(question.choices) == 1:
            return question.choices[0]
        now = rng, view["turn_number"]
        last = self._overruled.get(view.viewer)
        count = last[2] if last and last[:2] == now else 0
        world = view.sample(0)
        habit = heuristic_of(rules_of(world))
        if habit is None:
            # A game that never begins a turn is all one turn, however long.
            self._overruled[view.viewer] = (*now, count + (view["turn_number"] > 0))
            return self._from_tree(view, world, rng, is_stuck=count >= _TREE_PATIENCE)
        trials = Trials(view, world, habit, rng, max(3, self.budget // _PER_CHOICE), self.turns)
        choice = self._race(trials) if count < _PATIENCE else trials.usual
        self._overruled[view.viewer] = (*now, count + (choice != trials.usual))
        return choice

    def _from_tree(self, view: View, world: Game, rng: Random, is_stuck: bool) -> str:
        assert view.question is not None
        win = sure_win(world, rng)
        if win and (is_stuck or not win.is_for_all):
            return win.choice
        if is_stuck and rng.random() < 0.5:
            return rng.choice(view.question.choices)
        return Tree(view, world, rng, self.turns).grow(self.budget).advice(win)[0][0]

    def _race(self, trials: Trials) -> str:
        """Sequential halving: each round doubles the samples, and drops the worse half."""
        others = trials.others[: self.budget - 1]
        if not others:
            return trials.usual
        if trials.margin:
            step = max(1, self.budget // _PER_FIRST_SAMPLE)
        else:
            step = max(1, self.budget // (2 * len(others) + 2))
        samples, best = 0, trials.usual
        while step := min(step, (self.budget - trials.spent) // (len(others) + 1)):
            step = samples = samples + step
            trials.extend(others, samples)
            gains = {choice: trials.gain(choice) for choice in others}
            others.sort(key=lambda choice: -gains[choice].mean)
            lead = gains[others[0]]
            is_clear = lead.at_least(CLEAR) > 0 and lead.mean > trials.margin
            best = others[0] if is_clear else trials.usual
            others = others[: len(others) // 2 + 1]
            others = [c for c in others if gains[c].at_least(-CLEAR) > trials.margin]
            if not others or (is_clear and samples >= 4 and lead.at_least(CERTAIN) > 0):
                break
        return best

    def __repr__(self) -> str:
        return f"SearchBot(budget={self.budget}, turns={self.turns})"
