"""A few lines on what has happened since a seat last chose, from the events as it saw them."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import signed
from tablebook_rules.engine.text.prose import columns_of, listed

# How much a line matters. One about the viewer counts for a little more than its like.
ASIDE, NOTABLE, GRAVE = 0, 2, 4
# The room that news.css gives the lines: rows beside a wide board, or one run under a tall one.
_ROWS, _COLUMNS, _RUN = 6, 32, 130
_SPACE_IN_CHINESE = re.compile(
    r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])"
)

ATTACKED = N_("{seat} attacked {target}{end|won=, and won|lost=, and lost|drawn=: a draw|*=}.")
DIED = N_("{seat} died.")


class Line(NamedTuple):
    # Of the last event that it tells of.
    place: int
    text: str
    weight: int
    is_mine: bool


@dataclass(frozen=True)
class Witness:
    """Words a line for one viewer."""

    view: View

    def tells(self, place: int, phrase: str, weight: int, **facts: object) -> Line:
        """The phrase is in the past tense, which suits "you" as well as it does a seat."""
        me = self.view.viewer
        named = {key: _("you") if fact == me else fact for key, fact in facts.items()}
        text = _SPACE_IN_CHINESE.sub("", self.view.words.fill(_(phrase), named))
        return Line(place, text[:1].upper() + text[1:], weight, me in facts.values())


@dataclass(frozen=True)
class Digest:
    """What matters among a game's events. Any kind not named here is told as the log tells it."""

    # Lines of the game's own, such as a whole fight in one. The events begin with a turn.
    stories: Callable[[Sequence[Event], Witness], Iterable[Line]] = lambda events, witness: ()
    # Kinds whose `amount` is added up: the key of the seat that it changes, and the sign.
    changes: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    # Kinds that are left to the log, or to the stories.
    routine: Collection[str] = ()
    # Kinds that are told only to the seats that they name.
    personal: Collection[str] = ()


def sum_up(
    digest: Digest,
    labels: Mapping[str, str],
    view: View,
    newest_first: Iterable[tuple[Event, bool]],
    tall: bool,
) -> tuple[list[Line], int]:
    """The lines that there is room for, in order, and how many more there were."""
    events, new = [], 0
    for event, is_new in newest_first:
        events.append(event)
        new += is_new
        if event.kind == "turn" and not is_new:
            break
    events.reverse()
    first = len(events) - new
    told = [*digest.stories(events, Witness(view)), *_as_logged(digest, view, events)]
    lines = sorted((line for line in told if line.place >= first), key=lambda line: line.place)
    lines += _changes(digest, labels, view, events[first:], len(events))
    kept: set[Line] = set()
    room = _RUN if tall else _ROWS
    for line in sorted(lines, key=lambda line: (line.weight + line.is_mine, line.place))[::-1]:
        # The viewer's own lines are bold, and so wider.
        width = columns_of(line.text) * (8 if line.is_mine else 7) // 7
        room -= width + 1 if tall else -(-width // _COLUMNS)
        if kept and room < 0:
            break
        kept.add(line)
    return [line for line in lines if line in kept], len(lines) - len(kept)


def _as_logged(digest: Digest, view: View, events: Sequence[Event]) -> Iterator[Line]:
    for place, event in enumerate(events):
        kind, is_mine = event.kind, view.viewer in event.data.values()
        if kind == "ended":
            yield Line(place, str(event), GRAVE, False)
        elif kind == "turn" or kind in digest.routine or kind in digest.changes:
            continue
        elif is_mine or kind not in digest.personal:
            yield Line(place, str(event), ASIDE, is_mine)


def _changes(
    digest: Digest, labels: Mapping[str, str], view: View, events: Sequence[Event], place: int
) -> Iterator[Line]:
    """The viewer's own on one line, then a line for each of the others' numbers."""
    totals: dict[str, Counter[str]] = {key: Counter() for key, _sign in digest.changes.values()}
    for event in events:
        if event.kind in digest.changes and isinstance(amount := event.data.get("amount"), int):
            key, sign = digest.changes[event.kind]
            totals[key][str(event.data.get("seat"))] += sign * amount
    me, mine = view.viewer, _("{number} {change} (now {now})")
    own = [
        mine.format(number=_(labels[key]), change=signed(by[me]), now=view["seats"][me][key])
        for key, by in totals.items()
        if by[me]
    ]
    if own:
        yield Line(place, _("You, in all: {changes}.").format(changes=listed(own)), GRAVE, True)
    for key, by in totals.items():
        seats = [seat for seat in sorted(by) if seat != me and by[seat]]
        if changes := listed(f"{view.words.name(seat)}\xa0{signed(by[seat])}" for seat in seats):
            text = _("{number}: {changes}.").format(number=_(labels[key]), changes=changes)
            yield Line(place, text, NOTABLE, False)
