"""The `tablebook` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from tablebook_rules.engine.errors import TablebookError

from . import _lab

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _main() -> None:
    """An interactive rulebook and playtest notebook for tabletop games."""


@app.command(context_settings={"ignore_unknown_options": True})
def lab(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DIR] [FLAGS]...",
            help=f"The folder to work in (default: {_lab.DEFAULT_FOLDER}), and any flags for "
            "jupyter lab, such as --no-browser or --port 8899.",
        ),
    ] = None,
) -> None:
    """Copy the notebooks to DIR, never over your edits, and open them in JupyterLab."""
    with _plain_errors():
        folder, flags = _lab.folder_and_flags(words or [])
        for name in _lab.copy_notebooks(_lab.shipped_notebooks(), folder):
            typer.echo(f"Kept your {name}. For a fresh copy, rename yours and start again.")
    typer.echo(f"Your notebooks and saved games are in {folder}")
    _lab.serve(folder, flags)


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Report a user's mistake as one line, without a traceback."""
    try:
        yield
    except TablebookError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
