"""A record as a live game that can be put at any step, for what needs the rules."""

from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.records.record import Record


class Rewinder:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._game = record.branch()
        self._steps = {step.number: step for step in self._game._past().head.lineage()}

    def at(self, step: int) -> Game:
        self._game._go_to(self._steps[step])
        return self._game
