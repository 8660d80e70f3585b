"""A Match with no widgets, as several devices would use it."""

import subprocess
import sys

import pytest

import tablebook as tb
from tablebook_widgets.base.saving import Autosaver
from tablebook_widgets.table.match import Match, StaleTicket
from tablebook_widgets.table.screen import Screen
from tablebook_widgets.table.settings import NEVER, Shortcuts
from tests.widgets.screen import TO_DEPLOY, TO_VOTE, skirmish


def seated(*choices, bots=None):
    return Match(skirmish(*choices), Shortcuts(passes={"reroll": "accept"}), bots)


def answer(match, seat, *choices):
    for choice in choices:
        match.answer(seat, match.ticket(seat), choice)


def made(match):
    return tuple(match.game.record().choices)


def test_it_imports_no_widgets():
    code = "import sys, tablebook_widgets.table.screen; sys.exit('ipywidgets' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_ticket_is_good_for_one_answer_by_one_seat():
    match = seated()
    ticket = match.ticket("A")
    with pytest.raises(StaleTicket):
        match.answer("B", ticket, "accept")
    with pytest.raises(tb.TablebookError, match="not your move"):
        answer(match, "B", "accept")
    with pytest.raises(tb.IllegalChoice):
        match.answer("A", ticket, "nonsense")
    match.answer("A", ticket, "accept")
    with pytest.raises(StaleTicket):
        match.answer("A", ticket, "accept")
    assert made(match) == ("accept",)


def test_a_ticket_goes_stale_at_an_undo_and_at_a_move_from_elsewhere():
    match = seated()
    ticket = match.ticket("A")
    match.answer("A", ticket, "accept")
    match.undo()
    with pytest.raises(StaleTicket):
        match.answer("A", ticket, "accept")
    ticket = match.ticket("A")
    match.game.edit("life B 1")
    with pytest.raises(StaleTicket):
        match.answer("A", ticket, "accept")


def test_an_early_vote_is_held_and_played_in_seat_order():
    match = seated(*TO_VOTE)
    ticket = match.ticket("B")
    match.answer("B", ticket, " Vote  defender")
    assert (made(match), match.question("B")) == (TO_VOTE, None)
    with pytest.raises(StaleTicket):
        match.answer("B", ticket, "vote attacker")
    answer(match, "A", "vote attacker")
    assert made(match) == TO_DEPLOY


def test_a_whole_army_can_be_laid_early_but_no_card_twice():
    match = seated(*TO_DEPLOY)
    assert match.question("C") is None
    answer(match, "B", "deploy mage-7")
    assert "deploy mage-7" not in match.question("B").choices
    with pytest.raises(tb.IllegalChoice):
        answer(match, "B", "deploy mage-7")
    answer(match, "B", "done")
    assert made(match) == TO_DEPLOY
    answer(match, "A", "deploy red-dragon", "done")
    assert made(match)[len(TO_DEPLOY) :][:4] == (
        "deploy red-dragon",
        "done",
        "deploy mage-7",
        "done",
    )


def test_a_ticket_tells_nothing_of_another_seats_army():
    match = seated(*TO_DEPLOY)
    match.settings.skip_forced = False
    tickets = [match.ticket(seat) for seat in "BC"]
    for choice in ("deploy red-dragon", "done"):
        answer(match, "A", choice)
        assert [match.ticket(seat) for seat in "BC"] == tickets
    match.answer("B", tickets[0], "deploy mage-7")
    assert made(match)[-1] == "deploy mage-7"


def test_a_held_answer_follows_a_bots():
    match = seated(*TO_VOTE, bots={"A": "heuristic"})
    answer(match, "B", "vote defender")
    match.step()
    assert made(match)[: len(TO_DEPLOY)] == TO_DEPLOY


def test_an_undo_drops_what_was_held():
    match = seated(*TO_VOTE)
    answer(match, "B", "vote defender")
    match.undo()
    match.redo()
    answer(match, "A", "vote attacker")
    assert (match.game.question.seat, match.game.question.kind) == ("B", "vote")


def test_an_undo_passes_over_automatic_answers():
    match = seated()
    match.settings.offers["B"] = NEVER
    answer(match, "A", "accept")
    assert made(match) == ("accept", "accept")
    match.undo()
    assert made(match) == ()


def test_every_move_is_autosaved_and_told_to_the_listeners(tmp_path):
    match, heard = seated(bots={"B": "heuristic"}), []
    match.autosaver = Autosaver(None, True, lambda: tmp_path / "game.jsonl")
    match.listeners.append(lambda: heard.append(len(tb.load(tmp_path / "game.jsonl"))))
    answer(match, "A", "accept")
    match.step()
    assert heard == [1, 2]


def test_each_screen_has_its_own_viewer_and_curtain():
    match, shared, own = seated(), Screen(), Screen()
    shared.join(match)
    own.join(match, "B")
    shared.toggle_look()
    assert (shared.curtain, shared.viewer, own.may_answer) == ("A", tb.SPECTATOR, False)
    shared.lift_curtain()
    assert (shared.viewer, own.viewer) == ("A", "B")
    answer(match, "A", "accept")
    assert (shared.in_the_open, own.in_the_open, own.may_answer) == ("B", None, True)
