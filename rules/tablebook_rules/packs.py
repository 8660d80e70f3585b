"""A game is one pack: its rules, and whatever else it brings. Shared code asks the pack."""

from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, Literal

from .engine.text.errors import TablebookError, unknown
from .engine.text.language import N_

Part = Literal[
    "rules",
    "presentation",
    "tools",
    "lessons",
    "gentle_bot",
    "examples",
    "gallery",
    "lookup",
    "players_words",
    "report",
    "edition",
    "stand_in",
    "handles",
]
_imported = cache(resolve_name)


@dataclass(frozen=True)
class Pack:
    """Only the rules are required. Whoever asks for another part has a plain default for it.

    A part is the thing itself, or "module:NAME" to import it when it is first wanted.
    """

    id: str
    rules: object
    # The board, and what a table needs to know of the game: see table/presentation.py.
    presentation: object = None
    # The referee's tools in the Editor: see table/tools.py.
    tools: object = None
    # A sequence of lessons, and the rulebook's live examples by name.
    lessons: object = None
    examples: object = None
    # The class of the bots in a learner's first game: see learn/lessons/gentle_bot.py.
    gentle_bot: object = None
    # Pictures of the cards: see learn/gallery.py.
    gallery: object = None
    # What look-up cannot learn from the rulebook or from bot games: see learn/lookup/extras.py.
    lookup: object = None
    # The package whose rule text has players' words beside it: see engine/text/rulebook.py.
    players_words: object = None
    # The game's own sections in a study's report: see playtest/report.
    report: object = None
    # The game on paper: see export/edition.py.
    edition: object = None
    # Makes a card from its id and saved data, for a study opened without a designer's own cards.
    stand_in: object = None
    # What the form lists of a step's arguments: the documented parts of "table", and by class name.
    handles: object = None
    # For the demo: what the game is, and whose.
    pitch: str = ""
    credit: str = ""

    def part(self, name: Part) -> Any:
        found = getattr(self, name)
        return _imported(found) if isinstance(found, str) else found


PACKS: dict[str, Pack] = {}


def register(pack: Pack) -> None:
    """From now on the game goes by its id."""
    PACKS[pack.id] = pack


def part_of(game: str, name: Part) -> Any:
    """None if the game has no such part, or no pack."""
    return PACKS[game].part(name) if game in PACKS else None


def needed_part(game: object, name: Part) -> Any:
    """For a part with no default. The error lists the games that have it."""
    games = [pack.id for pack in PACKS.values() if getattr(pack, name) is not None]
    if game not in games:
        raise TablebookError(unknown(N_("game"), game, games))
    return PACKS[str(game)].part(name)
