"""Live views: a game in progress as one viewer may see it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..core.changes import plain_copy
from ..core.declared import pieces_on
from ..core.events import Event
from ..core.maps import map_of, printed
from ..core.pieces import pieces_seen
from ..core.questions import Ask
from ..core.seats import EYES, PUBLIC, REFEREE, REFEREE_ONLY, seats_in
from ..text.errors import TablebookError
from ..text.language import _
from .base_view import View as View
from .memory import events_until
from .run import Moment, Run
from .upcalls import hooks

_PLAIN_PARTS = ("seats", "numbers", "zones")
_FIRST_PARTS, _LAST_PARTS = ("game", "viewer", "turn", "turn_number"), ("question", "result")
_COMMON_PARTS = frozenset((*_FIRST_PARTS, *_PLAIN_PARTS, *_LAST_PARTS, "map", "pieces", "secrets"))


class LiveView(View):
    """A view whose parts are built when first read, even if the game has moved on by then."""

    __slots__ = ("_length", "_reel", "_run", "_tight")

    def __init__(self, viewer: str, run: Run) -> None:
        self.viewer = viewer
        self.words = run.table.kit.words
        self._parts = {}
        self._run = run
        self._reel = reel = run.reel
        self._length = len(reel.tape)
        self._tight: Moment | None = None

    def _now(self) -> Run:
        if len(self._reel.tape) != self._length:
            self._run = Moment(self._run.rules, self._reel, self._length).resume()
            self._reel = self._run.reel
            self._length = len(self._reel.tape)
        return self._run

    def __getitem__(self, key: str) -> Any:
        parts = self._parts
        if key in parts:
            return parts[key]
        run = self._run if len(self._reel.tape) == self._length else self._now()
        rules = run.rules
        # The commonest case of `build_part`, written out: a bot reads several at each question.
        if key in rules.public_parts and key not in rules.private_parts:
            part = parts[key] = rules.public_parts[key](run.table)
        else:
            part = parts[key] = build_part(run, key, self.viewer)
        return part

    def get(self, key: str, default: Any = None) -> Any:
        """As in any Mapping, but quick for a part that this game lacks."""
        rules = self._run.rules
        is_own = key in rules.public_parts or key in rules.private_parts
        if is_own or key in rules.optional_rules or key in _COMMON_PARTS:
            return super().get(key, default)
        return default

    def __iter__(self) -> Iterator[str]:
        return iter(part_names(self._run, self.viewer))

    @property
    def options(self) -> Any:
        """The game's options, as attributes: `view.options.life`."""
        return self._run.table.kit.options

    @property
    def question(self) -> Ask | None:
        run = self._run if len(self._reel.tape) == self._length else self._now()
        question = run.question
        return question if question is None or question.seat == self.viewer else super().question

    def events(self, *kinds: str) -> list[Event]:
        return events_until(self._now().moment(), self.viewer, kinds)

    def sample(self, seed: int | None = None) -> Any:
        if self._tight is None:
            self._tight = self._now().moment().tightened()
        return hooks["sampled"](self._tight, self.viewer, seed)


def run_behind(view: LiveView) -> Run:
    """The game as it was when the view was taken, secrets included."""
    return view._now()


def piece_of(view: Mapping[str, Any], part: str, key: str) -> Any:
    """`view[part][key]`. Of a part that is made `in_pieces`, only that piece is built."""
    # `isinstance` is slow with a Mapping, and a subclass may show something else.
    if type(view) is LiveView:
        run = view._now()
        if build := getattr(run.rules.private_parts.get(part), "piece", None):
            return build(run.table, EYES[view.viewer], key)
    return view[part][key]


def outline_of(view: Mapping[str, Any], part: str) -> Any:
    """`view[part]`, perhaps without some fields. `piece_of` gives an entry with them all."""
    if type(view) is LiveView:
        run = view._now()
        if build := getattr(run.rules.private_parts.get(part), "outline", None):
            return build(run.table, EYES[view.viewer])
    return view[part]


def answers_given(view: Mapping[str, Any], seat: str) -> Sequence[str]:
    """The viewer's own answers so far, at their sealed question."""
    if type(view) is LiveView and seat == view.viewer:
        return tuple((view._now().table.sealed or {})[seat])
    return tuple(view["question"]["sealed"][seat])


def part_names(run: Run, viewer: str) -> list[str]:
    own = (*run.rules.public_parts, *run.rules.private_parts)
    if "seats" not in own:
        own = (*own, *[part for part in _PLAIN_PARTS if part not in own])
    own += tuple(
        [name for name in run.rules.optional_rules if getattr(run.table.kit.options, name)]
    )
    laid = {"map": map_of(run.table), "pieces": pieces_on(run.table)}
    own += tuple([name for name, there in laid.items() if there and name not in own])
    names = [*_FIRST_PARTS, *own, *_LAST_PARTS]
    return [*names, "secrets"] if viewer == REFEREE else names


def build_part(run: Run, key: str, viewer: str) -> Any:
    rules, table = run.rules, run.table
    if key in rules.private_parts:
        return rules.private_parts[key](table, EYES[viewer])
    if key in rules.public_parts:
        return rules.public_parts[key](table)
    match key:
        case "question":
            return _question(run, viewer)
        case "turn" | "turn_number":
            return getattr(table, key)
        case "result":
            return table.result and table.result.to_dict()
        case "game":
            return rules.id
        case "viewer":
            return viewer
        case "secrets" if viewer == REFEREE:
            return _secrets(run)
    if key in rules.optional_rules and getattr(table.kit.options, key):
        return rules.optional_rules[key](table, EYES[viewer])
    if key == "map" and (board := map_of(table)):
        return printed(board)
    if key == "pieces" and pieces_on(table):
        return pieces_seen(pieces_on(table), EYES[viewer])
    if key in _PLAIN_PARTS and key in part_names(run, viewer):
        return _plain_part(run, key, EYES[viewer])
    raise KeyError(key)


def _plain_part(run: Run, key: str, eyes: int) -> dict[str, Any]:
    table = run.table
    if key == "zones":
        return {name: zone.seen(eyes) for name, zone in table.zones.items()}
    # While the set-up asks its questions, some of the numbers may not be there yet.
    numbers = {name: getattr(table, name) for name in run.rules.numbers if hasattr(table, name)}
    numbers = {name: value for name, value in numbers.items() if not callable(value)}
    if table.is_set_up and (missing := [n for n in run.rules.numbers if n not in numbers]):
        text = _("`numbers` names {name!r}, so set table.{name} in set_up.")
        raise TablebookError(text.format(name=missing[0]))
    by_seat = {name: value for name, value in numbers.items() if isinstance(value, Mapping)}
    if key == "numbers":
        return {name: plain_copy(value) for name, value in numbers.items() if name not in by_seat}
    return {
        seat: {name: plain_copy(values.get(seat)) for name, values in by_seat.items()}
        for seat in table.seats
    }


def _question(run: Run, viewer: str) -> dict[str, Any] | None:
    question = run.question
    if question is None:
        return None
    mine = viewer in (question.seat, REFEREE)
    # Who is answering in secret, and for how long, would give their answer away.
    shown = mine or not question.sealed
    answers = run.table.sealed if question.sealed else None
    return {
        "seat": question.seat if shown else None,
        "actor": question.actor if shown else None,
        "kind": question.kind,
        "rule": question.rule,
        "choices": list(question.choices) if mine else [],
        "about": plain_copy(dict(question.about)),
        "sealed": answers
        and {seat: given[:] for seat, given in answers.items() if viewer in (seat, REFEREE)},
    }


def _secrets(run: Run) -> dict[str, list[list[str]]]:
    """Each zone with a secret in it, top card last: [face, the seats that know it]."""
    seats = run.table.seats
    return {
        name: [
            [card.face, "" if card.known == REFEREE_ONLY else seats_in(card.known, seats)]
            for card in zone
        ]
        for name, zone in run.table.zones.items()
        if zone.kind != "box" and not all(card.known & PUBLIC for card in zone)
    }
