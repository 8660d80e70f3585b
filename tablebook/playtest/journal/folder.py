"""Finding a folder's saved games, and reading each game once."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.records.record import Record, note_origin, origin_of, tree_of, words_of
from tablebook_rules.engine.records.savefile import FORMAT
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.library import OwnCards, find_rules, load, with_cards_played
from tablebook_rules.packs import PACKS
from tablebook_widgets.base.variants import cautions, variant_named

from .entry import Entry


def read_folder(
    root: Path, given: Sequence[Rules[Any]], cards: OwnCards
) -> tuple[list[Entry], dict[str, str]]:
    """The games, oldest first, and for each file that could not be read, why not."""
    entries, unreadable = [], {}
    for path in [root] if root.is_file() else _visible_files(root):
        file = path.name if path == root else path.relative_to(root).as_posix()
        # A name in another encoding could not be shown or sent to a browser.
        file = file.encode(errors="replace").decode()
        if path == root or _looks_saved(path):
            try:
                with cautions() as warned:
                    record = _with_rules(load(path), given, cards)
                entries.append(Entry(file, record, _unnamed(sentences(*warned), path)))
            except TablebookError as error:
                unreadable[file] = _unnamed(str(error), path)
            except (LookupError, TypeError, ValueError):
                unreadable[file] = _("Its steps are not those of a Tablebook game.")
        elif path.match("notes-*.txt"):
            unreadable[file] = _(
                "These are notes from a real table. Open them in tb.Scribe, and save the game."
            )
    games = _each_once(entries)
    games.sort(key=lambda e: (e.started_at.timestamp() if e.started_at else -inf, e.file))
    for number, entry in enumerate(games):
        entry.number = number
    return games, unreadable


def _visible_files(root: Path) -> list[Path]:
    """Jupyter's checkpoints are hidden, as are the links of a hosted game."""
    return sorted(
        path
        for path in root.rglob("*")
        if not any(part.startswith(".") for part in path.relative_to(root).parts)
        and not path.is_dir()
    )


def _looks_saved(path: Path) -> bool:
    if path.name.lower().endswith((".jsonl", ".jsonl.txt")):
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return f'"{FORMAT}"'.encode() in file.read(200).replace(b"\0", b"")
    return False


def _unnamed(message: str, path: Path) -> str:
    """The file's name stands beside the message already."""
    rest = message.removeprefix(str(path)).lstrip(",:，： ")
    return (rest[:1].upper() + rest[1:]).encode(errors="replace").decode()


def _with_rules(record: Record, given: Sequence[Rules[Any]], cards: OwnCards) -> Record:
    """With the very rules that it was played by, if they were given or the notebook has them."""
    saved, tree, origin = words_of(record).variant, tree_of(record), origin_of(record)
    known = [*given, *([find_rules(record.game)] if record.game in PACKS else [])]
    known = [rules for rules in known if rules.id == record.game]
    with suppress(TablebookError, TypeError):  # A class of that name may be half written.
        if saved and known and (namesake := variant_named(saved.class_name, known[-1])):
            known.append(find_rules(namesake))
    for rules in known:
        variant = variant_of(rules)
        if (variant and variant.code) == (saved and saved.code):
            record = Record(tree, rules)
            with suppress(TablebookError):  # They are another title's cards.
                record = Record(tree, with_cards_played(rules, cards, tree.header))
            break
    assert origin is not None
    note_origin(record, origin)
    return record


def _each_once(entries: list[Entry]) -> list[Entry]:
    """The fullest file of each game, which notes the others as its copies."""
    kept: dict[tuple[str, int], list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: entry.trail.fullness, reverse=True):
        alike = kept.setdefault((entry.rules_key, len(entry.seats)), [])
        if fuller := next((other for other in alike if other.trail.holds(entry.trail)), None):
            fuller.copies.append(entry.file)
            fuller.ratings = entry.ratings | fuller.ratings
            continue
        # A seat's copy may go further than the last whole save.
        for earlier in [other for other in alike if entry.trail.holds(other.trail)]:
            entry.copies += [earlier.file, *earlier.copies]
            entry.ratings = earlier.ratings | entry.ratings
            alike.remove(earlier)
        alike.append(entry)
    return [entry for alike in kept.values() for entry in alike]
