"""What the search has to tell people: good choices, and who is likely to win."""

from random import Random

from tablebook_rules.engine.core.seats import SPECTATOR
from tablebook_rules.engine.play.game import Game, rules_of
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

from .expedition import is_open
from .improviser import heuristic_of
from .rollouts import checked_count, roll_out
from .search import CLEAR, Trials
from .sure_wins import sure_win
from .tree import Tree

_MOST_HINTS = 8


def hint(view: View, rng: Random, budget: int = 240) -> list[tuple[str, float]]:
    """Up to eight of the viewer's choices, best first, each with its chance of winning.

    A lead over the heuristic bot's choice counts only as far as it is more than noise.
    """
    question = view.question
    if question is None or question.seat != view.viewer or view.viewer not in view.sample(0).seats:
        raise TablebookError(_("A hint needs the view of the seat that is being asked."))
    checked_count("budget", budget)
    world = view.sample(0)
    habit = heuristic_of(rules_of(world))
    if habit is None:
        # The poorer choices are given a chance of winning too, so they need their share.
        tree = Tree(view, world, rng).grow(budget, evenly=budget // 2)
        advice = tree.advice(sure_win(world, rng))
        return [(choice, round(chance, 5)) for choice, chance in advice[:_MOST_HINTS]]
    trials = Trials(view, world, habit, rng, min(_MOST_HINTS, budget), turns=1)
    trials.extend(trials.others, budget // len(trials.scores))
    chances = dict(trials.chances)
    gains = dict.fromkeys(chances, 0.0)
    for choice in trials.others:
        gain = trials.gain(choice)
        doubt = min(max(gain.mean, 0), CLEAR * gain.error)
        chances[choice] = max(0, chances[choice] - doubt)
        gains[choice] = gain.mean - doubt
    # Points are in the gains alone, and they settle ties.
    order = sorted(chances, key=lambda choice: (-round(chances[choice], 5), -gains[choice]))
    return [(choice, round(chances[choice], 5)) for choice in order]


def win_chances(
    game: Game, viewer: str = SPECTATOR, rollouts: int = 24, seed: int = 0
) -> dict[str, float]:
    """Each seat's chance, for all that the viewer knows. Shared wins may sum to more than 1."""
    checked_count("rollouts", rollouts)
    view, rng = game.view(viewer), Random(seed)
    if game.result is not None:
        return {seat: float(seat in game.result.winners) for seat in game.seats}
    if rules_of(game).heuristic_bot() is None:
        return _tree_chances(view, rng, rollouts)
    seeds = [rng.getrandbits(48) for _ in range(rollouts)]
    ends = [roll_out(view.sample(s), s, view["turn_number"] + 1).chances for s in seeds]
    return {seat: sum(end[seat] for end in ends) / rollouts for seat in game.seats}


def _tree_chances(view: View, rng: Random, rollouts: int) -> dict[str, float]:
    world = view.sample(0)
    if world.result is not None:
        # At a real table, what the referee has yet to say may end the game.
        return {seat: float(seat in world.result.winners) for seat in world.seats}
    can_tell = world.question.seat == view.viewer or is_open(world)
    if can_tell and (win := sure_win(world, rng)) and not win.is_for_all:
        return dict(win.verdict.chances)
    tree = Tree(view, world, rng).grow(rollouts)
    return {seat: tree.chance(seat) for seat in world.seats}
