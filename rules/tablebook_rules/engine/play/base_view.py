"""What every view has, whether its game is live or saved."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..core.changes import plain_copy
from ..core.events import Event
from ..core.questions import Ask
from ..core.tabletop import Result
from ..text.errors import TablebookError
from ..text.language import _
from ..text.phrases import Words
from .upcalls import supplied


class View(Mapping[str, Any]):
    """What a viewer sees at one moment. Read a part with `view["seats"]`, and do not change it."""

    __slots__ = ("_parts", "viewer", "words")

    def __init__(self, viewer: str, parts: dict[str, Any], words: Words) -> None:
        self.viewer = viewer
        self.words = words
        self._parts = parts

    def __getitem__(self, key: str) -> Any:
        return self._parts[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def to_dict(self) -> dict[str, Any]:
        """The whole view, ready for JSON, and the caller's to keep."""
        return {key: plain_copy(self[key]) for key in self}

    @property
    def question(self) -> Ask | None:
        """The question, whose choices only its seat and the referee see."""
        asked = self["question"]
        if asked is None:
            return None
        facts = (asked[key] for key in ("seat", "kind", "choices", "rule", "actor", "about"))
        return Ask(*facts, sealed=asked["sealed"] is not None)  # type: ignore[misc]

    @property
    def result(self) -> Result | None:
        return None if self["result"] is None else Result(**self["result"])

    def events(self, *kinds: str) -> list[Event]:
        """All that the viewer has seen happen until now, oldest first, or only these kinds."""
        raise TablebookError(_("A saved view has no events. Use record.events(…)."))

    def sample(self, seed: int | None = None) -> Any:
        """A `Game` that looks like this view, with all that is unseen dealt again."""
        raise TablebookError(
            _("A saved view cannot be sampled. Use record.branch(step).sample(…).")
        )

    def _repr_mimebundle_(self, **_: object) -> Any:
        return supplied("picture")(self)

    def __repr__(self) -> str:
        return f"<{self['game']}, turn {self['turn_number']}, as {self.viewer} sees it>"
