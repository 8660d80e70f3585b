"""What `tablebook export` does with its arguments."""

from collections.abc import Iterator
from pathlib import Path

from tablebook_rules.engine.errors import TablebookError
from tablebook_rules.library import find_rules

from ..workshop.house_rules import HouseRules, read_house_rules
from .folder import KEPT, write_pages, write_saved_game


def run(
    game: str,
    folder: Path,
    language: str,
    paper: str,
    rules: Path | None,
    changes: dict[str, object],
    saved: Path | None,
    viewer: str | None,
) -> Iterator[str]:
    """Write the files, and say which."""
    definition = find_rules(game)
    if saved is not None:
        if rules or changes:
            raise TablebookError(
                "A saved game keeps its own rules. Leave out --rules and --option."
            )
        files = write_saved_game(game, saved, folder, viewer, language)
    elif viewer is not None:
        raise TablebookError("--viewer is for a saved game. Name one with --game.")
    else:
        house = HouseRules(definition, read_house_rules(rules) if rules else None) | changes
        files = write_pages(definition, folder, house, language, paper)
    for wanted, written in files.items():
        yield f"Wrote {written}" if wanted == written else KEPT.format(kept=wanted, written=written)
