"""Positions in a game that reads none of its own: the usual set-up, and then changes."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import Field, NonNegativeInt

from ..core import plain_edits as edits
from ..core.cards import Card
from ..core.edits import seat_named
from ..core.positions import Layout, read_layout
from ..core.snapshot import snapshot
from ..core.tabletop import GameOver, Tabletop
from ..play.rules import Rules
from ..text.errors import BadPosition
from ..text.language import N_, _
from .mistakes import watched


class _Position(Layout):
    seats: dict[str, dict[str, Any]] = Field(default_factory=dict)
    numbers: dict[str, Any] = Field(default_factory=dict)
    zones: dict[str, list[str]] = Field(default_factory=dict)
    top: dict[str, list[str]] = Field(default_factory=dict)
    pieces: dict[str, str | int | None] = Field(default_factory=dict)
    turn: str | None = None
    turn_number: NonNegativeInt = 0


def arrange(rules: Rules[Any], table: Tabletop, given: Mapping[str, Any]) -> None:
    position = read_layout(_Position, given)
    flow = watched(rules)[0](table)
    try:
        question = next(flow)
        while True:
            question = flow.send(question.choices[0])
    except StopIteration:
        table.is_set_up = True
    for seat, numbers in position.seats.items():
        for name, value in numbers.items():
            edits.set_number(table, rules.numbers, name, seat_named(table, seat), value)
    for name, value in position.numbers.items():
        edits.set_number(table, rules.numbers, name, None, value)
    _lay_cards(table, position)
    for name, space in position.pieces.items():
        edits.move_piece(table, name, None if space is None else str(space))
    table.turn_number = position.turn_number
    if position.turn is not None:
        hand_turn_to(rules, table, seat_named(table, position.turn))


def _lay_cards(table: Tabletop, position: _Position) -> None:
    faces = edits.faces_of(table)
    tops = {name: listed[::-1] for name, listed in position.top.items()}
    wanted = [
        (edits.zone_named(table, name), [edits.spelt(N_("card"), face, faces) for face in listed])
        for name, listed in (*position.zones.items(), *tops.items())
    ]
    there = Counter(table.kit.box.counts) | Counter(card.face for card in table.cards())
    for face, count in Counter(face for _zone, listed in wanted for face in listed).items():
        if count > there[face]:
            text = _("The position has {count} of {face!r}, but the game has only {most}.")
            raise BadPosition(text.format(count=count, face=face, most=there[face]))
    whole = [zone for zone, _listed in wanted[: len(position.zones)]]
    sizes = {name: len(zone) for name, zone in table.zones.items()}
    # All are lifted before any is laid, so that one zone cannot take from another's list.
    lifted: list[list[Card]] = []
    for zone, listed in wanted:
        sources = [zone, *whole, *edits.stocks(table, zone), *table.zones.values()]
        lifted.append([edits.fetch(table, face, sources) for face in listed])
    spare = [(card, zone) for zone in whole for card in zone]
    for zone in whole:
        zone.clear()
    # A hand that gave up a card gets another, so that it stays the size that it was dealt.
    for name, zone in table.zones.items():
        if zone.owner and zone.seen_by and not any(zone is each for each, _listed in wanted):
            deck: list[Card] = next(
                (z for z in edits.stocks(table, zone) if z and not z.seen_by), []
            )
            while len(zone) < sizes[name] and (spare or deck):
                edits.place(table, spare.pop()[0] if spare else deck.pop(0), zone)
    for card, zone in spare:
        edits.put_back(table, card, zone)
    for zone in whole:
        zone.clear()
    for (zone, _listed), cards in zip(wanted, lifted, strict=True):
        for card in cards:
            edits.place(table, card, zone)


def hand_turn_to(rules: Rules[Any], table: Tabletop, seat: str) -> None:
    """Rules go by the count of turns or by whose the last was. Each is tried on a copy."""
    before = table.seats[table.seats.index(seat) - 1]
    for skipped in range(len(table.seats)):
        for last in before, seat:
            trial = snapshot(table)
            trial.turn, trial.turn_number, trial.sealed = last, table.turn_number + skipped, None
            begun: list[Any] = []
            trial.listener = begun.append
            flow = rules.take_turn(trial)
            try:
                question = next(flow, None)
            except GameOver:
                continue
            turns = [event.data["seat"] for event in begun if event.kind == "turn"]
            if (turns[0] if turns else question and question.actor) == seat:
                table.turn, table.turn_number = last, table.turn_number + skipped
                return
    text = _("The rules do not give {seat} the next turn from here.")
    raise BadPosition(text.format(seat=seat))
