"""What people leave in a game: their names, talk, flags, ratings, and how long they took.

Here are the data and their checks. The functions that take a game (`name_seat`, `note_time`,
`ratings_of`, `notes_count`) are beside `Game`, in `game.py`, which exports the limits too.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from numbers import Real
from typing import Any

from ..core.options import whole
from ..core.seats import REFEREE
from ..text.errors import TablebookError, unknown
from ..text.language import N_, _

FLAGS = {"confusing": N_("Confusing"), "slow": N_("Slow"), "fun": N_("Fun")}
TALK_LIMIT = 500
NAME_LIMIT = 24
# For one seat in one game. Eight seats that use them all fill under a third of the largest file.
MOST_NOTES = {"talk": 1000, "flag": 1000, "rating": 100}
NOTE_KINDS = (*MOST_NOTES, "time")

# A note, as its line in a saved game has it: a `kind`, a `seat`, and the kind's own keys.
Note = dict[str, Any]
# Notes, oldest first, each with the number of its step.
Placed = Iterable[tuple[int, Note]]

# Controls, halves of characters, and the marks that would turn the rest of a page's line round.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)


@dataclass(frozen=True)
class Talk:
    """Something said after `step` choices. `to` is a seat, or None for the whole table."""

    step: int
    seat: str
    to: str | None
    text: str


@dataclass(frozen=True)
class Flag:
    step: int
    seat: str
    kind: str


@dataclass(frozen=True)
class Rating:
    stars: int
    note: str = ""


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def checked_seat(seat: object, seats: Sequence[str]) -> str:
    if not isinstance(seat, str) or seat not in seats:
        raise TablebookError(unknown(N_("seat"), seat, seats))
    return str(seat)


def _checked_text(text: object, least: int, most: int, refusal: str) -> str:
    # Spare spaces do not count, but a flood is refused unread.
    line = one_line(text) if isinstance(text, str) and len(text) <= 10 * most else None
    if line is None or not least <= len(line) <= most:
        raise TablebookError(refusal.format(most=most))
    return line


def checked_names(names: object, seats: Sequence[str]) -> dict[str, str]:
    """In seat order, and without the empty ones."""
    if not isinstance(names, Mapping):
        text = _("Names must be a dict by seat, such as {example}, not {names!r:.60}.")
        raise TablebookError(text.format(example={"A": "Mei"}, names=names))
    refusal = _("A name must be text of at most {most} characters.")
    given = {
        checked_seat(seat, seats): _checked_text(name, 0, NAME_LIMIT, refusal)
        for seat, name in names.items()
    }
    return {seat: given[seat] for seat in seats if given.get(seat)}


def checked_date(when: object) -> str:
    """As a file keeps it: to the second, with its time zone, which is this computer's if unsaid."""
    try:
        moment = datetime.fromisoformat(when.strip()) if isinstance(when, str) else when
        if not isinstance(moment, datetime):
            moment = datetime.combine(moment, time())  # type: ignore[arg-type]
        return (moment if moment.tzinfo else moment.astimezone()).isoformat(timespec="seconds")
    except (TypeError, ValueError, OverflowError, OSError):
        text = _("A date must be like 2026-03-14 or 2026-03-14 19:30, not {date!r:.60}.")
        raise TablebookError(text.format(date=when)) from None


def heading_for(
    seats: Sequence[str], names: object, options: object, when: date | str | None = None
) -> dict[str, Any]:
    """What a new game's file says of the occasion."""
    started_at = checked_date(datetime.now() if when is None else when)
    named = {} if names is None else {"names": checked_names(names, seats)}
    return {"started_at": started_at, **named, **house_rules_name(options)}


def house_rules_name(options: object) -> dict[str, str]:
    """The part of a heading that names the house rules, if these options have a `name`."""
    name = getattr(options, "name", "")
    return {"house_rules": one_line(name)} if isinstance(name, str) and name else {}


def talk_note(seats: Sequence[str], seat: object, text: object, to: object) -> Note:
    speaker, hearer = checked_seat(seat, seats), None if to is None else checked_seat(to, seats)
    if speaker == hearer:
        raise TablebookError(_("Say it to another seat, or to the whole table."))
    refusal = _("What you say must be text of 1 to {most} characters.")
    said = _checked_text(text, 1, TALK_LIMIT, refusal)
    return {"kind": "talk", "seat": speaker, "to": hearer, "text": said}


def flag_note(seats: Sequence[str], seat: object, flag: object) -> Note:
    if not isinstance(flag, str) or flag not in FLAGS:
        raise TablebookError(unknown(N_("flag"), flag, FLAGS))
    return {"kind": "flag", "seat": checked_seat(seat, seats), "flag": flag}


def rating_note(seats: Sequence[str], seat: object, stars: object, text: object) -> Note:
    count = whole(stars)
    if type(count) is not int or not 1 <= count <= 5:
        raise TablebookError(_("A rating is 1 to 5 stars, not {stars!r:.60}.").format(stars=stars))
    refusal = _("A rating's note must be text of at most {most} characters.")
    said = _checked_text(text, 0, TALK_LIMIT, refusal)
    return {"kind": "rating", "seat": checked_seat(seat, seats), "stars": count, "text": said}


def time_note(seconds: Any) -> Note:
    if not isinstance(seconds, Real) or not 0 <= float(seconds) < math.inf:
        text = _("A time must be a number of seconds, 0 or more, not {seconds!r:.60}.")
        raise TablebookError(text.format(seconds=seconds))
    return {"kind": "time", "seconds": whole(round(float(seconds), 2))}


def check_room_for(note: Note, earlier: Iterable[Note]) -> None:
    kind, seat = note["kind"], note["seat"]
    if sum(each["kind"] == kind and each["seat"] == seat for each in earlier) >= MOST_NOTES[kind]:
        text = _("One game keeps at most {most:,} of these from one seat, and {seat} has no more.")
        raise TablebookError(text.format(most=MOST_NOTES[kind], seat=seat))


def is_for(note: Note, viewer: str) -> bool:
    """Whether the viewer heard this talk, or left this flag or rating."""
    heard = note["kind"] == "talk" and note["to"] in (None, viewer)
    return heard or viewer in (note["seat"], REFEREE)


def talk_in(notes: Placed, viewer: str) -> list[Talk]:
    return [
        Talk(step, note["seat"], note["to"], note["text"])
        for step, note in notes
        if note["kind"] == "talk" and is_for(note, viewer)
    ]


def flags_in(notes: Placed) -> list[Flag]:
    return [Flag(step, n["seat"], n["flag"]) for step, n in notes if n["kind"] == "flag"]


def ratings_in(notes: Iterable[Note]) -> dict[str, Rating]:
    latest = {n["seat"]: Rating(n["stars"], n["text"]) for n in notes if n["kind"] == "rating"}
    return dict(sorted(latest.items()))
