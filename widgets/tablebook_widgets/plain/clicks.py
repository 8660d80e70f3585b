"""Which clicks on a map make which choice."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from .map_parts import PiecePart

# The names of the spaces and pieces to click, in order.
Clicks = tuple[str, ...]

_HOLDING = "holding "
# A number names a space only after one of these words, or a piece or space: "bid 3" does not.
_LEADS = frozenset(
    ["go", "move", "to", "from", "at", "on", "place", "put", "jump", "land", "enter", "build"]
) | {"space", "edit", "去", "到", "走到", "移到", "前往", "放在"}


def clicks_for(choice: str, spaces: Collection[str], pieces: Mapping[str, PiecePart]) -> Clicks:
    words, found, place, follows = choice.split(" "), [], 0, False
    while place < len(words):
        for end in range(len(words), place, -1):
            name = " ".join(words[place:end])
            is_led = follows or len(words) == 1 or (place and words[place - 1].lower() in _LEADS)
            is_verb = place == 0 and end < len(words) and name.lower() in _LEADS
            if name in pieces or (
                name in spaces and not is_verb and (is_led or not name.isdigit())
            ):
                found.append(name)
                place, follows = end, True
                break
        else:
            place, follows = place + 1, False
    # A piece and the space that it stands on are one click.
    if len(found) > 2 and found[0] in pieces and pieces[found[0]].at == found[1]:
        del found[1]
    return tuple(found)


@dataclass(frozen=True)
class Target:
    """What a click does: it makes a choice, or takes hold of something."""

    choice: str | None = None
    focus: str | None = None


class Clicking:
    """The choices that name spaces or pieces, and how far the viewer has got with one."""

    def __init__(
        self,
        choices: Iterable[str],
        spaces: Collection[str],
        pieces: Sequence[PiecePart],
        focus: str | None,
    ) -> None:
        named = {piece.name: piece for piece in pieces}
        self.ways = {c: way for c in choices if (way := clicks_for(c, spaces, named))}
        begun = {way[:n] for way in self.ways.values() for n in range(1, len(way) + 1)}
        self.held: Clicks = next((way for way in begun if focus and _focus(way) == focus), ())
        self.first = self._after(())
        # The only piece that can move is in hand already.
        if not self.held and len(self.first) == 1 and min(map(len, self.ways.values())) > 1:
            self.held = tuple(self.first)
        self.next = self._after(self.held)
        # Those that the clicks so far leave, and that no further click tells apart.
        self.left = [choice for choice, way in self.ways.items() if way == self.held]

    def _after(self, held: Clicks) -> dict[str, Target]:
        onward: dict[str, list[str]] = {}
        for choice, way in self.ways.items():
            if len(way) > len(held) and way[: len(held)] == held:
                onward.setdefault(way[len(held)], []).append(choice)
        return {
            name: Target(choices[0])
            if len(choices) == 1 and len(self.ways[choices[0]]) == len(held) + 1
            else Target(focus=_focus((*held, name)))
            for name, choices in onward.items()
        }

    def others(self) -> dict[str, Target]:
        """What can be taken up instead of what is held. A stray click on it makes no choice."""
        return {name: Target(focus=_focus((name,))) for name in self.first} | {
            name: Target(focus=_focus(self.held)) for name in self.held
        }


def _focus(way: Clicks) -> str:
    return _HOLDING + json.dumps(way, ensure_ascii=False)
