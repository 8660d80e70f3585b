"""What demo.ipynb calls. Users have copies of that notebook, so this name stays."""

from tablebook.cli.lab import shipped_notebooks
from tablebook_widgets.demo.page import Demo


def page() -> Demo:
    """What one visitor sees."""
    return Demo(shipped_notebooks())
