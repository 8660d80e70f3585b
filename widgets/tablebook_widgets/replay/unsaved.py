"""A Replay's comments and branches that have not been saved: kept, and found again."""

import warnings
from contextlib import suppress
from pathlib import Path

from tablebook_rules.engine.records.record import Record, lines_of, tree_of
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
        "steps": [[line.get("choice"), line["chance"]] for line in lines_of(record)],
    }
    return FOLDER / f"{AUTOSAVE}comments-{checksum(main_line)}.jsonl"


def left_behind(record: Record) -> Tree | None:
    """What earlier Replays of this game autosaved and this record lacks, if anything."""
    whole = tree_of(record).copy()
    for path in files_in(f"{place_for(record).stem}*.jsonl", FOLDER)[::-1]:
        with suppress(TablebookError), warnings.catch_warnings(action="ignore"):
            if (earlier := tree_of(load(path))).lines[0] == whole.lines[0]:
                whole.absorb(earlier)
    return whole if len(whole.lines) > len(tree_of(record).lines) else None
