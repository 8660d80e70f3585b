"""What a designer's heuristic bot can be expected to know: whatever its standard game offers."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.play.game import begin
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.start import checked_start
from tablebook_rules.engine.play.views import LiveView, run_behind
from tablebook_rules.engine.text.errors import TablebookError

from .driver import bot_choices
from .random_bot import RandomBot

_GAMES, _LONGEST = 40, 1000


def verb_of(choice: str) -> str:
    return choice.partition(" ")[0]


class Survey:
    """The choices met in some seeded bot games, by kind of question."""

    def __init__(self, rules: Rules[Any], players: int, options: dict[str, Any]) -> None:
        self._seen: set[tuple[str, str]] = set()
        # Verbs that went on bringing new choices late in the survey: any of theirs is known.
        self._open: set[tuple[str, str]] = set()
        for seed in range(_GAMES):
            try:
                self._play(rules, players, options, seed)
            except TablebookError:  # The variant may allow what the standard game does not
                continue

    def _play(self, rules: Rules[Any], players: int, options: dict[str, Any], seed: int) -> None:
        count = players if players in rules.players else None
        game = begin(checked_start(rules, count, seed, options, None, None), record=False)
        bot = (rules.heuristic_bot() if seed % 2 else None) or RandomBot()
        choices = bot_choices(game, dict.fromkeys(game.seats, bot), _always(Random(seed)))
        for choice in islice(choices, _LONGEST):
            assert game.question is not None
            kind = game.question.kind
            for offered in game.question.choices:
                if seed >= _GAMES // 2 and (kind, offered) not in self._seen:
                    self._open.add((kind, verb_of(offered)))
                self._seen.add((kind, offered))
            game.play(choice)

    def familiar(self, question: Ask) -> Sequence[str]:
        kind = question.kind
        return [
            choice
            for choice in question.choices
            if (kind, choice) in self._seen or (kind, verb_of(choice)) in self._open
        ]


def _always(rng: Random) -> Any:
    return lambda _seat: rng


_surveys: WeakKeyDictionary[Rules[Any], dict[int, Survey]] = WeakKeyDictionary()


def surveyed(view: LiveView, question: Ask) -> Sequence[str]:
    """The choices that the standard game has too, under the same options."""
    run = run_behind(view)
    by_count, players = _surveys.setdefault(run.rules, {}), len(run.table.seats)
    if players not in by_count:
        game = standard(run.rules)
        options = view.options.model_dump(include=set(game.options.model_fields))
        by_count[players] = Survey(game, players, options)
    return by_count[players].familiar(question)
