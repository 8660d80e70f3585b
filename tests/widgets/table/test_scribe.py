"""The Scribe, driven as its buttons and fields are."""

import re
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tests.widgets.screen import button, choice_buttons, enter, pick, press, text

RING = "ring 2 3 4 5 6 7 8 9 10 11 12\n"
STRIKE = "Strike out the last entry"
TYPE = "Or type a move, then Enter"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_clicks_are_written_down_and_autosaved(tmp_path):
    scribe = tb.Scribe("dragon", 2, RING)
    assert [each.description for each in choice_buttons(scribe)] == list("123456")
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
    enter(scribe, "Retype line 4, then Enter", "edit life B 5")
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
            scribe._pad.attempt(rng.choice(question.choices))
            scribe.refresh()
            assert scribe.transcript.fault is None
    assert scribe.game.view()["turn_number"] > 1


def test_one_click_of_a_scatter_is_struck_out_and_brought_back():
    scribe = tb.Scribe("moonlit", 4, options={"draft": "random"})
    for _ in range(12):
        scribe._ui.safely(scribe._pad.attempt, scribe.game.question.choices[0])
    whole = scribe.transcript.text
    press(scribe, STRIKE)
    assert scribe.transcript.text.split() == whole.split()[:-1]
    press(scribe, "Undo")
    assert scribe.transcript.text == whole
    press(scribe, "Undo", "Undo", "Redo")
    assert scribe.transcript.text.split() == whole.split()[:-1]


@pytest.mark.parametrize(
    ("notes", "left"),
    [
        ("roll 1 1\n", "roll 1\n"),
        ("roll 1\n", ""),
        ("A: roll 1, 1; B: roll 2\n", "A: roll 1, 1\n"),
        ("roll 1 1 # snake eyes\n\n# tea\n", "roll 1 # snake eyes\n\n# tea\n"),
        ("roll 1  # slowly\n", "# slowly\n"),
        ("roll 1 1 3 4; discard ?; card red dragon\n", "roll 1 1 3 4; discard ?\n"),
    ],
)
def test_striking_out_takes_one_entry_and_no_comment(notes, left):
    scribe = tb.Scribe("dragon", 2, RING + notes)
    press(scribe, STRIKE)
    assert scribe.transcript.text == RING + left


def test_a_ring_loses_only_its_last_choice():
    scribe = tb.Scribe("dragon", 2, RING)
    press(scribe, STRIKE)
    assert scribe.game.question.choices == ("pick 11", "pick 12")


def test_striking_out_takes_the_flagged_line_and_no_good_one():
    scribe = tb.Scribe("dragon", 2, RING + "rol 1 1\nroll 1 2\n")
    press(scribe, "Strike out line 2")
    assert scribe.transcript.text == RING + "roll 1 2\n"


def test_retyping_replaces_the_flagged_line_and_nothing_else():
    scribe = tb.Scribe("dragon", 2, RING)
    press(scribe, "3")
    enter(scribe, TYPE, "roll 9")
    enter(scribe, "Retype line 3, then Enter", "rol 5")
    enter(scribe, "Retype line 3, then Enter", "roll 5")
    assert (scribe.transcript.text, scribe.transcript.fault) == (RING + "roll 3\nroll 5\n", None)
    assert "Line 3 was “rol 5”" in text(scribe)


def test_typing_what_was_left_out_keeps_the_flagged_line():
    scribe = tb.Scribe("dragon", 2, RING + "roll 1 1\nattack A\n")
    enter(scribe, "Retype line 3, then Enter", "roll 1 2")
    assert scribe.transcript.text == RING + "roll 1 1\nroll 1 2\nattack A\n"


def test_the_hint_is_in_the_games_own_notation():
    assert "card hermit" in text(tb.Scribe("dragon", 2))
    hint = text(tb.Scribe("moonlit", 2))
    assert "to c4" in hint
    assert "hermit" not in hint


def test_a_rerun_cell_leads_back_to_the_notes_and_loses_neither_set():
    press(tb.Scribe("dragon", 2, RING), "3", "5")
    assert "Earlier notes" not in text(tb.Scribe("moonlit", 2))
    scribe = tb.Scribe("dragon", 2, RING)
    assert "Earlier notes" in text(scribe)
    press(scribe, "1")
    pick(scribe, "Earlier notes", str(Path("saved-games/notes-dragon.txt")))
    press(scribe, "Nobody reacts", "Undo")
    assert button(scribe, "Undo").disabled
    press(scribe, "Redo")
    assert {path.name: path.read_text() for path in Path("saved-games").iterdir()} == {
        "notes-dragon.txt": RING + "roll 3 5\nok\n",
        "notes-dragon-2.txt": RING + "roll 1\n",
    }


def test_two_scribes_on_one_file_keep_both_sets_of_notes():
    first = tb.Scribe("dragon", 2, RING, autosave="night.txt")
    press(first, "3")
    second = tb.Scribe("dragon", 2, autosave="night.txt")
    pick(second, "Earlier notes", "night.txt")
    press(second, "5")
    press(first, "4")
    assert Path("night.txt").read_text() == RING + "roll 3 5\n"
    assert Path("night-2.txt").read_text() == RING + "roll 3 4\n"
