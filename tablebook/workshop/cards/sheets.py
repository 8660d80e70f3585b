"""Card tables out to a spreadsheet, and back in as options."""

from collections.abc import Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tablebook.spreadsheets.reading import read_sheets
from tablebook_rules.engine.core.options import flatten, nest
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.text.errors import BadFile, TablebookError
from tablebook_rules.engine.text.language import _, current_language, speaking
from tablebook_rules.library import OwnCards, find_rules
from tablebook_rules.packs import PACKS

from .rows import CardReader
from .tables import NOTHING, CardTables, key, look_up

if TYPE_CHECKING:
    import pandas as pd

_tables_of = lru_cache(maxsize=8)(CardTables)


def _card_tables(game: str | Rules[Any], cards: OwnCards) -> CardTables:
    found = _tables_of(find_rules(game, cards))
    if not found.tables:
        raise TablebookError(_("The game {game} has no card tables.").format(game=found.rules.id))
    return found


def write_cards(
    game: str | Rules[Any],
    table: str | None,
    path: str | PathLike[str],
    *,
    options: Mapping[str, Any] | None = None,
    cards: OwnCards = None,
    language: str | None = None,
) -> Path:
    """Write a card table, such as "characters", to .csv or .xlsx, with these options' numbers.

    With `table=None`, a workbook gets every table, a sheet each.
    """
    from tablebook.spreadsheets.writing import write_csv, write_excel

    known, suffix = _card_tables(game, cards), as_path(path).suffix.lower()
    tables = [chosen] if (chosen := known.check(table)) else list(known.tables)
    if suffix not in (".csv", ".xlsx"):
        raise TablebookError(_("{file} must end in .csv or .xlsx.").format(file=path))
    if suffix == ".csv" and len(tables) > 1:
        cause = _("A CSV file holds one table. Write .xlsx, or choose from: {known}.")
        raise TablebookError(cause.format(known=", ".join(tables)))
    values = flatten(known.rules.kit(options).options.model_dump())
    with speaking(language):
        frames = dict(_frame(known, each, values) for each in tables)
    if suffix == ".csv":
        return write_csv(next(iter(frames.values())), path)
    return write_excel(frames, path)


def _frame(game: CardTables, table: str, values: Mapping[str, Any]) -> tuple[str, "pd.DataFrame"]:
    """A sheet's title and cells. English files use the ids, as options do."""
    import pandas as pd

    def word(plain: str, title: str) -> str:
        return plain if current_language() == "en" else _(title)

    rows = []
    for card, options in game.tables[table].items():
        table_title, name = next(iter(options.values())).titles[:2]
        row = {"id": card, word("name", _("Card name")): _(name)}
        for number, option in options.items():
            value = values[option.name]
            if isinstance(value, str):
                value = word(value, game.rules.phrases.names.get(value, value))
            row[word(number, option.titles[2])] = _(NOTHING) if value is None else value
        rows.append(row)
    return word(table, table_title), pd.DataFrame(rows, dtype=object)


def read_cards(
    path: str | PathLike[str],
    game: str | Rules[Any] | None = None,
    table: str | None = None,
    *,
    cards: OwnCards = None,
) -> dict[str, Any]:
    """Every number in a CSV file or a workbook, as options: {"characters": {"mulan": {…}}}.

    The cards tell which game and table it is; for `cards` of your own, name the `game` too.
    `table` reads that table alone. A wrong or unclear cell raises BadFile with its place.
    """
    if cards and game is None:
        raise TablebookError(_("Say which game your cards are for, as in game='moonlit'."))
    games = [_card_tables(each, cards) for each in (PACKS if game is None else [game])]
    sheets = read_sheets(path, lambda text: any(key(text) in each.headings for each in games))
    words = {key(cell) for sheet in sheets for row in sheet.rows for cell in row}

    def likeness(each: CardTables) -> tuple[bool, int]:
        names = each.cards.keys() | each.headings.keys()
        return key(str(table)) in each.titles, len(words & names)

    known = max(games, key=likeness)
    reader = CardReader(known, known.check(table))
    for sheet in sheets:
        titled = look_up(sheet.title, known.titles)
        if not (reader.table and titled and reader.table not in titled):
            reader.read(sheet)
    if not reader.values:
        cause = _("it has no cards' numbers under a header such as: id, attack, speed, hp.")
        raise BadFile(str(path), None, cause)
    return nest(reader.values)
