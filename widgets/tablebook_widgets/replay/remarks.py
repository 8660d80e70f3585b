"""What people said in a game and about it, in words, for one viewer of its replay."""

from dataclasses import dataclass
from typing import Literal

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.people import FLAGS
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.language import _


@dataclass(frozen=True)
class Remark:
    """`step` is the record's. `lead` says who spoke and to whom, and may be empty."""

    step: int
    kind: Literal["talk", "whisper", "flag", "rating", "comment"]
    lead: str
    text: str

    def __str__(self) -> str:
        return _("{who}: {text}").format(who=self.lead, text=self.text) if self.lead else self.text


def named(record: Record, seat: str) -> str:
    """With the letter, by which the board and the log know the player."""
    name = record.names.get(seat)
    return _("{name} ({seat})").format(name=name, seat=seat) if name else seat


def remarks_in(record: Record, viewer: str) -> list[Remark]:
    """In step order: the talk that the viewer heard, their flags and rating, and all comments."""
    who = {seat: named(record, seat) for seat in record.seats}
    found = [
        Remark(said.step, "talk", who[said.seat], said.text)
        if said.to is None
        else Remark(
            said.step,
            "whisper",
            _("{speaker}, to {hearer} alone").format(speaker=who[said.seat], hearer=who[said.to]),
            said.text,
        )
        for said in record.talk(viewer)
    ]
    found += [
        Remark(flag.step, "flag", who[flag.seat], f"⚑ {_(FLAGS[flag.kind])}")
        for flag in record.flags
        if viewer in (flag.seat, REFEREE)
    ]
    found += [Remark(note.step, "comment", note.author, note.text) for note in record.comments]
    found += [
        Remark(len(record), "rating", who[seat], f"{'★' * given.stars:☆<5} {given.note}".strip())
        for seat, given in record.ratings.items()
        if viewer in (seat, REFEREE)
    ]
    return sorted(found, key=lambda remark: remark.step)
