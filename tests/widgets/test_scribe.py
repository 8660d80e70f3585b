"""The Scribe, driven as its buttons and fields are."""

import re
from random import Random

import pytest

import tablebook as tb
from tests.widgets.screen import choice_buttons, enter, press, text

RING = "ring 2 3 4 5 6 7 8 9 10 11 12\n"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_clicks_are_written_down_and_autosaved(tmp_path):
    scribe = tb.Scribe("dragon", 2, RING)
    assert [button.description for button in choice_buttons(scribe)] == list("123456")
    press(scribe, "3", "5", "Nobody reacts")
    assert scribe.game.view()["seats"]["A"]["life"] == 4
    assert (tmp_path / "saved-games/notes-dragon.txt").read_text() == RING + "roll 3 5\nok\n"


def test_a_typo_is_flagged_as_text_and_mended_without_retyping():
    scribe = tb.Scribe("dragon", 2, RING + "roll 1 <b>\nroll 1 2\n", autosave=False)
    assert "Line 2, “roll 1 <b>”" in text(scribe)
    scribe._notes.value = scribe.transcript.text.replace("<b>", "1")
    assert scribe.transcript.fault is None
    assert scribe.game.view()["roll"]["dice"] == [1, 2]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_notes_are_numbered_as_a_fault_cites_them(newline):
    notes = f"\n{RING}\nroll 1 <b>\nroll 1 2\n".replace("\n", newline)
    scribe = tb.Scribe("dragon", 2, notes, autosave=False)
    assert "Line 4," in text(scribe)
    assert re.findall(r'data-line="(\d+)"', scribe._margin.value) == list("12345")
    assert re.findall(r'"(\d+)" class="tb-flagged">(.*?)</div>', scribe._margin.value) == [
        ("4", "roll 1 &lt;b&gt;")
    ]
    scribe._notes.value = RING
    assert "tb-flagged" not in scribe._margin.value


def test_an_edit_goes_in_before_the_flagged_line():
    notes = RING + "roll 1 1\nroll 3 4; discard ?\nattack A\n"
    scribe = tb.Scribe("dragon", 2, notes, options={"life": 4}, autosave=False)
    assert scribe.transcript.fault.rule == "D3"
    enter(scribe, "Or type a move, then Enter", "edit life B 5")
    assert (scribe.transcript.fault, scribe.game.question.kind) == (None, "vote")


def test_a_card_that_nobody_saw_takes_one_click():
    scribe = tb.Scribe("dragon", 2, RING + "roll 1 1\nroll 3 4; discard ?\n", autosave=False)
    press(scribe, "Nobody saw it")
    assert scribe.transcript.text.endswith("discard ?\ncard ?\n")
    assert scribe.transcript.fault is None
    assert scribe.game.question.kind != "card"


@pytest.mark.parametrize("name", ["dragon", "moonlit"])
def test_whatever_is_clicked_can_be_drawn_and_read_back(name):
    rng, options = Random(2), {"draft": "free"} if name == "moonlit" else None
    scribe = tb.Scribe(name, 2, options=options, autosave=False)
    for _ in range(70):
        if question := scribe.game.question:
            scribe._attempt(rng.choice(question.choices))
            scribe.refresh()
            assert scribe.transcript.fault is None
    assert scribe.game.view()["turn_number"] > 1
