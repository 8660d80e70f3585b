"""A saved game's log as a DataFrame."""

from typing import Any

import pandas as pd

from tablebook_rules.engine.records.knowledge import Secret
from tablebook_rules.engine.records.record import Record, lines_of
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_
from tablebook_rules.engine.text.prose import sentences

_COLUMNS = {
    "step": ["step", "turn", "seat", "question", "choice", "rules", "text"],
    "event": ["step", "turn", "seat", "rule", "event", "text"],
}


def log_frame(record: Record, by: str) -> pd.DataFrame:
    if by not in _COLUMNS:
        raise TablebookError(unknown(N_("kind of row"), by, _COLUMNS))
    viewer = record.viewers[-1]
    rows: list[tuple[Any, ...]] = []
    turn = 0
    for step, line in enumerate(lines_of(record)):
        events = record.events(viewer, step)
        if by == "step" and step:
            before = record.view(step - 1, viewer)
            asked = (before["turn_number"], line["seat"], before["question"]["kind"])
            rules = " ".join(dict.fromkeys(event.rule for event in events))
            rows.append((step, *asked, line["choice"], rules, sentences(*map(str, events))))
        for event in events if by == "event" else ():
            turn = event.data["number"] if event.kind == "turn" else turn
            rows.append((step, turn, event.data.get("seat"), event.rule, event.kind, str(event)))
    return pd.DataFrame(rows, columns=_COLUMNS[by])


def secrets_frame(secrets: list[Secret], seats: tuple[str, ...]) -> pd.DataFrame:
    rows = [(s.zone, s.place, s.what, *[seat in s.known_to for seat in seats]) for s in secrets]
    return pd.DataFrame(rows, columns=["zone", "place", "secret", *seats])


def deductions_frame(zones: dict[str, dict[str, float]]) -> pd.DataFrame:
    rows = [(zone, *card) for zone, chances in zones.items() for card in chances.items()]
    return pd.DataFrame(rows, columns=["zone", "card", "chance"])
