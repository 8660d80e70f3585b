"""Names, flags and ratings at one screen."""

import ipywidgets as widgets

import tablebook as tb
from tablebook_rules.engine.play.game import history_of, ratings_of
from tablebook_rules.engine.play.people import Rating
from tests.widgets.screen import (
    TO_VOTE,
    click,
    html,
    labelled,
    notice,
    pick,
    press,
    skirmish,
    text,
)


def fields(table, hint):
    return labelled(table, widgets.Text, hint, "placeholder")


def saved(table):
    return tb.load(table.autosave_path).branch()


def test_a_name_shows_on_the_prompt_and_the_curtain_as_text_and_is_saved():
    table = tb.Table(skirmish(*TO_VOTE[:2]), {"C": "heuristic"})
    press(table, "Players")
    first, _second = fields(table, "Player's name")
    first.value = "<b>{Mei}"
    assert "<b>{Mei} (A) to choose" in text(table)
    click(table, "attack B")
    assert "Pass the screen to <b>{Mei} (A)" in text(table)
    assert "<b>{Mei}" not in html(table)
    resumed = tb.Table(table.autosave_path)
    press(resumed, "Players")
    assert [field.value for field in fields(resumed, "Player's name")] == ["<b>{Mei}", ""]


def test_a_name_that_is_too_long_is_refused_and_left_to_be_mended():
    table = tb.Table(skirmish())
    press(table, "Players")
    field = fields(table, "Player's name")[0]
    field.value = "M" * 25
    assert "at most 24" in notice(table)
    assert (field.value, table.game.names) == ("M" * 25, {})


def test_a_flag_is_the_asked_seat_s_unless_another_is_picked():
    table = tb.Table(skirmish())
    press(table, "Fun", "Fun")
    click(table, "accept")
    press(table, "Slow")
    assert "Flagged “Slow” for B: Turn 1" in notice(table)
    pick(table, "Who flags it", "C")
    press(table, "Confusing")
    flags = [(step, note["seat"]) for step, note in history_of(saved(table)).placed("flag")]
    assert flags == [(0, "A"), (1, "B"), (1, "C")]


def test_each_human_rates_the_game_at_its_end():
    game = tb.new_game("dragon", 3, seed=1, options={"life": 1})
    assert "How was the game?" not in text(tb.Table(game))
    game.run()
    table = tb.Table(game, {"B": "heuristic"})
    _of_a, of_c = labelled(table, widgets.Button, "4 out of 5", "tooltip")
    of_c.click()
    (note,) = fields(table, "What would you change? Then Enter")
    note.value = "Too short"
    labelled(table, widgets.Button, "2 out of 5", "tooltip")[1].click()
    assert ratings_of(saved(table)) == {"C": Rating(2, "Too short")}


def test_only_people_are_asked_for_flags():
    assert "Flag this" in text(tb.Table(skirmish(), {"B": "random", "C": "random"}))
    assert not labelled(tb.Table(skirmish(), "random"), widgets.Button, "Fun")
