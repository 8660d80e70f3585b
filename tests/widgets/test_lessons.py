"""Every lesson is solved and failed, and the course is used as a learner and a teacher would."""

import json
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tablebook_rules.library import GAMES
from tablebook_widgets.lessons import check_lesson, judging, lessons_of
from tablebook_widgets.lessons.gentle import GentleBot
from tests.widgets.screen import (
    TO_DEPLOY,
    button,
    choice_buttons,
    html,
    live_widgets,
    notice,
    pick,
    press,
    skirmish,
    text,
)

TAUGHT = [game for game in GAMES if find_spec(f"tablebook_widgets.{game}.lessons")]
EVERY = [lesson for game in TAUGHT for lesson in lessons_of(game)]
CHIPS, COUNTERS, *_, VOTES, _BATTLE, _DEAD, PUZZLE = lessons_of("dragon")


def play(panel, *choices):
    for choice in choices:
        panel._safely(panel._attempt, choice)


@pytest.mark.parametrize("lesson", EVERY, ids=repr)
def test_each_lesson_is_solved_by_its_solution_and_not_by_its_wrong_answer(lesson, tmp_path):
    check_lesson(lesson)
    course = tb.Lessons(tb.Lesson.load(lesson.save(tmp_path / "lesson.json")))
    play(course, *lesson.solution)
    assert lesson.success in text(course)
    assert not choice_buttons(course)
    assert not button(course, "Carry on ›").disabled
    course.close()


@pytest.mark.parametrize("game", TAUGHT)
def test_a_course_is_short_and_ends_in_a_puzzle(game):
    assert 6 <= len(lessons_of(game)) <= 8
    assert lessons_of(game)[-1].puzzle


def test_the_dragon_puzzle_has_one_plan():
    winning = [a.made[:3] for a in judging.Attempt(PUZZLE)._onward() if a.is_solved]
    assert set(winning) == {("answer spearman-9", "answer cavalry-7", "answer infantry-9")}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"solution": ["pass"]}, "does not meet"),
        ({"solution": ["attack Z"]}, "illegal move"),
        ({"wrong": ["attack C"]}, "may still be met"),
        ({"wrong": []}, "may still be met"),
        ({"goal": {"view": {"seats.C.life": 1}}}, "before the learner moves"),
        ({"goal": {"evnt": "died"}}, "A goal is like"),
        ({"rule": "D99"}, "no rule"),
        ({"seat": "H"}, "no seat"),
        ({"solution": "attack C"}, "solution"),
    ],
)
def test_a_faulty_lesson_is_refused(change, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        tb.Lessons(replace(CHIPS, **change))


def test_a_wrong_move_gets_the_reason_and_is_taken_back_and_the_next_gets_the_hint():
    course = tb.Lessons(COUNTERS)
    steps = course.game.steps
    press(course, "Cavalry 10")
    assert notice(course) == f"{COUNTERS.why} Your move is taken back. D5"
    assert course.game.steps == steps
    press(course, "Mage 8")
    assert COUNTERS.hint in notice(course)
    press(course, "Reset", "Mage 8")
    assert COUNTERS.hint not in notice(course)


def test_an_illegal_move_gets_the_rules_reason_and_another_good_order_succeeds():
    course = tb.Lessons(VOTES)
    play(course, "vote attacker", "deploy infantry-10")
    assert "Swamp" in notice(course)
    play(course, "deploy mage-9", "deploy cavalry-8", "deploy spearman-7", "done")
    assert "Well done!" in text(course)


def test_a_mistake_too_deep_to_see_is_taken_back_once_it_shows(monkeypatch):
    course = tb.Lessons(PUZZLE)
    steps = course.game.steps
    monkeypatch.setattr(judging, "_SEARCH", 1)
    play(course, "answer cavalry-7")
    assert course.game.steps > steps
    monkeypatch.undo()
    play(course, "answer infantry-9")
    assert course.game.steps == steps


def test_the_first_game_holds_the_bots_for_each_new_rule_and_writes_nothing(tmp_path, monkeypatch):
    class OwnTable(tb.Table):
        pass

    monkeypatch.chdir(tmp_path)
    before = live_widgets()
    course = tb.Lessons(CHIPS, first_table=OwnTable)
    press(course, "Play a first game ›")
    table, explained, held = course._table, [], False
    assert isinstance(table, OwnTable)
    while table.game.steps < 30:
        if table._unread:
            explained.append(table._unread[0])
            assert "A new rule" in text(course)
            held = held or table._sitting.bot_is_asked
            press(course, "Got it")
        else:
            play(table, table.game.question.choices[-1])
    assert held
    assert {"D10", "D11"} <= set(explained)
    assert len(explained) == len(set(explained))
    pick(table, "Language", "zh")
    assert "你的第一局" in text(course)
    assert not list(tmp_path.iterdir())
    course.close()
    assert live_widgets() <= before


def test_a_gentle_bot_mostly_spares_the_learner_and_nobody_else():
    class Bully:
        def choose(self, view, rng):
            return "attack B"

    view = skirmish("accept", "accept").view("A")
    blows = {
        learner: [GentleBot(Bully(), learner).choose(view, Random(n)) for n in range(100)]
        for learner in "BC"
    }
    assert 50 < blows["B"].count("pass") < 100
    assert "pass" not in blows["C"]


def test_a_lesson_from_a_replay_has_the_recorded_answer_and_keeps_text_as_text():
    record = skirmish(*TO_DEPLOY).record()
    words = "<img src=x> {seat} & co"
    lesson = tb.Lesson.from_replay(record, 4, words, title=words, why=words, success=words)
    assert (lesson.seat, list(lesson.solution)) == ("B", ["vote defender"])
    course = tb.Lessons([lesson], language="zh")
    for choice in ("vote attacker", "vote attacker", "vote defender"):
        play(course, choice)
        assert text(course).count(words) == 3
        assert "<img" not in html(course)
    assert button(course, "提示").disabled
    with pytest.raises(tb.TablebookError, match="No move was made"):
        tb.Lesson.from_replay(record, 5, "Too late")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda saved: saved[:-20], "not a lesson in JSON"),
        (lambda saved: "[" * 100_000, "not a lesson in JSON"),
        (lambda saved: "[]", "not a Tablebook lesson"),
        (lambda saved: saved + " " * 2**20, "limit is 1 MB"),
        (lambda saved: saved.replace('"version": 1', '"version": 2'), "version 2"),
        (lambda saved: saved.replace('"hint"', '"hnit"'), "Did you mean 'hint'"),
        (lambda saved: saved.replace('"dragon"', '"os"'), "no game"),
        (lambda saved: json.dumps(json.loads(saved) | {"text": 3}), "text"),
        (lambda saved: saved.replace("attack C", "pass", 1), "does not meet"),
    ],
)
def test_a_spoilt_file_names_its_fault(spoil, cause, tmp_path):
    path = CHIPS.save(tmp_path / "lesson.json")
    path.write_text(spoil(path.read_text("utf-8")), "utf-8")
    with pytest.raises(tb.BadFile, match=cause):
        tb.Lesson.load(path)


def test_the_frozen_version_1_lesson_opens_whole():
    path = Path(__file__).parent / "samples/lesson-v1.json"
    saved, lesson = json.loads(path.read_text("utf-8")), tb.Lesson.load(path)
    assert saved["version"] == 1
    assert (lesson.title, lesson.position) == ("Last one standing", saved["position"])
    assert list(lesson.solution) == saved["solution"]
    lesson.check()
