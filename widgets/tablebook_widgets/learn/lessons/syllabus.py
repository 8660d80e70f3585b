"""Where a game's lessons are found: in its pack, in its class, or in its folder."""

import sys
from pathlib import Path
from typing import Any

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.library import find_rules
from tablebook_rules.packs import part_of

from .lesson import Lesson, bound


def lessons_of(game: str | Rules[Any]) -> tuple[Lesson, ...]:
    """A game of one's own has those of its class, and then the files in `lessons/` beside it."""
    rules = find_rules(game)
    if rules.built_in:
        return tuple(part_of(rules.id, "lessons") or ())
    # A game may have a `lessons` that means something else.
    listed = getattr(rules, "lessons", None) or part_of(rules.id, "lessons")
    listed = listed if isinstance(listed, list | tuple) else [listed]
    written = [bound(each, rules) for each in listed if isinstance(each, Lesson)]
    return (*written, *(Lesson.load(path, rules) for path in _files(rules)))


def _files(rules: Rules[Any]) -> list[Path]:
    game = next(kind for kind in type(rules).__mro__ if "id" in vars(kind) or kind is Rules)
    source = getattr(sys.modules.get(game.__module__), "__file__", None)
    found = Path(source).parent.glob("lessons/*.json") if source else ()
    # By length first where they are numbered, so that 10 comes after 9.
    return sorted((path for path in found if path.name[0] != "."), key=_place)


def _place(path: Path) -> tuple[int, str]:
    return len(path.name) - len(path.name.lstrip("0123456789")), path.name
