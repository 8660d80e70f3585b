"""What a viewer has seen happen, worked out from the tape: only those who ask pay for it."""

from ..core.events import Event, as_seen
from .run import Action, Moment, Past, Redeal, Run

_KEY = "memory"


class _Memory:
    """A second run of the game, which follows the first and keeps its events."""

    def __init__(self, moment: Moment, past: Past) -> None:
        self.entries: list[str | Action] = []
        self._events: list[Event] = []
        # By viewer and kinds: how many events have been gone through, and those that were wanted.
        self._seen: dict[tuple[str, tuple[str, ...]], tuple[int, list[Event]]] = {}
        table = past.lay_table()
        table.listener = self._events.append
        self._run = Run(moment.rules, table, past.lay_table)

    def follow(self, entries: list[str | Action]) -> None:
        for entry in entries[len(self.entries) :]:
            if isinstance(entry, Redeal):
                # A sample knows no more of the past than the viewer for whom it was made.
                self._events[:] = [
                    e.narrowed_to(entry.viewer) for e in self._events if e.reaches(entry.viewer)
                ]
                self._seen.clear()
            self._run.do(entry)
        self.entries = entries

    def seen_by(self, viewer: str, kinds: tuple[str, ...]) -> list[Event]:
        done, seen = self._seen.get((viewer, kinds), (0, []))
        seen += as_seen([e for e in self._events[done:] if not kinds or e.kind in kinds], viewer)
        self._seen[viewer, kinds] = len(self._events), seen
        return seen[:]


def events_until(moment: Moment, viewer: str, kinds: tuple[str, ...]) -> list[Event]:
    past = moment.reel.past
    assert past is not None
    entries = [*past.entries, *moment.reel.tape[: moment.length]]
    # Out of the findings while in use, so that a Ctrl-C leaves nothing half done there.
    memory: _Memory | None = past.findings.pop(_KEY, None)
    if memory is None or memory.entries != entries[: len(memory.entries)]:
        memory = _Memory(moment, past)
    memory.follow(entries)
    seen = memory.seen_by(viewer, kinds)
    past.findings[_KEY] = memory
    return seen
