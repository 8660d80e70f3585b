"""The colours that a designer gives to spaces."""

import re

from .errors import TablebookError
from .language import _

# The plainest names get a printer's inks, since a screen's own are harsh on a board.
_INKS = {
    "red": "#d9705f",
    "orange": "#eba55b",
    "yellow": "#f0d878",
    "gold": "#e6c260",
    "green": "#8fb872",
    "blue": "#7fb2d6",
    "purple": "#a98bc4",
    "pink": "#eeb0bd",
    "brown": "#a67c55",
    "grey": "#aaa59b",
    "gray": "#aaa59b",
    "black": "#3b3542",
    "white": "#fffaf0",
}


def is_colour_code(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch(r"#[0-9a-f]{6}", text) is not None


def colour_code(name: object) -> str:
    """`#rrggbb` for a CSS colour."""
    text = str(name).strip().lower()
    if is_colour_code(code := _INKS.get(text, text)):
        return code
    # Imported here, so that most games never load Pillow.
    from PIL.ImageColor import getrgb

    try:
        return "#" + bytes(getrgb(text)[:3]).hex()
    except ValueError:
        fault = _("{given!r:.40} is not a colour, such as 'green' or '#8fb872'.")
        raise TablebookError(fault.format(given=name)) from None
