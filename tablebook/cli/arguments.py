"""The arguments that several commands share, and how a mistake in one is told."""

import json
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from tablebook.workshop.folders.loading import GAME_FILE, named_game, read_variant
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _, speaking

RUNS = "Naming a folder or a .py file runs its code, so name only one that you trust."
NamedGame = Annotated[
    str, typer.Argument(help=f"dragon, moonlit, or a game's folder or file. {RUNS}")
]
BESIDE = "Or a game's .py file, which is run, for the saved games in its folder."
OwnGame = Annotated[
    str | None, typer.Option("--game", help=f"Your own game's folder or file. {RUNS}")
]
Language = Annotated[str, typer.Option(help="en or zh.")]
Changes = Annotated[
    list[str] | None, typer.Option(help="A house rule, as NAME=VALUE. Give it again for more.")
]
Variant = Annotated[
    str | None,
    typer.Option(
        metavar="FILE.py[:Name]",
        help="A variant's Python file, and which one if it has several. Its NEW_CARDS come too. "
        "This runs the file's code, so name only a file that you trust.",
    ),
]


def is_unasked(context: typer.Context, flag: str) -> bool:
    return getattr(context.get_parameter_source(flag), "name", "") == "DEFAULT"


def rules_named(game: str | None, variant: str | None) -> Rules[Any] | None:
    rules = None if game is None else named_game(game)
    return rules if variant is None else read_variant(variant, rules.id if rules else None)


def saved_games_and_rules(
    folder: Path, game: str | None, variant: str | None
) -> tuple[Path, Rules[Any] | None]:
    """Saved games may come from anybody, so code that merely lies among them is not run."""
    if folder.suffix == ".py" and not folder.is_dir() and game is None:
        folder, game = folder.parent, str(folder)
    elif (code := as_path(folder) / GAME_FILE).is_file() and game is None and variant is None:
        text = _("{file} was not run. To use its rules, name that file in place of the folder.")
        typer.echo(text.format(file=code), err=True)
    return folder, rules_named(game, variant)


def name_and_value(setting: str) -> tuple[str, object]:
    name, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        message = _("Write an option as NAME=VALUE, not {setting!r}.")
        raise TablebookError(message.format(setting=setting))
    try:
        return name, json.loads("null" if text.lower() == "none" else text.lower())
    except ValueError:
        return name, text


@contextmanager
def plain_errors(language: str = "en", exit_code: int = 1) -> Iterator[None]:
    """Speak the language, and report a user's mistake or a warning as one line, with no code."""
    with ExitStack() as stack, warnings.catch_warnings():
        warnings.showwarning = lambda message, *_where, **_more: typer.echo(message, err=True)
        try:
            stack.enter_context(speaking(language))
            yield
        except TablebookError as error:
            typer.echo(_("Error: {error}").format(error=error), err=True)
            raise typer.Exit(exit_code) from None
