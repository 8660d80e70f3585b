"""One viewer's copy of a saved game. It is built up from what they saw, never cut down."""

from bisect import bisect_right

from ..core.events import as_seen, read_event
from ..play.people import is_for
from ..text.phrases import Words
from .savefile import VERSION
from .tree import Line, Tree, letter

_OPEN_FACTS = (
    "format",
    "game",
    "players",
    "options",
    "bots",
    "cards",
    "text",
    "variant",
    "names",
    "house_rules",
)


def seen_tree(tree: Tree, ids: list[int], stops: list[int], viewer: str, words: Words) -> Tree:
    """A line of play's `stops`, and the viewer's notes. No seed, position, chance or comment."""
    header = {key: tree.header[key] for key in _OPEN_FACTS if key in tree.header}
    # The whole file's version would tell whether others had whispered.
    header["version"] = VERSION if header.get("variant") else 1
    # Without names there is no date, so that games that look alike to a seat give it one file.
    if header.get("names"):
        header["started_at"] = tree.header.get("started_at")
    noticed = [ids[step] for step in stops]
    seen = Tree(header | {"viewers": [viewer], "seed": None, "dice": [], "position": None})
    mark = letter(viewer)
    for line in (tree.lines[line_id] for line_id in noticed):
        events = [
            e.to_dict() for e in as_seen([read_event(e, words) for e in line["events"]], viewer)
        ]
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
    for number, note in tree.placed(ids):
        if note["kind"] == "time":
            is_theirs = note["parent"] == ids[number] and number in stops
            is_theirs = is_theirs and tree.lines[note["parent"]].get("seat") == viewer
        else:
            is_theirs = is_for(note, viewer)
        if is_theirs:
            # The copy's steps came first, so each one's id is its number.
            seen.add(bisect_right(stops, number) - 1, note)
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
