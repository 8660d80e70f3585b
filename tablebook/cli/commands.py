"""The commands. Each imports its own work, so that the others start quickly."""

import json
import re
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any

import typer

from tablebook.workshop.folders.loading import GAME_FILE, GAME_NOTEBOOK, named_game, read_variant
from tablebook_rules.bots import usual_bot
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import as_path, cannot_write
from tablebook_rules.engine.records.record import Record, runnable_rules
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _, speaking
from tablebook_rules.library import find_rules, load, new_game
from tablebook_rules.packs import PACKS

from . import demo, lab, outputs

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_PASSES_FLAGS_ON = {"ignore_unknown_options": True}
_RUNS = "Naming a folder or a .py file runs its code, so name only one that you trust."
_Game = Annotated[str, typer.Argument(help=f"dragon, moonlit, or a game's folder or file. {_RUNS}")]
_BESIDE = "Or a game's .py file, which is run, for the saved games in its folder."
_OwnGame = Annotated[
    str | None, typer.Option("--game", help=f"Your own game's folder or file. {_RUNS}")
]
_Language = Annotated[str, typer.Option(help="en or zh.")]
_HouseRules = Annotated[
    list[str] | None, typer.Option(help="A house rule, as NAME=VALUE. Give it again for more.")
]
_Variant = Annotated[
    str | None,
    typer.Option(
        metavar="FILE.py[:Name]",
        help="A variant's Python file, and which one if it has several. "
        "This runs the file's code, so name only a file that you trust.",
    ),
]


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
    language: _Language = "en",
) -> None:
    """Copy the notebooks to DIR, never over your edits, and open them in JupyterLab."""
    with _plain_errors(language):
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
            f"such as --no-browser or --port 8899. {_RUNS}",
        ),
    ] = None,
) -> None:
    """Serve the games as a web page with no code in sight: learn, play, or watch a replay."""
    with _plain_errors():
        demo.serve(flags or [])


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="The folder to make. Its name is the game's.")],
    language: _Language = "en",
) -> None:
    """Start a game of your own: a folder that plays at once, never over your work."""
    from tablebook.workshop.folders.starter import write_starter

    with _plain_errors(language):
        folder = as_path(name)
        for file in write_starter(folder):
            _tell_of({file: ""})
        typer.echo(_("To play it, and then make it your own, run one of these:"))
        quoted = name if re.fullmatch(r"[\w./-]+", name) else f'"{name}"'
        quoted = f"./{quoted}" if name in PACKS else quoted
        for command in "lab", "demo", "simulate", "export":
            typer.echo(f"  tablebook {command} {quoted}")


@app.command()
def simulate(
    context: typer.Context,
    game: _Game,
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
    option: _HouseRules = None,
    jobs: Annotated[int, typer.Option(help="Workers; -1 is every core.")] = -1,
    out: Annotated[Path | None, typer.Option(help="Save the study, for load_study.")] = None,
    report: Annotated[Path | None, typer.Option(help="Save the report, as HTML.")] = None,
    csv: Annotated[Path | None, typer.Option(help="A folder for games.csv and seats.csv.")] = None,
    excel: Annotated[Path | None, typer.Option(help="Save the same as a workbook.")] = None,
    language: _Language = "en",
    variant: _Variant = None,
    precision: Annotated[
        float | None,
        typer.Option(help="In place of --games: 0.02 knows each seat's win rate within 2 points."),
    ] = None,
) -> None:
    """Let bots play many games, and print who wins. Ctrl-C keeps the games that are finished."""
    from tablebook.playtest.results.results import background_of
    from tablebook.playtest.study import interrupts, simulation

    with _plain_errors(language), interrupts.guarded():
        sheets = [csv / "games.csv", csv / "seats.csv"] if csv else []
        outputs.check_files(filter(None, [out, report, *sheets, excel]))
        options = dict(map(_name_and_value, option or []))
        definition = named_game(game)
        definition = definition if variant is None else read_variant(variant, definition.id)
        played = game if game in PACKS and variant is None and definition.built_in else definition
        bots = usual_bot(definition) if _is_unasked(context, "bots") else bots
        names = [name.strip() for name in bots.split(",")]
        if _is_unasked(context, "players"):
            players = min(definition.players, key=lambda count: abs(count - 4))
        study = simulation.simulate(
            played, players, games, names, seed, options, jobs, precision=precision
        )
        writers: tuple[Callable[[Path], object], ...] = (
            study.save,
            lambda path: study.report().save(path),
            study.to_csv,
            study.to_excel,
        )
        wanted = zip((out, report, csv, excel), writers, strict=True)
        # Files come first: printing fails if the reader of a pipe has gone, as at Ctrl-C.
        faults = {path: _fault(write, path) for path, write in wanted if path and len(study)}
        typer.echo(repr(study))
        for by in ["seat", *study.traits, *(["bot"] if len(set(names)) > 1 else [])]:
            typer.echo(f"\n{study.standings(by)}")
        _tell_of(faults)
        if not len(study):
            raise TablebookError(_("No game was finished, so no file was written."))
    if background_of(study).failure or any(faults.values()):
        raise typer.Exit(1)


def _is_unasked(context: typer.Context, flag: str) -> bool:
    return getattr(context.get_parameter_source(flag), "name", "") == "DEFAULT"


def _tell_of(faults: dict[Path, str]) -> None:
    for path, fault in faults.items():
        typer.echo(fault or _("Wrote {path}").format(path=path), err=bool(fault))


def _fault(write: Callable[[Path], object], path: Path) -> str:
    """Write one output, and say what went wrong, if anything. No fault may cost the others."""
    try:
        write(path)
    except Exception as error:
        told = error if isinstance(error, TablebookError) else cannot_write(path, error)
        return _("Error: {error}").format(error=told)
    return ""


@app.command()
def check(
    folder: Annotated[
        Path, typer.Argument(help=f"A folder of saved games, or one saved game. {_BESIDE}")
    ],
    rules: Annotated[
        Path | None,
        typer.Option(help="A house-rules file. It replaces the house rules of each saved game."),
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(help="A change, as NAME=VALUE, added to the file's rules or the game's own."),
    ] = None,
    language: _Language = "en",
    variant: _Variant = None,
    game: _OwnGame = None,
) -> None:
    """Say which saved games would go differently under new rules, and at which step.

    Exits with 1 if any differs; else with 2 if a file, or every file, was not checked; else 0.
    """
    from tablebook.workshop.house_rules import checks, house_rules

    with _plain_errors(language, exit_code=2):
        changes = dict(map(_name_and_value, option or []))
        folder, varied = _saved_games_and_rules(folder, game, variant)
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
    folder: Annotated[Path, typer.Argument(help=f"A folder of saved games. {_BESIDE}")] = Path(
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
    language: _Language = "en",
    variant: _Variant = None,
    game: _OwnGame = None,
) -> None:
    """Sum up the games that people played, and list any file that cannot be read."""
    from tablebook.playtest.journal.journal import Journal

    with _plain_errors(language):
        if not as_path(folder).exists():
            raise TablebookError(_("There is no folder {folder}.").format(folder=folder))
        sheets = [csv / f"{name}.csv" for name in ("games", "seats", "flags")] if csv else []
        outputs.check_files(filter(None, [report, *sheets, excel]))
        folder, played = _saved_games_and_rules(folder, game, variant)
        read = Journal(folder, game=played)
        typer.echo(repr(read))
        writers: tuple[Callable[[Path], object], ...] = (
            lambda path: read.report(bot_games=bot_games).save(path),
            read.to_csv,
            read.to_excel,
        )
        wanted = zip((report, csv, excel), writers, strict=True)
        faults = {path: _fault(write, path) for path, write in wanted if path}
        _tell_of(faults)
        if not report and len(read):
            typer.echo(_("For the flags, ratings and times, add --report journal.html."))
    if any(faults.values()):
        raise typer.Exit(1)


@app.command()
def export(
    game: _Game,
    folder: Annotated[Path, typer.Argument(help="Where the files go.")] = Path("export"),
    language: _Language = "en",
    paper: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    rules: Annotated[Path | None, typer.Option(help="A house-rules file.")] = None,
    option: _HouseRules = None,
    saved: Annotated[
        Path | None, typer.Option("--game", help="Write this saved game as one page instead.")
    ] = None,
    viewer: Annotated[
        str | None, typer.Option(help="Show the saved game as this seat saw it.")
    ] = None,
    players: Annotated[int | None, typer.Option(help="Print only enough for this many.")] = None,
    variant: _Variant = None,
) -> None:
    """Write a rulebook, a crib, cards and pieces to print, never over your edits."""
    from tablebook.export.folder import KEPT, write_pages, write_saved_game
    from tablebook.workshop.house_rules.house_rules import HouseRules, read_house_rules

    with _plain_errors(language):
        outputs.check_folder(folder)
        changes = dict(map(_name_and_value, option or []))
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


@app.command()
def host(
    game: Annotated[
        str,
        typer.Argument(
            help=f"dragon, moonlit, a game's folder or file, or a saved game to carry on. {_RUNS}"
        ),
    ],
    players: Annotated[int | None, typer.Option(help="How many seats, bots included.")] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(help="A bot's seat, as D or D=random. Give it again for more."),
    ] = None,
    name: Annotated[list[str] | None, typer.Option(help="A player's name, as A=NAME.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deal.")] = None,
    rules: Annotated[Path | None, typer.Option(help="A house-rules file.")] = None,
    option: _HouseRules = None,
    variant: _Variant = None,
    network: Annotated[
        bool, typer.Option("--network", help="Let in phones on the local network, by plain HTTP.")
    ] = False,
    address: Annotated[
        str | None, typer.Option(help="As --network, at this one of the computer's addresses.")
    ] = None,
    port: Annotated[int | None, typer.Option(help="By default, any that is free.")] = None,
    url: Annotated[str | None, typer.Option(help="The address of your own HTTPS tunnel.")] = None,
    language: _Language = "en",
    own_game: _OwnGame = None,
) -> None:
    """Give each player a link and a QR code for their phone, and serve the game until Ctrl-C."""
    from tablebook.workshop.house_rules.house_rules import HouseRules, read_house_rules

    from .host import serve

    with _plain_errors(language):
        is_file = game.endswith(".jsonl") or Path(game).is_file()
        is_saved = is_file and game not in PACKS and not game.lower().endswith(".py")
        if own_game is not None and not is_saved:
            raise TablebookError(_("--game is for carrying on a saved game. Leave it out."))
        source = own_game if is_saved else game
        is_id = source in PACKS
        varied = _rules_named(source, variant)
        played: Game | Record
        if is_saved:
            if players or name or seed is not None or rules or option:
                text = _("A saved game keeps its own players, deal and rules. Leave those out.")
                raise TablebookError(text)
            played = load(game, game=varied)
            definition = runnable_rules(played)
        else:
            definition = varied or find_rules(game)
            from_file = read_house_rules(rules, game=varied if variant else None) if rules else None
            changes = dict(map(_name_and_value, option or []))
            options = HouseRules(definition, from_file) | changes
            names = dict(map(_seat_and_text, name or []))
            played = new_game(definition, players, seed=seed, options=options, names=names)
        bots = {
            seat: kind or usual_bot(definition) for seat, kind in map(_seat_and_text, bot or [])
        }
        again = f' --game "{source}"' if source and not is_id else ""
        serve(played, bots or None, address or network, port, url, again)


def _rules_named(game: str | None, variant: str | None) -> Rules[Any] | None:
    rules = None if game is None else named_game(game)
    return rules if variant is None else read_variant(variant, rules.id if rules else None)


def _saved_games_and_rules(
    folder: Path, game: str | None, variant: str | None
) -> tuple[Path, Rules[Any] | None]:
    """Saved games may come from anybody, so code that merely lies among them is not run."""
    if folder.suffix == ".py" and not folder.is_dir() and game is None:
        folder, game = folder.parent, str(folder)
    elif (code := as_path(folder) / GAME_FILE).is_file() and game is None and variant is None:
        text = _("{file} was not run. To use its rules, name that file in place of the folder.")
        typer.echo(text.format(file=code), err=True)
    return folder, _rules_named(game, variant)


def _seat_and_text(setting: str) -> tuple[str, str]:
    seat, _equals, text = setting.partition("=")
    return seat.strip().upper(), text.strip()


def _name_and_value(setting: str) -> tuple[str, object]:
    name, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        message = _("Write an option as NAME=VALUE, not {setting!r}.")
        raise TablebookError(message.format(setting=setting))
    try:
        return name, json.loads("null" if text.lower() == "none" else text.lower())
    except ValueError:
        return name, text


@contextmanager
def _plain_errors(language: str = "en", exit_code: int = 1) -> Iterator[None]:
    """Speak the language, and report a user's mistake or a warning as one line, with no code."""
    with ExitStack() as stack, warnings.catch_warnings():
        warnings.showwarning = lambda message, *_where, **_more: typer.echo(message, err=True)
        try:
            stack.enter_context(speaking(language))
            yield
        except TablebookError as error:
            typer.echo(_("Error: {error}").format(error=error), err=True)
            raise typer.Exit(exit_code) from None
