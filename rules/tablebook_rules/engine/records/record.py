"""A saved game. It opens and replays from its own lines, without running the rules."""

import warnings
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.events import Event, as_seen, read_event
from ..core.options import Options, describe, flatten, whole
from ..core.seats import REFEREE, SEATS, SPECTATOR, check_viewer
from ..core.tabletop import Result
from ..play.game import Game, rules_of
from ..play.people import Flag, Rating, Talk, flags_in, ratings_in, talk_in
from ..play.rules import Rules, variant_of
from ..play.upcalls import hooks, supplied
from ..play.views import View
from ..text.errors import TablebookError, VariantWarning
from ..text.language import N_, _
from ..text.phrases import Phrases, Words
from ..text.variant import Variant
from .checks import Difference, branch_off, change_of_rules, first_difference
from .files import LIMIT_MB, check_room, write_whole
from .kept_file import Opened
from .knowledge import deductions, secrets
from .recorder import written
from .savefile import encode, set_up, versioned
from .seat_copy import seen_tree
from .tree import Line, Tree, letter

COMMENT_LIMIT = 10_000


@dataclass(frozen=True)
class Comment:
    step: int
    text: str
    author: str = ""


class Record:
    """One line of play through a saved game: the main line, or one of its `branches`."""

    def __init__(self, tree: Tree, rules: Rules[Any] | None, head: int | None = None) -> None:
        self._tree = tree
        self._rules = rules
        self._opened: Opened | None = None
        self._ids = tree.path(tree.head if head is None else head)
        self._words = _words(tree.header, rules)
        self._words.replaced = set(tree.header["cards"]) - set(rules.own_cards() if rules else ())

    @property
    def game(self) -> str:
        """The game's id."""
        return str(self._tree.header["game"])

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[: self._tree.header["players"]]

    @property
    def viewers(self) -> tuple[str, ...]:
        """Those whose views the file holds."""
        return tuple(self._tree.header["viewers"])

    @property
    def seed(self) -> int | None:
        seed: int | None = self._tree.header["seed"]
        return seed

    @property
    def options(self) -> dict[str, Any]:
        return deepcopy(dict(self._tree.header["options"]))

    @property
    def bots(self) -> dict[str, str]:
        """The bots that played, by seat, where that is known."""
        return dict(self._tree.header["bots"])

    @property
    def names(self) -> dict[str, str]:
        """The players' names, by seat, where they were given."""
        return dict(self._tree.header.get("names", {}))

    @property
    def started_at(self) -> datetime | None:
        """When the game began, with its time zone. None for an old file, or a plain bot game."""
        when = self._tree.header.get("started_at")
        return datetime.fromisoformat(when) if when else None

    @property
    def rules_name(self) -> str:
        """The name of the variant, the house rules, or both. It is "" if there is none."""
        variant = self._words.variant
        names = (variant.name if variant else "", self._tree.header.get("house_rules", ""))
        return " · ".join(dict.fromkeys(filter(None, names)))

    @property
    def result(self) -> Result | None:
        return self.view(len(self), self.viewers[-1]).result

    def __len__(self) -> int:
        return len(self._ids) - 1

    def __bool__(self) -> bool:
        return True

    def view(self, step: int, viewer: str = SPECTATOR) -> View:
        """What the viewer saw after `step` choices. Step 0 is the start."""
        check_viewer(viewer, self.viewers)
        return View(viewer, self._tree.state(self._line(step)["id"], viewer), self._words)

    def events(self, viewer: str = SPECTATOR, step: int | None = None) -> list[Event]:
        """What the viewer saw happen: in the whole game, or in one step."""
        check_viewer(viewer, self.viewers)
        lines = self._lines() if step is None else [self._line(step)]
        stored = [event for line in lines for event in line["events"]]
        return as_seen([read_event(event, self._words) for event in stored], viewer)

    @property
    def choices(self) -> list[str]:
        """Every choice in order, in its notation."""
        return [line["choice"] for line in self._lines()[1:]]

    @property
    def seconds(self) -> list[float | None]:
        """How long each of `choices` took, or None where nobody was timed."""
        times = {n["parent"]: float(n["seconds"]) for n in self._tree.notes if n["kind"] == "time"}
        return [times.get(line_id) for line_id in self._ids[1:]]

    def talk(self, viewer: str = SPECTATOR) -> list[Talk]:
        """All that the viewer said or heard, oldest first, even in steps that were undone."""
        check_viewer(viewer, self.viewers)
        return talk_in(self._tree.placed(self._ids), viewer)

    @property
    def flags(self) -> list[Flag]:
        """The moments that players marked, oldest first."""
        return flags_in(self._tree.placed(self._ids))

    @property
    def ratings(self) -> dict[str, Rating]:
        """Each seat's last rating of the game."""
        return ratings_in(self._tree.notes)

    def stops(self, viewer: str = SPECTATOR) -> list[int]:
        """The steps that the viewer noticed. Other seats' sealed choices are not among them."""
        check_viewer(viewer, self.viewers)
        mark = letter(viewer)
        return [
            step
            for step, line in enumerate(self._lines())
            if viewer == REFEREE
            or any(read_event(e, self._words).reaches(viewer) for e in line["events"])
            or any(mark in change[0] for change in line["changes"])
        ]

    def seen_by(self, viewer: str) -> "Record":
        """This line as one viewer saw it, with the talk that they heard and no other secret."""
        if viewer == REFEREE:
            raise TablebookError(_("The referee sees every secret. Name a seat, or the spectator."))
        seen = seen_tree(self._tree, self._ids, self.stops(viewer), viewer, self._words)
        return Record(seen, self._rules)

    def who_knew(self, step: int) -> Any:
        """A DataFrame of the secrets at a step, with a column for whether each seat knew each."""
        return supplied("secrets")(secrets(self.view(step, REFEREE)), self.seats)

    def deductions(self, step: int, viewer: str) -> Any:
        """A DataFrame of the chance, as the viewer could reckon it, that a zone hides each card."""
        return supplied("deductions")(deductions(self.branch(step), viewer))

    def comment(self, step: int, text: str, author: str = "") -> None:
        """Add a comment on a step. It is kept when the record is saved."""
        if not isinstance(text, str) or not 0 < len(text.strip()) <= COMMENT_LIMIT:
            message = _("A comment must be text of 1 to {most:,} characters.")
            raise TablebookError(message.format(most=COMMENT_LIMIT))
        note = {"kind": "comment", "text": text, "author": str(author)}
        self._tree.add(self._line(step)["id"], note)

    @property
    def comments(self) -> list[Comment]:
        found = [
            Comment(self._ids.index(line["parent"]), line["text"], line.get("author", ""))
            for line in self._tree.comments
            if line["parent"] in self._ids
        ]
        return sorted(found, key=lambda comment: comment.step)

    @property
    def branches(self) -> list["Record"]:
        """The other lines of play in the file: what was undone, or played from a replay."""
        others = [leaf for leaf in self._tree.leaves() if leaf != self._ids[-1]]
        return [Record(self._tree, self._rules, leaf) for leaf in others]

    def parts_from(self, other: "Record") -> int:
        """The last step that two lines of one file share."""
        return sum(a == b for a, b in zip(self._ids, other._ids, strict=False)) - 1

    def branch(self, step: int | None = None) -> Game:
        """A game to play on from a step, or from the end. This record stays as it is."""
        last = self._line(len(self) if step is None else step)["id"]
        rules = self._runnable()
        game = branch_off(self._tree, rules, self._tree.path(last))
        if remark := change_of_rules(self._words.variant, rules):
            warnings.warn(remark, VariantWarning, stacklevel=2)
        return game

    def add_branch(self, game: Game) -> None:
        """Keep a game made by `branch` beside the main line."""
        theirs = record_of(game)
        tree, lines = self._tree, theirs._lines()
        if lines[0] != tree.lines[0] or set_up(theirs._tree.header) != set_up(tree.header):
            raise TablebookError(_("That game did not branch from this record."))
        main, ids = tree.head, {0: 0}
        # Notes bring their steps, though these were undone since.
        ends = {theirs._ids[-1], *(note["parent"] for note in theirs._tree.notes)}
        for line in (theirs._tree.lines[i] for i in theirs._tree.leading_to(ends)[1:]):
            ids[line["id"]] = tree.add(ids[line["parent"]], line, go_there=False)
        tree.add_notes((ids[note["parent"]], note) for note in theirs._tree.notes)
        tree.go_to(main)

    def check(self, options: Mapping[str, Any] | None = None) -> Difference | None:
        """Run the game under today's rules, with any options changed. None if nothing differs."""
        return first_difference(self._tree, self._runnable(), self._ids, options or {})

    def to_frame(self, by: str = "step") -> Any:
        """The log as a DataFrame, secrets included: a row a "step", or a row an "event"."""
        return supplied("frame")(self, by)

    def save(self, path: str | PathLike[str], *, limit_mb: float = LIMIT_MB) -> Path:
        """Write every line, branch, comment and note, all at once or not at all."""
        data = self._encoded()
        advice = N_("Give a higher limit_mb to the game's save(), and then to tb.load().")
        check_room(path, len(data), limit_mb, advice)
        return write_whole(path, data)

    def _encoded(self) -> bytes:
        tree = self._tree.copy()
        tree.go_to(self._ids[-1])
        return file_content(tree)

    def _lines(self) -> list[Line]:
        return [self._tree.lines[line_id] for line_id in self._ids]

    def _line(self, step: int) -> Line:
        number = whole(step)
        if type(number) is not int or not 0 <= number <= len(self):
            text = _("This game has steps 0 to {last}, and no step {step!r:.40}.")
            raise TablebookError(text.format(last=len(self), step=step))
        return self._tree.lines[self._ids[number]]

    def _runnable(self) -> Rules[Any]:
        if self._rules is None:
            text = _(
                "The rules of {game!r} are not here, so the game can only be replayed. Give "
                "them to load(), as game=…, to check it or play on."
            )
            raise TablebookError(text.format(game=self.game))
        if (variant := self._words.variant) and not variant_of(self._rules):
            text = _(
                "This game was played under the variant {variant}, so it can only be replayed. "
                "To check it or play on, run the cell that defines {name}, and open the game "
                "again: from a panel, or with tb.load(…, game={name}())."
            )
            raise TablebookError(text.format(variant=variant.credit, name=variant.class_name))
        if missing := [c for c in self._tree.header["cards"] if c not in self._rules.own_cards()]:
            text = _(
                "This game has cards of a designer's own ({cards:.200}), so it can only be "
                "replayed. Give them to load(), as cards=[…], to check it or play on."
            )
            raise TablebookError(text.format(cards=", ".join(missing)))
        if REFEREE not in self.viewers:
            raise TablebookError(_("This file holds one seat's view, so it can only be replayed."))
        return self._rules

    def __repr__(self) -> str:
        return f"<saved {self.game} game, {len(self.seats)} players, {len(self)} steps>"


def _words(header: Line, rules: Rules[Any] | None) -> Words:
    """The file's own, whichever variant is given to play it."""
    game = hooks["standard"](rules) if rules else None
    phrases = (game.phrases if game else Phrases(header["game"])).with_saved(header["text"])
    variant = Variant.model_validate(header["variant"]) if header.get("variant") else None
    described = describe(game.options if game else Options)
    return Words(phrases, flatten(header["options"]), described, variant, header["cards"])


# The way in for the rest of Tablebook, as for a game.


def record_of(game: Game) -> Record:
    """What `Game.record` does."""
    return Record(written(game).copy(), rules_of(game))


def tree_of(record: Record) -> Tree:
    return record._tree


def words_of(record: Record) -> Words:
    return record._words


def rules_at_hand(record: Record) -> Rules[Any] | None:
    return record._rules


def origin_of(record: Record) -> Opened | None:
    return record._opened


def note_origin(record: Record, origin: Opened) -> None:
    record._opened = origin


lines_of, content_of, runnable_rules = Record._lines, Record._encoded, Record._runnable


def file_content(tree: Tree) -> bytes:
    done, body = tree.encoded
    tree.encoded = (len(tree.lines), body + encode(tree.lines[done:]))
    return encode([versioned(tree)]) + tree.encoded[1]
