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
    frame = pd.DataFrame(rows, columns=_COLUMNS[by])
    return _with_people(frame, record) if by == "step" else frame


def _with_people(steps: pd.DataFrame, record: Record) -> pd.DataFrame:
    """What came before the first choice has no row of its own, and goes in the first."""
    said = [
        (each.step, f"{each.seat}{f' → {each.to}' if each.to else ''}: {each.text}")
        for each in record.talk(record.viewers[-1])
    ]
    flags = [(each.step, f"{each.seat}: {each.kind}") for each in record.flags]
    comments = [
        (each.step, f"{each.author}: {each.text}" if each.author else each.text)
        for each in record.comments
    ]
    steps["seconds"] = pd.Series(record.seconds, dtype=float)
    for column, texts in {"talk": said, "flagged": flags, "comments": comments}.items():
        cells: dict[int, list[str]] = {}
        for step, text in texts:
            cells.setdefault(max(step, 1), []).append(text)
        steps[column] = ["\n".join(cells.get(step, ())) for step in steps["step"]]
    return steps


def secrets_frame(secrets: list[Secret], seats: tuple[str, ...]) -> pd.DataFrame:
    rows = [(s.zone, s.place, s.what, *[seat in s.known_to for seat in seats]) for s in secrets]
    return pd.DataFrame(rows, columns=["zone", "place", "secret", *seats])


def deductions_frame(zones: dict[str, dict[str, float]]) -> pd.DataFrame:
    rows = [(zone, *card) for zone, chances in zones.items() for card in chances.items()]
    return pd.DataFrame(rows, columns=["zone", "card", "chance"])
