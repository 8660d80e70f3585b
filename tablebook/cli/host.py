"""The `host` command: which game is played, and by whom."""

from pathlib import Path
from typing import Annotated

import typer

from tablebook_rules.bots import usual_bot
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.records.record import Record, runnable_rules
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import find_rules, load, new_game
from tablebook_rules.packs import PACKS

from .arguments import (
    RUNS,
    Changes,
    Language,
    OwnGame,
    Variant,
    name_and_value,
    plain_errors,
    rules_named,
)


def host(
    game: Annotated[
        str,
        typer.Argument(
            help=f"dragon, moonlit, a game's folder or file, or a saved game to carry on. {RUNS}"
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
    option: Changes = None,
    variant: Variant = None,
    network: Annotated[
        bool, typer.Option("--network", help="Let in phones on the local network, by plain HTTP.")
    ] = False,
    address: Annotated[
        str | None, typer.Option(help="As --network, at this one of the computer's addresses.")
    ] = None,
    port: Annotated[int | None, typer.Option(help="By default, any that is free.")] = None,
    url: Annotated[str | None, typer.Option(help="The address of your own HTTPS tunnel.")] = None,
    language: Language = "en",
    own_game: OwnGame = None,
) -> None:
    """Give each player a link and a QR code for their phone, and serve the game until Ctrl-C."""
    from tablebook.workshop.house_rules.house_rules import HouseRules, read_house_rules

    from .hosting import serve

    with plain_errors(language):
        is_file = game.endswith(".jsonl") or Path(game).is_file()
        is_saved = is_file and game not in PACKS and not game.lower().endswith(".py")
        if own_game is not None and not is_saved:
            raise TablebookError(_("--game is for carrying on a saved game. Leave it out."))
        source = own_game if is_saved else game
        is_id = source in PACKS
        varied = rules_named(source, variant)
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
            changes = dict(map(name_and_value, option or []))
            options = HouseRules(definition, from_file) | changes
            names = dict(map(_seat_and_text, name or []))
            played = new_game(definition, players, seed=seed, options=options, names=names)
        bots = {
            seat: kind or usual_bot(definition) for seat, kind in map(_seat_and_text, bot or [])
        }
        again = f' --game "{source}"' if source and not is_id else ""
        serve(played, bots or None, address or network, port, url, again)


def _seat_and_text(setting: str) -> tuple[str, str]:
    seat, _equals, text = setting.partition("=")
    return seat.strip().upper(), text.strip()
