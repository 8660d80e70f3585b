"""Finding the step at which a rule or card comes into play, in seeded games between bots."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from tablebook_rules.bots import bot_names, seat_bots, usual_bot
from tablebook_rules.bots.driver import bot_choices
from tablebook_rules.engine.play.game import Game, history_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.start import Start
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import new_game
from tablebook_rules.summaries import Outing, Plan

from .extras import Prepared, extras_of

_GAMES, _PLAYERS = 24, 4
# The earliest sighting in a few games makes the shortest example.
_BATCH = 4
# Steps played after the one on show.
_AFTERMATH = 16
_LONGEST = 400


class Sighting(NamedTuple):
    game: Game
    step: int
    is_prepared: bool = False


class Spotter:
    """It plays no more games than it must, and remembers what it saw in them."""

    def __init__(self, rules: Rules[Any], options: Mapping[str, Any] | None) -> None:
        players = min(rules.players, key=lambda count: abs(count - _PLAYERS))
        self._rules, self._options = rules, dict(options or {})
        self._plan = Plan(rules, players, self._options, None, (usual_bot(rules),), False, 0)
        self._played = 0
        # The game, and the step in it, by rule or card.
        self._seen: dict[str, tuple[int, int]] = {}

    def find(self, rule_id: str) -> Sighting:
        if prepared := extras_of(self._rules.id).prepared.get(rule_id):
            # House rules may make the position or its moves impossible.
            with suppress(TablebookError):
                return self._act_out(rule_id, prepared)
        start = self._plan.start()
        is_own_card = rule_id in start.kit.box.counts and not self._rules.built_in
        if is_own_card and (sighting := self._named(start, rule_id)):
            return sighting
        while rule_id not in self._seen and self._played < _GAMES:
            self._watch_more(start)
        if rule_id not in self._seen:
            text = _("This did not come into play in {games} bot games under these rules.")
            raise TablebookError(text.format(games=_GAMES))
        number, step = self._seen[rule_id]
        seed = self._plan.seed_of(number)
        game = new_game(self._rules, start.players, seed=seed, options=self._options)
        self._play_on(game, step + _AFTERMATH)
        return Sighting(game, step)

    def _named(self, start: Start, face: str) -> Sighting | None:
        """A designer's game need not say when a card is played: a choice or an event names it."""
        for number in range(_GAMES):
            seed = self._plan.seed_of(number)
            game = new_game(self._rules, start.players, seed=seed, options=self._options)
            bots = seat_bots(usual_bot(self._rules), self._rules, game.seats)
            for step, choice in enumerate(islice(bot_choices(game, bots), _LONGEST), 1):
                game.play(choice)
                told = [v for e in history_of(game).head.events for v in e.data.values()]
                if face in choice.split() or face in told:
                    self._play_on(game, _AFTERMATH)
                    return Sighting(game, step)
        return None

    def _watch_more(self, start: Start) -> None:
        numbers = range(self._played, self._played + _BATCH)
        sighted = [
            (step, number, key)
            for number in numbers
            for (measure, key), (hits, _trials, step) in self._facts(start, number).items()
            if measure in ("rule", "card") and hits
        ]
        for step, number, key in sorted(sighted):
            kind, _dash, value = key.rpartition("-")
            # A Mage 7 in play is a Mage in play.
            for name in (key, kind) if value.isdigit() else (key,):
                self._seen.setdefault(name, (number, step))
        self._played = numbers.stop

    def _facts(self, start: Start, number: int) -> dict[tuple[str, str], list[int]]:
        outing = Outing(self._plan, start, number)
        return {} if outing.error else outing.summary().facts

    def _play_on(self, game: Game, steps: int) -> None:
        """As a study's bots would, but only for so many steps."""
        bots = seat_bots(usual_bot(self._rules), self._rules, game.seats)
        history_of(game).bots = bot_names(bots)
        for choice in islice(bot_choices(game, bots), steps):
            game.play(choice)

    def _act_out(self, rule_id: str, prepared: Prepared) -> Sighting:
        position, choices, dice, needed = prepared
        options = {**self._options, **needed}
        game = new_game(self._rules, seed=0, options=options, position=position, dice=dice)
        for choice in choices:
            game.play(choice)
        self._play_on(game, _AFTERMATH if choices else 3 * _AFTERMATH)
        # A scenario begins at once, but is better seen when it first bites.
        bites = [
            step.number
            for step in history_of(game).head.lineage()
            if step.number and any(event.rule == rule_id for event in step.events)
        ]
        return Sighting(game, len(choices) or min(bites, default=0), True)
