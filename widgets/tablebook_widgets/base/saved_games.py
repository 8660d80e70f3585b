"""The saved games nearby, and a line about each that tells it from the others."""

import json
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.play.people import checked_names, one_line
from tablebook_rules.engine.records.files import LIMIT_MB, decode, read_bytes
from tablebook_rules.engine.records.tree import STEP_KINDS
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import find_rules
from tablebook_rules.packs import PACKS

from .file_menu import files_in
from .saving import FOLDER, is_autosave


class Glance(NamedTuple):
    game: str
    title: str
    variant: str
    players: int
    turn: int
    ended: bool
    comments: int
    house_rules: str
    names: tuple[str, ...]


def saved_games() -> list[Path]:
    return files_in("*.jsonl", FOLDER, Path(), Path("samples"))


def describe(path: Path, game: str | None = None) -> str | None:
    """None for another game's file. One that cannot be read is listed, and opening it says why."""
    try:
        facts = path.stat()
    except OSError:
        return None
    seen = _glance(path.resolve(), facts.st_mtime_ns, facts.st_size)
    if seen is None:
        return path.name
    if game not in (None, seen.game):
        return None
    title = find_rules(seen.game).kit().words.title if seen.game in PACKS else seen.title
    state = _("ended on turn {turn}") if seen.ended else _("turn {turn}")
    parts = (
        _("Autosave") if is_autosave(path) else path.stem,
        seen.variant and _("Variant: {name}").format(name=_(seen.variant)[:60]),
        seen.house_rules[:60],
        f"{datetime.fromtimestamp(facts.st_mtime):%Y-%m-%d %H:%M}",
        _("{count} players").format(count=seen.players),
        listed(seen.names),
        state.format(turn=seen.turn) if seen.turn else _("setting up"),
        _("comments: {count}").format(count=seen.comments) if seen.comments else "",
        title or seen.game,
    )
    return " · ".join(filter(None, parts))


@lru_cache(maxsize=1024)
def _glance(path: Path, *_version: int) -> Glance | None:
    """From the events alone, since building and checking every view is too slow for a list."""
    try:
        first, *rows = decode(read_bytes(path, LIMIT_MB), path.name).strip().split("\n")
        header, comments, head = json.loads(first), 0, None
        reached: dict[int | None, tuple[int, bool]] = {None: (0, False)}
        for line in (json.loads(row) for row in rows if row.rstrip().endswith("}")):
            if line["kind"] in STEP_KINDS:
                kinds = {event["kind"]: event["data"] for event in line["events"]}
                turn = kinds["turn"]["number"] if "turn" in kinds else reached[line["parent"]][0]
                head = line["id"]
                reached[head] = (int(turn), "ended" in kinds)
            elif line["kind"] == "undo":
                head = line["parent"]
            elif line["kind"] == "comment":
                comments += 1
        title = str(header.get("text", {}).get("title", ""))
        variant = str((header.get("variant") or {}).get("name", ""))
        game, players = str(header["game"]), int(header["players"])
        house_rules = one_line(str(header.get("house_rules") or ""))
        names = tuple(checked_names(header.get("names", {}), SEATS).values())
        return Glance(game, title, variant, players, *reached[head], comments, house_rules, names)
    except (TablebookError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
