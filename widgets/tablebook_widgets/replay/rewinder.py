"""A record as a live game that can be put at any step, for what needs the rules."""

from tablebook_rules.engine.play.game import Game, go_to, history_of
from tablebook_rules.engine.records.record import Record


class Rewinder:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._game = record.branch()
        self._steps = {step.number: step for step in history_of(self._game).head.lineage()}

    def at(self, step: int) -> Game:
        go_to(self._game, self._steps[step])
        return self._game
