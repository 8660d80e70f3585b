"""A record as one viewer lived it. Steps that they could not notice are left out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.records.record import Record, lines_of

from .remarks import Remark, remarks_in


class Timeline:
    """A *stop* counts only the steps noticed, so a slider gives no sealed choice away."""

    def __init__(self, record: Record, viewer: str) -> None:
        self.record, self.viewer = record, viewer
        self.steps = record.stops(viewer)
        self.last = len(self.steps) - 1
        self._stops_with: dict[str, list[int]] = {}
        lines = lines_of(record)
        for stop, step in enumerate(self.steps):
            for kind in {event["kind"] for event in lines[step]["events"]}:
                self._stops_with.setdefault(kind, []).append(stop)

    def stop_at(self, step: int) -> int:
        return bisect_right(self.steps, step) - 1

    def spread(self, gaps: int) -> list[int]:
        """Evenly spaced stops from the first to the last, with at most so many gaps."""
        return sorted({round(self.last * point / gaps) for point in range(gaps + 1)})

    def view(self, stop: int) -> View:
        return self.record.view(self.steps[stop], self.viewer)

    def stops_with(self, kind: str) -> list[int]:
        return self._stops_with.get(kind, [])

    def after(self, stop: int, kind: str) -> int | None:
        """The next stop with an event of this kind."""
        stops = self.stops_with(kind)
        place = bisect_right(stops, stop)
        return stops[place] if place < len(stops) else None

    def before(self, stop: int, kind: str) -> int | None:
        stops = self.stops_with(kind)
        place = bisect_left(stops, stop)
        return stops[place - 1] if place else None

    def remarks(self) -> dict[int, list[Remark]]:
        """By stop. They are read afresh, since comments are added as the replay is watched."""
        found: dict[int, list[Remark]] = {}
        for remark in remarks_in(self.record, self.viewer):
            found.setdefault(self.stop_at(remark.step), []).append(remark)
        return found

    def newest_events(self, stop: int) -> Iterator[tuple[Event | Remark, bool]]:
        """The log, backwards, with the players' talk and flags where they came."""
        remarks = self.remarks()
        for earlier in range(stop, -1, -1):
            said = [remark for remark in remarks.get(earlier, ()) if remark.kind != "comment"]
            events = self.record.events(self.viewer, self.steps[earlier])
            lines: list[Event | Remark] = [*events, *said]
            for line in reversed(lines):
                yield line, earlier == stop
