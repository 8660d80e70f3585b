"""Editing a game whose rules know nothing of edits.

A waiting rule has worked out its choices already. So the turn is played again from its start with
the edit in place, and if that leads to the same table, it takes the waiting rule's place.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ..core import plain_edits
from ..core.declared import pieces_on
from ..core.edits import not_now, offer, one_of, seat_named
from ..core.plain_edits import FORMS, named_cards
from ..core.questions import Ask, asked_again, has_fixed_choices, subject
from ..core.tabletop import Tabletop
from ..play.rules import Rules
from ..play.run import Action, Edit, Moment, Repeat, Run
from ..text.errors import BadPosition
from ..text.language import N_, _
from .plain_positions import hand_turn_to


def edit(rules: Rules[Any], table: Tabletop, words: list[str]) -> bool:
    verb, *rest = words or [""]
    verb, numbers = verb.lower(), [name.lower() for name in rules.numbers]
    if one_of(N_("edit"), verb, [*FORMS, *numbers]) not in FORMS:
        verb, rest = "set", words
    if not table.is_set_up and verb != "note":
        raise BadPosition(_("The game is still being set up. Finish the set-up, then edit."))
    if verb == "turn" and len(rest) == 1:
        hand_turn_to(rules, table, seat_named(table, rest[0]))
        return True
    plain_edits.change(table, rules.numbers, verb, rest)
    return False


def catch_up(run: Run) -> None:
    """Bring the waiting rule up to date with the edit that ends the tape."""
    table, reel, question = run.table, run.reel, run.question
    assert question is not None
    if not table.is_set_up:
        return
    opening, entries = _this_turn(run)
    try:
        lay_table = _edited(run.rules, opening, entries)
        trial = Run(run.rules, lay_table(), lay_table, sys.maxsize)
        _play_again(trial, entries)
        only_notes = all(_is_note(entry) for entry in entries if isinstance(entry, Edit))
        is_true = only_notes or _state(trial) == _state(run)
    # The designer's rules may fail in any way on a turn that could not have been played so.
    except Exception:
        is_true = False
    if not is_true:
        _refuse_if_offered(table, question, entries[-1])
        return
    turns, usual = reel.turns[:], run.tape_length
    run.table, run.tape_length, run.is_edited = lay_table(), sys.maxsize, False
    run.begin()
    _play_again(run, entries)
    reel.turns[:], run.tape_length = turns, usual
    run.table.listener, run.table.chance.log = table.listener, table.chance.log


class FreshChoices:
    """Follows a redeal of the asked seat's own cards, which a fixed list of choices may name."""

    def apply(self, run: Run) -> None:
        if run.question is None or not run.table.is_set_up:
            return
        opening, (*entries, redeal, _this) = _this_turn(run)
        # If the turn cannot be played with the new cards, the choices stay as they were.
        with suppress(Exception):
            lay_table = _edited(run.rules, opening, entries)
            first, second = lay_table(), lay_table()
            twins = list(zip(first.cards(), second.cards(), strict=True))
            dealt = Run(run.rules, first, lay_table, sys.maxsize)
            _play_again(dealt, entries)
            _answer(dealt, redeal)
            for card, twin in twins:
                twin.face = card.face
            trial = Run(run.rules, second, lay_table, sys.maxsize)
            _play_again(trial, entries)
            if trial.question and _state(trial) == _state(run):
                offer(run.question, trial.question.choices)
                run.question = asked_again(run.question)


def _this_turn(run: Run) -> tuple[Callable[[], Tabletop], list[str | Action]]:
    """A way to lay the table as the turn began, and the tape since."""
    start = run.reel.turns[-1]
    opening = Moment(run.rules, run.reel, start).resume(tape_length=start)
    return opening.reel.lay_table, run.reel.tape[start:]


def _is_note(entry: Edit) -> bool:
    return entry.choice.lower().startswith("note ")


def _edited(
    rules: Rules[Any], opening: Callable[[], Tabletop], entries: Sequence[str | Action]
) -> Callable[[], Tabletop]:
    """The table as the turn began, with the turn's edits made already."""
    made = [entry for entry in entries if isinstance(entry, Edit)]
    first = opening()
    cards = first.cards()
    if has_notes := any(map(_is_note, made)):
        # A note goes by where a card lies now. Play tells where that card lay at the start.
        run = Run(rules, first, opening, sys.maxsize)
        for entry in entries:
            if isinstance(entry, Edit):
                edit(rules, first, entry.choice.split())
            else:
                _answer(run, entry)

    def lay_table() -> Tabletop:
        table = opening()
        if has_notes:
            twins = dict(zip(cards, table.cards(), strict=True))
            for card, twin in twins.items():
                twin.face = card.face
            named_cards(table)[:] = [twins[card] for card in named_cards(first) if card in twins]
            table.clues = []
        for entry in made:
            if not _is_note(entry):
                edit(rules, table, entry.choice.split())
        return table

    return lay_table


def _answer(run: Run, entry: str | Action) -> None:
    if isinstance(entry, str):
        run.answer(entry)
    else:
        entry.apply(run)


def _play_again(run: Run, entries: Sequence[str | Action]) -> None:
    for entry in entries:
        if not isinstance(entry, Edit):
            choice = entry.choice if isinstance(entry, Repeat) else entry
            if run.question is None or choice not in run.question.choices:
                raise LookupError(choice)
            _answer(run, entry)


def _state(run: Run) -> object:
    """The order of cards counts only in a face-down pile."""
    table, question = run.table, run.question
    return (
        question and (question.seat, question.kind),
        table.turn_number,
        [getattr(table, name) for name in run.rules.numbers],
        [(piece.name, piece.at) for piece in pieces_on(table)],
        [(sorted if z.seen_by else list)(card.face for card in z) for z in table.zones.values()],
    )


def _refuse_if_offered(table: Tabletop, question: Ask, last: str | Action) -> None:
    """A card cannot go while the waiting rule is bound to offer it."""
    assert isinstance(last, Edit)
    words = last.choice.lower()
    offered = (subject(choice) or choice for choice in question.choices)
    is_offered = any(words.endswith(f" {name.lower()}") for name in offered)
    if words.startswith("take ") and is_offered and has_fixed_choices(question):
        raise not_now(table, _("That card is among the choices that are waiting."))
