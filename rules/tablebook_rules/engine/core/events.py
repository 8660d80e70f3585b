"""Events: what happened, under which rule, and who saw how much of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..text.language import speaking
from ..text.phrases import Words
from .changes import plain_copy
from .seats import REFEREE


@dataclass(slots=True)
class Event:
    """Everyone sees `data`. Only the referee and the seats in `audience` see `secret` too.

    With an audience and no secret it is a whisper, of which the others see nothing at all.
    """

    rule: str
    kind: str
    data: dict[str, Any]
    _words: Words = field(compare=False, repr=False)
    secret: dict[str, Any] | None = None
    audience: str = ""

    def reaches(self, viewer: str) -> bool:
        is_whisper = self.secret is None and self.audience
        return not is_whisper or viewer == REFEREE or viewer in self.audience

    def seen_by(self, viewer: str) -> "Event":
        """The event with all that the viewer saw in `data`, and nothing more."""
        data = dict(self.data)
        if self.secret and (viewer == REFEREE or viewer in self.audience):
            data.update(self.secret)
        for key, value in data.items():
            if type(value) in (list, dict):
                data[key] = plain_copy(value)
        return Event(self.rule, self.kind, data, self._words)

    def narrowed_to(self, viewer: str) -> "Event":
        """The event without its secret, unless the viewer saw that."""
        return self if viewer == REFEREE or viewer in self.audience else self.seen_by(viewer)

    def text(self, language: str | None = None) -> str:
        with speaking(language):
            return self._words.event(self.kind, self.data)

    def to_dict(self) -> dict[str, Any]:
        told = {"rule": self.rule, "kind": self.kind, "data": self.data}
        if self.secret is None and self.audience:
            return told | {"audience": self.audience}
        return told | {"secret": self.secret, "audience": self.audience} if self.secret else told

    def __str__(self) -> str:
        return self.text()


def as_seen(events: Iterable[Event], viewer: str) -> list[Event]:
    """The viewer's log of these events."""
    return [event.seen_by(viewer) for event in events if event.reaches(viewer)]


def read_event(stored: Mapping[str, Any], words: Words) -> Event:
    secret, audience = stored.get("secret"), stored.get("audience", "")
    return Event(stored["rule"], stored["kind"], stored["data"], words, secret, audience)
