"""What `tablebook export` does with its arguments."""

from pathlib import Path

from tablebook.export.folder import KEPT, write_pages, write_saved_game
from tablebook.workshop.house_rules.house_rules import HouseRules, read_house_rules
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import find_rules


def run(
    game: str,
    folder: Path,
    paper: str,
    rules: Path | None,
    changes: dict[str, object],
    saved: Path | None,
    viewer: str | None,
    players: int | None,
) -> list[str]:
    """Write the files, and say which."""
    definition, folder = find_rules(game), as_path(folder)
    if saved is not None:
        if rules or changes or players is not None:
            text = _("A saved game keeps its own rules. Leave out --rules, --option and --players.")
            raise TablebookError(text)
        files = write_saved_game(game, saved, folder, viewer)
    elif viewer is not None:
        raise TablebookError(_("--viewer is for a saved game. Name one with --game."))
    else:
        house = HouseRules(definition, read_house_rules(rules) if rules else None) | changes
        files = write_pages(definition, folder, house, paper, players)
    return [
        (_("Wrote {written}") if wanted == written else _(KEPT)).format(
            kept=wanted, written=written
        )
        for wanted, written in files.items()
    ]
