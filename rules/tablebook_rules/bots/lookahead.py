"""A quick look at where some choices lead. It is far cheaper, and rougher, than a search."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from statistics import fmean

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.game import run_of
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import TablebookError

from .habits import Habit
from .imagining import OUT_OF_PLACE, imagine
from .rollouts import roll_out

# Effort is counted in choices played, and a sample costs as much as this many.
_SAMPLE = 10
# By whether the game has an outlook: the effort after which no more samples are begun.
_EFFORT = {True: 20, False: 400}


def look_ahead(
    view: View, choices: Sequence[str], rng: Random, habit: Habit, may_glance: bool
) -> dict[str, float]:
    """Each choice's chance of winning. All meet the same samples, so luck mostly cancels.

    A choice that raises an error gets none: it may still be taken, and so show its mistake.
    A *glance* among many stops at the next lull in the turn, since what follows is mostly luck.
    """

    def is_next(question: Ask) -> bool:
        return question.kind in habit.lulls

    stops_at = is_next if may_glance and len(choices) > 2 else None
    found: dict[str, list[float]] = {}
    horizon, effort = view["turn_number"] + 1, 0
    while effort < _EFFORT[habit.has_outlook]:
        seed = rng.getrandbits(48)
        for choice in choices:
            sample = imagine(view, seed)
            tape = run_of(sample).reel.tape
            effort += _SAMPLE - len(tape)
            with suppress(TablebookError, *OUT_OF_PLACE):
                chance = roll_out(sample, seed, horizon, choice, stops_at).chances[view.viewer]
                found.setdefault(choice, []).append(chance)
            effort += len(tape)
    return {choice: fmean(chances) for choice, chances in found.items()}
