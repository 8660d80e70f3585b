"""Views: a game as one viewer may see it."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ..core.changes import plain_copy
from ..core.questions import Ask
from ..core.seats import EYES, PUBLIC, REFEREE, REFEREE_ONLY, seats_in
from ..core.tabletop import Result
from ..text.errors import TablebookError
from ..text.language import _
from ..text.phrases import Words
from .run import Moment, Run
from .upcalls import supplied

if TYPE_CHECKING:
    from .game import Game

_PLAIN_PARTS = ("seats", "numbers", "zones")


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

    def sample(self, seed: int | None = None) -> "Game":
        """A game that looks like this view, with all that is unseen dealt again."""
        raise TablebookError(
            _("A saved view cannot be sampled. Use record.branch(step).sample(…).")
        )

    def _repr_mimebundle_(self, **_: object) -> Any:
        return supplied("picture")(self)

    def __repr__(self) -> str:
        return f"<{self['game']}, turn {self['turn_number']}, as {self.viewer} sees it>"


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
        if key not in parts:
            parts[key] = build_part(self._now(), key, self.viewer)
        return parts[key]

    def __iter__(self) -> Iterator[str]:
        return iter(part_names(self._run, self.viewer))

    @property
    def options(self) -> Any:
        """The game's options, as attributes: `view.options.life`."""
        return self._run.table.kit.options

    @property
    def question(self) -> Ask | None:
        question = self._now().question
        return question if question is None or question.seat == self.viewer else super().question

    def sample(self, seed: int | None = None) -> "Game":
        from .game import sampled

        if self._tight is None:
            self._tight = self._now().moment().tightened()
        return sampled(self._tight, self.viewer, seed)


def part_names(run: Run, viewer: str) -> list[str]:
    own = (*run.rules.public_parts, *run.rules.private_parts)
    if "seats" not in own:
        own = (*own, *[part for part in _PLAIN_PARTS if part not in own])
    names = ["game", "viewer", "turn", "turn_number", *own, "question", "result"]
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
    if key in _PLAIN_PARTS and key in part_names(run, viewer):
        return _plain_part(run, key, EYES[viewer])
    raise KeyError(key)


def _plain_part(run: Run, key: str, eyes: int) -> dict[str, Any]:
    table = run.table
    if key == "zones":
        return {name: zone.seen(eyes) for name, zone in table.zones.items()}
    # While the set-up asks its questions, some of the numbers may not be there yet.
    numbers = {name: getattr(table, name) for name in run.rules.numbers if hasattr(table, name)}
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
