"""The ways in: a new game, a real one, a saved one, a rulebook."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

from .engine.authoring.variants import adopted
from .engine.core.events import Event
from .engine.play.game import Game, begin, set_heading
from .engine.play.people import heading_for
from .engine.play.rules import Rules
from .engine.play.start import checked_start
from .engine.real_table.transcript import Transcript, follow, read_notes, real_start
from .engine.records import savefile
from .engine.records.files import LIMIT_MB, as_path, check_size, read_bytes
from .engine.records.kept_file import Opened
from .engine.records.record import Record, note_origin
from .engine.text.errors import BadFile, TablebookError
from .engine.text.language import N_, _, speaking
from .engine.text.rulebook import Rule
from .packs import PACKS, needed_part, part_of

# A designer's own cards: classes, such as those made from `tablebook.moonlit.Character`.
OwnCards = Sequence[type] | None


def find_rules(game: str | Rules[Any], cards: OwnCards = None) -> Rules[Any]:
    if cards is not None and cards not in ([], ()):
        return find_rules(game).with_cards(cards)
    if isinstance(game, Rules):
        owner = None if game.built_in else part_of(str(getattr(game, "id", "")), "rules")
        if owner is not None and owner.built_in:
            text = _("The id {id!r} belongs to a built-in game. Choose another.")
            raise TablebookError(text.format(id=game.id))
        return adopted(game)
    if isinstance(game, type):
        text = _("{name} is a class. Add brackets: {name}().")
        raise TablebookError(text.format(name=game.__name__))
    rules: Rules[Any] = needed_part(game, "rules")
    return rules


def new_game(
    game: str | Rules[Any],
    players: int | None = None,
    *,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    position: Mapping[str, Any] | None = None,
    dice: Sequence[int | str] | str | None = None,
    cards: OwnCards = None,
    names: Mapping[str, str] | None = None,
    record: bool = True,
    listener: Callable[[Event], object] | None = None,
) -> Game:
    """Start a game, by id or definition, and play up to its first question.

    `dice` are rolled first, one by one, and then the seed's; "typed" asks the referee for each.
    `record=False` keeps no history, and is faster. `listener` hears each event, secrets included.
    `cards` are your own, for this game only. `names` are the players', by seat.
    """
    start = checked_start(find_rules(game, cards), players, seed, options, position, dice)
    begun = begin(start, record, listener)
    if record or names:
        set_heading(begun, heading_for(begun.seats, names, options))
    return begun


def enter(
    game: str | Rules[Any],
    text: str | PathLike[str],
    players: int | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    position: Mapping[str, Any] | None = None,
    cards: OwnCards = None,
    names: Mapping[str, str] | None = None,
    started_at: date | str | None = None,
) -> Transcript:
    """Enter a real game from its notes: the text itself, a Path, or a name that ends in ".txt".

    A line that cannot be followed raises nothing: it is the transcript's `fault`.
    `names` are the players', by seat. `started_at` is when they played, if that was not now.
    """
    start = real_start(find_rules(game, cards), players, options, position)
    entered = follow(start, read_notes(text))
    set_heading(entered.game, heading_for(entered.game.seats, names, options, started_at))
    return entered


def load(
    path: str | PathLike[str],
    *,
    game: Rules[Any] | None = None,
    cards: OwnCards = None,
    limit_mb: float = LIMIT_MB,
) -> Record:
    """Open a saved game. A file that cannot be opened raises BadFile.

    A game that is not built in replays as it is; to check it or play on, pass its `game`.
    The same goes for a game with `cards` of your own.
    """
    if isinstance(path, str) and path in PACKS and not Path(path).is_file():
        cause = _('that is a game, and not a saved one. To start it, use tb.Lobby("{game}").')
        raise BadFile(path, None, cause.format(game=path))
    advice = N_("If you trust the file, open it with tb.load() and a higher limit_mb.")
    data = read_bytes(path, limit_mb, advice)
    record = load_bytes(data, str(path), game, limit_mb, cards)
    note_origin(record, Opened(as_path(path), data))
    return record


def load_bytes(
    data: bytes,
    name: str,
    game: Rules[Any] | None = None,
    limit_mb: float = LIMIT_MB,
    cards: OwnCards = None,
) -> Record:
    check_size(name, len(data), limit_mb)
    tree = savefile.parse(data, name)
    saved = tree.header["game"]
    rules = find_rules(game or saved) if game or saved in PACKS else None
    if rules is not None and rules.id != saved:
        text = _("{name} is a game of {saved!r}, not of {id!r}.")
        raise TablebookError(text.format(name=name, saved=saved, id=rules.id))
    return Record(tree, rules and with_cards_played(rules, cards, tree.header))


def with_cards_played(rules: Rules[Any], cards: OwnCards, header: Mapping[str, Any]) -> Rules[Any]:
    """A card that a saved game never had would change its decks, and so its course."""
    if not (cards and header["cards"]):
        return rules
    played = find_rules(rules, cards).own_cards().keys() & header["cards"].keys()
    listed: Any = cards if isinstance(cards, list | tuple) else [cards]
    return find_rules(rules, [card for card in listed if card.id in played])


def rulebook(
    game: str | Rules[Any],
    language: str = "en",
    options: Mapping[str, Any] | None = None,
    *,
    cards: OwnCards = None,
) -> Mapping[str, Rule]:
    """A game's rules by id."""
    with speaking(language):
        return dict(find_rules(game, cards).kit(options).words.rules)


def rule_text(
    game: str | Rules[Any], *ids: str, language: str = "en", cards: OwnCards = None
) -> str:
    """The Markdown of these rules, or of all."""
    words = find_rules(game, cards).kit().words
    with speaking(language):
        return "\n\n".join(words.rule(rule_id).markdown() for rule_id in ids or words.rules)
