"""The commands. Each imports its own work, so that the others start quickly."""

import re
import sys
from collections import Counter
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from tablebook.workshop.folders.loading import GAME_NOTEBOOK, named_game, read_variant
from tablebook_rules.bots import usual_bot
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.packs import PACKS

from . import demo, host, lab, outputs
from .arguments import (
    BESIDE,
    RUNS,
    Changes,
    Language,
    NamedGame,
    OwnGame,
    Variant,
    is_unasked,
    name_and_value,
    plain_errors,
    saved_games_and_rules,
)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_PASSES_FLAGS_ON = {"ignore_unknown_options": True}


@app.callback()
def _main() -> None:
    """An interactive rulebook and playtest notebook for tabletop games."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            # A file or a pipe can hold Chinese, whatever the code page. Not every terminal can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


@app.command("lab", context_settings=_PASSES_FLAGS_ON)
def start_lab(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DIR] [FLAGS]...",
            help=f"The folder to work in (default: {lab.DEFAULT_FOLDER}), and any flags for "
            "jupyter lab, such as --no-browser or --port 8899.",
        ),
    ] = None,
    language: Language = "en",
) -> None:
    """Copy the notebooks to DIR, never over your edits, and open them in JupyterLab."""
    with plain_errors(language):
        folder, flags = lab.folder_and_flags(words or [])
        if lab.is_game_folder(folder):
            lab.serve(folder, flags, start=GAME_NOTEBOOK)
            return
        for name in lab.copy_notebooks(lab.shipped_notebooks(), folder):
            kept = _("Kept your {name}. For a fresh copy, rename yours and start again.")
            typer.echo(kept.format(name=name))
        typer.echo(_("Your notebooks and saved games are in {folder}").format(folder=folder))
    lab.serve(folder, flags, language)


@app.command("demo", context_settings=_PASSES_FLAGS_ON)
def start_demo(
    flags: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME] [FLAGS]...",
            help="One game to show alone, by its id, folder or file; then any flags for voila, "
            f"such as --no-browser or --port 8899. {RUNS}",
        ),
    ] = None,
) -> None:
    """Serve the games as a web page with no code in sight: learn, play, or watch a replay."""
    with plain_errors():
        demo.serve(flags or [])


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="The folder to make. Its name is the game's.")],
    language: Language = "en",
) -> None:
    """Start a game of your own: a folder that plays at once, never over your work."""
    from tablebook.workshop.folders.starter import write_starter

    with plain_errors(language):
        folder = as_path(name)
        outputs.tell_of(dict.fromkeys(write_starter(folder), ""))
        typer.echo(_("To play it, and then make it your own, run one of these:"))
        quoted = name if re.fullmatch(r"[\w./-]+", name) else f'"{name}"'
        quoted = f"./{quoted}" if name in PACKS else quoted
        for command in "lab", "demo", "simulate", "export":
            typer.echo(f"  tablebook {command} {quoted}")


@app.command()
def simulate(
    context: typer.Context,
    game: NamedGame,
    players: Annotated[
        int, typer.Option(help="How many sit at each table. Unasked, as near 4 as the game allows.")
    ] = 4,
    games: Annotated[int, typer.Option(help="How many games they play.")] = 1000,
    bots: Annotated[
        str,
        typer.Option(
            help="heuristic (if the game has one), random or search; with "
            "--option pacts=true, also negotiator, trusting or treacherous. "
            "Or several, with commas, to rotate."
        ),
    ] = "heuristic",
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 1,
    option: Changes = None,
    jobs: Annotated[int, typer.Option(help="Workers; -1 is every core.")] = -1,
    out: Annotated[Path | None, typer.Option(help="Save the study, for load_study.")] = None,
    report: Annotated[Path | None, typer.Option(help="Save the report, as HTML.")] = None,
    csv: Annotated[Path | None, typer.Option(help="A folder for games.csv and seats.csv.")] = None,
    excel: Annotated[Path | None, typer.Option(help="Save the same as a workbook.")] = None,
    language: Language = "en",
    variant: Variant = None,
    precision: Annotated[
        float | None,
        typer.Option(help="In place of --games: 0.02 knows each seat's win rate within 2 points."),
    ] = None,
) -> None:
    """Let bots play many games, and print who wins. Ctrl-C keeps the games that are finished."""
    from tablebook.playtest.results.results import background_of
    from tablebook.playtest.study import interrupts, simulation

    with plain_errors(language), interrupts.guarded():
        sheets = [csv / "games.csv", csv / "seats.csv"] if csv else []
        outputs.check_files(filter(None, [out, report, *sheets, excel]))
        options = dict(map(name_and_value, option or []))
        definition = named_game(game)
        definition = definition if variant is None else read_variant(variant, definition.id)
        played = game if game in PACKS and variant is None and definition.built_in else definition
        bots = usual_bot(definition) if is_unasked(context, "bots") else bots
        names = [name.strip() for name in bots.split(",")]
        if is_unasked(context, "players"):
            players = min(definition.players, key=lambda count: abs(count - 4))
        study = simulation.simulate(
            played, players, games, names, seed, options, jobs, precision=precision
        )
        wanted: list[outputs.Wanted] = [
            (out, study.save),
            (report, lambda path: study.report().save(path)),
            (csv, study.to_csv),
            (excel, study.to_excel),
        ]
        # Files come first: printing fails if the reader of a pipe has gone, as at Ctrl-C.
        faults = outputs.write_each(*wanted) if len(study) else {}
        typer.echo(repr(study))
        for by in ["seat", *study.traits, *(["bot"] if len(set(names)) > 1 else [])]:
            typer.echo(f"\n{study.standings(by)}")
        outputs.tell_of(faults)
        if not len(study):
            raise TablebookError(_("No game was finished, so no file was written."))
    if background_of(study).failure or any(faults.values()):
        raise typer.Exit(1)


@app.command()
def check(
    folder: Annotated[
        Path, typer.Argument(help=f"A folder of saved games, or one saved game. {BESIDE}")
    ],
    rules: Annotated[
        Path | None,
        typer.Option(help="A house-rules file. It replaces the house rules of each saved game."),
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(help="A change, as NAME=VALUE, added to the file's rules or the game's own."),
    ] = None,
    language: Language = "en",
    variant: Variant = None,
    game: OwnGame = None,
) -> None:
    """Say which saved games would go differently under new rules, and at which step.

    Exits with 1 if any differs; else with 2 if a file, or every file, was not checked; else 0.
    """
    from tablebook.workshop.house_rules import checks, house_rules

    with plain_errors(language, exit_code=2):
        changes = dict(map(name_and_value, option or []))
        folder, varied = saved_games_and_rules(folder, game, variant)
        options = house_rules.read_house_rules(rules, game=varied) | changes if rules else changes
        games = checks.check_folder(folder, options, variant=varied)
        typer.echo("\n".join(checks.summary(games, folder, options, varied)))
    counts = Counter(games["outcome"])
    if counts[checks.DIFFERS]:
        raise typer.Exit(1)
    if counts[checks.NOT_CHECKED] or not counts[checks.SAME]:
        raise typer.Exit(2)


@app.command()
def journal(
    folder: Annotated[Path, typer.Argument(help=f"A folder of saved games. {BESIDE}")] = Path(
        "saved-games"
    ),
    report: Annotated[
        Path | None, typer.Option(help="Save the report as HTML, with its replays beside it.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(help="A folder for games.csv, seats.csv and flags.csv.")
    ] = None,
    excel: Annotated[Path | None, typer.Option(help="Save the same as a workbook.")] = None,
    bot_games: Annotated[
        int, typer.Option(help="Bot games for the report to set beside each version of the rules.")
    ] = 200,
    language: Language = "en",
    variant: Variant = None,
    game: OwnGame = None,
) -> None:
    """Sum up the games that people played, and list any file that cannot be read."""
    from tablebook.playtest.journal.journal import Journal

    with plain_errors(language):
        if not as_path(folder).exists():
            raise TablebookError(_("There is no folder {folder}.").format(folder=folder))
        sheets = [csv / f"{name}.csv" for name in ("games", "seats", "flags")] if csv else []
        outputs.check_files(filter(None, [report, *sheets, excel]))
        folder, played = saved_games_and_rules(folder, game, variant)
        read = Journal(folder, game=played)
        typer.echo(repr(read))
        faults = outputs.write_each(
            (report, lambda path: read.report(bot_games=bot_games).save(path)),
            (csv, read.to_csv),
            (excel, read.to_excel),
        )
        outputs.tell_of(faults)
        if not report and len(read):
            typer.echo(_("For the flags, ratings and times, add --report journal.html."))
    if any(faults.values()):
        raise typer.Exit(1)


@app.command()
def export(
    game: NamedGame,
    folder: Annotated[Path, typer.Argument(help="Where the files go.")] = Path("export"),
    language: Language = "en",
    paper: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    rules: Annotated[Path | None, typer.Option(help="A house-rules file.")] = None,
    option: Changes = None,
    saved: Annotated[
        Path | None, typer.Option("--game", help="Write this saved game as one page instead.")
    ] = None,
    viewer: Annotated[
        str | None, typer.Option(help="Show the saved game as this seat saw it.")
    ] = None,
    players: Annotated[int | None, typer.Option(help="Print only enough for this many.")] = None,
    variant: Variant = None,
) -> None:
    """Write a rulebook, a crib, cards and pieces to print, never over your edits."""
    from tablebook.export.folder import KEPT, write_pages, write_saved_game
    from tablebook.workshop.house_rules.house_rules import HouseRules, read_house_rules

    with plain_errors(language):
        outputs.check_folder(folder)
        changes = dict(map(name_and_value, option or []))
        definition, folder = named_game(game), as_path(folder)
        if saved is not None:
            if rules or changes or players is not None:
                text = _(
                    "A saved game keeps its own rules. Leave out --rules, --option and --players."
                )
                raise TablebookError(text)
            if variant is not None:
                raise TablebookError(_("A saved game keeps its own rules. Leave out --variant."))
            files = write_saved_game(definition.id, saved, folder, viewer)
        elif viewer is not None:
            raise TablebookError(_("--viewer is for a saved game. Name one with --game."))
        else:
            varied = None if variant is None else read_variant(variant, definition.id)
            from_file = read_house_rules(rules, game=varied) if rules else None
            definition = varied or definition
            house = HouseRules(definition, from_file) | changes
            files = write_pages(definition, folder, house, paper, players)
        for wanted, written in files.items():
            news = _("Wrote {written}") if wanted == written else _(KEPT)
            typer.echo(news.format(kept=wanted, written=written))


app.command()(host.host)
