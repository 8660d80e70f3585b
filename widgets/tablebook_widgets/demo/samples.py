"""The bot game that a visitor watches."""

from pathlib import Path

from tablebook_rules.engine.records.record import Record
from tablebook_rules.library import load, new_game


def sample(notebooks: Path, game: str, language: str) -> Record:
    """The one that is shipped, with its comments in this language if possible; or else a new one.

    That is seeded, so that a reload finds the same game.
    """
    for folder in notebooks / language, notebooks:
        if (path := folder / f"samples/{game}-bot-game.jsonl").is_file():
            return load(path)
    played = new_game(game, seed=1)
    played.run(seed=1)
    record: Record = played.record()
    return record
