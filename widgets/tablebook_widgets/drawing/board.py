"""What every game's drawing provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Protocol

from tablebook_rules.engine.rulebook import Rule

from .shapes import Scene


class Names(Protocol):
    """A game's words for its pieces and choices, in the current language."""

    def name(self, piece: str, /) -> str: ...

    def choice(self, notation: str, /) -> str: ...

    def event(self, kind: str, data: Mapping[str, Any], /) -> str: ...

    def prompt(self, question: Mapping[str, Any], /) -> str: ...

    @property
    def rules(self) -> Mapping[str, Rule]: ...


class Seen(Protocol):
    """As much of a view as a board needs."""

    @property
    def viewer(self) -> str: ...

    @property
    def words(self) -> Names: ...

    def to_dict(self) -> dict[str, Any]: ...


class Board(ABC):
    """Draws views of one game. It keeps no state and decides no rule."""

    @abstractmethod
    def draw(self, view: Seen, focus: str | None = None) -> Scene:
        """A picture of the view, with the question's choices lit and clickable.

        `focus` comes from a clicked spot and says what the viewer is browsing.
        A focus that no longer makes sense is ignored.
        """
