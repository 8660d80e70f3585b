"""Each card's round picture."""

from functools import lru_cache

from tablebook_rules.engine.text import pictures
from tablebook_widgets.drawing import Circle, Group, Image, Shape, Text

from .icons import IDENTITIES, ITEMS
from .omens import ENCOUNTERS, SCENARIOS
from .paints import MOON, Picture, star, suit
from .portraits import PORTRAITS

PICTURES = PORTRAITS | IDENTITIES | ITEMS | ENCOUNTERS | SCENARIOS


def emblem(
    card_id: str, group: str, x: float, y: float, size: float, own: pictures.Picture | None = None
) -> Group:
    """A disc `size` across, by its centre. A card without a picture gets its initials.

    `own` is the designer's picture for it, from `words.picture`.
    """
    return Group(_disc(card_id, group, own), x, y, size / 40)


@lru_cache(maxsize=256)
def _disc(card_id: str, group: str, own: pictures.Picture | None) -> tuple[Shape, ...]:
    colour, shapes = PICTURES.get(card_id) or _monogram(card_id, group)
    if own:
        colour, shapes = MOON, (Image(-20, -20, 40, 40, own, 20),)
    return Circle(0, 0, 20, colour), *shapes, Circle(0, 0, 19.6, None, MOON, 1)


def _monogram(card_id: str, group: str) -> Picture:
    dark, light = suit(group)
    initials = "".join(word[0] for word in card_id.replace("-", " ").split()[:2]).upper()
    letters = Text(0, 0.5, initials, 15 if len(initials) > 1 else 21, MOON, bold=True, serif=True)
    return dark, (Circle(0, 0, 16, None, light, 0.8), star(0, -16, 0.6), star(0, 16, 0.6), letters)
