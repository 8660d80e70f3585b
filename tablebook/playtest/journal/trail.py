"""Knowing one game in two files: an autosave, a save by name, a seat's copy."""

import json

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.start import TYPED
from tablebook_rules.engine.records.record import Record, lines_of, tree_of
from tablebook_rules.engine.records.tree import STEP_KINDS


class Trail:
    """Each step has a mark, which depends on it and on all the steps before it."""

    def __init__(self, record: Record) -> None:
        tree, lines = tree_of(record), lines_of(record)
        self._is_whole, self._is_over = REFEREE in record.viewers, record.result is not None
        # Notes from a real table get a new date each time that they are entered.
        self._date = None if tree.header["dice"] == TYPED else record.started_at
        self._company = record.names, record.bots
        origin = json.dumps([record.seed, tree.header["position"]], sort_keys=True)
        marks: dict[int | None, int] = {None: hash(origin)}
        for line in tree.lines:
            if line["kind"] in STEP_KINDS:
                step = json.dumps([line.get("choice"), line["chance"]], sort_keys=True)
                marks[line["id"]] = hash((marks[line["parent"]], step))
        self._marks, self._last = set(marks.values()), marks[lines[-1]["id"]]
        # Every viewer has every event, though not all of its data.
        self._log = "".join(f"{e['rule']} {e['kind']};" for line in lines for e in line["events"])
        # Of two files with the same game, the later has every line of the earlier.
        self.fullness = (self._is_whole, 0 if self._is_whole else len(self._log), len(tree.lines))

    def holds(self, other: "Trail") -> bool:
        """Whether the other is this game, as it was at some time or as one viewer saw it."""
        same_day = self._date == other._date or None in (self._date, other._date)
        if not (self._is_whole and other._is_whole):
            return same_day and self._log.startswith(other._log)
        is_rerun = other._is_over and self._company == other._company
        return other._last in self._marks and (same_day or is_rerun)
