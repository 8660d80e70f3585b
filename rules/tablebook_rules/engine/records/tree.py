"""The lines of a saved game: a tree of steps that only grows, with every viewer's state."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.changes import applied
from ..core.seats import REFEREE, SPECTATOR

Line = dict[str, Any]
States = dict[str, dict[str, Any]]

STEP_KINDS = ("start", "choice", "edit")

# Steps between whole states kept in memory. A seek applies at most this many.
_KEYFRAME = 32


def letter(viewer: str) -> str:
    """How a change names a viewer in its audience."""
    return {SPECTATOR: "s", REFEREE: "r"}.get(viewer, viewer)


def content_in(line: Line) -> Line:
    """A line without its place in the tree."""
    return {key: value for key, value in line.items() if key not in ("id", "parent")}


@dataclass
class Tree:
    """A line's id is its place in `lines`. The main line runs from line 0 to `head`."""

    header: dict[str, Any]
    lines: list[Line] = field(default_factory=list)
    head: int = 0
    comments: tuple[Line, ...] = ()
    # What the players left: talk, flags, ratings and times.
    notes: tuple[Line, ...] = ()
    _depths: dict[int, int] = field(default_factory=dict)
    _children: dict[int, tuple[int, ...]] = field(default_factory=dict)
    _keyframes: dict[int, States] = field(default_factory=dict)
    _latest: tuple[int, States] | None = None
    # How many lines have been encoded, and their bytes: an autosave asks after every step.
    encoded: tuple[int, bytes] = (0, b"")

    def copy(self) -> "Tree":
        return replace(
            self,
            lines=self.lines[:],
            _depths=dict(self._depths),
            _children=dict(self._children),
            _keyframes=dict(self._keyframes),
        )

    def is_step(self, line_id: object) -> bool:
        return line_id in self._depths

    def append(self, line: Line) -> int:
        """Add a line that has its id already."""
        line_id: int = line["id"]
        parent = line["parent"]
        if line["kind"] in STEP_KINDS:
            before = self.states(parent)
            states = {viewer: _after(line, viewer, state) for viewer, state in before.items()}
            self._depths[line_id] = depth = 0 if parent is None else self._depths[parent] + 1
            self._children[parent] = (*self._children.get(parent, ()), line_id)
            if depth % _KEYFRAME == 0:
                self._keyframes[line_id] = states
            self._latest = (line_id, states)
            self.head = line_id
        elif line["kind"] == "undo":
            self.head = parent
        elif line["kind"] == "comment":
            self.comments += (line,)
        else:
            self.notes += (line,)
        self.lines.append(line)
        return line_id

    def add(self, parent: int | None, content: Line, go_there: bool = True) -> int:
        """Add a line under `parent`. A step that is there already is gone to, not repeated."""
        for child in self._children.get(parent, ()) if parent is not None else ():
            if self.lines[child] == {**content, "id": child, "parent": parent}:
                if go_there:
                    self.go_to(child)
                return child
        return self.append({"id": len(self.lines), "parent": parent, **content_in(content)})

    def absorb(self, other: "Tree") -> None:
        """Add the steps, comments and notes of another copy of this game. The main line stays."""
        main, ids = self.head, {0: 0}
        for line in other.lines[1:]:
            parent = ids[line["parent"]]
            if line["kind"] in STEP_KINDS:
                ids[line["id"]] = self.add(parent, line, go_there=False)
            elif line["kind"] == "comment" and not any(
                own == line | {"id": own["id"], "parent": parent} for own in self.comments
            ):
                self.add(parent, line)
        self.add_notes((ids[line["parent"]], line) for line in other.notes)
        self.go_to(main)

    def add_notes(self, notes: Iterable[tuple[int, Line]]) -> None:
        """Add another copy's notes, each under its step here, but for those that are here."""

        def identity(parent: int, line: Line) -> tuple[int, str]:
            return parent, repr(sorted(content_in(line).items()))

        # Counted, since people do say the same thing twice.
        here = Counter(identity(line["parent"], line) for line in self.notes)
        for parent, line in notes:
            here[identity(parent, line)] -= 1
            if here[identity(parent, line)] < 0:
                self.add(parent, line)

    def placed(self, ids: list[int]) -> list[tuple[int, Line]]:
        """Each note with its step in a line of play. Another line's stands where the two part."""
        steps = {line_id: step for step, line_id in enumerate(ids)}
        for line_id in self._depths if self.notes else ():
            if line_id not in steps:
                steps[line_id] = steps[self.lines[line_id]["parent"]]
        return [(steps[line["parent"]], line) for line in self.notes]

    def go_to(self, step_id: int) -> None:
        if step_id != self.head:
            self.append({"id": len(self.lines), "parent": step_id, "kind": "undo"})

    def path(self, step_id: int) -> list[int]:
        ids = [step_id]
        while (parent := self.lines[ids[-1]]["parent"]) is not None:
            ids.append(parent)
        return ids[::-1]

    def leading_to(self, ends: Iterable[int]) -> list[int]:
        """The steps on the way to any of these, parents first."""
        found = {0}
        for step_id in ends:
            while step_id not in found:
                found.add(step_id)
                step_id = self.lines[step_id]["parent"]
        return sorted(found)

    def leaves(self) -> list[int]:
        return [step_id for step_id in self._depths if step_id not in self._children]

    def states(self, step_id: int | None) -> States:
        if self._latest is not None and self._latest[0] == step_id:
            return self._latest[1]
        everyone = self.header["viewers"]
        return {who: {} if step_id is None else self.state(step_id, who) for who in everyone}

    def state(self, step_id: int, viewer: str) -> dict[str, Any]:
        since = []
        while step_id not in self._keyframes:
            since.append(self.lines[step_id])
            step_id = since[-1]["parent"]
        state = self._keyframes[step_id][viewer]
        for line in reversed(since):
            state = _after(line, viewer, state)
        return state


def _after(line: Line, viewer: str, state: dict[str, Any]) -> dict[str, Any]:
    mark = letter(viewer)
    for change in line["changes"]:
        if mark in change[0]:
            state = applied(state, change[1:])
    return state
