"""What every game's drawing provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Protocol

from tablebook_rules.engine.text.phrases import Words

from .shapes import Scene

TALL_WIDTH, TALL_TEXT = 360, 12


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
    def draw(self, view: Seen, focus: str | None = None, tall: bool = False) -> Scene:
        """A picture of the view, with the question's choices lit and clickable.

        `focus` comes from a clicked spot and says what the viewer is browsing.
        A focus that no longer makes sense is ignored.

        A `tall` scene is for a phone held upright: TALL_WIDTH wide, with no text under TALL_TEXT.
        It has no prompt and no buttons for choices. The page has those, for every choice
        that no spot of the scene attempts.
        """

    def holding(self, view: Mapping[str, Any]) -> list[str]:
        """The ids of the viewer's own cards, for a screen reader."""
        zones = view.get("zones", {})
        own = (faces for name, faces in zones.items() if name.endswith(" " + view["viewer"]))
        return [str(face) for faces in own for face in faces if face is not None]
