"""A Replay's comments and branches that have not been saved: kept, and found again."""

import warnings
from contextlib import suppress
from pathlib import Path

from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.records.savefile import checksum
from tablebook_rules.engine.records.tree import Tree
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.library import load
from tablebook_widgets.base.file_menu import files_in
from tablebook_widgets.base.saving import AUTOSAVE, FOLDER


def place_for(record: Record) -> Path:
    """Named after the main line, which comments and branches leave as it is."""
    main_line = {
        "game": [record.game, record.seed, record.viewers, record.options],
        "steps": [[line.get("choice"), line["chance"]] for line in record._lines()],
    }
    return FOLDER / f"{AUTOSAVE}comments-{checksum(main_line)}.jsonl"


def left_behind(record: Record) -> Tree | None:
    """What earlier Replays of this game autosaved and this record lacks, if anything."""
    whole = record._tree.copy()
    for path in files_in(f"{place_for(record).stem}*.jsonl", FOLDER)[::-1]:
        with suppress(TablebookError), warnings.catch_warnings(action="ignore"):
            if (earlier := load(path)._tree).lines[0] == whole.lines[0]:
                whole.absorb(earlier)
    return whole if len(whole.lines) > len(record._tree.lines) else None
