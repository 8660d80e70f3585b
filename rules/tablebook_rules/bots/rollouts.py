"""Rollouts: playing a sample on, to see how it turns out."""

from collections import defaultdict
from collections.abc import Container, Mapping
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.play.game import Game, rules_of, table_of
from tablebook_rules.engine.text.errors import BadOption
from tablebook_rules.engine.text.language import _

from .driver import bot_choices
from .habits import habit_of
from .random_bot import RandomBot


class Prospects(NamedTuple):
    """Each seat's chance of winning, and its points if the game was played out."""

    chances: Mapping[str, float]
    points: Mapping[str, float]


def roll_out(
    sample: Game,
    seed: int,
    horizon: int,
    first: str | None = None,
    lulls: Container[str] = (),
    glances: bool = False,
) -> Prospects:
    """Play until turn number `horizon` begins, if the rules have an outlook, or else to the end.

    A question of a kind among the `lulls` gets its last choice, which is to do nothing more.
    If it only `glances`, the outlook is taken there.
    """
    rules, table = rules_of(sample), table_of(sample)
    bots = dict.fromkeys(sample.seats, habit_of(rules) or RandomBot())
    outlooks: list[Mapping[str, float]] = []

    # Judging as the turn begins, and not at its first question, keeps its dice out of the verdict.
    def watch(event: Event) -> None:
        is_time = event.kind == "turn" and table.turn_number >= horizon
        if is_time and (outlook := rules.outlook(table)) is not None:
            outlooks.append(outlook)

    table.listener = watch
    if first is not None:
        sample.play(first)
    # A generator for each seat, so that one seat's other choice does not shift the rest's whims.
    rngs: defaultdict[str, Random] = defaultdict(lambda: Random(seed + len(rngs) + 1))
    choices = bot_choices(sample, bots, rngs.__getitem__, skip_forced=True)
    while not outlooks and (question := sample.question) is not None:
        if question.kind not in lulls:
            sample.play(next(choices))
        elif glances and (outlook := rules.outlook(table)) is not None:
            outlooks.append(outlook)
        else:
            sample.play(question.choices[-1])
    table.listener = None
    if outlooks:
        return Prospects(outlooks[0], {})
    result = sample.result
    assert result is not None
    return Prospects({seat: float(seat in result.winners) for seat in sample.seats}, result.points)


def short_list(choices: list[str], most: int, rng: Random) -> list[str]:
    """A few at random, a verb at a time, so that ten ways to drop cannot crowd out one attack."""
    rng.shuffle(choices)
    by_verb: dict[str, list[str]] = {}
    for choice in choices:
        by_verb.setdefault(choice.partition(" ")[0], []).append(choice)
    return [choice for row in zip_longest(*by_verb.values()) for choice in row if choice][:most]


def checked_count(name: str, count: int) -> int:
    if isinstance(count, bool) or not isinstance(count, int) or count < 1:
        text = _("{name!r} must be a whole number, 1 or more, not {count!r}.")
        raise BadOption(text.format(name=name, count=count))
    return count
