"""What a game supplies in order to be printed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tablebook_widgets.drawing import Scene

from .sheets import Card, Piece


@dataclass(frozen=True)
class Edition:
    """The functions take the game's kit. The words are translated when they are printed."""

    credit: str
    # By rule: the crib's phrase, whose fields are options; and the example that illustrates it.
    crib: Mapping[str, str]
    examples: Mapping[str, str]
    cards: Callable[[Any], list[Card]]
    pieces: Callable[[Any], list[Piece]]
    # A wide picture for the foot of the crib.
    chart: Callable[[Any], Scene]
    assembly: str
