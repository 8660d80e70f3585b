"""Finding the step at which a rule or card comes into play, in seeded games between bots."""

from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

from tablebook_rules.bots import usual_bot
from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.engine.language import _
from tablebook_rules.engine.record import Record
from tablebook_rules.engine.rules import Rules
from tablebook_rules.engine.seats import REFEREE
from tablebook_rules.library import new_game
from tablebook_rules.studying import Outing, Plan

_GAMES, _PLAYERS = 24, 4


class Prepared(NamedTuple):
    """A position, and the choices and dice that bring a card into play. Bots play the rest."""

    position: Mapping[str, Any]
    choices: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()


class Sighting(NamedTuple):
    record: Record
    step: int
    is_prepared: bool = False


class Spotter:
    """It plays no more games than it must, and remembers what it saw in them."""

    def __init__(self, rules: Rules[Any], options: Mapping[str, Any] | None) -> None:
        players = min(rules.players, key=lambda count: abs(count - _PLAYERS))
        self._rules, self._options = rules, dict(options or {})
        self._plan = Plan(rules, players, self._options, None, (usual_bot(rules),), False, 0)
        self._played = 0
        # The first game, and the step in it, by rule or card.
        self._seen: dict[str, tuple[int, int]] = {}

    def find(self, rule_id: str) -> Sighting:
        if prepared := self._prepared().get(rule_id):
            # House rules may make the position or its moves impossible.
            with suppress(TablebookError):
                return self._act_out(rule_id, prepared)
        start = self._plan.start()
        while rule_id not in self._seen and self._played < _GAMES:
            self._take_notes(Outing(self._plan, start, self._played))
        if rule_id not in self._seen:
            text = _("This did not come into play in {games} bot games under these rules.")
            raise TablebookError(text.format(games=_GAMES))
        number, step = self._seen[rule_id]
        game = Outing(self._plan, start, number, record=True).game
        assert game is not None
        return Sighting(game.record(), step)

    def _prepared(self) -> Mapping[str, Prepared]:
        if self._rules.id != "moonlit":
            return {}
        return dict(import_module("tablebook_widgets.moonlit.rarities").PREPARED)

    def _take_notes(self, outing: Outing) -> None:
        for (measure, key), (hits, _trials, step) in outing.summary().facts.items():
            if measure in ("rule", "card") and hits and not outing.error:
                kind, _dash, value = key.rpartition("-")
                # A Mage 7 in play is a Mage in play.
                for name in (key, kind) if value.isdigit() else (key,):
                    self._seen.setdefault(name, (self._played, step))
        self._played += 1

    def _act_out(self, rule_id: str, prepared: Prepared) -> Sighting:
        position, choices, dice = prepared
        game = new_game(self._rules, seed=0, options=self._options, position=position, dice=dice)
        for choice in choices:
            game.play(choice)
        game.run()
        record = game.record()
        if choices:
            return Sighting(record, len(choices), True)
        # A scenario begins at once, but is better seen when it first bites.
        steps = range(1, len(record) + 1)
        bites = (n for n in steps if any(e.rule == rule_id for e in record.events(REFEREE, n)))
        return Sighting(record, next(bites, 0), True)
