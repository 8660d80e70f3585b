"""A variant's new numbers: each player's on their plaque, and the table's in a row below."""

from collections.abc import Mapping
from dataclasses import replace

from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import TALL_TEXT, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import SMALLEST, fit, text_width
from tablebook_widgets.drawing.palette import BRASS, GOLD

from .sketch import CHALK, DARK_FELT, Drawing

_LINE, _ROW = 16, 26


def of_seat(drawing: Drawing, seat: str) -> Mapping[str, float]:
    return drawing.state.get("player_numbers", {}).get(seat, {})


def _abreast(drawing: Drawing) -> int:
    return 2 if len(drawing.seats) <= (2 if drawing.tall else 4) else 1


def plaque_room(drawing: Drawing) -> int:
    """How much taller every plaque is for them."""
    most = max(len(of_seat(drawing, seat)) for seat in drawing.seats)
    return _LINE * -(-most // _abreast(drawing))


def room(drawing: Drawing) -> int:
    """How far the rest of the board moves down."""
    return plaque_room(drawing) + (_ROW if drawing.state.get("numbers") else 0)


def _label(drawing: Drawing, name: str) -> str:
    words = drawing.words.name(name)
    return name.replace("_", " ").capitalize() if words == name else words


def _label_at(drawing: Drawing, name: str, x: float, y: float, ink: str) -> Text:
    return Text(x, y, _label(drawing, name), TALL_TEXT if drawing.tall else 11.5, ink, "start")


def _figure(value: object) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return f"{value:g}" if isinstance(value, float) else "–" if value is None else str(value)


def in_words(drawing: Drawing, numbers: Mapping[str, float]) -> list[str]:
    return [f"{_label(drawing, name)} {_figure(value)}" for name, value in numbers.items()]


def _entry(label: Text, value: object, width: float, ink: str) -> list[Shape]:
    """The label gives way, so that the figure always shows."""
    figure = fit(Text(0, label.y, _figure(value), 13, ink, "start", bold=True), width / 2)
    wide = text_width(figure.text, figure.size, True)
    words = fit(label, width - wide - 5, TALL_TEXT if label.size >= TALL_TEXT else SMALLEST)
    return [words, replace(figure, x=label.x + text_width(words.text, words.size) + 5)]


def on_plaque(
    drawing: Drawing, seat: str, y: float, width: float, inks: tuple[str, str]
) -> list[Shape]:
    numbers, shapes = of_seat(drawing, seat), []
    abreast = min(_abreast(drawing), len(numbers))
    for place, (name, value) in enumerate(numbers.items()):
        (row, column), wide = divmod(place, abreast), (width - 8) / abreast
        x = 7 + column * wide
        label = _label_at(drawing, name, x, y + row * _LINE, inks[0])
        shapes += _entry(label, value, wide - 4, inks[1])
    return shapes


def draw_table_numbers(drawing: Drawing, x: float, y: float, width: float) -> None:
    """In a row centred on this width."""
    numbers = drawing.state.get("numbers", {})
    most = width / max(1, len(numbers)) - 6
    widths = [min(most, text_width(each, 13) + 22) for each in in_words(drawing, numbers)]
    x += (width - sum(widths) - 6 * (len(widths) - 1)) / 2
    for (name, value), wide in zip(numbers.items(), widths, strict=True):
        drawing.add(
            Rect(x, y, wide, 20, DARK_FELT, BRASS, 1, 10),
            *_entry(_label_at(drawing, name, x + 11, y + 10, CHALK), value, wide - 18, GOLD),
        )
        x += wide + 6
