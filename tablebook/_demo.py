"""What demo.ipynb calls. Users have copies of that notebook, so this name stays."""

from tablebook.cli.lab import shipped_notebooks
from tablebook.workshop.folders.loading import named_game
from tablebook_widgets.demo.page import Demo


def page(game: str | None = None) -> Demo:
    """What one visitor sees: every game, or only the one with this id, folder or file."""
    return Demo(shipped_notebooks(), only=None if game is None else named_game(game).id)
