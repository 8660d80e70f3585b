"""One viewer's copy of a saved game. It is built up from what they saw, never cut down."""

from ..core.events import read_event
from ..text.phrases import Words
from .tree import Line, Tree, letter

_OPEN_FACTS = (
    "format",
    "version",
    "game",
    "players",
    "options",
    "bots",
    "cards",
    "text",
    "variant",
)


def seen_tree(tree: Tree, noticed: list[int], viewer: str, words: Words) -> Tree:
    """A tree of the steps that the viewer noticed, with no seed, position, chance or comment."""
    header = {key: tree.header[key] for key in _OPEN_FACTS if key in tree.header}
    seen = Tree(header | {"viewers": [viewer], "seed": None, "dice": [], "position": None})
    mark = letter(viewer)
    for line in (tree.lines[line_id] for line_id in noticed):
        events = [read_event(event, words).seen_by(viewer).to_dict() for event in line["events"]]
        # Sorted, because their order in the whole file depends on what others saw.
        changes = sorted(
            ([mark, *change[1:]] for change in line["changes"] if mark in change[0]),
            key=lambda change: list(change[1]),
        )
        step = {
            **_who_chose(seen, line, viewer),
            "chance": [],
            "events": events,
            "changes": changes,
        }
        seen.add(seen.head if seen.lines else None, step)
    return seen


def _who_chose(seen: Tree, line: Line, viewer: str) -> Line:
    if line["kind"] == "start":
        return {"kind": "start"}
    asked = seen.states(seen.head)[viewer]["question"]
    seat = asked["seat"] if line["kind"] == "choice" else line["seat"]
    return {
        "kind": line["kind"],
        "seat": seat,
        "choice": line["choice"] if seat == viewer else None,
    }
