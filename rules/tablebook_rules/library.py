"""The games that come in the box, and the ways in: a new game, a saved one, a rulebook."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from os import PathLike
from typing import Any

from .engine import savefile
from .engine.errors import TablebookError, unknown
from .engine.events import Event
from .engine.files import LIMIT_MB, check_size, read_bytes
from .engine.game import Game, begin
from .engine.language import speaking
from .engine.record import Record
from .engine.rulebook import Rule
from .engine.rules import Rules
from .engine.start import checked_start

GAMES = ("dragon", "moonlit")


def find_rules(game: str | Rules[Any]) -> Rules[Any]:
    if isinstance(game, Rules):
        return game
    if game not in GAMES:
        raise TablebookError(unknown("game", game, GAMES))
    rules: Rules[Any] = import_module(f"tablebook_rules.{game}.definition").RULES
    return rules


def new_game(
    game: str | Rules[Any],
    players: int | None = None,
    *,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    position: Mapping[str, Any] | None = None,
    dice: Sequence[int] | str | None = None,
    record: bool = True,
    listener: Callable[[Event], object] | None = None,
) -> Game:
    """Start a game, by id or definition, and play up to its first question.

    `dice` are rolled first, one by one, and then the seed's; "typed" asks the referee for each.
    `record=False` keeps no history, and is faster. `listener` hears each event, secrets included.
    """
    start = checked_start(find_rules(game), players, seed, options, position, dice)
    return begin(start, record, listener)


def load(
    path: str | PathLike[str],
    *,
    game: Rules[Any] | None = None,
    limit_mb: float = LIMIT_MB,
) -> Record:
    """Open a saved game. A file that cannot be opened raises BadFile.

    A game that is not built in replays as it is; to check it or play on, pass its `game`.
    """
    return load_bytes(read_bytes(path, limit_mb), str(path), game, limit_mb)


def load_bytes(
    data: bytes, name: str, game: Rules[Any] | None = None, limit_mb: float = LIMIT_MB
) -> Record:
    check_size(name, len(data), limit_mb)
    tree = savefile.parse(data, name)
    saved = tree.header["game"]
    rules = find_rules(game or saved) if game or saved in GAMES else None
    if rules is not None and rules.id != saved:
        raise TablebookError(f"{name} is a game of {saved!r}, not of {rules.id!r}.")
    return Record(tree, rules)


def rulebook(
    game: str | Rules[Any], language: str = "en", options: Mapping[str, Any] | None = None
) -> Mapping[str, Rule]:
    """A game's rules by id."""
    with speaking(language):
        return dict(find_rules(game).kit(options).words.rules)


def rule_text(game: str | Rules[Any], *ids: str, language: str = "en") -> str:
    """The Markdown of these rules, or of all."""
    words = find_rules(game).kit().words
    with speaking(language):
        return "\n\n".join(words.rule(rule_id).markdown() for rule_id in ids or words.rules)
