"""A quick look at where some choices lead. It is far cheaper, and rougher, than a search."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from statistics import fmean

from tablebook_rules.engine.play.game import rules_of, run_of, table_of
from tablebook_rules.engine.play.views import View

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
    The rest of the turn is mostly luck, so nothing more is begun at a lull in it, and a *glance*
    among many choices stops there.
    """
    question, ways = view.question, habit.ways
    assert question is not None
    can_idle = question.kind in ways.lulls and ways.idle in choices
    glances = can_idle or (may_glance and len(choices) > 2)
    found: dict[str, list[float]] = {}
    horizon, effort = view["turn_number"] + 1, 0
    while effort < _EFFORT[habit.has_outlook]:
        seed, sample = rng.getrandbits(48), None
        for choice in sorted(choices, key=lambda choice: choice != ways.idle):
            sample = sample or imagine(view, seed)
            tape = run_of(sample).reel.tape
            effort += _SAMPLE - len(tape)
            # To do nothing is to leave the table as it is, so that sample will serve again.
            is_idle = can_idle and choice == ways.idle
            first = None if is_idle else choice
            with suppress(*OUT_OF_PLACE):
                end = roll_out(sample, seed, horizon, first, ways.lulls, glances)
                found.setdefault(choice, []).append(end.chances[view.viewer])
            effort += len(tape)
            sample = sample if is_idle else None
    return {choice: fmean(chances) for choice, chances in found.items()}


def before_and_after(view: View, choice: str, rng: Random, habit: Habit) -> tuple[float, float]:
    """The chance of winning as things stand, and at a glance after one choice, from one sample."""
    sample = imagine(view, seed := rng.getrandbits(48))
    with suppress(*OUT_OF_PLACE):
        if before := rules_of(sample).outlook(table_of(sample)):
            end = roll_out(sample, seed, view["turn_number"] + 1, choice, habit.ways.lulls, True)
            return before[view.viewer], end.chances[view.viewer]
    return 0, 0
