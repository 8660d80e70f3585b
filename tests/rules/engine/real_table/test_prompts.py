"""At a real table, a question about chance says what is wanted, and how many."""

import pytest

import tablebook as tb


def prompt(game, notes, **options):
    view = tb.enter(game, notes, 2, options=options).game.view("referee")
    return view.words.prompt(view["question"])


@pytest.mark.parametrize(
    ("draft", "notes", "asked"),
    [
        ("three", "", "Which character was drawn for A (1 of 3)?"),
        ("three", "pick mulan", "Which character was drawn for A (2 of 3)?"),
        ("random", "pick mulan", "Which character was drawn for B (1 of 1)?"),
    ],
)
def test_characters_are_asked_for_by_seat_and_number(draft, notes, asked):
    assert prompt("moonlit", notes, draft=draft) == asked


def test_tokens_are_asked_for_by_kind_and_number():
    asked = prompt("moonlit", "pick mulan alice a1", draft="random", tokens={"stone": 2})
    assert asked == "Stone 2 of 4: which square did it land on?"


def test_the_ring_is_asked_for_place_by_place():
    assert prompt("dragon", "pick 7 2") == "Which location comes next in the ring (3 of 11)?"
