"""Which cards of the box go into a new pile."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from ..text.errors import TablebookError, unknown
from ..text.language import N_, _
from .cards import Box
from .sheet import CardSheet


def faces_for_pile(
    box: Box, left: Counter[str], cards: Iterable[str] | None, columns: Mapping[str, Any]
) -> list[str]:
    if not box.counts:
        raise TablebookError(_('The box has no cards. Add to the game: cards = Sheet("cards.csv")'))
    if cards is None:
        faces = list(left.elements())
    elif isinstance(cards, CardSheet | str):
        wanted = [_known(box, cards)] if isinstance(cards, str) else list(cards)
        faces = [face for face in left.elements() if face in wanted]
    else:
        faces = list(Counter(cards).elements())
        for face, count in Counter(faces).items():
            if count > left[_known(box, face)]:
                text = _("The pile needs {count} of {card!r}, but the box has {left} left.")
                raise TablebookError(text.format(count=count, card=face, left=left[face]))
    for column, value in columns.items():
        having = _having(box, column, value)
        faces = [face for face in faces if face in having]
    return faces


def _known(box: Box, face: str) -> str:
    if face not in box.counts:
        raise TablebookError(unknown(N_("card"), face, box.counts))
    return face


def _having(box: Box, column: str, value: Any) -> set[str]:
    values = {face: row[column] for face, row in box.columns.items() if column in row}
    if not values:
        known = dict.fromkeys(name for row in box.columns.values() for name in row)
        raise TablebookError(unknown(N_("column"), column, known))
    # No card may have a number, under house rules. A word that none has is misspelt.
    wanted = list(value) if isinstance(value, list | tuple | set | range) else [value]
    for each in wanted:
        if isinstance(each, str) and each not in values.values():
            raise TablebookError(unknown(column, each, dict.fromkeys(map(str, values.values()))))
    return {face for face, own in values.items() if own in wanted}
