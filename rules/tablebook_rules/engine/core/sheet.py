"""Cards from a designer's spreadsheet, as data: their options, box, faces and rulebook entries."""

import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from pydantic import create_model

from ..text.errors import TablebookError
from ..text.language import LANGUAGES, N_, _, speaking
from ..text.phrases import Phrases
from .cards import Box
from .options import Options, group, number

GROUP, COUNT, MOST_COPIES = "cards", "count", 999
_CARDS, _COPIES = N_("Cards"), N_("Copies")
_FIELD = re.compile(r"\{([^{}]+)\}")
_MARKUP = re.compile(r"[\\`*_\[\]<>#{}|$~&]|^[-+=]|(?<=\d)[.)](?= )", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Row:
    """One kind of card. Its words may hold both languages, as `_` reads them."""

    id: str
    name: str
    text: str
    picture: str | None
    # All that the rules can read, by attribute. Each whole number is an option.
    columns: Mapping[str, Any]
    # The headings of the columns that are printed on a face, and those of them that it left empty.
    headings: Mapping[str, str]
    empty: frozenset[str]
    # The cells that are written in both languages.
    worded: Mapping[str, str]


Rows = tuple[Row, ...]


class CardSheet:
    """What the engine needs of a `Sheet`, whose file is read further up."""

    def _current(self) -> Rows:
        raise NotImplementedError

    def __iter__(self) -> Iterator[str]:
        """The cards' ids."""
        return (row.id for row in self._current())


def rows_in(sheets: list[CardSheet]) -> Rows:
    rows: dict[str, Row] = {}
    for row in (row for sheet in sheets for row in sheet._current()):
        if rows.setdefault(row.id, row) is not row:
            text = _("Two sheets have a card {card!r}. Give one of them another name or id.")
            raise TablebookError(text.format(card=row.id))
    return tuple(rows.values())


def attribute(heading: str) -> str:
    """A column's name in the rules: "Victory Points" is `victory_points`."""
    return "_".join(re.findall(r"[^\W_]+", heading.lower()))


def _numbers(row: Row) -> dict[str, int]:
    named = (COUNT, *row.headings)
    return {key: row.columns[key] for key in named if type(row.columns[key]) is int}


@lru_cache(maxsize=16)
def options_with(written: type[Options], rows: Rows) -> type[Options]:
    """The game's own options, and `cards.ID.COLUMN` for every whole number of the sheet."""
    if GROUP in written.model_fields:
        raise TablebookError(_("A game with a Sheet cannot have an option 'cards'. Rename it."))
    most = max(99, *(10 * abs(n) for row in rows for n in _numbers(row).values()))

    @cache
    def model(*columns: tuple[str, str]) -> type[Options]:
        fields: dict[str, Any] = {COUNT: (int, number(1, "", _COPIES, 0, MOST_COPIES))}
        fields |= {key: (int, number(0, "", title, -most, most)) for key, title in columns}
        return create_model("CardNumbers", __base__=Options, **fields)

    with warnings.catch_warnings():
        # A card may be called Copy, as one of pydantic's old methods is.
        warnings.simplefilter("ignore")
        cards: dict[str, Any] = {}
        for row in rows:
            numbers = _numbers(row)
            kind = model(*[(key, row.headings[key]) for key in numbers if key != COUNT])
            cards[row.id] = (kind, group(kind(**numbers), row.name, row.id))
        every = create_model("Cards", __base__=Options, **cards)
    whole: dict[str, Any] = {GROUP: (every, group(every(), _CARDS))}
    return create_model(written.__name__, __base__=written, **whole)


def counts_in(options: Any) -> dict[str, int]:
    return {face: numbers.count for face, numbers in vars(options.cards).items()}


def box_of(counts: Mapping[str, int], rows: Rows, options: Any) -> Box:
    columns = {row.id: {**row.columns, **vars(vars(options.cards)[row.id])} for row in rows}
    return Box(counts, columns, {row.id: _face(row, columns[row.id]) for row in rows})


def _face(row: Row, values: Mapping[str, Any]) -> dict[str, Any]:
    def filled(found: re.Match[str]) -> str:
        return str(values.get(attribute(found[1]), found[0]))

    shown = [key for key in row.headings if values[key] or key not in row.empty]
    numbers = [key for key in shown if type(values[key]) in (int, float)]
    # Pairs, since a saved game need not keep the order of a dict.
    return {
        "name": row.name,
        "count": values[COUNT],
        "numbers": [[row.headings[key], values[key]] for key in numbers],
        "traits": [
            row.headings[key] if values[key] is True else row.worded.get(key, values[key])
            for key in shown
            if key not in numbers and values[key]
        ],
        "text": _FIELD.sub(filled, row.text),
        "picture": row.picture,
    }


def printed_part(table: Any) -> dict[str, Any]:
    """The view's `cards` part."""
    return dict(table.kit.box.printed)


@lru_cache(maxsize=16)
def phrases_of(rows: Rows) -> Phrases:
    @cache
    def rulebook(language: str) -> str:
        with speaking(language if language in LANGUAGES else None):
            return "\n\n".join([f"# {_(_CARDS)}", *map(_entry, rows)])

    return Phrases(names={row.id: row.name for row in rows}, rulebook=rulebook)


def _entry(row: Row) -> str:
    """Markdown, in which the sheet's words stay plain text and its numbers follow the options."""
    numbers = _numbers(row)

    def value(key: str) -> str:
        if key in numbers:
            return f"{{{GROUP}.{row.id}.{key}}}"
        return _plain(_(row.worded[key]) if key in row.worded else row.columns[key])

    # Every other part is what stood in braces.
    parts = _FIELD.split(_(row.text))
    for place, part in enumerate(parts):
        is_field = place % 2 and attribute(part) in row.columns
        as_typed = f"{{{part}}}" if place % 2 else part
        parts[place] = value(attribute(part)) if is_field else _plain(as_typed)
    headings = {k: h for k, h in row.headings.items() if k not in row.empty} | {COUNT: _COPIES}
    facts = [f"**{_plain(_(heading))}** {value(key)}" for key, heading in headings.items()]
    name = _(row.name).replace("{", "(").replace("}", ")")
    paragraphs = [f"## {row.id} {name}", *"".join(parts).splitlines(), " · ".join(facts)]
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return _MARKUP.sub(r"\\\g<0>", str(value))
