"""What every game's drawing provides."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

from tablebook_rules.engine.text.phrases import Words

from .shapes import Scene


class Seen(Protocol):
    """As much of a view as a board needs."""

    @property
    def viewer(self) -> str: ...

    @property
    def words(self) -> Words: ...

    def to_dict(self) -> dict[str, Any]: ...


class Board(ABC):
    """Draws views of one game. It keeps no state and decides no rule."""

    @abstractmethod
    def draw(self, view: Seen, focus: str | None = None) -> Scene:
        """A picture of the view, with the question's choices lit and clickable.

        `focus` comes from a clicked spot and says what the viewer is browsing.
        A focus that no longer makes sense is ignored.
        """
